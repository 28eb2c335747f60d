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
      if (!Built.contains(Name)) {
        Missing.insert(Name);
        Entries.insert(Test.Name);
      }
  }

  /// Whether a test has used what is not built. After that no result stands,
  /// since it may rest on what such a test wrote.
  bool hasSeenWant() {
    std::lock_guard Guard(Lock);
    return !Missing.empty();
  }

  TargetSet Missing;
  llvm::StringSet<> Entries;

private:
  Needs &Needed;
  const TargetSet &Built;
  std::mutex Lock;
  Places Names;
};

} // namespace

/// Returns those of \p Ids that \p All has. An entry that has turned out to be
/// one test stands for its cases.
static std::vector<std::string> stillThere(ArrayRef<std::string> Ids,
                                           const Suite &All) {
  llvm::StringSet<> Known, Taken;
  for (const TestInfo &Test : All.Tests)
    Known.insert(Test.Id);
  std::vector<std::string> There;
  for (StringRef Id : Ids) {
    // The name of an entry may hold the separator too.
    while (!Known.contains(Id) && Id.contains("::"))
      Id = Id.rsplit("::").first;
    if (Known.contains(Id) && Taken.insert(Id).second)
      There.emplace_back(Id);
  }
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
      if (!Guard.hasSeenWant() && Standing.insert(Result.Test.Id).second)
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
    llvm::StringSet<> Known, Programs;
    for (const TestInfo &Test : Tests.Tests) {
      Known.insert(Test.Id);
      if (Guard.Entries.contains(Test.Entry))
        Programs.insert(Test.Program);
    }
    if (Error Failure = Work.provide(Guard.Missing))
      return Failure;
    // A program may make its cases from what it lacked.
    for (const TestInfo &Test : Work.versions().Live->Tests)
      if (Programs.contains(Test.Program) && !Known.contains(Test.Id))
        Order.push_back(Test.Id);
  }
}

} // namespace impact
