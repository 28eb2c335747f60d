#include "CommandLine.h"
#include "Terminal.h"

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
  if (!Status)
    Log.error(toString(Status.takeError()));
  else if (std::error_code Code = llvm::outs().error())
    Log.error("cannot write the result: " + Code.message());
  else
    return static_cast<int>(*Status);
  llvm::outs().clear_error();
  return static_cast<int>(ExitStatus::Error);
}
