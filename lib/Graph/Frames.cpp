#include "Frames.h"
#include "llvm/ADT/STLExtras.h"
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace impact {

/// The keys that lie on a cycle of uses. A virtual function leads to all that
/// override it, and a table to the functions in it.
static llvm::DenseSet<Digest> findRecursive(const Program &Whole) {
  llvm::DenseMap<Digest, size_t> Vertices;
  auto VertexOf = [&](Digest Key) {
    return Vertices.try_emplace(Key, Vertices.size()).first->second;
  };
  llvm::DenseSet<Digest> Recursive;
  boost::adjacency_list<> Calls;
  for (const Symbol *S : Whole.symbols()) {
    bool IsVTable = S->Kind == SymbolKind::VTable;
    for (const Piece &Part : S->Pieces)
      for (Use Used : llvm::make_filter_range(
               Part.Uses, [](Use Used) { return Used.isResolved(); })) {
        Digest User = IsVTable ? Part.Fingerprint : S->Key;
        if (User != Used.Key)
          boost::add_edge(VertexOf(User), VertexOf(Used.Key), Calls);
        else if (!IsVTable)
          Recursive.insert(User);
      }
  }

  std::vector<size_t> Component(Vertices.size());
  std::vector<size_t> Sizes(boost::strong_components(Calls, Component.data()));
  for (size_t Number : Component)
    ++Sizes[Number];
  for (auto [Key, Vertex] : Vertices)
    if (Sizes[Component[Vertex]] > 1)
      Recursive.insert(Key);
  return Recursive;
}

bool FrameComparison::outgrows(const Symbol &Was, const Symbol &Is) {
  if (Is.FrameBytes <= Was.FrameBytes)
    return false;
  if (Is.FrameBytes - Was.FrameBytes >= LargeGrowth)
    return true;
  if (!Recursive)
    Recursive = findRecursive(New);
  return Recursive->contains(Is.Key);
}

} // namespace impact
