// Decides which folders outside the source root are part of the project.

#include "clang-impact/Project/Compilation.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

/// Whether \p Folder holds much that has nothing to do with one project.
static bool isShared(StringRef Folder) {
  llvm::SmallString<256> Home;
  return Roots::isSystemFolder(Folder) ||
         path::parent_path(Folder) == "/home" ||
         (path::home_directory(Home) && fs::equivalent(Home, Folder));
}

static bool isTopOfProject(StringRef Folder) {
  return fs::exists(joinPath(Folder, "CMakeLists.txt")) ||
         fs::exists(joinPath(Folder, "meson.build")) ||
         fs::is_directory(joinPath(Folder, "include"));
}

/// Returns the folder that \p Start belongs to. Within one checkout, that is
/// the whole sibling of the source root or of a folder above it. Elsewhere it
/// is the outermost folder that looks like a project.
static std::string widen(const Roots &Paths, StringRef Start) {
  std::string Common = Paths.commonFolder(Start);
  bool InCheckout = Paths.movesWithSource(Start) && !isShared(Common);
  StringRef Widest = Start;
  for (StringRef Folder = Start;
       Folder.size() > Common.size() && !isShared(Folder);
       Folder = path::parent_path(Folder))
    if (InCheckout || isTopOfProject(Folder))
      Widest = Folder;
  return Widest.str();
}

Roots findAnnexes(const Roots &Given) {
  Roots Paths = Given.withAnnexes({});
  // Whoever needs the commands reports what is wrong with them.
  auto Units = llvm::expectedToOptional(readOutsideUnits(Paths));
  if (!Units)
    return Paths;
  std::vector<std::string> Starts;
  for (const OutsideUnit &Unit : *Units) {
    if (!Roots::isOutside(Unit.File))
      continue;
    StringRef Folder = path::parent_path(Unit.File);
    Starts.push_back(isShared(Folder) ? Unit.File : Folder.str());
    for (const std::string &Headers : Unit.IncludeFolders)
      if (Roots::isOutside(Headers) && Paths.movesWithSource(Headers) &&
          !isShared(Paths.commonFolder(Headers)))
        Starts.push_back(Headers);
  }
  sortUnique(Starts);
  std::vector<std::string> Annexes;
  for (const std::string &Start : Starts)
    if (llvm::none_of(Annexes, [&](const std::string &Annex) {
          return Start == Annex || Start.starts_with(Annex + "/");
        }))
      Annexes.push_back(widen(Paths, Start));
  return Paths.withAnnexes(Annexes);
}

} // namespace impact
