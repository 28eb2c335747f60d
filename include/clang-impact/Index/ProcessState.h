// Kinds of the state that a library keeps for the whole process.

#ifndef CLANG_IMPACT_INDEX_PROCESSSTATE_H
#define CLANG_IMPACT_INDEX_PROCESSSTATE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace impact {

/// Whether a StateEffects::ProcessWide names a way to alter the environment.
inline bool altersEnvironment(llvm::StringRef Through) {
  return llvm::is_contained(
      {"clearenv", "environ", "putenv", "setenv", "unsetenv"}, Through);
}

} // namespace impact

#endif
