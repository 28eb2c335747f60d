// A real git repository to make diffs in.

#ifndef CLANG_IMPACT_TEST_DIFF_REPOSITORY_H
#define CLANG_IMPACT_TEST_DIFF_REPOSITORY_H

#include "Testing.h"
#include "clang-impact/Diff/Change.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace impact {

inline std::ostream &operator<<(std::ostream &Out, const Edit &Next) {
  return Out << Next.Old.After << '+' << Next.Old.Count << '>' << Next.New.After
             << '+' << Next.New.Count;
}

inline std::ostream &operator<<(std::ostream &Out, const FileChange &File) {
  return Out << testing::PrintToString(std::tie(File.OldPath, File.NewPath,
                                                File.OldText, File.NewText,
                                                File.Edits, File.IsBinary));
}

class RepositoryTest : public testing::Test {
protected:
  RepositoryTest() { mustRun({"git", "init", "-q", Top}); }

  std::string git(std::vector<std::string> Words) const {
    Words.insert(Words.begin(),
                 {"env", "GIT_CONFIG_GLOBAL=/dev/null", "git", "-C", Top, "-c",
                  "user.name=test", "-c", "user.email=test@example.invalid"});
    return mustRun(Words);
  }

  /// Makes \p Files the work tree, and stages them.
  void stage(const FileTexts &Files) {
    for (const auto &[Path, Text] : std::exchange(Staged, Files))
      (void)llvm::sys::fs::remove(joinPath(Top, Path));
    for (const auto &[Path, Text] : Files)
      must(writeFile(joinPath(Top, Path), Text));
    git({"add", "-A"});
  }

  void commit(const FileTexts &Files) {
    stage(Files);
    git({"commit", "-qm", "Edit\n\n- an item\n--- a rule"});
  }

  Expected<Change> read(StringRef Diff, StringRef Below = "") const {
    std::string Root = Below.empty() ? Top : joinPath(Top, Below);
    return readDiff("d", Diff, Root, [&](StringRef Path) {
      return llvm::expectedToOptional(readFile(joinPath(Root, Path)));
    });
  }

  ScratchFolder Scratch;
  std::string Top = Scratch.path("new");
  FileTexts Staged;
};

} // namespace impact

#endif
