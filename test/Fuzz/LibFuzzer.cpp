// The entry of libFuzzer, for the target that IMPACT_FUZZ_TARGET names.

#include "Targets.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"
#include <fstream>

using namespace impact;

static const FuzzTarget *Chosen;

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.

/// Writes the seeds into the corpus, which is the last argument.
extern "C" int LLVMFuzzerInitialize(int *Count, char ***Words) {
  auto Name = llvm::sys::Process::GetEnv("IMPACT_FUZZ_TARGET");
  Chosen = llvm::find_if(fuzzTargets(), [&](const FuzzTarget &Target) {
    return Name == Target.Name;
  });
  if (Chosen == fuzzTargets().end())
    llvm::report_fatal_error("IMPACT_FUZZ_TARGET names no target", false);
  // writeFile() would put LLVM's signal handlers in the place of libFuzzer's.
  for (auto [Number, Seed] : llvm::enumerate(Chosen->Seeds))
    std::ofstream((*Words)[*Count - 1] + ("/seed" + std::to_string(Number)))
        << Seed;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  Chosen->Run({Data, Size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
