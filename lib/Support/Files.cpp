#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

Expected<std::string> readFile(const Twine &Path, size_t MostMebibytes) {
  auto Fail = [&](const Twine &Why) {
    return makeError("cannot read " + Path + ": " + Why);
  };
  bool IsStandardInput = Path.str() == "-";
  Expected<fs::file_t> File =
      IsStandardInput ? fs::getStdinHandle() : fs::openNativeFileForRead(Path);
  if (!File)
    return Fail(toString(File.takeError()));
  std::unique_ptr<fs::file_t, std::error_code (*)(fs::file_t *)> Closer(
      IsStandardInput ? nullptr : &*File,
      [](fs::file_t *Open) { return fs::closeFile(*Open); });

  fs::file_status Status;
  size_t Known = fs::status(*File, Status) ? 0 : Status.getSize();
  std::string Bytes;
  for (size_t Size = 0; std::max(Size, Known) <= MostMebibytes << 20;) {
    // A pipe does not tell its size.
    Bytes.resize(Size <= Known && Known ? Known + 1 : Size + (1 << 16));
    Expected<size_t> Count = fs::readNativeFile(
        *File, {Bytes.data() + Size, Bytes.data() + Bytes.size()});
    if (!Count)
      return Fail(toString(Count.takeError()));
    if (*Count == 0) {
      Bytes.resize(Size);
      return Bytes;
    }
    Size += *Count;
  }
  return Fail("it is over the limit of " + Twine(MostMebibytes) +
              " MiB; check that it is the right file");
}

std::optional<std::string> readIfThere(const Twine &Path) {
  if (!fs::is_regular_file(Path))
    return std::nullopt;
  return llvm::expectedToOptional(readFile(Path));
}

static std::error_code writeAll(llvm::raw_fd_ostream &Out, StringRef Bytes) {
  (Out << Bytes).flush();
  std::error_code Code = Out.error();
  // A stream that still has an error when it is destroyed ends the process.
  Out.clear_error();
  return Code;
}

/// Writes \p Bytes to a temporary file, and renames that to \p Path. LLVM's
/// writeToOutput does the same, but dies of a full disk.
static std::error_code replaceFile(const std::string &Path, StringRef Bytes) {
  // A folder that cannot be made shows as a file that cannot be written.
  (void)fs::create_directories(path::parent_path(Path));
  Expected<fs::TempFile> Draft = fs::TempFile::create(Path + ".%%%%%%.part");
  if (!Draft)
    return llvm::errorToErrorCode(Draft.takeError());
  llvm::raw_fd_ostream Out(Draft->FD, /*shouldClose=*/false);
  if (std::error_code Code = writeAll(Out, Bytes)) {
    consumeError(Draft->discard());
    return Code;
  }
  return llvm::errorToErrorCode(Draft->keep(Path));
}

Error writeFile(const Twine &Path, StringRef Bytes) {
  std::string Name = Path.str();
  std::error_code Code;
  if (Name == "-" || (fs::exists(Name) && !fs::is_regular_file(Name))) {
    if (llvm::raw_fd_ostream Out(Name, Code); !Code)
      Code = writeAll(Out, Bytes);
  } else {
    Code = replaceFile(Name, Bytes);
  }
  return Code ? makeError("cannot write " + Name + ": " + Code.message())
              : Error::success();
}

std::optional<Digest> digestFile(const Twine &Path) {
  fs::file_status Status;
  if (fs::status(Path, Status) || !fs::is_regular_file(Status))
    return std::nullopt;
  uint64_t Size = Status.getSize();
  uint64_t Step = Size <= uint64_t(256) << 20 ? Size : 16 << 20;
  Hasher Parts;
  for (uint64_t At = 0; At == 0 || At < Size; At += Step) {
    auto Part =
        llvm::MemoryBuffer::getFileSlice(Path, std::min(Step, Size - At), At);
    if (!Part)
      return std::nullopt;
    if (Step == Size)
      return digestOf((*Part)->getBuffer());
    Parts.add((*Part)->getBuffer());
  }
  return Parts.digest();
}

llvm::sys::TimePoint<> lastModified(const Twine &Path) {
  fs::file_status Status;
  return fs::status(Path, Status) ? llvm::sys::TimePoint<>()
                                  : Status.getLastModificationTime();
}

std::string joinPath(StringRef Folder, StringRef Path) {
  if (path::is_absolute(Path))
    return Path.str();
  llvm::SmallString<256> Joined(Folder);
  path::append(Joined, Path);
  return std::string(Joined);
}

bool wasSavedSince(const Twine &Path, llvm::sys::TimePoint<> Start) {
  llvm::sys::TimePoint<> Saved = lastModified(Path);
  return Saved > Start && Saved <= std::chrono::system_clock::now() &&
         llvm::sys::fs::is_regular_file(Path);
}

} // namespace impact
