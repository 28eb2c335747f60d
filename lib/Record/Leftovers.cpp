#include "clang-impact/Record/Leftovers.h"
#include "clang-impact/Runner/Suite.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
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
    for (const std::string &Path : Test.Written) {
      Written.insert(Path);
      if (Roots::isInBuild(Path) && Replaces(Test))
        Made.insert(Path);
    }
  }
  Kept.insert(Built.Configured.begin(), Built.Configured.end());
  for (const BuildStep &Step : Built.Steps)
    Kept.insert(Step.Outputs.begin(), Step.Outputs.end());
  // A folder goes after its files, and only if it is then empty.
  for (StringRef Path : llvm::reverse(Made))
    if (std::string File = Paths.absolute(Path);
        !Kept.contains(Path) &&
        Roots::isInBuild(Paths.identify(llvm::sys::path::parent_path(File))))
      (void)llvm::sys::fs::remove(File);
}

} // namespace impact
