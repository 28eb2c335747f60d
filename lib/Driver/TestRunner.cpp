#include "TestRunner.h"
#include "clang-impact/Support/Places.h"
#include "llvm/ADT/StringExtras.h"
#include <mutex>

namespace impact {
namespace {

/// Notes the entries that use what has not been built.
class Watch {
public:
  Watch(Job &Work, const Roots &Paths)
      : Needed(*Work.versions().Needed), Built(Work.built()), Names(Paths) {}

  void hear(const Entry &Test, const Access &Seen) {
    if (Seen.What > Access::Kind::Append)
      return;
    std::lock_guard Guard(Lock);
    StringRef Path = Names.nameOf(Seen.Text);
    if (Path.empty() || Roots::isOutside(Path))
      return;
    for (const std::string &Name : Seen.What == Access::Kind::List
                                       ? Needed.ofFolder(Path)
                                       : Needed.ofFile(Path))
      if (!Built.contains(Name) &&
          (Name == DefaultTarget || Needed.Targets.Kept.contains(Name) ||
           !Needed.Targets.Graph.find(Name)->IsExcluded)) {
        Missing.insert(Name);
        Entries.insert(Test.Name);
      }
  }

  /// Whether \p Result stands. Any failure may follow from another test's want.
  bool vouchesFor(const TestResult &Result) {
    std::lock_guard Guard(Lock);
    auto Lacked = [&](StringRef Entry) { return Entries.contains(Entry); };
    return Entries.empty() || (Result.Ended.Result == Verdict::Passed &&
                               !Lacked(Result.Test.Entry) &&
                               llvm::none_of(Result.Test.SetUps, Lacked));
  }

  TargetSet Missing;

private:
  Needs &Needed;
  const TargetSet &Built;
  std::mutex Lock;
  Places Names;
  llvm::StringSet<> Entries;
};

} // namespace

/// Those of \p Ids that \p All has. An entry that has turned out to be one test
/// stands for its cases.
static std::vector<std::string> stillThere(ArrayRef<std::string> Ids,
                                           const Suite &All) {
  llvm::StringSet<> Known;
  for (const TestInfo &Test : All.Tests)
    Known.insert(Test.Id);
  std::vector<std::string> There;
  for (const std::string &Id : Ids)
    if (Known.contains(Id))
      There.push_back(Id);
    else if (StringRef Entry = StringRef(Id).split("::").first;
             Known.contains(Entry) && !llvm::is_contained(There, Entry))
      There.emplace_back(Entry);
  return There;
}

Expected<std::vector<TestResult>>
runWithin(Job &Work, const Workspace &Space, std::vector<std::string> Order,
          const RunOptions &How, function_ref<void(Suite &)> Arrange) {
  std::vector<TestResult> Results;
  for (;;) {
    Suite &Tests = *Work.versions().Live;
    if (Arrange)
      Arrange(Tests);
    Watch Guard(Work, Space.TestPaths);
    llvm::StringSet<> Standing;
    RunOptions Watched = How;
    if (Work.needsWatching())
      Watched.OnAccess = [&](const Entry &Test, const Access &Seen) {
        Guard.hear(Test, Seen);
      };
    Watched.OnResult = [&](const TestResult &Result) {
      if (Guard.vouchesFor(Result) && Standing.insert(Result.Test.Id).second)
        How.OnResult(Result);
    };
    Expected<std::vector<TestResult>> Ran = runTests(
        Tests, stillThere(Order, Tests), Space.TestPaths, Watched, Space.Log);
    if (!Ran)
      return Ran;
    for (TestResult &Result : *Ran)
      if (Guard.Missing.empty() || Standing.contains(Result.Test.Id))
        Results.push_back(std::move(Result));
    if (Guard.Missing.empty())
      return Results;
    Space.Log.note("A test uses what has not been built, and will run again "
                   "with it: " +
                   llvm::join(Guard.Missing, ", "));
    llvm::erase_if(Order, [&](StringRef Id) { return Standing.contains(Id); });
    if (Error Failure = Work.provide(Guard.Missing))
      return Failure;
  }
}

} // namespace impact
