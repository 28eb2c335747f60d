// When a virtual function moves to another slot of its vtable.
//
// Such a move changes nothing if the vtables and the calls all move together.
// It does in a module where some code may still go by the old number.

#ifndef CLANG_IMPACT_LIB_GRAPH_SLOTS_H
#define CLANG_IMPACT_LIB_GRAPH_SLOTS_H

#include "clang-impact/Graph/Difference.h"
#include "llvm/ADT/DenseSet.h"

namespace impact {

class SlotComparison {
public:
  SlotComparison(const Program &Old, const Program &New) : Old(Old), New(New) {}

  /// Returns a change for each slot or virtual call of \p Was that has another
  /// number in \p Is, in each module that may not have followed.
  std::vector<SymbolChange> compare(const Symbol &Was, const Symbol &Is);

private:
  void gather();
  bool assumesOldNumber(const SlotFact &Other, const SlotFact &Moved,
                        const Symbol &Was, const Symbol &Is) const;
  llvm::DenseSet<UnitId> unitsAssuming(const SlotFact &Moved, const Symbol &Was,
                                       const Symbol &Is) const;

  const Program &Old, &New;
  bool Gathered = false;
  /// The symbols of the new program that bear on slots, and those that load a
  /// library at run time.
  std::vector<const Symbol *> WithSlots, Loaders;
  /// The methods that the new program's vtables hold, with their numbers.
  llvm::DenseSet<std::pair<Digest, uint32_t>> Held;
};

} // namespace impact

#endif
