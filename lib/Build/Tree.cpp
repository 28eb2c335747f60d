#include "clang-impact/Build/Tree.h"
#include "CMakeFolder.h"
#include "Meson.h"
#include "clang-impact/Diff/Tracking.h"
#include "clang-impact/Project/Settings.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Places.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

std::string defaultBuildFolder(StringRef CurrentFolder) {
  std::string Database = joinPath(CurrentFolder, "compile_commands.json"),
              Usual = joinPath(CurrentFolder, "build");
  bool IsHere = fs::exists(cachePathIn(CurrentFolder)) ||
                (fs::exists(Database) && !fs::is_symlink_file(Database) &&
                 !fs::is_directory(Usual));
  return IsHere ? CurrentFolder.str() : Usual;
}

std::string findSourceRoot(StringRef CurrentFolder, StringRef BuildFolder) {
  for (StringRef Folder = CurrentFolder; !Folder.empty();
       Folder = path::parent_path(Folder))
    if (fs::is_regular_file(joinPath(Folder, SettingsFileName)))
      return Folder.str();
  std::string Home =
      CMakeCache(joinPath(CurrentFolder, BuildFolder))["CMAKE_HOME_DIRECTORY"];
  if (Home.empty())
    Home = textOf(
        member(introspect(joinPath(CurrentFolder, BuildFolder), "meson-info"),
               "directories"),
        "source");
  return fs::is_directory(Home) ? Home : CurrentFolder.str();
}

bool isBuildFolder(StringRef Folder) {
  return path::filename(Folder) == "CMakeFiles" ||
         fs::exists(cachePathIn(Folder)) ||
         fs::exists(joinPath(Folder, "meson-private")) ||
         fs::exists(joinPath(Folder, Roots::WorkFolderName));
}

bool isBookkeepingFile(StringRef Name) {
  return Name.starts_with("clang-impact.") || Name.ends_with(".ninja") ||
         llvm::is_contained({".cmake", "CMakeCache.txt", "CMakeFiles",
                             "CTestTestfile.cmake", "Makefile", "Testing",
                             "cmake_install.cmake", "compile_commands.json"},
                            Name);
}

static bool holdsNoSources(const Roots &Paths, const std::string &Folder) {
  return llvm::is_contained({".git", ".hg", ".svn"}, path::filename(Folder)) ||
         Folder == Paths.build() || Folder == Paths.workFolder() ||
         isBuildFolder(Folder);
}

std::vector<std::string> listTree(const Roots &Paths) {
  std::vector<std::string> Found, Folders = {""};
  while (!Folders.empty()) {
    std::string Folder = std::move(Folders.back());
    Folders.pop_back();
    // A folder that cannot be read holds nothing that a build could use.
    std::error_code Code;
    for (fs::directory_iterator Next(joinPath(Paths.source(), Folder), Code,
                                     /*follow_symlinks=*/false),
         End;
         !Code && Next != End; Next.increment(Code)) {
      std::string Name = Folder + path::filename(Next->path()).str();
      bool IsFolder = Next->type() == fs::file_type::directory_file;
      if (IsFolder ? holdsNoSources(Paths, Next->path())
                   : path::filename(Name) == ".git")
        continue;
      Found.push_back(Name);
      if (IsFolder)
        Folders.push_back(Name + "/");
    }
  }
  llvm::sort(Found);
  return Found;
}

std::vector<std::string> listFiles(const Roots &Paths,
                                   function_ref<bool(StringRef)> Wanted) {
  std::vector<std::string> Files = listTree(Paths);
  llvm::erase_if(Files, [&](const std::string &Name) {
    return !Wanted(Name) || !fs::is_regular_file(Paths.absolute(Name));
  });
  return Files;
}

std::vector<std::string> listFiles(const Roots &Paths, const Globs &Wanted) {
  if (Wanted.empty())
    return {};
  return listFiles(Paths, [&](StringRef Path) { return Wanted.matches(Path); });
}

std::vector<std::string> listRepository(const Roots &Paths) {
  std::vector<std::string> Files = listFiles(Paths, std::not_fn(isToolCache));
  followRepository(Paths.source(), Files);
  sortUnique(Files);
  return Files;
}

} // namespace impact
