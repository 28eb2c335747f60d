#include "clang-impact/Support/Program.h"
#include "llvm/Support/Errno.h"
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

// Reads the pipes \p Output and \p Errors into \p Result until both close.
// llvm::sys::ExecuteAndWait redirects only to files, and build output has to
// reach the user as it comes.

namespace impact {

static void drain(int Output, int Errors, ProgramResult &Result,
                  Console *Echo) {
  pollfd Pipes[] = {{Output, POLLIN, 0}, {Errors, POLLIN, 0}};
  while (Pipes[0].fd >= 0 || Pipes[1].fd >= 0) {
    if (llvm::sys::RetryAfterSignal(-1, poll, std::data(Pipes), 2, -1) < 0)
      return;
    for (pollfd &Pipe : Pipes) {
      if (!Pipe.revents)
        continue;
      char Buffer[1 << 14];
      ssize_t Size = llvm::sys::RetryAfterSignal(
          -1, read, Pipe.fd, std::data(Buffer), sizeof Buffer);
      if (Size <= 0) {
        Pipe.fd = -1;
        continue;
      }
      (Pipe.fd == Output ? Result.Output : Result.Errors).append(Buffer, Size);
      if (Echo)
        Echo->relay(StringRef(Buffer, Size));
    }
  }
}

Expected<ProgramResult> runProgram(ArrayRef<std::string> Command,
                                   Console *Echo) {
  auto CannotRun = [&](int Code) {
    return makeError("cannot run " + Command.front() + ": " +
                     llvm::sys::StrError(Code));
  };
  int Output[2], Errors[2];
  if (pipe2(Output, O_CLOEXEC) != 0 || pipe2(Errors, O_CLOEXEC) != 0)
    return CannotRun(errno);

  std::vector<char *> Words;
  for (const std::string &Word : Command)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_addopen(&Actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&Actions, Output[1], 1);
  posix_spawn_file_actions_adddup2(&Actions, Errors[1], 2);
  pid_t Child = 0;
  int Code =
      posix_spawnp(&Child, Words[0], &Actions, nullptr, Words.data(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  close(Output[1]);
  close(Errors[1]);

  ProgramResult Result;
  drain(Output[0], Errors[0], Result, Echo);
  close(Output[0]);
  close(Errors[0]);
  if (Code != 0)
    return CannotRun(Code);

  int Status = 0;
  if (llvm::sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0) < 0)
    return CannotRun(errno);
  Result.Status =
      WIFEXITED(Status) ? WEXITSTATUS(Status) : 128 + WTERMSIG(Status);
  return Result;
}

} // namespace impact
