// Matches a registration to the recorded tests that it makes.

#include "clang-impact/Select/CodeDependents.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

TestSet CodeDependents::testsRegisteredBy(const Symbol &Registration) const {
  TestSet Loaders = testsLoading(Registration), Tests;
  if (!Registration.TestPrefix.empty()) {
    // A test that is a whole entry may hold such a case.
    for (uint32_t Test : Loaders)
      if (const TestInfo &Info = Base.Tests[Test].Info;
          Info.Kind != Framework::GoogleTest ||
          StringRef(Info.Name).starts_with(Registration.TestPrefix))
        Tests.push_back(Test);
    return Tests;
  }
  bool Known = false;
  for (Digest Key : Registration.TestBodies)
    for (const Symbol *Body : Old.definitions(Key)) {
      if (!Old.canSee(&Registration, Body))
        continue;
      if (!Counts.hasCoverage(*Body))
        return Loaders;
      Known = true;
      llvm::append_range(Tests, testsRunning(*Body, 0));
    }
  if (!Known)
    return Loaders;
  // A test that its set-up skips never enters its body, and a script may only
  // list the tests.
  for (uint32_t Test : Loaders)
    if (Base.Tests[Test].Result == Verdict::Skipped || isWholeProgram(Test))
      Tests.push_back(Test);
  sortUnique(Tests);
  return Tests;
}

} // namespace impact
