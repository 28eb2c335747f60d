// The recorded tests that depend on a piece of code or on a module.

#ifndef CLANG_IMPACT_SELECT_CODEDEPENDENTS_H
#define CLANG_IMPACT_SELECT_CODEDEPENDENTS_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Baseline/CoverageJoin.h"
#include "clang-impact/Baseline/Omissions.h"
#include "clang-impact/Graph/Reach.h"
#include "clang-impact/Select/Reason.h"

namespace impact {

/// Indices into Baseline::Tests, ascending and without repeats.
using TestSet = std::vector<uint32_t>;

/// The way from what a test met to a change. It is valid only in a Listener.
struct UseChain {
  const SymbolChange *change() const { return All.Links[End].Cause; }
  /// Returns the symbols of the chain. Each uses the next, and the last is the
  /// one that changed.
  std::vector<const Symbol *> symbols() const;

  const Reached &All;
  /// The index in Reached::Links of the link that the test met.
  uint32_t End;
  Reason::Relation How;
};

/// Returns the modules \p Known, with stand-ins added if a test of \p Base
/// loads what is not among its modules.
std::vector<Module> withAssumed(ArrayRef<Module> Known, const Index &Units,
                                const Baseline &Base);

/// Finds the recorded tests that depend on code. It refers to the baseline,
/// which must outlive it.
class CodeDependents {
public:
  explicit CodeDependents(const Baseline &Base, Omissions Left = {});
  CodeDependents(const CodeDependents &) = delete;

  /// Receives some tests, and the way by which a change reaches them.
  using Listener = function_ref<void(const TestSet &, const UseChain &)>;

  using SymbolSet = llvm::DenseSet<const Symbol *>;

  /// Reports the tests that \p Changes reach, those with short chains first.
  void trace(ArrayRef<const SymbolChange *> Changes,
             const SymbolSet &SeenByPrebuilt, Listener Found) const;

  TestSet testsRunning(const Symbol &S, uint32_t Piece) const;
  TestSet testsRunning(const Function &F) const;
  /// The tests that ran \p S, or code that uses it, or whose registration uses
  /// it, as through a fixture's implicit constructor. The coverage of the
  /// functions for which \p Disregard holds does not count.
  TestSet testsComingTo(const Symbol &S,
                        function_ref<bool(const Symbol *)> Disregard) const;
  /// The symbols from which any chain of uses leads to one of \p Changes,
  /// whether or not a test took it.
  std::vector<const Symbol *>
  symbolsLeadingTo(ArrayRef<SymbolChange> Changes) const;
  /// Those of symbolsLeadingTo() that have coverage.
  std::vector<const Symbol *>
  functionsLeadingTo(ArrayRef<SymbolChange> Changes) const;
  TestSet testsLoading(const LinkedModule &Module) const;
  /// The tests that load a module with a unit of which \p S is part.
  TestSet testsLoading(const Symbol &S) const;

  /// The tests that ran code which uses one of the C functions \p Names.
  TestSet testsCalling(ArrayRef<StringRef> Names) const;

  /// The cases among \p Among whose names match \p Glob.
  TestSet testsNamed(StringRef Glob, TestSet Among) const;
  /// The registrations that \p Changes reach and that may then make tests which
  /// were not recorded, such as those for a further value.
  std::vector<const Symbol *>
  growingRegistrations(ArrayRef<SymbolChange> Changes) const;

  /// The instrumented functions in the project's files that no symbol accounts
  /// for.
  std::vector<const Function *> strays() const;

  bool isEntered(BlockId Block) const { return Entering.isEntered(Block); }

  /// Whether a test is known to run all cases of the programs that it starts.
  bool isWholeProgram(uint32_t Test) const {
    return !Base.Imported && !registersCases(Base.Tests[Test].Info.Kind);
  }

  const Baseline &Base;
  const Omissions Unread;
  const Program Old;
  const CoverageJoin Counts;

private:
  void traceFrom(ArrayRef<const SymbolChange *> Changes,
                 const SymbolSet &SeenByPrebuilt,
                 function_ref<bool(const Symbol *)> HasCoverage, bool Narrow,
                 Listener Found) const;
  void traceLookups(const Reached &All,
                    function_ref<bool(const Symbol *)> HasCoverage,
                    Listener Found) const;
  TestSet findLookers() const;
  void dropNamesakes(const Symbol &S, TestSet &Tests) const;
  std::optional<TestSet> testsCallingSlot(const SymbolChange &Change) const;
  /// Returns the recorded cases that \p Registration makes, or nothing if it
  /// cannot be matched to recorded tests.
  std::optional<TestSet> casesRegisteredBy(const Symbol &Registration) const;
  TestSet testsRegisteredBy(const Symbol &Registration) const;

  UseGraph Uses;
  /// The tests by block. It is filled only for a baseline that lacks them,
  /// since it was not read whole from a file.
  TestsByBlock Inverted;
  const TestsByBlock &Entering;
  bool AnyThreads = false;
  /// The tests that load each module, by index into Old.modules().
  std::vector<TestSet> Loading;
  /// The initializers that write only their own object, and all that they run.
  llvm::DenseSet<const Symbol *> Contained;
  /// The tests that may look up symbols by name.
  TestSet Lookers;
};

} // namespace impact

#endif
