// The ways into the work tree's code that no recording has seen.

#ifndef CLANG_IMPACT_LIB_REVIEW_NEWPATHS_H
#define CLANG_IMPACT_LIB_REVIEW_NEWPATHS_H

#include "VersionPair.h"
#include "clang-impact/Select/WorkTree.h"

namespace impact {

/// The tests that a chain of uses leads from.
struct Arrivals {
  TestSet Recorded;
  /// The sorted names of tests that the baseline does not have.
  std::vector<std::string> New;
};

/// Follows the uses of symbols from new tests, from edited tests and from new
/// calls in code that tests run.
class NewPaths {
public:
  /// The other version of \p Versions must be the work tree.
  NewPaths(VersionPair &Versions, const WorkTree &Now);

  /// Returns the tests that may now come to one of \p Targets, which can be of
  /// either version.
  const Arrivals &testsComingTo(const std::vector<const Symbol *> &Targets);

private:
  /// Where a path begins.
  struct Start {
    TestSet Tests;
    std::string NewTest;
    /// Whether a test itself is new or edited. It may then take any branch of
    /// any function. Other paths count only for code that no test has run.
    bool IsTest = false;
  };

  void addNewCases();
  void addNewEntries(const WorkTree &Now);
  void addChangedFunction(const SymbolChange &Change);
  void addChangedData(const SymbolChange &Change);
  void addStartUp(const Symbol *Subject, const LinkedModule &Where);
  /// Lets the latest start lead to \p Target.
  void enter(const Symbol *Target);
  void forEachUsed(const Symbol &User, Use Used,
                   function_ref<void(const Symbol *)> Visit) const;
  bool wasRun(const Symbol &S);

  VersionPair &Versions;
  const Program &Work;
  std::vector<Start> Starts;
  /// For each symbol that a start leads to: the starts that use it directly,
  /// and the other such symbols that use it.
  struct Node {
    std::vector<size_t> Starts;
    std::vector<const Symbol *> Users;
  };
  llvm::DenseMap<const Symbol *, Node> Nodes;
  /// The symbols in Nodes whose own uses have yet to be followed.
  std::vector<const Symbol *> Open;
  std::map<std::vector<const Symbol *>, Arrivals> Answers;
};

} // namespace impact

#endif
