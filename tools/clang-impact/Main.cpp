#include "CommandLine.h"
#include "Terminal.h"
#include "llvm/Support/Process.h"

using namespace impact;

static Expected<ExitStatus> run(ArrayRef<const char *> Words, Terminal &Log) {
  Expected<Invocation> Parsed = parseCommandLine(Words);
  if (!Parsed)
    return Parsed.takeError();
  Terminal::Results Out(Log);
  return Parsed->Run(Parsed->Given, Out, Log);
}

int main(int Count, const char **Words) {
  Terminal Log;
  Expected<ExitStatus> Status = run(ArrayRef(Words, Count), Log);
  Log.step("");
  ExitStatus Result = ExitStatus::Error;
  if (!Status)
    Log.error(toString(Status.takeError()));
  else if (std::error_code Code = llvm::outs().error())
    Log.error("cannot write the result: " + Code.message());
  else
    Result = *Status;
  // A parse that crashed may have left a lock held that one of LLVM's static
  // destructors would wait for. All output has been flushed.
  llvm::sys::Process::Exit(static_cast<int>(Result), /*NoCleanup=*/true);
}
