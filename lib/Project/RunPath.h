// Run paths in a form that is the same in another checkout.

#ifndef CLANG_IMPACT_LIB_PROJECT_RUNPATH_H
#define CLANG_IMPACT_LIB_PROJECT_RUNPATH_H

#include "clang-impact/Project/Links.h"
#include "clang-impact/Support/Roots.h"

namespace impact {

/// Adds the folders that colons separate in \p Text. Empty ones are left out,
/// since CMake pads with them to leave room for the installed run path.
void appendFolders(StringRef Text, std::vector<std::string> &Folders);

/// Turns the folders of a run path of \p Linked into Module::RunPath's form.
void makePortable(std::vector<std::string> &Folders, const Module &Linked,
                  const Roots &Paths);

/// Undoes makePortable() for one folder of the run path of \p Linked.
std::string localFolder(StringRef Portable, const Module &Linked,
                        const Roots &Paths);

} // namespace impact

#endif
