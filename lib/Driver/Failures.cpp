#include "Failures.h"
#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Files.h"
#include <set>

namespace impact {

static std::string pathOf(const Workspace &Space) {
  return joinPath(Space.Paths.workFolder(), "failures");
}

std::vector<std::string> readFailures(const Workspace &Space) {
  using Ids = std::vector<std::string>;
  return readPacked<Ids>(pathOf(Space)).value_or(Ids());
}

void updateFailures(const Workspace &Space, ArrayRef<TestResult> Results) {
  std::vector<std::string> Before = readFailures(Space);
  std::set<std::string> Ids(Before.begin(), Before.end());
  for (const TestResult &Result : Results)
    if (isFailure(Result.Ended.Result))
      Ids.insert(Result.Test.Id);
    else
      Ids.erase(Result.Test.Id);
  if (std::vector<std::string> After(Ids.begin(), Ids.end()); After != Before)
    if (Error Failure = writeFile(pathOf(Space), pack(After)))
      Space.Log.warn(toString(std::move(Failure)));
}

} // namespace impact
