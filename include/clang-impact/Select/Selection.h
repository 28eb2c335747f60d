// Which tests must run, and why. docs/selection.md states what this guarantees.
//
// *Detectors* compare the work tree with the baseline, and give the *resources*
// that changed, each with a *cause*. Every test that depends on one of them is
// selected, with a *reason*. A selected test may in turn change resources, such
// as the files that it writes.

#ifndef CLANG_IMPACT_SELECT_SELECTION_H
#define CLANG_IMPACT_SELECT_SELECTION_H

#include "clang-impact/Select/CodeComparison.h"
#include "clang-impact/Select/WorkTree.h"
#include "llvm/ADT/BitVector.h"

namespace impact {

struct SelectionInput {
  const Baseline &Base;
  /// The comparison of the code, or null if fingerprints cannot be compared.
  /// All tests are then selected.
  const CodeComparison *Code;
  const WorkTree &Now;
  const Settings &Rules;
};

struct PlannedTest {
  TestInfo Info;
  /// The test's recording, or null if the baseline has none.
  const RecordedTest *Recorded = nullptr;
  /// Indices into Selection::Reasons: the first few, each with another cause.
  std::vector<uint32_t> Reasons;
  /// Whether a change has reached the test, so that its recording no longer
  /// holds.
  bool Affected = false;
  /// If the test stands for cases that cannot be listed, the registration of
  /// one.
  const Symbol *StandsFor = nullptr;

  bool selected() const { return !Reasons.empty(); }
  bool manual() const { return Recorded && Recorded->Manual; }
  /// Whether `run` can start the test.
  bool automated() const { return !manual() && !Info.Entry.empty(); }
};

/// A cause of the category Change, and the tests that it selects.
struct SelectingChange {
  Cause Why;
  /// The selected tests, by index into Selection::Tests.
  llvm::BitVector Tests;
};

/// A selected test that shows whether a module starts and exits, on behalf of
/// the other tests that load it. All are indices into Selection::Tests.
struct StartWitness {
  uint32_t Test = 0;
  std::vector<uint32_t> Others;
};

/// One test uses a file that another writes. Both are indices into
/// Selection::Tests.
struct Handover {
  uint32_t Giver = 0, Taker = 0;
  /// Empty if the taker only depends on the giver, and no file is known.
  StringRef Path;
};

/// What a change has reached that only a build can settle. Lists are sorted.
struct Unsettled {
  /// By portable path, the modules that took a floor, and the generated files
  /// that may be out of date.
  std::vector<std::string> Modules, Generated;
  /// The targets whose commands are new. DefaultTarget stands for all.
  std::vector<std::string> Targets;
};

struct Selection {
  /// All tests, selected or not, in declared order.
  std::vector<PlannedTest> Tests;
  std::vector<Reason> Reasons;
  /// The changes that select tests, the widest first.
  std::vector<SelectingChange> Changes;
  std::vector<StartWitness> Witnesses;
  /// Lists of selected cases that share state, and must therefore also run in
  /// one process. Each is of one entry, and in declared order.
  std::vector<std::vector<uint32_t>> Together;
  /// The handovers between any tests, selected or not, in the order of their
  /// takers.
  std::vector<Handover> Handovers;
  Unsettled Open;
  /// The unread modules of the entries in which one case may disturb another.
  /// Unless this is empty, the selection lacks tests, and must be made again
  /// with those modules read.
  std::vector<std::string> Unread;
};

/// Decides which tests must run, and why. The result points into the baseline
/// and into both indexes.
Selection selectTests(const SelectionInput &In);

/// Returns the ids of the tests that are not selected and must run after all,
/// since the witness of a module that they load has \p Died: it crashed or
/// hung.
std::vector<std::string>
testsBehindWitnesses(const Selection &Planned,
                     function_ref<bool(const TestInfo &)> Died);

} // namespace impact

#endif
