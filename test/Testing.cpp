#include "Testing.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Program.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {

ScratchFolder::ScratchFolder() {
  llvm::SmallString<128> Made, Real;
  must(llvm::errorCodeToError(fs::createUniqueDirectory("impact", Made)));
  must(llvm::errorCodeToError(fs::real_path(Made, Real)));
  Path = Real.str();
}

ScratchFolder::~ScratchFolder() { (void)fs::remove_directories(Path); }

std::string ScratchFolder::path(StringRef Name) const {
  return joinPath(Path, Name);
}

std::string ScratchFolder::write(StringRef Name, StringRef Text) const {
  must(writeFile(path(Name), Text));
  return path(Name);
}

void RecordingConsole::warn(const Twine &Message) {
  std::lock_guard Guard(Lock);
  Warnings.push_back(Message.str());
}

std::string llvmTool(StringRef Name) {
  return joinPath(IMPACT_LLVM_TOOLS, Name);
}

std::string mustRun(const std::vector<std::string> &Command) {
  ProgramResult Result = must(runProgram(Command));
  if (Result.Status != 0)
    throw std::runtime_error(Command.front() + " failed:\n" + Result.Output +
                             Result.Errors);
  return Result.Output;
}

} // namespace impact
