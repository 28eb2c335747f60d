#include "clang-impact/Record/FileStates.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace fs = llvm::sys::fs;

namespace impact {

FileStates::FileStates(const Checkout &Space, const Baseline &Base)
    : Paths(Space.TestPaths), Modules(Base.Modules) {
  for (const RecordedTest &Test : Base.Tests)
    Outputs.insert(Test.Written.begin(), Test.Written.end());
  for (const std::string &Ours : {Space.BaselinePath, Paths.workFolder(),
                                  Paths.build(), Space.Paths.build()})
    Outputs.insert(Paths.portable(Ours));
}

Digest FileStates::list(const std::string &Folder) const {
  // A sum, since the order of entries differs between file systems.
  Digest Sum = 0;
  std::error_code Code;
  for (fs::directory_iterator Entry(Folder, Code), End; !Code && Entry != End;
       Entry.increment(Code))
    if (!isOutput(Paths.portable(Entry->path())))
      Sum += digestOf(llvm::sys::path::filename(Entry->path()));
  return Sum;
}

StringRef FileStates::originOf(const std::string &Copy) const {
  std::error_code Ignored;
  auto SizeOf = [&](const std::string &File) {
    return std::filesystem::file_size(File, Ignored);
  };
  for (const Module &M : Modules)
    if (std::string File = Paths.absolute(M.Path);
        SizeOf(File) == SizeOf(Copy) && digestFile(File) == digestFile(Copy))
      return M.Path;
  return "";
}

FileState FileStates::observe(StringRef Path, FileState::Kind What) {
  auto [Entry, New] = Known.try_emplace({Path.str(), What});
  std::string Absolute = Paths.absolute(Path);
  fs::file_status Status;
  if (New && !fs::status(Absolute, Status)) {
    Hasher State;
    State.add(fs::is_directory(Status));
    std::error_code NoLink;
    State.add(Paths.portableText(
        std::filesystem::read_symlink(Absolute, NoLink).native()));
    if (!fs::is_directory(Status))
      State.add((Status.permissions() & fs::owner_exe) != 0);
    if (What == FileState::Kind::Bytes)
      State.add(digestFile(Absolute).value_or(0));
    else if (What == FileState::Kind::Listing)
      State.add(list(Absolute));
    else if (What == FileState::Kind::Origin)
      State.add(originOf(Absolute));
    else if (fs::is_regular_file(Status))
      State.add(Status.getSize());
    Entry->second = State.digest();
  }
  return {Path.str(), What, Entry->second};
}

std::vector<FileState> FileStates::observeBytes(ArrayRef<std::string> Files) {
  std::vector<FileState> States;
  for (const std::string &Path : Files)
    States.push_back(observe(Path, FileState::Kind::Bytes));
  return States;
}

} // namespace impact
