#include "clang-impact/Record/Failures.h"
#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include <set>

namespace impact {

using Ids = std::vector<std::string>;

static std::string pathOf(const Roots &Paths) {
  return joinPath(Paths.workFolder(), "failures");
}

std::optional<Ids> readFailures(const Roots &Paths) {
  return llvm::sys::fs::exists(pathOf(Paths)) ? readPacked<Ids>(pathOf(Paths))
                                              : Ids();
}

void updateFailures(const Checkout &Space, ArrayRef<TestResult> Results) {
  std::optional<Ids> Before = readFailures(Space.Paths);
  std::set<std::string> Failing;
  if (Before)
    Failing.insert(Before->begin(), Before->end());
  // The failure of a whole entry selects all of its cases, which then speak for
  // themselves.
  for (const TestResult &Result : Results)
    if (Result.Test.Entry != Result.Test.Id)
      Failing.erase(Result.Test.Entry);
  for (const TestResult &Result : Results)
    if (isFailure(Result.Ended.Result))
      Failing.insert(Result.Test.Id);
    else if (Result.Ended.Result != Verdict::Skipped)
      Failing.erase(Result.Test.Id);
  if (Ids After(Failing.begin(), Failing.end()); After != Before)
    if (Error Failure = writeFile(pathOf(Space.Paths), pack(After)))
      Space.Log.warn(toString(std::move(Failure)));
}

} // namespace impact
