// The project that a command works on, and the steps that commands share.

#ifndef CLANG_IMPACT_LIB_DRIVER_WORKSPACE_H
#define CLANG_IMPACT_LIB_DRIVER_WORKSPACE_H

#include "clang-impact/Build/BuildSystem.h"
#include "clang-impact/Coverage/Import.h"
#include "clang-impact/Driver/Commands.h"
#include "clang-impact/Graph/ClassGraph.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Record/Freshness.h"
#include "clang-impact/Record/Outline.h"
#include "clang-impact/Runner/Narrowing.h"
#include "clang-impact/Runner/Shards.h"
#include "clang-impact/Runner/Suite.h"
#include "clang-impact/Support/FolderLock.h"

namespace impact {

struct Workspace : Checkout {
  /// Returns the workspace with its build folder locked. It waits until no
  /// other command is at work in the build folder.
  static Expected<Workspace> open(const Options &Given, Console &Log);
  /// Returns the workspace without a lock, for a command that neither builds
  /// nor indexes in the build folder.
  static Expected<Workspace> look(const Options &Given, Console &Log);

  std::unique_ptr<BuildSystem> system() const {
    return BuildSystem::open(Paths);
  }
  /// Makes the build folder an instrumented one that is configured for the work
  /// tree.
  Error configure();
  /// Whether a command that compares must configure first. On a new machine
  /// there is only the baseline.
  bool needsConfiguring() const;
  Error configureIfNeeded() {
    return needsConfiguring() ? configure() : Error::success();
  }
  /// Brings an instrumented folder up to date, and leaves any other alone.
  Error update(bool Compile);
  /// Builds only some targets or object files, in the folder that tests run in.
  Error build(const TargetSet &Names);

  /// Builds all that tests can need, where the command builds at all.
  Error buildWhole();
  /// Has the user's folder configure itself again, if that is due.
  Error regenerateTested() const;

  /// Works out Targets, unless that has been done since the last configure
  /// step. \p Followed is a baseline whose choice of targets holds.
  Error findTargets(const Baseline *Followed = nullptr);
  /// Returns \p All without the units that are never built.
  std::vector<CompileCommand> built(std::vector<CompileCommand> All) const;
  /// Returns the facts of all units or, after findTargets(), of those that are
  /// built.
  Expected<Index> index(const Index *Earlier = nullptr,
                        size_t *Parsed = nullptr) const;

  ClassGraph classesOf(const Index &Units) const;
  void warnIfNothingInScope(const Index &Units) const;

  /// The configuration of the folder that tests run in, if it has several.
  std::string configuration() const;
  /// The test preset that applies to the folder that tests run in, or "".
  std::string testPreset() const;
  /// The entries of CTest and of the settings, in the folder that tests run in.
  /// Those outside Part are disabled.
  Expected<std::vector<Entry>> entries() const;
  /// Fails if the build folder has no baseline, and one beside it has.
  Error pointToBaseline() const;
  /// Returns the error for a command that needs entries and has found none.
  Error noTests() const;
  RunOptions runOptions() const;
  BuildUse buildUse() const;
  Expected<ImportRequest> importRequest() const;

  const Options &Given;
  BuildKind Kind;
  ShardChoice Shard;
  /// The folder whose options configure() takes, or empty.
  std::string Like;
  Narrowing Part;
  /// Whether configure() has just run, so that update() need not.
  bool IsConfigured = false;
  /// Whether a command that builds the instrumented folder does so in part.
  bool IsPartial = false;
  std::optional<ProjectTargets> Targets;
  /// The lock on the build folder. It is null until that folder exists.
  std::shared_ptr<FolderLock> Lock;
};

/// The source files of the units that could not be analysed.
std::vector<std::string> failedUnits(const Index &Units);

/// The format that was asked for, which must be one of \p Formats. The default
/// is the first.
Expected<StringRef> chooseFormat(const Options &Given,
                                 ArrayRef<StringRef> Formats);

} // namespace impact

#endif
