// Seeds faults in a copy of a project, and scores the selection and the orders.

#ifndef CLANG_IMPACT_AUDIT_AUDIT_H
#define CLANG_IMPACT_AUDIT_AUDIT_H

#include "clang-impact/Audit/ProjectCopy.h"
#include "clang-impact/Audit/Scores.h"
#include "clang-impact/Record/Checkout.h"
#include "clang-impact/Runner/Suite.h"

namespace impact {

/// The recorded copy that is audited, and what the commands can do with it.
struct AuditedProject {
  using RankingListener =
      function_ref<Error(const Ranking &Paper, const Ranking &Refined)>;

  const Checkout &Space;
  RunOptions How;
  /// Brings the build up to date with the files as they are.
  std::function<Error()> Build;
  std::function<Expected<std::vector<Entry>>()> Entries;
  /// Selects, with a build first or without, and ranks by both models.
  std::function<Error(bool WithBuild, RankingListener)> Rank;
};

struct AuditRequest {
  unsigned Seed = 1, Hunks = 1;
  /// How many detected faults to seed, unless there are patches.
  std::optional<unsigned> Faults;
  std::vector<Fault> Patches;
  /// The files that may get a fault; all, if there is no pattern.
  Globs Within;
};

Expected<AuditResult> runAudit(const AuditRequest &Request,
                               const AuditedProject &Project, ProjectCopy &Copy,
                               Console &Log);

/// Returns a fault for each unified diff in \p Folder.
Expected<std::vector<Fault>> readPatches(StringRef Folder, const Roots &Paths);

} // namespace impact

#endif
