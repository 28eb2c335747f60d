#include "clang-impact/Record/FileStates.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include <filesystem>

namespace impact {

FileStates::FileStates(const Checkout &Space, const Roots &Paths,
                       const Baseline &Base)
    : Base(Base), Now(Paths), BaselinePath(Paths.portable(Space.BaselinePath)) {
  for (const RecordedTest &Test : Base.Tests)
    Now.Hidden.insert(Test.Written.begin(), Test.Written.end());
  Now.Hidden.insert(BaselinePath);
}

StringRef FileStates::originOf(const std::string &Copy) const {
  std::error_code Ignored;
  auto SizeOf = [&](const std::string &File) {
    return std::filesystem::file_size(File, Ignored);
  };
  for (const Module &M : Base.Modules)
    if (std::string File = Now.paths().absolute(M.Path);
        SizeOf(File) == SizeOf(Copy) && digestFile(File) == digestFile(Copy))
      return M.Path;
  return "";
}

FileState FileStates::observe(StringRef Path, FileState::Kind What) {
  auto [Entry, New] = Known.try_emplace({Path.str(), What});
  if (New && What != FileState::Kind::Origin)
    Entry->second = Now.stateOf(Path, What);
  else if (New && Now.stateOf(Path, FileState::Kind::Existence))
    Entry->second = digestOf(originOf(Now.paths().absolute(Path)));
  return {Path.str(), What, Entry->second};
}

std::vector<FileState> FileStates::observeBytes(ArrayRef<std::string> Files) {
  std::vector<FileState> States;
  for (const std::string &Path : Files)
    States.push_back(observe(Path, FileState::Kind::Bytes));
  return States;
}

std::vector<FileState> FileStates::observeRepository() {
  std::vector<FileState> States;
  for (const std::string &Path : listRepository(Now.paths()))
    if (Path != BaselinePath)
      States.push_back(observe(Path, FileState::Kind::Presence));
  return States;
}

const std::vector<std::string> &FileStates::changedFiles() {
  if (Changed)
    return *Changed;
  std::vector<FileState> Different;
  std::ranges::set_symmetric_difference(Base.Build.Files, observeRepository(),
                                        std::back_inserter(Different));
  Changed.emplace();
  for (FileState &File : Different)
    if (!isOutput(File.Path))
      Changed->push_back(std::move(File.Path));
  sortUnique(*Changed);
  return *Changed;
}

} // namespace impact
