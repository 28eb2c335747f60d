// The modules whose code must be compared. The others can be left unread.
//
// Code meets other code only inside a process. A module therefore matters if it
// may differ itself, or if it runs in one entry with one that does.

#ifndef CLANG_IMPACT_SELECT_CONCERNS_H
#define CLANG_IMPACT_SELECT_CONCERNS_H

#include "clang-impact/Baseline/Omissions.h"
#include "clang-impact/Project/Settings.h"
#include "clang-impact/Select/WorkTree.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

/// The paths of modules.
using ModuleSet = llvm::StringSet<>;

/// Returns the units of the baseline that \p Units lacks or has in another
/// form, that could not be analysed, or that read one of the sorted files
/// \p Named.
std::vector<const UnitFacts *> findTouchedUnits(const Baseline &Base,
                                                const Index &Units,
                                                ArrayRef<std::string> Named);

/// Returns the modules that are new, are gone or have another link line, and
/// those that may take a unit that is new or \p Touched. The touched units must
/// have their symbols. \p Links are those of all modules of the baseline.
ModuleSet findChangedModules(const Baseline &Base, const UnreadLinks &Links,
                             ArrayRef<const UnitFacts *> Touched,
                             const Index &Units, ArrayRef<Module> Modules);

/// Adds to \p Some the modules that need one of them, by the old link lines or
/// by those of \p New, and then all that run in an entry with any of these.
void addCompanions(const Baseline &Base, ArrayRef<Module> New, ModuleSet &Some);

/// False for a program, which names its loader or else exports nothing.
bool mayBeLibrary(const Module &Linked);

/// Adds the shared libraries and plugins that one of \p Some may load.
void addLibraries(const Baseline &Base, ArrayRef<Module> New, ModuleSet &Some);

/// Whether a function that no symbol accounts for must be taken to differ.
bool mayHaveChanged(const Function &Stray, const Baseline &Base,
                    const WorkTree &Now, const Settings &Rules);

} // namespace impact

#endif
