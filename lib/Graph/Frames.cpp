#include "Frames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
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

static bool hasFlag(const UnitFacts &Unit, StringRef Prefix) {
  return llvm::any_of(Unit.CodeFlags, [&](StringRef Flag) {
    return Flag.starts_with(Prefix) && Flag != "-O0";
  });
}

/// \p Function, and the functions that an optimiser sees together with it and
/// that lead to it.
static std::vector<const Symbol *> inlinersOf(const Program &Whole,
                                              const Symbol &Function) {
  llvm::DenseMap<Digest, std::vector<const Symbol *>> Callers;
  bool Linked = llvm::any_of(Whole.unitsOf(&Function), [&](UnitId Id) {
    return hasFlag(*Whole.units()[Id], "-flto");
  });
  for (auto [Id, Unit] : llvm::enumerate(Whole.units()))
    if (hasFlag(*Unit, "-O") &&
        (Linked || llvm::binary_search(Whole.unitsOf(&Function), Id)))
      for (const Shared<Symbol> &S : Unit->Symbols)
        if (S->Kind == SymbolKind::Function)
          for (const Piece &Part : S->Pieces)
            for (Use Used : Part.Uses)
              Callers[Used.Key].push_back(S.get());
  llvm::SetVector<const Symbol *> Found;
  Found.insert(&Function);
  for (size_t I = 0; I < Found.size(); ++I)
    Found.set_union(Callers[Found[I]->Key]);
  return {Found.begin(), Found.end()};
}

bool FrameComparison::isRecursive(const Symbol &Function) {
  if (!Recursive)
    Recursive = findRecursive(New);
  return Recursive->contains(Function.Key);
}

std::vector<const Symbol *> FrameComparison::outgrowing(const Symbol &Was,
                                                        const Symbol &Is) {
  if (Is.FrameBytes <= Was.FrameBytes)
    return {};
  std::vector<const Symbol *> Found = inlinersOf(Old, Was);
  llvm::erase_if(Found, [&](const Symbol *S) {
    return S->isOutside() ||
           (Is.FrameBytes - Was.FrameBytes < LargeGrowth && !isRecursive(*S));
  });
  return Found;
}

} // namespace impact
