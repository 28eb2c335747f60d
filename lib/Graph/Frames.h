// When a change in one branch concerns every call of its function.

#ifndef CLANG_IMPACT_LIB_GRAPH_FRAMES_H
#define CLANG_IMPACT_LIB_GRAPH_FRAMES_H

#include "clang-impact/Graph/Program.h"
#include "llvm/ADT/DenseSet.h"
#include <optional>

namespace impact {

/// A stack is taken to have room for fewer further bytes than this.
inline constexpr uint64_t LargeGrowth = 256;

/// Compares the stack frames of two programs, which must outlive it.
class FrameComparison {
public:
  FrameComparison(const Program &Old, const Program &New)
      : Old(Old), New(New) {}

  /// The old functions whose frames may have grown by enough to overflow a
  /// stack: \p Was itself, and those into which an optimiser may inline it.
  std::vector<const Symbol *> outgrowing(const Symbol &Was, const Symbol &Is);

  using CallerMap = llvm::DenseMap<Digest, std::vector<const Symbol *>>;

private:
  std::vector<const Symbol *> inlinersOf(const Symbol &Function);
  uint64_t totalGrowth();
  bool isRecursive(const Symbol &Function);

  const Program &Old, &New;
  /// The keys of the functions that can come to call themselves, once needed.
  std::optional<llvm::DenseSet<Digest>> Recursive;
  /// Of all frames together, once needed.
  std::optional<uint64_t> Growth;
  /// By key, the old functions that use it and are optimised, once needed.
  std::optional<CallerMap> Callers;
};

} // namespace impact

#endif
