// From changed symbols to the places where a test would meet the change.

#ifndef CLANG_IMPACT_GRAPH_REACH_H
#define CLANG_IMPACT_GRAPH_REACH_H

#include "clang-impact/Graph/Difference.h"

namespace impact {

/// One link of a chain of uses that ends at a change.
struct Link {
  const Symbol *User = nullptr;
  uint32_t Piece = 0;
  /// The index in Reached::Links of what User uses. The last link of a chain
  /// has its own index here.
  uint32_t Next = 0;
  const SymbolChange *Cause = nullptr;
};

struct Reached {
  std::vector<Link> Links;
  /// The links at which the search stopped: pieces of functions that have
  /// coverage, and hooks, initializers and registrations, which have a Role.
  std::vector<uint32_t> Ends;
};

/// The uses between the symbols of a program, followed backwards.
class UseGraph {
public:
  explicit UseGraph(const Program &Whole);

  /// Passes each change on to its users until it comes to a function that
  /// \p HasCoverage. Each piece is reached once, by a shortest chain.
  Reached reach(ArrayRef<const SymbolChange *> Changes,
                function_ref<bool(const Symbol *)> HasCoverage) const;

private:
  struct Edge {
    const Symbol *User;
    uint32_t Piece;
    Use::Kind How;
  };
  class Search;

  const Program &Whole;
  llvm::DenseMap<Digest, llvm::SmallVector<Edge, 1>> Users;
};

} // namespace impact

#endif
