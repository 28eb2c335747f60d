#include "clang-impact/Project/Globs.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

void NameGlobs::add(StringRef Pattern) {
  auto Text = std::make_shared<std::string>();
  for (char C : Pattern) {
    if (C == '[' || C == '{' || C == '\\')
      *Text += '\\';
    *Text += C;
  }
  Globs.push_back({Text, llvm::cantFail(llvm::GlobPattern::create(*Text))});
}

bool NameGlobs::matches(StringRef Name) const {
  return llvm::any_of(
      Globs, [&](const Glob &Next) { return Next.Compiled.match(Name); });
}

struct Globs::Rule {
  /// The pattern's text, kept because Steps point into it.
  std::string Text;
  /// A pattern for each name in a path. An empty step stands for any number of
  /// folders.
  std::vector<std::optional<llvm::GlobPattern>> Steps;
  bool IsNegated = false, IsForBuild = false, IsForFolders = false;

  bool matches(size_t Step, StringRef Path) const {
    if (Step == Steps.size())
      return !IsForFolders || !Path.empty();
    if (Path.empty())
      return false;
    auto [Name, Rest] = Path.split('/');
    if (Steps[Step])
      return Steps[Step]->match(Name) && matches(Step + 1, Rest);
    return matches(Step + 1, Path) || matches(Step, Rest);
  }
};

/// Spells out each `**` within a name, as in "src/**.h", so that it stands only
/// between slashes.
static std::vector<std::string> separateStars(const std::string &Pattern) {
  for (size_t At = 0; (At = Pattern.find("**", At)) != std::string::npos;
       At += 2) {
    std::string Before = Pattern.substr(0, At), After = Pattern.substr(At + 2);
    if ((Before.empty() || Before.ends_with('/')) &&
        (After.empty() || After.starts_with('/')))
      continue;
    After = StringRef(After).ltrim('*').str();
    Before = StringRef(Before).rtrim('*').str();
    std::vector<std::string> Result = separateStars(Before + "*" + After);
    llvm::append_range(Result, separateStars(Before + "*/**/*" + After));
    return Result;
  }
  return {Pattern};
}

Error Globs::add(StringRef Pattern) {
  auto Malformed = [Given = Pattern](const Twine &Why) {
    return makeError("malformed pattern '" + Given + "': " + Why);
  };
  Rule Shape;
  Shape.IsNegated = Pattern.consume_front("!");
  if (Pattern.empty())
    return Malformed("it is empty; write . for every file");
  for (size_t At = 1; At < Pattern.size(); ++At)
    if (Pattern[At - 1] == '\\' && llvm::isAlnum(Pattern[At]))
      return Malformed("write / between folders");
  Shape.IsForBuild = Pattern.consume_front("<build>");
  Shape.IsForFolders = Pattern.consume_back("/");
  bool IsAnchored = Shape.IsForBuild || Pattern.contains('/');

  for (const std::string &Text :
       separateStars((IsAnchored ? "" : "**/") + Pattern.str())) {
    auto Next = std::make_shared<Rule>(Shape);
    Next->Text = Text;
    for (StringRef Name : llvm::split(Next->Text, '/')) {
      if (Name == "..")
        return Malformed("it must stay below the source root");
      if (Name.empty() || Name == ".")
        continue;
      auto &Step = Next->Steps.emplace_back();
      if (Name != "**")
        if (Error Failure =
                llvm::GlobPattern::create(Name, /*MaxSubPatterns=*/1024)
                    .moveInto(Step))
          return Malformed(toString(std::move(Failure)));
    }
    Rules.push_back(std::move(Next));
  }
  return Error::success();
}

bool Globs::matches(StringRef Portable) const {
  if (Roots::isOutside(Portable))
    return false;
  bool InBuild = Roots::isInBuild(Portable);
  if (InBuild)
    Portable = Portable.split('/').second;
  for (const auto &Next : llvm::reverse(Rules))
    if (Next->IsForBuild == InBuild && Next->matches(0, Portable))
      return !Next->IsNegated;
  return false;
}

} // namespace impact
