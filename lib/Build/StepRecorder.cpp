#include "StepRecorder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace impact {

using Kind = Access::Kind;

StepRecorder::StepRecorder(const Roots &Paths, CommandFilter *IsBookkeeping)
    : Names(Paths), IsBookkeeping(IsBookkeeping) {}

StepRecorder::Task StepRecorder::childOf(pid_t Parent) {
  if (!Supervisor) {
    Supervisor = Parent;
    return IsBookkeeping
               ? Task()
               : Task{.Is = Task::Worker, .Step = &Steps.emplace_back()};
  }
  if (Parent <= 1 || Parent == Supervisor) {
    if (!IsBookkeeping)
      return {.Is = Task::Worker, .Step = &Steps.front()};
    Steps.push_back({.Unseen = "one of its processes outlived its parent"});
    return {.Is = Task::Worker, .Step = &Steps.back()};
  }
  Task Child = taskOf(Parent);
  if (Child.Is == Task::Tool || Child.Is == Task::Shell)
    Child.Is = Task::Newborn;
  return Child;
}

StepRecorder::Task &StepRecorder::taskOf(pid_t Thread) {
  // No id is given out twice within this time.
  constexpr std::chrono::seconds Trust(1);
  auto Now = std::chrono::steady_clock::now();
  if (Sighting Last = Threads.lookup(Thread);
      Last.Process && Now < Last.When + Trust)
    return Tasks[Last.Process];
  Lineage Is = lineageOf(Thread);
  if (!Tasks.contains(Is.Process) || Tasks[Is.Process].Birth != Is.Birth) {
    Task New = childOf(Is.Parent);
    New.Birth = Is.Birth;
    Tasks[Is.Process] = New;
  }
  Threads[Thread] = {Is.Process, Now};
  return Tasks[Is.Process];
}

/// Whether \p Words only ask git what the work tree is, for which git looks at
/// all of it.
static bool asksGit(ArrayRef<std::string> Words) {
  return path::filename(Words.front()) == "git" &&
         llvm::any_of(Words, [](StringRef Word) {
           return llvm::is_contained({"describe", "diff", "diff-index", "log",
                                      "rev-list", "rev-parse", "show", "status",
                                      "update-index"},
                                     Word);
         });
}

void StepRecorder::beginStep(Task &Self, ArrayRef<std::string> Words,
                             StringRef Folder) {
  bool IsLine = Words.size() == 3 && Words[1] == "-c" && !Self.Step;
  if (!Self.Step && !Self.IsOfMake)
    Self.Job = digestOf(IsLine ? Words[2] : llvm::join(Words, " "));
  Hasher Command;
  Command.add(Names.Paths.portable(Folder)).add(path::filename(Words.front()));
  for (const std::string &Word : Words.drop_front())
    Command.add(Names.Paths.portableText(Word));
  Steps.push_back({.Job = Self.Job,
                   .Command = Command.digest(),
                   .IsOfMake = Self.IsOfMake,
                   .Began = std::chrono::steady_clock::now()});
  if (Self.Step)
    Shells.emplace_back(&Steps.back(), Self.Step);
  Self.Step = &Steps.back();
  Self.Is = IsLine && Words[2].find_first_of("|<>`(;") == std::string::npos
                ? Task::Shell
                : Task::Worker;
}

void StepRecorder::start(Task &Self, const Access &Seen) {
  std::vector<std::string> Words = Seen.By.command();
  if (Words.empty())
    Words.emplace_back(Seen.Text);
  Self.AsksGit |= asksGit(Words);
  if (Self.Is == Task::Worker || Self.Is == Task::Ignored)
    return;
  std::string Folder = Seen.By.link("cwd");
  StringRef Name = path::filename(Words.front());
  bool IsMake = Name == "make" || Name == "gmake";
  // A build inside a step belongs to that step.
  if (!Self.Step && (IsMake || Name.starts_with("ninja") || Name == "samu") &&
      Folder == Names.Paths.build()) {
    Self.Is = Task::Tool;
    Self.IsOfMake = IsMake;
    Self.Job = digestOf(Words.back());
  } else if (Self.Is == Task::Newborn || Self.Is == Task::Shell) {
    if (IsBookkeeping(Words))
      Self.Is = Task::Ignored;
    else
      beginStep(Self, Words, Folder);
  }
}

void StepRecorder::addPath(const Task &Self, const Access &Seen) {
  StringRef Name = Names.nameOf(Seen.Text);
  if (Name.empty())
    return;
  ObservedStep &Step = *Self.Step;
  if (isInGitFolder(Name)) {
    if (Seen.What == Kind::Read)
      Step.Inputs.try_emplace(".git", FileState::Kind::Revision, Calls);
  } else if (Seen.writes()) {
    Step.Written[Name] = Calls;
  } else if (bool Reads = Seen.What == Kind::Read || Seen.What == Kind::Start;
             !Self.AsksGit && (Reads || !Roots::isOutside(Name))) {
    ObservedStep::Use &Use =
        Step.Inputs.try_emplace(Name, FileState::Kind::Presence, Calls)
            .first->second;
    if (Seen.What != Kind::Probe)
      Use.What = Reads ? FileState::Kind::Bytes : FileState::Kind::Listing;
  }
}

void StepRecorder::add(const Access &Seen) {
  ++Calls;
  if (Seen.What == Kind::Thread)
    return;
  if (Seen.What == Kind::Serve) {
    Served.insert(Seen.Text);
    return;
  }
  Task &Self = taskOf(Seen.By.Thread);
  if (Seen.What == Kind::Start)
    start(Self, Seen);
  if (!Self.Step || Self.Is == Task::Ignored)
    return;
  Self.Step->Ended = std::chrono::steady_clock::now();
  if (Seen.What == Kind::Unseen)
    Self.Step->Unseen = Seen.Text;
  else if (Seen.What != Kind::Connect)
    addPath(Self, Seen);
  // A server on another machine cannot read the project's files.
  else if (!Served.contains(Seen.Text) && !Seen.Text.contains(" port "))
    Self.Step->Unseen =
        ("it talked to another process, through " + Seen.Text).str();
}

std::deque<ObservedStep> StepRecorder::finish() {
  // What a shell looks at decides which commands it runs, and with what.
  for (auto [Step, Shell] : Shells)
    Step->Inputs.insert(Shell->Inputs.begin(), Shell->Inputs.end());
  // Make may run a recipe once for each target that needs it.
  llvm::DenseMap<Digest, ObservedStep *> Last;
  for (ObservedStep &Step : llvm::reverse(Steps)) {
    ObservedStep &Later = *Last.try_emplace(Step.Command, &Step).first->second;
    if (!Step.IsOfMake || &Later == &Step)
      continue;
    Later.Inputs.insert(Step.Inputs.begin(), Step.Inputs.end());
    Later.Written.insert(Step.Written.begin(), Step.Written.end());
    Step = ObservedStep();
  }
  llvm::erase_if(Steps, [](const ObservedStep &Step) {
    return !Step.Command && Step.Inputs.empty() && Step.Unseen.empty();
  });
  return std::move(Steps);
}

} // namespace impact
