// Makes the draft of a baseline, and puts it in place.

#include "Schema.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace impact {

static Error cannotWrite(StringRef Path, Error Failure) {
  if (!Failure)
    return Failure;
  return makeError("cannot write the baseline " + Path + ": " +
                   toString(std::move(Failure)));
}

/// Replaces \p Path in one step, also if it is on another file system.
static Error moveIntoPlace(StringRef Draft, StringRef Path) {
  (void)fs::create_directories(llvm::sys::path::parent_path(Path));
  std::error_code Code = fs::rename(Draft, Path);
  if (Code != std::errc::cross_device_link)
    return llvm::errorCodeToError(Code);
  auto Bytes = llvm::MemoryBuffer::getFile(Draft, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false);
  return Bytes ? writeFile(Path, (*Bytes)->getBuffer())
               : llvm::errorCodeToError(Bytes.getError());
}

static Error writeDraft(const Baseline &Base, StringRef Draft, StringRef Path,
                        const WriteOptions &How) {
  Database File(Draft, /*Writable=*/true);
  if (Error Failure = fillDatabase(File, Base, How))
    return Failure;
  if (Error Failure = File.close())
    return cannotWrite(Path, std::move(Failure));
  return cannotWrite(Path, moveIntoPlace(Draft, Path));
}

Error writeBaseline(const Baseline &Base, StringRef Path,
                    const WriteOptions &How) {
  std::string Model =
      How.DraftPath.empty() ? (Path + ".%%%%%%.part").str() : How.DraftPath;
  (void)fs::create_directories(llvm::sys::path::parent_path(Model));
  if (!How.DraftPath.empty())
    (void)fs::remove(How.DraftPath);
  Expected<fs::TempFile> Draft = fs::TempFile::create(Model);
  if (!Draft)
    return cannotWrite(Path, Draft.takeError());
  Error Failure = writeDraft(Base, Draft->TmpName, Path, How);
  consumeError(Draft->discard());
  return Failure;
}

Error writeBaseline(const Baseline &Base, StringRef Path) {
  return writeBaseline(Base, Path, {});
}

} // namespace impact
