#include "Configuring.h"
#include "QuietConsole.h"
#include "clang-impact/Support/Places.h"
#include "clang-impact/Support/Program.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {

Error checkOrigins(const Roots &Paths, StringRef Origin, StringRef Home,
                   StringRef Advice) {
  if (!Origin.empty() && !fs::equivalent(Origin, Paths.build()))
    return makeError(Paths.build() + " was configured as " + Origin + ", and " +
                     Advice);
  llvm::SmallString<256> Real;
  if (Home.empty() ||
      (!fs::real_path(Home, Real) &&
       (isWithin(Real, Paths.source()) || isWithin(Paths.source(), Real))))
    return Error::success();
  return makeError(Paths.build() + " builds the sources in " + Home +
                   ", and not those in " + Paths.source() +
                   "; name a folder of this checkout");
}

Error regenerateBy(ArrayRef<std::string> Command, const Roots &Paths,
                   Console &Out) {
  QuietUntilBusy Quiet(Out);
  Expected<ProgramResult> Result = runProgram(Command, &Quiet);
  if (!Result || Result->Status == 0)
    return Result.takeError();
  Quiet.release();
  return makeError("the configure step failed in " + Paths.build() +
                   "; mend what it reports above");
}

} // namespace impact
