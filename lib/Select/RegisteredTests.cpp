// Matches a registration to the recorded tests that it makes.

#include "NamePattern.h"
#include "clang-impact/Select/CodeDependents.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

TestSet CodeDependents::testsNamed(StringRef Glob, TestSet Among) const {
  NamePattern Matches(Glob);
  llvm::erase_if(Among, [&](uint32_t Test) {
    return isWholeProgram(Test) || !Matches(Base.Tests[Test].Info.Name);
  });
  return Among;
}

std::optional<TestSet>
CodeDependents::casesRegisteredBy(const Symbol &Registration) const {
  if (Registration.TestNames.empty())
    return TestSet();
  TestSet Tests =
      testsNamed(Registration.TestNames, testsLoading(Registration));
  // A body that has coverage shows who ran it, also if nobody did. Imported
  // coverage may name its tests in any way, so there only that counts.
  bool Known = !Tests.empty() && !Base.Imported;
  for (Digest Key : Registration.TestBodies)
    for (const Symbol *Body : Old.definitions(Key))
      if (Old.canSee(&Registration, Body) && Counts.hasCoverage(*Body)) {
        Known = true;
        llvm::append_range(Tests, testsRunning(*Body, 0));
      }
  if (!Known)
    return std::nullopt;
  sortUnique(Tests);
  return Tests;
}

TestSet CodeDependents::testsRegisteredBy(const Symbol &Registration) const {
  TestSet Loaders = testsLoading(Registration);
  std::optional<TestSet> Tests = casesRegisteredBy(Registration);
  if (!Tests)
    return Loaders;
  // A test that is a whole entry may hold such a case, or only list it.
  llvm::copy_if(Loaders, std::back_inserter(*Tests),
                [&](uint32_t Test) { return isWholeProgram(Test); });
  sortUnique(*Tests);
  return *Tests;
}

std::vector<const Symbol *>
CodeDependents::growingRegistrations(ArrayRef<SymbolChange> Changes) const {
  Reached All =
      Uses.reach(llvm::to_vector(llvm::make_pointer_range(Changes)),
                 [&](const Symbol *S) { return Counts.hasCoverage(*S); });
  std::vector<const Symbol *> Growing;
  for (uint32_t End : All.Ends) {
    const Symbol &S = *All.Links[End].User;
    if (S.Purpose == Role::Registration && !S.TestNames.empty() &&
        (mayRegisterMany(S) ||
         testsNamed(S.TestNames, testsLoading(S)).empty()))
      Growing.push_back(&S);
  }
  return Growing;
}

} // namespace impact
