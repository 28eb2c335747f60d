// From what differs between the baseline and the work tree to recorded tests.

#ifndef CLANG_IMPACT_PLAN_TRACER_H
#define CLANG_IMPACT_PLAN_TRACER_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Baseline/CoverageJoin.h"
#include "clang-impact/Graph/Reach.h"
#include "clang-impact/Plan/Reason.h"
#include "clang-impact/Project/Settings.h"

namespace impact {

/// Indices into Baseline::Tests, ascending and without repeats.
using TestSet = std::vector<uint32_t>;

/// Refers to its arguments, which must outlive it.
class Tracer {
public:
  explicit Tracer(const Baseline &Base);
  Tracer(const Tracer &) = delete;

  /// Sets New and Changes. What the settings ignore is left out.
  void compareWith(const Index &Units, ArrayRef<Module> Modules,
                   const Settings &Rules);

  /// Gets some tests, and a way to make the reason that they share.
  using Listener = function_ref<void(const TestSet &, function_ref<Reason()>)>;

  /// Reports the tests that \p Changes reach, those with short chains first.
  void trace(ArrayRef<const SymbolChange *> Changes, Listener Found) const;

  TestSet testsRunning(const Symbol &S, uint32_t Piece) const;
  TestSet testsRunning(const Function &F) const;
  TestSet testsLoading(const LinkedModule &Module) const;
  /// The tests that load a module with a unit of which \p S is part.
  TestSet testsLoading(const Symbol &S) const;

  bool isEntered(BlockId Block) const {
    auto [Word, Bit] = BlockBits::Word::of(Block);
    return Entered[Word] & Bit;
  }

  /// Whether a test is known not to be one case of a framework.
  bool isWholeProgram(uint32_t Test) const {
    return !Base.Imported && Base.Tests[Test].Info.Kind == Framework::None;
  }

  const Baseline &Base;
  const Program Old;
  const CoverageJoin Counts;
  std::optional<Program> New;
  Difference Changes;

private:
  void traceFrom(ArrayRef<const SymbolChange *> Changes,
                 function_ref<bool(const Symbol *)> HasCoverage, bool Narrow,
                 Listener Found) const;
  void traceLookups(const Reached &All,
                    function_ref<bool(const Symbol *)> HasCoverage,
                    Listener Found) const;
  TestSet findLookers() const;
  void dropNamesakes(const Symbol &S, TestSet &Tests) const;
  std::optional<TestSet> testsCallingSlot(const SymbolChange &Change) const;
  TestSet testsRegisteredBy(const Symbol &Registration) const;
  TestSet testsEntering(ArrayRef<BlockId> Blocks) const;

  UseGraph Uses;
  struct Entry {
    uint32_t Test, Bits;
  };
  /// The tests that have word W of BlockBits are those of Entering from
  /// Starts[W] up to Starts[W + 1].
  std::vector<size_t> Starts;
  std::vector<Entry> Entering;
  /// By word, the blocks of all tests.
  std::vector<uint32_t> Entered;
  bool AnyThreads = false;
  /// By index into Old.modules().
  std::vector<TestSet> Loading;
  /// The initializers that write only their own object, and all that they run.
  llvm::DenseSet<const Symbol *> Contained;
  /// The tests that may look up symbols by name.
  TestSet Lookers;
};

} // namespace impact

#endif
