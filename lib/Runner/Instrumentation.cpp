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
  const char *Wraps = "-Wl,--wrap=__libc_start_main,--wrap=getenv,"
                      "--wrap=secure_getenv,--wrap=setlocale,--wrap=_Fork";
  return {"-fprofile-instr-generate", Wraps,
          joinPath(ResourceFolder, "clang-impact-forkserver.o"),
          joinPath(ResourceFolder, "clang-impact-wrappers.o"),
          joinPath(ResourceFolder, "clang-impact-counters.o")};
}

} // namespace impact
