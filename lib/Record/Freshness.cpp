#include "clang-impact/Record/Freshness.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include <sys/stat.h>

namespace impact {
namespace {

using Time = llvm::sys::TimePoint<>;

class Clock {
public:
  /// Makes a clock for which the files that are not as in \p Earlier count as
  /// changed.
  Clock(const Checkout &Space, const Index &Units, const Index *Earlier);

  void noteChanged(StringRef File) { Changed.insert(File); }
  /// Fails if \p Output is there, and older than \p File.
  Error check(StringRef File, StringRef Output);
  Error check(const UnitFacts &Unit, StringRef Output);
  Time builtAt(StringRef Output);

private:
  Time savedAt(StringRef File);

  const Checkout &Space;
  llvm::StringSet<> Changed;
  llvm::StringMap<Time> Saved, Built;
};

} // namespace

static Error refuse(const Checkout &Space, const Twine &Why) {
  return makeError(Why + "; build " + Space.TestPaths.build() +
                   " first, or give --assume-fresh if it is up to date");
}

Clock::Clock(const Checkout &Space, const Index &Units, const Index *Earlier)
    : Space(Space) {
  if (!Earlier)
    return;
  llvm::StringMap<Digest> Was;
  llvm::DenseSet<const UnitInput *> Seen;
  for (const Index *Version : {Earlier, &Units})
    for (const Shared<UnitFacts> &U : *Version)
      for (const Shared<UnitInput> &Read : U->Inputs)
        if (Seen.insert(Read.get()).second &&
            Was.try_emplace(Read->Path, Read->Content).first->second !=
                Read->Content)
          Changed.insert(Read->Path);
}

/// Returns when \p File was last saved. A changed file may have arrived with an
/// old time, as from `mv` or `tar`.
Time Clock::savedAt(StringRef File) {
  auto [Known, IsNew] = Saved.try_emplace(File);
  struct stat Status = {};
  if (IsNew && stat(Space.TestPaths.absolute(File).c_str(), &Status) == 0) {
    timespec At = Changed.contains(File) && Roots::isInSource(File)
                      ? Status.st_ctim
                      : Status.st_mtim;
    if (Time When = llvm::sys::toTimePoint(At.tv_sec, At.tv_nsec);
        When <= std::chrono::system_clock::now())
      Known->second = When;
  }
  return Known->second;
}

Time Clock::builtAt(StringRef Output) {
  auto [Known, IsNew] = Built.try_emplace(Output);
  if (IsNew && !Output.empty() && !Roots::isOutside(Output))
    Known->second = lastModified(Space.TestPaths.absolute(Output));
  return Known->second;
}

Error Clock::check(StringRef File, StringRef Output) {
  if (builtAt(Output) == Time() || savedAt(File) <= builtAt(Output))
    return Error::success();
  std::string Made = Space.TestPaths.absolute(Output);
  // A build tool would find nothing to do.
  bool LooksOld =
      lastModified(Space.TestPaths.absolute(File)) <= builtAt(Output);
  return refuse(Space, File + " is newer than " + Made +
                           (LooksOld ? ", though it has an older time" : "") +
                           (LooksOld ? "; touch it" : ""));
}

Error Clock::check(const UnitFacts &Unit, StringRef Output) {
  for (const Shared<FileFacts> &File : Unit.Files)
    if (Error Failure = check(File->Path, Output))
      return Failure;
  return Error::success();
}

Error checkObjects(const Checkout &Space, const Index &Units,
                   const Index *Earlier) {
  if (Space.AssumeFresh)
    return Error::success();
  Clock Times(Space, Units, Earlier);
  for (const Shared<UnitFacts> &U : Units)
    if (Error Failure = Times.check(*U, U->Output))
      return Failure;
  return Error::success();
}

static std::vector<StringRef> programsOf(const PlannedTest &Test) {
  std::vector<StringRef> Programs;
  if (Roots::isInBuild(Test.Info.Program))
    Programs.push_back(Test.Info.Program);
  if (Test.Recorded)
    llvm::append_range(Programs, Test.Recorded->Modules);
  return Programs;
}

static Error checkModules(const Program &New, const llvm::StringSet<> &Needed,
                          Clock &Times) {
  for (const LinkedModule &Module : New.modules()) {
    StringRef Path = Module.Recipe.Path;
    if (Needed.empty() ||
        (!Needed.contains(Path) && !Path.starts_with(UnknownModule)))
      continue;
    for (UnitId Id : Module.Units)
      for (StringRef Output : {StringRef(New.units()[Id]->Output), Path})
        if (Error Failure = Times.check(*New.units()[Id], Output))
          return Failure;
  }
  return Error::success();
}

/// Fails if the build's manifest or a needed program is older than a changed
/// file that it depends on, as the tested build itself tells.
static Error checkDependencies(const OtherBuild &Tested,
                               const llvm::StringSet<> &Needed, Clock &Times) {
  for (const std::string &File : Tested.Scripts) {
    Times.noteChanged(File);
    if (Error Failure = Times.check(File, Tested.Manifest))
      return Failure;
  }
  for (const auto &[File, Programs] : Tested.Changes) {
    Times.noteChanged(File);
    for (StringRef Path : Needed.keys())
      if (Programs && llvm::is_contained(*Programs, Path))
        if (Error Failure = Times.check(File, Path))
          return Failure;
  }
  return Error::success();
}

/// Fails if all programs of \p Test are older than an edit that selects it.
/// Whatever the link is, one of a test's programs holds the edit that selects
/// it.
static Error checkReasons(const PlannedTest &Test, const Selection &Planned,
                          Clock &Times) {
  StringRef Newest;
  for (StringRef Program : programsOf(Test))
    if (Times.builtAt(Program) > Times.builtAt(Newest))
      Newest = Program;
  for (uint32_t Number : Test.Reasons)
    if (const Symbol *Edited = Planned.Reasons[Number].Why.Subject;
        Edited && !Edited->isOutside())
      if (Error Failure = Times.check(Edited->File, Newest))
        return Failure;
  return Error::success();
}

/// Fails if the build's log is older than a changed input of a step. A step may
/// leave its outputs alone, so the log shows whether it has run.
static Error checkGenerators(const SelectionInput &In, Clock &Times) {
  StringRef Log = In.Now.Tested ? StringRef(In.Now.Tested->Log) : "";
  for (const BuildStep &Step : In.Base.Build.Traced.Steps)
    for (const FileState &Input : Step.Inputs) {
      if (Log.empty() || Step.Copies || Input.What != FileState::Kind::Bytes ||
          !Roots::isInSource(Input.Path) ||
          In.Rules.Ignore.matches(Input.Path) || !In.Now.differs(Input))
        continue;
      Times.noteChanged(Input.Path);
      if (Error Failure = Times.check(Input.Path, Log))
        return Failure;
    }
  return Error::success();
}

/// Fails if a copy that the build makes still has the old bytes of a changed
/// file. The build tool need not know that it has to make a copy again.
static Error checkCopies(const Checkout &Space, const SelectionInput &In) {
  for (const BuildStep &Step : In.Base.Build.Traced.Steps) {
    if (!Step.Copies || Step.Inputs.size() != 1 || Step.Outputs.size() != 1)
      continue;
    const FileState &From = Step.Inputs[0];
    const std::string &To = Step.Outputs[0];
    if (Roots::isInSource(From.Path) && !In.Rules.Ignore.matches(From.Path) &&
        In.Now.differs(From) && In.Now.StateOf(To, From.What) == From.State)
      return makeError(Space.TestPaths.absolute(To) +
                       " is a copy of an earlier " + From.Path +
                       "; have the build make it again, as a clean "
                       "one does, or give --assume-fresh to test that copy");
  }
  return Error::success();
}

Error checkPrograms(const Checkout &Space, const SelectionInput &In,
                    const Selection &Planned, bool RunsAll) {
  if (Space.AssumeFresh || !In.Code)
    return Error::success();
  Clock Times(Space, In.Code->New.units(), &In.Base.Units);
  llvm::StringSet<> Needed;
  for (const PlannedTest &Test : Planned.Tests)
    if (Test.automated() && (RunsAll || Test.selected()))
      for (StringRef Program : programsOf(Test))
        Needed.insert(Program);
  if (In.Now.Tested)
    if (Error Failure = checkDependencies(*In.Now.Tested, Needed, Times))
      return Failure;
  if (!In.Now.Tested || In.Now.Tested->Difference.empty())
    if (Error Failure = checkModules(In.Code->New, Needed, Times))
      return Failure;
  for (const PlannedTest &Test : Planned.Tests)
    if (Test.automated() && In.Base.Modules.empty())
      if (Error Failure = checkReasons(Test, Planned, Times))
        return Failure;
  if (Error Failure = checkGenerators(In, Times))
    return Failure;
  return checkCopies(Space, In);
}

void warnOfEdits(const Checkout &Space, const Baseline &Base) {
  for (const auto &[Path, Text] : Base.Texts)
    if (Roots::isInSource(Path) &&
        readIfThere(Space.Paths.absolute(Path)) != Text)
      Space.Log.warn(Path +
                     " was edited during the recording; the baseline is of "
                     "its text before that");
}

} // namespace impact
