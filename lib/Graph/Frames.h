// When a change in one branch concerns every call of its function.

#ifndef CLANG_IMPACT_LIB_GRAPH_FRAMES_H
#define CLANG_IMPACT_LIB_GRAPH_FRAMES_H

#include "clang-impact/Graph/Program.h"
#include "llvm/ADT/DenseSet.h"
#include <optional>

namespace impact {

/// The growth, in bytes, that may overflow a stack. Less is taken to fit.
inline constexpr uint64_t LargeGrowth = 256;

/// Compares the stack frames of two programs, which must outlive it.
class FrameComparison {
public:
  FrameComparison(const Program &Old, const Program &New)
      : Old(Old), New(New) {}

  /// Returns the old functions whose frames may have grown by enough to
  /// overflow a stack: \p Was itself, and those into which an optimiser may
  /// inline it.
  std::vector<const Symbol *> outgrowing(const Symbol &Was, const Symbol &Is);

  using CallerMap = llvm::DenseMap<Digest, std::vector<const Symbol *>>;

private:
  /// A function whose frame has grown.
  struct Grower {
    bool mayCall(Digest Other) const {
      return !Callees || Callees->contains(Other);
    }

    Digest Key;
    uint64_t Bytes;
    std::optional<llvm::DenseSet<Digest>> Callees;
  };

  std::vector<const Symbol *> inlinersOf(const Symbol &Function);
  void findGrowers();
  uint64_t growthAround(const Symbol &Function);
  bool isRecursive(const Symbol &Function);

  const Program &Old, &New;
  /// The keys of the functions that can come to call themselves, found when
  /// they are first needed.
  std::optional<llvm::DenseSet<Digest>> Recursive;
  /// The functions whose frames have grown, found when they are first needed.
  std::optional<std::vector<Grower>> Growers;
  /// By key, the old functions that use it and are optimised, found when they
  /// are first needed.
  std::optional<CallerMap> Callers;
};

} // namespace impact

#endif
