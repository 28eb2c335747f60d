#include "clang-impact/Support/Places.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with("/"));
}

static bool hasPart(StringRef Path, StringRef Part) {
  for (size_t At = 0; (At = Path.find(Part, At)) != StringRef::npos; ++At)
    if ((At == 0 || Path[At - 1] == '/') && isWithin(Path.substr(At), Part))
      return true;
  return false;
}

bool isToolCache(StringRef Portable) {
  static constexpr StringRef Parts[] = {Roots::WorkFolderName,
                                        "__pycache__",
                                        ".cache/ccache",
                                        ".cache/clangd",
                                        ".cache/fontconfig",
                                        ".cache/sccache",
                                        ".ccache",
                                        ".coverage",
                                        ".git/index",
                                        ".git/index.lock",
                                        ".lit_test_times.txt",
                                        ".mypy_cache",
                                        ".ninja_deps",
                                        ".ninja_lock",
                                        ".ninja_log",
                                        ".pytest_cache",
                                        ".ruff_cache",
                                        "Testing/Temporary",
                                        "lib/clang-impact/python",
                                        "meson-info",
                                        "meson-logs",
                                        "meson-private"};
  return Portable.contains("/pytest-of-") ||
         llvm::any_of(Parts,
                      [&](StringRef Part) { return hasPart(Portable, Part); });
}

bool isInGitFolder(StringRef Portable) {
  while (Portable.consume_front("../")) {
  }
  return isWithin(Portable, ".git");
}

/// Returns the top of the repository that holds \p Folder, or "". In a
/// submodule .git is a file, and the submodule belongs to the repository above.
static std::string findRepository(StringRef Folder) {
  StringRef Nearest;
  for (; !Folder.empty(); Folder = path::parent_path(Folder))
    if (fs::is_directory(joinPath(Folder, ".git")))
      return Folder.str();
    else if (fs::exists(joinPath(Folder, ".git")))
      Nearest = Folder;
  return Nearest.str();
}

Places::Places(const Roots &Paths)
    : Paths(Paths), Repository(findRepository(Paths.source())),
      Containers{Paths.source(), Paths.build(), "/tmp", "/var/tmp"} {
  for (const char *Name : {"HOME", "TMPDIR"})
    if (const char *Folder = getenv(Name))
      Containers.emplace_back(Folder);
  for (const char *Name :
       {"CCACHE_DIR", "CCACHE_TEMPDIR", "PYTHONPYCACHEPREFIX", "SCCACHE_DIR"})
    if (const char *Folder = getenv(Name); Folder && *Folder == '/')
      Caches.emplace_back(Folder);
}

bool Places::isOfMachine(StringRef Path) const {
  static constexpr StringRef Folders[] = {
      "/dev",           "/proc",
      "/run",           "/sys",
      "/var/run",       "/etc/group",
      "/etc/host.conf", "/etc/hostname",
      "/etc/hosts",     "/etc/ld.so.cache",
      "/etc/localtime", "/etc/machine-id",
      "/etc/mtab",      "/etc/nsswitch.conf",
      "/etc/passwd",    "/etc/resolv.conf",
      "/etc/timezone",  "/var/lib/dbus/machine-id"};
  return llvm::any_of(
             Folders,
             [&](StringRef Folder) { return isWithin(Path, Folder); }) ||
         llvm::any_of(
             Containers,
             [&](StringRef Folder) { return isWithin(Folder, Path); }) ||
         // Git's settings say who the user is.
         path::filename(Path) == ".gitconfig" || Path == "/etc/gitconfig";
}

std::string Places::findName(StringRef Path) {
  std::string Name = Paths.portable(Path);
  if (!Roots::isOutside(Name))
    return Name;
  if (!Roots::isOutside(identify(Path)))
    return identify(Path);
  bool InRepository = !Repository.empty() && isWithin(Name, Repository);
  if (!InRepository && isOfMachine(Name))
    return "";
  if (InRepository || (Repository.empty() && Paths.movesWithSource(Name)))
    return std::filesystem::path(Name).lexically_relative(Paths.source());
  return Name;
}

const std::string &Places::nameOf(StringRef Path) {
  auto [Known, IsNew] = Names.try_emplace(Path);
  if (IsNew && llvm::none_of(Caches, [&](StringRef Folder) {
        return isWithin(Path, Folder);
      }))
    if (std::string Name = findName(Path); !isToolCache(Name))
      Known->second = std::move(Name);
  return Known->second;
}

const std::string &Places::identify(StringRef Path) {
  auto [Known, IsNew] = Identities.try_emplace(Path);
  if (IsNew)
    Known->second = Paths.identify(Path);
  return Known->second;
}

} // namespace impact
