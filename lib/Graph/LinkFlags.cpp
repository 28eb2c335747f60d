#include "LinkFlags.h"
#include "llvm/ADT/STLExtras.h"

namespace impact {

/// Whether \p Flag is for the compiler's driver, or is one of \p Names.
static bool isOneOf(StringRef Flag, ArrayRef<StringRef> Names) {
  return !Flag.consume_front("-Wl,") ||
         llvm::is_contained(Names, Flag.split('=').first);
}

bool leavesExportsAlone(StringRef Flag) {
  return isOneOf(Flag, {"-as-needed", "-build-id", "-E", "-export-dynamic",
                        "-gc-sections", "-no-as-needed", "-no-undefined", "-O1",
                        "-z"});
}

bool treatsObjectsAlike(StringRef Flag) {
  return leavesExportsAlone(Flag) ||
         isOneOf(Flag, {"-Bsymbolic", "-Bsymbolic-functions", "-end-group",
                        "-l", "-soname", "-start-group", "-version-script",
                        "-whole-archive"});
}

bool dropsUnusedCode(const Module &Linked) {
  return llvm::any_of(Linked.Flags, [](StringRef Flag) {
    return Flag == "-Wl,-gc-sections" || Flag.starts_with("-flto");
  });
}

} // namespace impact
