#include "clang-impact/Record/Leftovers.h"
#include "clang-impact/Runner/Suite.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include <set>

namespace impact {

void removeLeftovers(const Roots &Paths, ArrayRef<RecordedTest> Tests,
                     const BuildTrace &Built,
                     function_ref<bool(const RecordedTest &)> Replaces) {
  // An interrupted recording does not repeat the tests that it has finished.
  if (!Built.Gap.empty() || hasJournal(Paths))
    return;
  // One that a test read before any had written it may be the user's.
  std::set<StringRef> Made;
  llvm::StringSet<> Kept, Written;
  for (const RecordedTest &Test : Tests) {
    for (const FileState &File : Test.Inputs)
      if (File.State && !Written.contains(File.Path) &&
          llvm::binary_search(Test.Written, File.Path))
        Kept.insert(File.Path);
    Written.insert(Test.Written.begin(), Test.Written.end());
    if (Replaces(Test))
      Made.insert(Test.Made.begin(), Test.Made.end());
  }
  Kept.insert(Built.Configured.begin(), Built.Configured.end());
  for (const BuildStep &Step : Built.Steps)
    Kept.insert(Step.Outputs.begin(), Step.Outputs.end());
  // A folder goes after its files, and only if it is then empty.
  for (StringRef Path : llvm::reverse(Made))
    if (!Kept.contains(Path) && Paths.liesInBuild(Path))
      (void)llvm::sys::fs::remove(Paths.absolute(Path));
}

} // namespace impact
