// A project in a scratch folder, and the ways to run its tests.

#ifndef CLANG_IMPACT_TEST_RUNNER_HARNESS_H
#define CLANG_IMPACT_TEST_RUNNER_HARNESS_H

#include "Testing.h"
#include "clang-impact/Coverage/Counters.h"
#include "clang-impact/Runner/Suite.h"
#include <map>

namespace impact {

using Names = std::vector<std::string>;
using Verdicts = std::map<std::string, Verdict>;

/// The path of a program that is built from Inputs/.
std::string program(StringRef Name);

Names namesOf(ArrayRef<TestInfo> Tests);

/// Less the libraries and programs of the machine.
inline Names inProject(Names Paths) {
  llvm::erase_if(Paths, [](StringRef Path) {
    return Roots::isOutside(Path) || Roots::isInAnnex(Path) || Path == ".";
  });
  return Paths;
}

class Harness : public testing::Test {
protected:
  Harness();

  /// Adds an entry that runs in the source folder.
  Entry &add(StringRef Name, Names Command);
  Entry &addScript(StringRef Name, StringRef Script);

  const Suite &find();
  /// These take the names of tests; none stands for all.
  Verdicts run(const Names &Tests = {});
  Verdicts record(const Names &Tests = {});
  Expected<std::vector<TestResult>> execute(const Names &Tests, bool Records);

  const TestResult &result(StringRef Test) const;
  const Trace &trace(StringRef Test) const { return result(Test).Did; }
  /// Whether \p Test entered each block of the function with a C name.
  std::vector<bool> blocks(StringRef Test, StringRef Function) const;
  bool entered(StringRef Test, StringRef Function) const;

  /// The lines that tests have added to $STARTS since the last call.
  Names takeStarts();
  /// Whether the process whose id is in the file \p Name is still there.
  bool isAlive(StringRef Name) const;

  ScratchFolder Folder;
  Roots Paths;
  RunOptions Options;
  Console Out;
  Suite All;
  std::unique_ptr<CounterDecoder> Decoder;
  std::vector<TestResult> Results;
};

} // namespace impact

#endif
