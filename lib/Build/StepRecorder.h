// Sorts the system calls of a build by the step that makes them.

#ifndef CLANG_IMPACT_LIB_BUILD_STEPRECORDER_H
#define CLANG_IMPACT_LIB_BUILD_STEPRECORDER_H

#include "clang-impact/Runner/Access.h"
#include "clang-impact/Support/FileState.h"
#include "clang-impact/Support/Places.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include <chrono>
#include <deque>

namespace impact {

/// A command that has just run. Paths point into its StepRecorder.
struct ObservedStep {
  struct Use {
    FileState::Kind What = FileState::Kind::Presence;
    /// The number of the call.
    uint64_t When = 0;
  };

  /// The step's job, which is shared by the commands that the build tool only
  /// runs together. For Ninja it is the digest of their line, and for Make that
  /// of its goal.
  Digest Job = 0;
  /// A digest of the command's words and its folder.
  Digest Command = 0;
  llvm::DenseMap<StringRef, Use> Inputs{};
  /// By path, the number of the call with which the step last wrote it.
  llvm::DenseMap<StringRef, uint64_t> Written{};
  /// Inputs that may be outputs which the step found up to date.
  std::vector<StringRef> Claims;
  /// Why the step may have used more files than were seen; empty if it has not.
  std::string Unseen;
  /// Whether Make started the step.
  bool IsOfMake = false;
  /// The times of the step's first call and of its last.
  std::chrono::steady_clock::time_point Began, Ended;
};

class StepRecorder {
public:
  /// Tells the commands by which a build system keeps its own books.
  using CommandFilter = bool(ArrayRef<std::string>);

  /// Makes a recorder. Without \p IsBookkeeping, all that happens is one step.
  explicit StepRecorder(const Roots &Paths,
                        CommandFilter *IsBookkeeping = nullptr);

  void add(const Access &Seen);
  /// Returns the steps that were seen. Call it once, when every process is
  /// gone.
  std::deque<ObservedStep> finish();

private:
  struct Task {
    enum Role : uint8_t {
      /// The process has started no program yet, and is a child of the build
      /// tool or of a Shell.
      Newborn,
      /// The process only starts the build tool.
      Driver,
      Tool,
      /// The process runs commands that hand each other nothing but files.
      Shell,
      Worker,
      Ignored,
    };

    Role Is = Driver;
    uint64_t Birth = 0;
    Digest Job = 0;
    /// The process's own step, or for a Newborn that of its Shell.
    ObservedStep *Step = nullptr;
    bool IsOfMake = false, AsksGit = false;
  };
  struct Sighting {
    pid_t Process = 0;
    std::chrono::steady_clock::time_point When;
  };

  Task &taskOf(pid_t Thread);
  Task childOf(pid_t Parent);
  void start(Task &Self, const Access &Seen);
  void beginStep(Task &Self, ArrayRef<std::string> Words, StringRef Folder);
  void addPath(const Task &Self, const Access &Seen);

  Places Names;
  CommandFilter *IsBookkeeping;
  std::deque<ObservedStep> Steps;
  /// Each step that a shell started, with that of the shell.
  std::vector<std::pair<ObservedStep *, const ObservedStep *>> Shells;
  llvm::DenseMap<pid_t, Task> Tasks;
  llvm::DenseMap<pid_t, Sighting> Threads;
  pid_t Supervisor = 0;
  llvm::StringSet<> Served;
  uint64_t Calls = 0;
};

} // namespace impact

#endif
