// What selection knows of the work tree besides its index.

#ifndef CLANG_IMPACT_SELECT_WORKTREE_H
#define CLANG_IMPACT_SELECT_WORKTREE_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Select/OtherBuild.h"
#include "llvm/ADT/StringSet.h"
#include <functional>

namespace impact {

/// How a command uses the build folder.
struct BuildUse {
  /// Whether the command brings an instrumented folder up to date.
  bool builds() const { return !NoBuild && !TestsElsewhere && !GivenCoverage; }

  /// Whether the generated files are those of the work tree. A user who has
  /// built a folder of their own vouches for it.
  bool hasFreshGeneratedFiles() const {
    return IsOurs ? builds() && !IsPartial : !NoBuild && !TestsElsewhere;
  }

  /// Whether there are fresh test programs, which can list their cases.
  bool hasFreshPrograms() const {
    return TestsElsewhere || (builds() && !IsPlain);
  }

  /// IsOurs says that we have configured the folder, and IsPlain that we could
  /// have, but someone else did.
  bool IsOurs = true, IsPlain = false;
  /// Whether --no-build, --test-dir and --coverage were given.
  bool NoBuild = false, TestsElsewhere = false, GivenCoverage = false;
  /// Whether the folder that tests run in is built only as far as
  /// WorkTree::Made says.
  bool IsPartial = false;
};

struct WorkTree {
  /// Whether a path is other than it was.
  bool differs(const FileState &Was) const;

  /// Whether the file at a path of Baseline::Texts has another text.
  bool differs(const std::string &Path, StringRef OldText) const;

  /// Whether all that the build makes is there, in the folder that tests run
  /// in.
  bool isWhollyBuilt() const {
    return Build.hasFreshGeneratedFiles() || (Tests && !Build.IsPartial);
  }
  /// Whether we have had the analysed folder make this output for the work
  /// tree.
  bool isRegenerated(StringRef Path) const {
    return Build.hasFreshGeneratedFiles() ||
           (Build.builds() && Made.contains(Path));
  }

  BuildUse Build;
  /// In a partial build, the outputs that are up to date, and the programs that
  /// could not be asked for their cases.
  llvm::StringSet<> Made, Unlisted;
  /// The tests that there are now, if programs could be asked. An entry of a
  /// program that is Unlisted is a single test here.
  std::optional<std::vector<TestInfo>> Tests;
  /// If there are no Tests, the entries, as far as they are known.
  std::vector<TestInfo> Entries;
  /// If the suite is narrowed, whether the entry of that name is outside it.
  std::function<bool(StringRef)> LeavesOut;
  /// The files that match `run-all-on`.
  std::vector<std::string> RunAllFiles;
  /// The sorted ids of the tests that failed when they last ran here. Nothing
  /// if that cannot be told.
  std::optional<std::vector<std::string>> FailedLately =
      std::vector<std::string>();
  /// These return the FileState::State that a portable path has now, with the
  /// folder that tests run in as the build folder, and with the one that is
  /// analysed.
  std::function<Digest(StringRef, FileState::Kind)> StateOf, AnalysedStateOf;
  /// Returns the files of the repository that differ, have come or have gone.
  std::function<std::vector<std::string>()> ChangedFiles;
  /// The trace of the analysed folder. It has steps only if that was built.
  BuildTrace Traced;
  /// The outline of the analysed folder, if that is ours.
  std::optional<BuildOutline> Outline;
  /// How the tested build differs. It is absent if the tests run in the
  /// analysed folder, or nowhere.
  std::optional<OtherBuild> Tested;
  /// Returns the text at a portable path, if there is a file.
  std::function<std::optional<std::string>(StringRef)> TextOf;
};

/// Whether \p File is the content of a module that the build links. That is
/// compared by what it is made from, and not byte for byte.
bool isImage(const Baseline &Base, const FileState &File);

/// Returns the modules of a folder that cannot tell its link. They are the
/// baseline's as long as \p Units make the same objects, and else there are
/// none. \p DigestOf reads a prebuilt input.
std::vector<Module>
assumeOldLink(const Baseline &Base, const Index &Units,
              function_ref<std::optional<Digest>(StringRef)> DigestOf);

} // namespace impact

#endif
