#include "Observer.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace impact {

Observer::Observer(const Workspace &Space, ArrayRef<RecordedTest> Tests)
    : Paths(Space.TestPaths) {
  for (const RecordedTest &Test : Tests)
    Outputs.insert(Test.Written.begin(), Test.Written.end());
  for (const std::string &Ours : {Space.BaselinePath, Paths.workFolder(),
                                  Paths.build(), Space.Paths.build()})
    Outputs.insert(Paths.portable(Ours));
}

Digest Observer::list(const std::string &Folder) const {
  // A sum, since the order of entries differs between file systems.
  Digest Sum = 0;
  std::error_code Code;
  for (fs::directory_iterator Entry(Folder, Code), End; !Code && Entry != End;
       Entry.increment(Code))
    if (!isOutput(Paths.portable(Entry->path())))
      Sum += digestOf(llvm::sys::path::filename(Entry->path()));
  return Sum;
}

FileState Observer::observe(StringRef Path, FileState::Kind What) {
  auto [Entry, New] = Known.try_emplace({Path.str(), What});
  std::string Absolute = Paths.absolute(Path);
  fs::file_status Status;
  if (New && !fs::status(Absolute, Status)) {
    Hasher State;
    State.add(fs::is_directory(Status));
    if (!fs::is_directory(Status))
      State.add((Status.permissions() & fs::owner_exe) != 0);
    if (What == FileState::Kind::Bytes)
      State.add(digestFile(Absolute).value_or(0));
    else if (What == FileState::Kind::Listing)
      State.add(list(Absolute));
    else if (fs::is_regular_file(Status))
      State.add(Status.getSize());
    Entry->second = State.digest();
  }
  return {Path.str(), What, Entry->second};
}

std::vector<FileState> Observer::observeBytes(ArrayRef<std::string> Files) {
  std::vector<FileState> States;
  for (const std::string &Path : Files)
    States.push_back(observe(Path, FileState::Kind::Bytes));
  return States;
}

} // namespace impact
