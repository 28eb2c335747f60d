#include "clang-impact/Runner/Instrumentation.h"
#include "clang-impact/Support/Files.h"

namespace impact {

std::vector<std::string> instrumentationCompileFlags() {
  // A plain -mllvm is an unused argument where these flags reach a link.
  return {"-fprofile-instr-generate",
          "-fcoverage-mapping",
          "-Xclang",
          "-mllvm",
          "-Xclang",
          "-runtime-counter-relocation"};
}

std::vector<std::string> instrumentationLinkFlags(StringRef ResourceFolder) {
  return {"-fprofile-instr-generate",
          joinPath(ResourceFolder, "clang-impact-counters.o")};
}

} // namespace impact
