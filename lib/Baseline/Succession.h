// Which definitions of a newer version take the place of an older one.

#ifndef CLANG_IMPACT_LIB_BASELINE_SUCCESSION_H
#define CLANG_IMPACT_LIB_BASELINE_SUCCESSION_H

#include "clang-impact/Graph/Program.h"
#include "llvm/ADT/BitVector.h"

namespace impact {

/// Finds the successors of definitions. Different programs may each define a
/// key in their own way, so the key alone does not tell. Both versions must
/// outlive the succession.
class Succession {
public:
  Succession(const Program &Was, const Program &Is);

  /// Returns the new definitions that are nearest to \p Old: those in the
  /// successor of one of its units, or else those in a module that saw it, or
  /// else all.
  std::vector<const Symbol *> successorsOf(const Symbol *Old) const;

private:
  const Program &Was, &Is;
  /// For each unit, the modules of the old version that can see it, or whose
  /// successors can.
  std::vector<llvm::BitVector> OldViewers, NewViewers;
};

} // namespace impact

#endif
