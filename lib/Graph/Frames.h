// When a change in one branch concerns every call of its function.

#ifndef CLANG_IMPACT_LIB_GRAPH_FRAMES_H
#define CLANG_IMPACT_LIB_GRAPH_FRAMES_H

#include "clang-impact/Graph/Program.h"
#include "llvm/ADT/DenseSet.h"
#include <optional>

namespace impact {

/// A stack is taken to have room for fewer further bytes than this.
inline constexpr uint64_t LargeGrowth = 256;

/// Compares stack frames with those of a new program, which must outlive it.
class FrameComparison {
public:
  explicit FrameComparison(const Program &New) : New(New) {}

  /// Whether a function's stack frame has grown by enough to overflow a stack.
  bool outgrows(const Symbol &Was, const Symbol &Is);

private:
  const Program &New;
  /// The keys of the functions that can come to call themselves, once needed.
  std::optional<llvm::DenseSet<Digest>> Recursive;
};

} // namespace impact

#endif
