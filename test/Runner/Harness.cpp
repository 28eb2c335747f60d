#include "Harness.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <csignal>

namespace impact {

std::string program(StringRef Name) { return joinPath(IMPACT_PROGRAMS, Name); }

Names namesOf(ArrayRef<TestInfo> Tests) {
  Names Result;
  for (const TestInfo &Test : Tests)
    Result.push_back(Test.Name);
  return Result;
}

Harness::Harness()
    : Paths(Folder.path(), Folder.path("build")),
      Options{.ResourceFolder = IMPACT_RESOURCE_DIR, .Timeout = 60} {
  Folder.write("build/starts", "");
}

Entry &Harness::add(StringRef Name, Names Command) {
  return All.Entries.emplace_back(
      Entry{.Name = Name.str(),
            .Command = std::move(Command),
            .Folder = Folder.path(),
            .Environment = {"CASES=" + Folder.path("build/cases"),
                            "STARTS=" + Folder.path("build/starts")}});
}

Entry &Harness::addScript(StringRef Name, StringRef Script) {
  return add(
      Name, {"sh", "-c", ("echo " + Name + " >>\"$STARTS\"; " + Script).str()});
}

const Suite &Harness::find() {
  return All = must(findTests(All.Entries, All.Limits, Paths, Options, Out));
}

Expected<std::vector<TestResult>> Harness::execute(const Names &Tests,
                                                   bool Records) {
  find();
  Names Ids;
  for (const std::string &Name : Tests.empty() ? namesOf(All.Tests) : Tests)
    for (const TestInfo &Test : All.Tests)
      if (Test.Name == Name)
        Ids.push_back(Test.Id);
  if (!Records)
    return runTests(All, Ids, Paths, Options, Out);
  Decoder = std::make_unique<CounterDecoder>(Paths);
  return recordTests(All, Ids, *Decoder, Paths, Options, Out);
}

static Verdicts verdictsOf(ArrayRef<TestResult> Results) {
  Verdicts Found;
  for (const TestResult &Result : Results)
    Found[Result.Test.Name] = Result.Ended.Result;
  return Found;
}

Verdicts Harness::run(const Names &Tests) {
  return verdictsOf(Results = must(execute(Tests, false)));
}

Verdicts Harness::record(const Names &Tests) {
  Results = must(execute(Tests, true));
  discardJournal(Paths);
  return verdictsOf(Results);
}

const TestResult &Harness::result(StringRef Test) const {
  for (const TestResult &Result : Results)
    if (Result.Test.Name == Test)
      return Result;
  throw std::runtime_error("no result for " + Test.str());
}

std::vector<bool> Harness::blocks(StringRef Test, StringRef Name) const {
  std::vector<bool> Entered;
  for (const Function &Each : Decoder->map().Functions)
    if (Each.LinkName == linkDigest(Name))
      for (size_t I = 0; I != Each.Blocks.size(); ++I)
        if (Each.Blocks[I] != CountKind::Zero)
          Entered.push_back(
              llvm::is_contained(trace(Test).Blocks, Each.FirstBlock + I));
  return Entered;
}

bool Harness::entered(StringRef Test, StringRef Function) const {
  return llvm::is_contained(blocks(Test, Function), true);
}

Names Harness::takeStarts() {
  std::string Text = must(readFile(Folder.path("build/starts")));
  Folder.write("build/starts", "");
  Names Lines;
  for (StringRef Line : llvm::split(Text, '\n'))
    if (!Line.empty())
      Lines.push_back(Line.str());
  return Lines;
}

bool Harness::isAlive(StringRef Name) const {
  return kill(std::stoi(must(readFile(Folder.path(Name)))), 0) == 0;
}

} // namespace impact
