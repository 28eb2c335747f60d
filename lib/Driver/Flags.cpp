#include "clang-impact/Driver/Commands.h"
#include "clang-impact/Runner/Instrumentation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

namespace impact {

Expected<ExitStatus> flagsCommand(const Options &Given, raw_ostream &Out,
                                  Console &) {
  if (Given.Subject != "compile" && Given.Subject != "link")
    return makeError("there are no '" + Given.Subject +
                     "' flags; ask for compile or link");
  llvm::ListSeparator Space(" ");
  for (const std::string &Flag :
       Given.Subject == "compile"
           ? instrumentationCompileFlags()
           : instrumentationLinkFlags(Given.ResourceFolder))
    llvm::sys::printArg(Out << Space, Flag, /*Quote=*/false);
  Out << '\n';
  return ExitStatus::Done;
}

} // namespace impact
