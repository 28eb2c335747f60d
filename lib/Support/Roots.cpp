#include "clang-impact/Support/Roots.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

static std::string withoutDots(StringRef Path) {
  llvm::SmallString<256> Result(Path);
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

/// Resolves symbolic links as far as \p Path exists.
static std::string resolved(StringRef Path) {
  llvm::SmallString<256> Result;
  if (!fs::real_path(Path, Result))
    return std::string(Result);
  if (!path::has_parent_path(Path))
    return Path.str();
  return withoutDots(
      joinPath(resolved(path::parent_path(Path)), path::filename(Path)));
}

/// Returns \p Path made absolute and without dots. What stands before a ".."
/// may be a symbolic link, so that much is resolved.
static std::string tidied(StringRef Path) {
  llvm::SmallString<256> Result(Path);
  (void)fs::make_absolute(Result);
  Result += "/";
  size_t Last = StringRef(Result).rfind("/../");
  if (Last != StringRef::npos)
    Result =
        resolved(Result.substr(0, Last + 3)) + Result.substr(Last + 3).str();
  path::remove_dots(Result);
  return std::string(Result);
}

Roots::Roots(StringRef GivenSource, StringRef GivenBuild)
    : Source(resolved(tidied(GivenSource))),
      Build(resolved(tidied(GivenBuild))) {
  std::string BuildName = Source != Build ? "<build>" : ".";
  Spellings = {{Source, "."},
               {tidied(GivenSource), "."},
               {Build, BuildName},
               {tidied(GivenBuild), BuildName}};
  sortSpellings();
}

void Roots::sortSpellings() {
  llvm::stable_sort(Spellings, [](const Spelling &A, const Spelling &B) {
    return A.Path.size() > B.Path.size();
  });
}

bool Roots::isSystemFolder(StringRef Folder) {
  return llvm::is_contained({"/", "/home", "/mnt", "/opt", "/tmp", "/usr",
                             "/usr/include", "/usr/local", "/usr/local/include",
                             "/usr/local/src", "/usr/share", "/usr/src",
                             "/var"},
                            Folder);
}

std::string Roots::commonFolder(StringRef Path) const {
  StringRef Folder = Source;
  while (path::has_parent_path(Folder) &&
         !(Path + "/").str().starts_with((Folder + "/").str()))
    Folder = path::parent_path(Folder);
  return Folder.str();
}

bool Roots::movesWithSource(StringRef Path) const {
  std::string Common = commonFolder(Path);
  // A hidden folder, such as ~/.cache, is a package manager's.
  return !isSystemFolder(Common) &&
         !Path.drop_front(Common.size()).starts_with("/.");
}

Roots Roots::withAnnexes(ArrayRef<std::string> Folders) const {
  Roots Result = *this;
  llvm::erase_if(Result.Spellings,
                 [](const Spelling &Root) { return isInAnnex(Root.Portable); });
  for (const std::string &Folder : Folders) {
    std::string Real = resolved(tidied(Folder));
    std::string Name =
        movesWithSource(Real)
            ? std::filesystem::path(Real).lexically_relative(Source).string()
            : "<root>" + Real;
    if (!isInAnnex(Name))
      continue;
    Result.Spellings.push_back({Real, Name});
    // The build reaches a sibling through the link that leads to the checkout.
    for (const Spelling &Root : Spellings)
      if (std::string Beside = withoutDots(joinPath(Root.Path, Name));
          Root.Portable == "." && Beside != Real && resolved(Beside) == Real)
        Result.Spellings.push_back({Beside, Name});
  }
  Result.sortSpellings();
  return Result;
}

Roots Roots::withBuild(StringRef Folder) const {
  Roots Result(Source, Folder);
  llvm::copy_if(
      Spellings, std::back_inserter(Result.Spellings),
      [](const Spelling &Root) { return Root.Portable != "<build>"; });
  Result.sortSpellings();
  return Result;
}

std::vector<std::string> Roots::annexes() const {
  std::vector<std::string> Names;
  for (const Spelling &Root : Spellings)
    if (isInAnnex(Root.Portable))
      Names.push_back(Root.Portable);
  sortUnique(Names);
  return Names;
}

std::string Roots::workFolder() const {
  return joinPath(Build, WorkFolderName);
}

std::string Roots::portable(StringRef Path) const {
  std::string Tidy = tidied(Path);
  for (const Spelling &Root : Spellings) {
    StringRef Rest = Tidy;
    if (!Rest.consume_front(StringRef(Root.Path).rtrim('/')) ||
        !(Rest.empty() || Rest.starts_with("/")))
      continue;
    if (Root.Portable != ".")
      return (Root.Portable + Rest).str();
    return Rest.size() <= 1 ? "." : Rest.drop_front().str();
  }
  return Tidy;
}

std::string Roots::identify(StringRef Path) const {
  std::string Real = portable(resolved(tidied(Path)));
  if (!isOutside(Real))
    return Real;
  std::string Spelled = portable(Path);
  return isOutside(Spelled) ? Real : Spelled;
}

std::string Roots::absolute(StringRef Portable) const {
  if (isInBuild(Portable))
    return Build + Portable.drop_front(StringRef("<build>").size()).str();
  if (isInAnnex(Portable))
    return Portable.consume_front("<root>")
               ? Portable.str()
               : withoutDots(joinPath(Source, Portable));
  return Portable == "." ? Source : joinPath(Source, Portable);
}

/// What stands for a root or an annex in portable text.
static std::string placeholder(StringRef Portable) {
  if (Portable.starts_with(".."))
    return ("<source>/" + Portable).str();
  Portable.consume_front("<root>");
  return Portable == "." ? "<source>" : Portable.str();
}

bool Roots::liesInBuild(StringRef Portable) const {
  return isInBuild(Portable) &&
         isInBuild(identify(llvm::sys::path::parent_path(absolute(Portable))));
}

std::string Roots::portableText(StringRef Text) const {
  auto ContinuesName = [](StringRef Rest) {
    return !Rest.empty() &&
           (llvm::isAlnum(Rest[0]) || StringRef("_-.").contains(Rest[0]));
  };
  std::string Result;
  for (size_t Slash; (Slash = Text.find('/')) != StringRef::npos;) {
    Result += Text.take_front(Slash);
    Text = Text.drop_front(Slash);
    auto Root = llvm::find_if(Spellings, [&](const Spelling &Root) {
      return Text.starts_with(Root.Path) &&
             !ContinuesName(Text.drop_front(Root.Path.size()));
    });
    bool Found = Root != Spellings.end();
    Result += Found ? placeholder(Root->Portable) : "/";
    Text = Text.drop_front(Found ? Root->Path.size() : 1);
  }
  return Result += Text;
}

std::string Roots::localText(StringRef Portable) const {
  return substitute(Portable, {{"<source>", Source}, {"<build>", Build}});
}

} // namespace impact
