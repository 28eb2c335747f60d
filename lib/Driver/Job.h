// Decides and builds in turns, so that only what pays is parsed and only what
// the tests need is built.

#ifndef CLANG_IMPACT_LIB_DRIVER_JOB_H
#define CLANG_IMPACT_LIB_DRIVER_JOB_H

#include "Versions.h"
#include "clang-impact/Record/Backlog.h"
#include "clang-impact/Record/Checks.h"

namespace impact {

class Inquiry;

using PlannedTests = std::vector<const PlannedTest *>;

/// The processor time of a job's build, in seconds.
struct BuildCosts {
  double Spent = 0;
  /// The recorded time of the steps that were run, and of those that a plain
  /// build would run as well.
  double Done = 0, Left = 0;
};

class Job {
public:
  /// Reads the baseline and configures. \p Cases is Never for a command that
  /// only tells what `run` would do.
  static Expected<std::unique_ptr<Job>> open(Query &Asked, Listing Cases);

  struct Hooks {
    /// Returns the tests of a selection that are going to run.
    std::function<Expected<PlannedTests>(const Selection &)> Takes;
    /// If set, this is called while units are being parsed, with tests that are
    /// sure to run and the seconds that the parse will take. It returns false
    /// to end the job.
    std::function<Expected<bool>(const Selection &, double)> Meanwhile;
  };
  /// Parses and builds until the selection stands and its tests can run.
  /// Returns the selection, or nothing if a hook has ended the job.
  Expected<std::optional<Selection>> prepare(const Hooks &Given);
  /// Only parses what prepare() would, and builds nothing.
  Error foresee();

  /// Builds what \p Names lack, and lists the tests again. Earlier selections
  /// stay valid.
  Error provide(const TargetSet &Names);
  /// What \p Names would add to the build, in seconds.
  double costOf(const TargetSet &Names) const;

  /// Whether the job builds the folder that tests run in.
  bool builds() const;
  /// Whether tests must be watched for the use of what has not been built.
  bool needsWatching() const;
  /// The closure of the targets that the job has built.
  const TargetSet &built() const { return Built; }
  /// Returns what the build has cost, or nothing if the job does not build or
  /// the baseline has no times.
  std::optional<BuildCosts> costs() const;
  double spentOnBuild() const { return SpentOnBuild; }

  Versions &versions() { return *Both; }
  OwnedVersions takeVersions() && { return std::move(Both); }

private:
  Job(Workspace &Space, Listing Cases) : Space(Space), Cases(Cases) {}

  Error start();
  TargetSet notYetBuilt(TargetSet Names) const;
  Error compileEditedSources();
  // These three parse the units in doubt, and return false if a hook has ended
  // the job.
  Expected<bool> decide(const Hooks &Given);
  Expected<bool> decideAgain(const Hooks &Given);
  Expected<bool> parseMeanwhile(Inquiry &Doubts, ArrayRef<size_t> Open,
                                const Selection &Early, const Hooks &Given);
  Expected<Selection> look(const GradualIndex &Units, ArrayRef<size_t> Assumed);
  /// These return all the targets that a selection needs, and the part of them
  /// to build next.
  Expected<TargetSet> goalsOf(const Selection &Planned, const Hooks &Given);
  Expected<TargetSet> nextGoals(const Selection &Planned, const Hooks &Given);
  Error build(const TargetSet &Names);

  Workspace &Space;
  Listing Cases;
  OwnedVersions Both;
  /// Whether the job has so far built only a part of the project.
  bool IsPartial = false;
  TargetSet Built;
  /// All that the job has asked the build tool for.
  TargetSet Goals;
  Backlog Due;
  double WholeCost = 0, SpentOnBuild = 0;
};

/// Returns the selected tests of \p Planned that `run` can start.
PlannedTests selectedTests(const Selection &Planned);

/// Returns the goals for the build tool that check what \p Planned leaves
/// unbuilt. \p Built is a closure.
TargetSet checksOf(const Workspace &Space, const Versions &Both,
                   const Selection &Planned, const TargetSet &Built);

/// The processor time of this process, and of its children that have ended.
struct ProcessorTime {
  static ProcessorTime now();
  double Own = 0, Children = 0;
};

} // namespace impact

#endif
