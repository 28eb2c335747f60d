// Weighs the parse of a unit against what it could save.
//
// A unit that is not parsed takes its floor: every module that may hold it is
// built, and all of their tests run. So a parse can save the building of those
// modules, if it finds nothing, and the running of their tests. It saves
// nothing of a module that has taken the floor for another unit.

#ifndef CLANG_IMPACT_RECORD_PARSESCALES_H
#define CLANG_IMPACT_RECORD_PARSESCALES_H

#include "clang-impact/Index/GradualIndex.h"
#include "clang-impact/Record/Backlog.h"
#include "clang-impact/Select/Selection.h"

namespace impact {

/// Decides which units are worth parsing. Units are positions in the index, and
/// costs are in seconds.
class ParseScales {
public:
  /// Works out what is at stake in each of \p Modules. \p Due is empty if
  /// nothing will be built. \p Units and \p Base must outlive this object.
  ParseScales(const GradualIndex &Units, ArrayRef<Module> Modules,
              const Baseline &Base, const ProjectTargets &Targets, Backlog Due,
              const Roots &Paths);

  double costOf(ArrayRef<size_t> Some) const;
  /// Notes the tests and the closure of targets that nothing can save any more.
  void setSure(const Selection *Planned, const TargetSet &Built);

  /// Returns the units of \p Open that could save more than \p Times their
  /// cost.
  std::vector<size_t> worth(double Times, ArrayRef<size_t> Open) const;
  /// Sorts \p Open so as to put first what could save most for its cost, and
  /// among equals what is likeliest to show a change early.
  void sort(std::vector<size_t> &Open) const;
  /// Decides whether to parse \p Unit. If the result is false, the unit has
  /// taken the floor.
  bool decide(size_t Unit);
  /// Learns from a parse how likely the next one is to find nothing. If this
  /// one found something, its modules may now have to be built. The result is
  /// then the cost of the parses that were to save those builds, and else 0.
  double learnFrom(size_t Unit);

private:
  /// What is at stake in one module.
  struct Stake {
    StringRef Path;
    TargetSet Targets;
    /// The module's share of the build, and the time of the tests that load it.
    double Build = 0, Tests = 0;
    /// The cost of parsing all of the module's units that have no facts yet.
    double Parses = 0;
    bool HasFloor = false;
    /// Whether the code of one of the module's own sources has been edited.
    bool IsEdited = false;
  };

  void noteEditedSources(const Roots &Paths);
  double gainOf(size_t Unit, double ChanceOfNothing) const;

  const GradualIndex &Units;
  const Baseline &Base;
  /// The backlog of the build, less the edited sources, which are compiled in
  /// any case.
  Backlog Due;
  std::vector<double> Costs;
  /// The units with an edit to the code of their own source.
  llvm::DenseSet<size_t> Edited;
  std::vector<Stake> Stakes;
  /// For each unit, positions in Stakes.
  std::vector<std::vector<size_t>> Homes;
  size_t Parsed = 0, Unchanged = 0;
};

} // namespace impact

#endif
