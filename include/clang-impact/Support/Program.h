// Helper programs such as CMake and the compiler. Tests are started by Runner.

#ifndef CLANG_IMPACT_SUPPORT_PROGRAM_H
#define CLANG_IMPACT_SUPPORT_PROGRAM_H

#include "clang-impact/Support/Console.h"
#include <string>

namespace impact {

struct ProgramResult {
  /// The exit status, or 128 plus the signal that ended the program.
  int Status = 0;
  std::string Output, Errors;
};

/// Runs \p Command without a shell, looking on PATH for its first word, and
/// waits for it. What it prints also goes to \p Echo as it comes. The only
/// error is that the program could not be started.
Expected<ProgramResult> runProgram(ArrayRef<std::string> Command,
                                   Console *Echo = nullptr);

} // namespace impact

#endif
