#include "clang-impact/Audit/Audit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace impact {

Expected<std::vector<Fault>> readPatches(StringRef Folder, const Roots &Paths) {
  std::vector<std::string> Files;
  std::error_code Code;
  for (llvm::sys::fs::directory_iterator Next(Folder, Code), End;
       !Code && Next != End; Next.increment(Code))
    if (StringRef Type = llvm::sys::path::extension(Next->path());
        Type.equals_insensitive(".patch") || Type.equals_insensitive(".diff"))
      Files.push_back(Next->path());
  if (Code || Files.empty())
    return makeError(Folder + ": " +
                     (Code ? Code.message() : "no *.patch or *.diff file") +
                     "; give --patches a folder of unified diffs");
  llvm::sort(Files);

  std::vector<Fault> Faults;
  for (const std::string &File : Files) {
    Expected<std::string> Text = readFile(File);
    if (!Text)
      return Text.takeError();
    Expected<Change> Patched =
        applyDiff(File, *Text, Paths.source(), [&](StringRef Path) {
          return readIfThere(joinPath(Paths.source(), Path));
        });
    if (!Patched)
      return Patched.takeError();
    Faults.push_back(faultOf(llvm::sys::path::filename(File), *Patched));
  }
  return Faults;
}

} // namespace impact
