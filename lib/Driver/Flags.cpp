#include "clang-impact/Driver/Commands.h"
#include "clang-impact/Runner/Instrumentation.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

namespace impact {

Expected<ExitStatus> flagsCommand(const Options &Given, raw_ostream &Out,
                                  Console &) {
  std::vector<std::string> Flags;
  if (Given.Subject == "compile")
    Flags = instrumentationCompileFlags();
  else if (Given.Subject == "link")
    Flags = instrumentationLinkFlags(Given.ResourceFolder);
  else if (Given.Subject == "tidy")
    Flags = {"-load=" + joinPath(Given.ResourceFolder, "clang-impact-tidy.so")};
  else
    return makeError("there are no '" + Given.Subject +
                     "' flags; ask for compile, link or tidy");
  llvm::ListSeparator Space(" ");
  for (const std::string &Flag : Flags)
    llvm::sys::printArg(Out << Space, Flag, /*Quote=*/false);
  Out << '\n';
  return ExitStatus::Done;
}

} // namespace impact
