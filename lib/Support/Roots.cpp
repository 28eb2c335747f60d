#include "clang-impact/Support/Roots.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

/// Resolves symbolic links as far as \p Path exists.
static std::string resolved(StringRef Path) {
  llvm::SmallString<256> Result;
  if (!fs::real_path(Path, Result))
    return std::string(Result);
  if (!path::has_parent_path(Path))
    return Path.str();
  Result = joinPath(resolved(path::parent_path(Path)), path::filename(Path));
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

/// Absolute and without dots. What stands before a ".." may be a symbolic
/// link, so that much is resolved.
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
  bool Apart = Source != Build;
  Spellings = {{Source, false},
               {tidied(GivenSource), false},
               {Build, Apart},
               {tidied(GivenBuild), Apart}};
  llvm::stable_sort(Spellings, [](const Spelling &A, const Spelling &B) {
    return A.Path.size() > B.Path.size();
  });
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
    if (Root.IsBuild)
      return ("<build>" + Rest).str();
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
  return Portable == "." ? Source : joinPath(Source, Portable);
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
    Result += !Found ? "/" : Root->IsBuild ? "<build>" : "<source>";
    Text = Text.drop_front(Found ? Root->Path.size() : 1);
  }
  return Result += Text;
}

std::string Roots::localText(StringRef Portable) const {
  return substitute(Portable, {{"<source>", Source}, {"<build>", Build}});
}

} // namespace impact
