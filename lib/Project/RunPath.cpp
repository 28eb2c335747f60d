#include "RunPath.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace impact {

static std::string standInFor(const LinkInput &Library) {
  return "<folder of " + Library.Path + ">";
}

void appendFolders(StringRef Text, std::vector<std::string> &Folders) {
  for (StringRef Folder : llvm::split(Text, ':'))
    if (!Folder.empty())
      Folders.emplace_back(Folder);
}

void makePortable(std::vector<std::string> &Folders, const Module &Linked,
                  const Roots &Paths) {
  for (std::string &Folder : Folders) {
    if (!path::is_absolute(Folder))
      continue;
    Folder = Paths.identify(Folder);
    for (const LinkInput &Input : Linked.Inputs)
      if (Roots::isOutside(Folder) && Roots::isOutside(Input.Location) &&
          Paths.identify(path::parent_path(Input.Location)) == Folder)
        Folder = standInFor(Input);
  }
}

std::string localFolder(StringRef Portable, const Module &Linked,
                        const Roots &Paths) {
  for (const LinkInput &Input : Linked.Inputs)
    if (Portable == standInFor(Input))
      return path::parent_path(Input.Location).str();
  return Portable.starts_with("$") ? Portable.str() : Paths.absolute(Portable);
}

} // namespace impact
