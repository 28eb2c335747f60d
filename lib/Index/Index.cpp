#include "clang-impact/Index/Index.h"
#include "clang-impact/Index/GradualIndex.h"
#include "llvm/Config/llvm-config.h"

namespace impact {

std::string fingerprintVersion() {
  // Raise the first number whenever the same source gives other facts.
  return "6, LLVM " + std::to_string(LLVM_VERSION_MAJOR);
}

Index buildIndex(ArrayRef<CompileCommand> Commands, const Roots &Paths,
                 const IndexOptions &Options, Console &Log) {
  if (Options.Parsed)
    *Options.Parsed = 0;
  GradualIndex All(Commands.vec(), Paths, Options, /*OldTexts=*/nullptr, Log);
  All.parseAll();
  Index Units = All.snapshot();
  warnOfFailures(Units, Log);
  return Units;
}

} // namespace impact
