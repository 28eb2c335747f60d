// Which tests must run, and why. docs/selection.md states what this guarantees.

#ifndef CLANG_IMPACT_PLAN_SELECTION_H
#define CLANG_IMPACT_PLAN_SELECTION_H

#include "clang-impact/Plan/Tracer.h"
#include "llvm/ADT/BitVector.h"
#include <functional>
#include <set>

namespace impact {

/// What selection needs of the work tree besides its index.
struct WorkTree {
  /// The tests that there are now, if their programs could be asked.
  std::optional<std::vector<TestInfo>> Tests;
  /// Otherwise the entries, as far as they are known.
  std::vector<TestInfo> Entries;
  /// Whether generated files are up to date, and whether the link is known.
  bool Generated = false, LinkKnown = false;
  /// The files that match `run-all-on`.
  std::vector<std::string> RunAllFiles;
  /// Whether a path is other than it was.
  std::function<bool(const FileState &)> Differs;
  /// The same for a path of Baseline::Texts.
  std::function<bool(const std::string &)> TextDiffers;
};

struct PlannedTest {
  TestInfo Info;
  /// Null if the baseline does not have it.
  const RecordedTest *Recorded = nullptr;
  /// Indices into Selection::Reasons: the first few, each with another cause.
  std::vector<uint32_t> Reasons;

  bool selected() const { return !Reasons.empty(); }
  bool manual() const { return Recorded && Recorded->Manual; }
  /// Whether `run` can start it.
  bool automated() const { return !manual() && !Info.Entry.empty(); }
};

struct Selection {
  /// Selected or not, in declared order.
  std::vector<PlannedTest> Tests;
  std::vector<Reason> Reasons;
  /// The changes that select tests, each with those tests, the widest first.
  std::vector<std::pair<std::string, llvm::BitVector>> Causes;
  /// Those of them that are not an edit to one symbol, such as a flag or a
  /// file.
  std::set<std::string> BroadCauses;
};

/// Without \p Changes, which is when fingerprints cannot be compared, all tests
/// are selected.
Selection selectTests(const Baseline &Base, const Tracer *Changes,
                      const WorkTree &Now, const Settings &Rules);

} // namespace impact

#endif
