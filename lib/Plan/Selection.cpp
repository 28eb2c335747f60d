#include "clang-impact/Plan/Selection.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

namespace impact {
namespace {

using Kind = Reason::Kind;

/// A reason without a chain.
Reason because(Kind What, const Twine &Text, const Twine &Cause = "") {
  return {What, Text.str(), {}, "", Cause.str()};
}

std::string nameOf(const LinkedModule &Module) {
  StringRef Path = Module.Recipe.Path;
  Path.consume_front("<build>/");
  return Path.starts_with(UnknownModule) ? "the project's code" : Path.str();
}

Reason explain(const ModuleChange &Change) {
  std::string Module = nameOf(*Change.Where);
  auto Loads = [&](const Twine &Fate, const Twine &Cause) {
    return because(Kind::Change, "loads " + Module + ", " + Fate, Cause);
  };
  switch (Change.What) {
  case ModuleChange::Kind::Removed:
    return Loads("which the build no longer makes", Module + " is gone");
  case ModuleChange::Kind::LinkFlags:
    return Loads("which is now linked " + Change.Detail,
                 "the link flags of " + Module);
  case ModuleChange::Kind::Prebuilt:
    return Loads("whose prebuilt inputs changed: " + Change.Detail,
                 "the prebuilt inputs of " + Module);
  case ModuleChange::Kind::Unanalysable:
    return Loads("in which a unit cannot be analysed: " + Change.Detail,
                 "a unit that cannot be analysed, " +
                     StringRef(Change.Detail).split(": ").first);
  case ModuleChange::Kind::Startup:
    return {Kind::Change,
            "loads " + Module + ", whose start-up differs at",
            {Change.Subject},
            "",
            "start-up code, " + describe(*Change.Subject)};
  }
  llvm_unreachable("unknown kind of change");
}

StringRef verbFor(const FileState &File) {
  switch (File.What) {
  case FileState::Kind::Bytes:
    return "reads ";
  case FileState::Kind::Listing:
    return "lists ";
  case FileState::Kind::Presence:
    return "looks for ";
  case FileState::Kind::Origin:
    return "loads ";
  }
  llvm_unreachable("unknown kind of state");
}

constexpr StringRef MadeBlindly =
    "which the build makes without naming its inputs, and nothing was built";

class Selector {
public:
  Selector(const Baseline &Base, const WorkTree &Now, const Settings &Rules)
      : Base(Base), Now(Now), Rules(Rules), Planned(Base.Tests.size()) {}

  Selection run(const Tracer *Changes) {
    listTests();
    if (Changes) {
      followCode(*Changes);
      followStrays(*Changes);
    } else {
      selectAll(because(Kind::Change,
                        "the baseline's fingerprints are of version " +
                            Base.Fingerprints + ", which cannot be compared",
                        "a baseline from another version; record again"));
    }
    followBuildInputs();
    for (size_t Test = 0; Test < Result.Tests.size(); ++Test)
      examine(Test);
    if (Changes && !Now.Tests && !Base.Imported)
      addUnlisted(*Changes);
    followOutputs();
    addFixtures();

    Result.Causes.assign(Reaches.begin(), Reaches.end());
    llvm::stable_sort(Result.Causes, [](auto &A, auto &B) {
      return A.second.count() > B.second.count();
    });
    return std::move(Result);
  }

private:
  static constexpr size_t MostReasons = 3;

  void add(const TestInfo &Info, std::optional<size_t> Recorded) {
    if (Recorded)
      Planned[*Recorded].push_back(Result.Tests.size());
    Result.Tests.push_back({Info, Recorded ? &Base.Tests[*Recorded] : nullptr});
  }

  void listTests() {
    llvm::StringMap<size_t> ById;
    for (auto [Number, Test] : llvm::enumerate(Base.Tests))
      if (!Test.Manual && Now.Tests)
        ById[Test.Info.Id] = Number;
    Result.Tests.reserve(Base.Tests.size());
    for (const TestInfo &Info :
         Now.Tests ? ArrayRef(*Now.Tests) : ArrayRef<TestInfo>()) {
      auto Known = ById.find(Info.Id);
      if (Known == ById.end() && Base.Imported)
        Known = ById.find(Info.Name);
      add(Info,
          Known == ById.end() ? std::nullopt : std::optional(Known->second));
    }
    for (auto [Number, Test] : llvm::enumerate(Base.Tests))
      if (Test.Manual || !Now.Tests)
        add(Test.Info, Number);
    for (const TestInfo &Entry : Now.Entries)
      Entries[Entry.Entry] = &Entry;
  }

  void select(ArrayRef<uint32_t> Tests, Reason Why) {
    llvm::BitVector *Reached = nullptr;
    if (!Why.Cause.empty() && !Tests.empty()) {
      Reached = &Reaches[Why.Cause];
      if (Reached->empty() &&
          (Why.Chain.empty() || Why.Cause != describe(*Why.Chain.back())))
        Result.BroadCauses.insert(Why.Cause);
      Reached->resize(Result.Tests.size());
    }
    bool Used = false;
    for (uint32_t Test : Tests) {
      if (Reached && Reached->test(Test))
        continue;
      if (Reached)
        Reached->set(Test);
      if (std::vector<uint32_t> &Reasons = Result.Tests[Test].Reasons;
          Reasons.size() < MostReasons) {
        Reasons.push_back(Result.Reasons.size());
        Used = true;
      }
    }
    if (Used)
      Result.Reasons.push_back(std::move(Why));
  }

  void selectRecorded(const TestSet &Recorded, Reason Why) {
    std::vector<uint32_t> Tests;
    for (uint32_t Number : Recorded)
      llvm::append_range(Tests, Planned[Number]);
    select(Tests, std::move(Why));
  }

  void selectAll(Reason Why) {
    select(llvm::to_vector(llvm::seq<uint32_t>(Result.Tests.size())),
           std::move(Why));
  }

  void followCode(const Tracer &Changes) {
    std::vector<const SymbolChange *> From;
    for (const SymbolChange &Change : Changes.Changes.Symbols)
      From.push_back(&Change);
    Changes.trace(From, [&](const TestSet &Tests, function_ref<Reason()> Why) {
      selectRecorded(Tests, Why());
    });
    for (const ModuleChange &Change : Changes.Changes.Modules)
      selectRecorded(Changes.testsLoading(*Change.Where), explain(Change));
    // A test that is a whole program runs whatever is registered in it.
    for (const RegistrationChange &Change : Changes.Changes.Registrations) {
      TestSet Whole = Changes.testsLoading(*Change.Where);
      llvm::erase_if(
          Whole, [&](uint32_t Test) { return !Changes.isWholeProgram(Test); });
      std::string Module = nameOf(*Change.Where);
      selectRecorded(Whole,
                     {Kind::Change,
                      "runs all of " + Module + ", whose tests differ at",
                      {Change.Subject},
                      "",
                      "the tests of " + Module});
    }
  }

  /// Code that ran and has no symbol is known only by its file.
  void followStrays(const Tracer &Changes) {
    for (const Function *Stray : Changes.Counts.strays()) {
      const std::string &Path = Base.Map.Files[Stray->Regions[0].File];
      bool Indexed = Base.Texts.contains(Path);
      if (Rules.Ignore.matches(Path) || (Indexed && !Now.TextDiffers(Path)))
        continue;
      selectRecorded(
          Changes.testsRunning(*Stray),
          because(
              Kind::Change,
              "runs code at " + Path + ":" +
                  Twine(Stray->Regions[0].Begin.Line) +
                  (Indexed
                       ? " that the index does not know, and the file changed"
                       : ", which is in no unit of compile_commands.json"),
              "code in " + Path + " that is not indexed"));
    }
  }

  bool differs(const FileState &File) const {
    return !Rules.Ignore.matches(File.Path) && Now.Differs(File);
  }

  bool isUndeclared(StringRef Path) const {
    return llvm::binary_search(Base.Build.Undeclared, Path) &&
           !Rules.Ignore.matches(Path);
  }

  void followBuildInputs() {
    auto Follow = [&](ArrayRef<FileState> Files, const Twine &Why) {
      for (const FileState &File : Files)
        if (differs(File))
          selectAll(
              because(Kind::Change, File.Path + " changed, " + Why, File.Path));
    };
    std::vector<FileState> RunAll;
    llvm::StringSet<> Watched;
    for (const FileState &File : Base.Build.RunAll)
      if (Rules.RunAllOn.matches(File.Path) && Watched.insert(File.Path).second)
        RunAll.push_back(File);
    for (const std::string &Path : Now.RunAllFiles)
      if (!Watched.contains(Path))
        RunAll.push_back({Path});
    Follow(RunAll, "and `run-all-on` names it");

    if (!Now.Generated || !Now.LinkKnown)
      Follow(Base.Build.Configure,
             "and what that does to the build cannot be told without building");
    if (Now.Generated)
      return;
    Follow(Base.Build.Generators, "and files are generated from it");
    for (const std::string &Path : Base.Build.Undeclared)
      if (Base.Texts.contains(Path) && isUndeclared(Path))
        selectAll(because(Kind::Change,
                          "may depend on " + Path + ", " + MadeBlindly, Path));
    if (Base.Build.UnknownGenerators)
      selectAll(because(Kind::Change,
                        "nothing was built, and only a Ninja build can tell "
                        "what its generated files are made from",
                        "generated files that may be out of date"));
  }

  /// The reasons that lie with the test itself.
  void examine(uint32_t Test) {
    const TestInfo &Info = Result.Tests[Test].Info;
    if (Rules.AlwaysRun.matches(Info.Name) ||
        Rules.AlwaysRun.matches(Info.Id) || Rules.AlwaysRun.matches(Info.Entry))
      select(Test, because(Kind::Request, "is named by `always-run`"));
    const RecordedTest *Was = Result.Tests[Test].Recorded;
    if (!Was)
      return select(Test, because(Kind::New, "is new"));

    if (Was->Due)
      select(Test, because(Kind::Change, "is due: a change has reached it "
                                         "since it was recorded"));
    if (!Was->Incomplete.empty())
      select(Test, because(Kind::Doubt,
                           "was recorded incompletely: " + Was->Incomplete));
    if (Was->Result == Verdict::Flaky)
      select(Test, because(Kind::Doubt, "was flaky when it was recorded"));
    else if (isFailure(Was->Result))
      select(Test, because(Kind::Doubt, "did not pass when it was recorded"));

    const TestInfo *Current = Now.Tests ? &Info : Entries.lookup(Info.Entry);
    if (!Base.Imported && !Was->Manual && Current &&
        !Current->Program.empty() &&
        Current->Definition != Was->Info.Definition)
      select(Test, because(Kind::Change,
                           "its command, environment or properties changed",
                           "the definition of " + Info.Entry));

    for (const FileState &File : Was->Inputs)
      if (!isMadeByFixture(File.Path, Info) && differs(File)) {
        select(Test, because(Kind::Change,
                             verbFor(File) + File.Path + ", which changed",
                             File.Path));
      } else if (!Now.Generated && !Now.Tests && isUndeclared(File.Path)) {
        select(Test, because(Kind::Change,
                             verbFor(File) + File.Path + ", " + MadeBlindly,
                             File.Path));
      }
  }

  /// Then what is on disk now does not matter.
  bool isMadeByFixture(StringRef Path, const TestInfo &Reader) const {
    return !Reader.Fixtures.empty() && Roots::isInBuild(Path) &&
           llvm::any_of(Base.Tests, [&](const RecordedTest &Test) {
             return llvm::binary_search(Test.Written, Path) &&
                    llvm::is_contained(Reader.Fixtures, Test.Info.Entry);
           });
  }

  /// With no program to ask, one test stands for all that an entry may have
  /// gained.
  void addUnlisted(const Tracer &Changes) {
    llvm::StringSet<> Recorded, Added;
    auto Add = [&](TestInfo Info, const Twine &Why) {
      if (!Added.insert(Info.Entry).second)
        return;
      Info.Id = Info.Entry + " (new tests)";
      Info.Name = Info.Entry;
      Info.Kind = Framework::None;
      add(Info, std::nullopt);
      select(Result.Tests.size() - 1, because(Kind::New, Why));
    };
    for (const RecordedTest &Test : Base.Tests)
      Recorded.insert(Test.Info.Entry);
    for (const RegistrationChange &New : Changes.Changes.Registrations)
      for (uint32_t Number : Changes.testsLoading(*New.Where)) {
        const RecordedTest &Test = Base.Tests[Number];
        // An entry with the name of its case can hold no other.
        if (!New.IsNew || Changes.isWholeProgram(Number) ||
            Test.Info.Entry == Test.Info.Name)
          continue;
        Add(Test.Info, "may have new tests, from " + New.Subject->File + ":" +
                           Twine(New.Subject->Lines.First));
      }
    for (const TestInfo &Entry : Now.Entries)
      if (!Recorded.contains(Entry.Entry) &&
          !StringRef(Entry.Entry).ends_with("_NOT_BUILT"))
        Add(Entry, "is new");
  }

  /// A test that may write something else now selects the readers of that.
  void followOutputs() {
    llvm::StringMap<std::vector<uint32_t>> Readers, Served;
    std::vector<uint32_t> Writers;
    for (auto [Number, Test] : llvm::enumerate(Result.Tests)) {
      if (!Test.Recorded)
        continue;
      for (const FileState &File : Test.Recorded->Inputs)
        Readers[File.Path].push_back(Number);
      for (const std::string &Fixture : Test.Info.Fixtures)
        Served[Fixture].push_back(Number);
      if (Test.selected())
        Writers.push_back(Number);
    }
    for (size_t I = 0; I < Writers.size(); ++I) {
      const PlannedTest &Writer = Result.Tests[Writers[I]];
      auto Pass = [&](ArrayRef<uint32_t> Tests, const Twine &What) {
        for (uint32_t Reader : Tests)
          if (!Result.Tests[Reader].selected()) {
            select(Reader, because(Kind::Change,
                                   What + ", which the selected test " +
                                       Writer.Info.Name + " writes",
                                   "the output of " + Writer.Info.Name));
            Writers.push_back(Reader);
          }
      };
      for (const std::string &Path : Writer.Recorded->Written)
        if (!Rules.Ignore.matches(Path))
          Pass(Readers[Path], "reads " + Path);
      if (Writer.Recorded->WroteOutside)
        Pass(Served[Writer.Info.Entry], "may read files outside the project");
    }
  }

  void addFixtures() {
    llvm::StringMap<std::vector<uint32_t>> ByEntry;
    std::vector<uint32_t> Needing;
    for (auto [Number, Test] : llvm::enumerate(Result.Tests))
      if (Test.selected() && !Test.Info.Fixtures.empty())
        Needing.push_back(Number);
    if (Needing.empty())
      return;
    for (auto [Number, Test] : llvm::enumerate(Result.Tests))
      ByEntry[Test.Info.Entry].push_back(Number);
    for (size_t I = 0; I < Needing.size(); ++I) {
      const TestInfo &Info = Result.Tests[Needing[I]].Info;
      for (const std::string &Entry : Info.Fixtures)
        for (uint32_t Fixture : std::exchange(ByEntry[Entry], {}))
          if (!Result.Tests[Fixture].selected()) {
            select(Fixture,
                   because(Kind::Fixture, "is a fixture of " + Info.Name));
            Needing.push_back(Fixture);
          }
    }
  }

  const Baseline &Base;
  const WorkTree &Now;
  const Settings &Rules;
  Selection Result;
  /// For each recorded test, its places in Result.Tests.
  std::vector<llvm::SmallVector<uint32_t, 1>> Planned;
  llvm::StringMap<const TestInfo *> Entries;
  std::map<std::string, llvm::BitVector> Reaches;
};

} // namespace

Selection selectTests(const Baseline &Base, const Tracer *Changes,
                      const WorkTree &Now, const Settings &Rules) {
  return Selector(Base, Now, Rules).run(Changes);
}

} // namespace impact
