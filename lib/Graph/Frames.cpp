#include "Frames.h"
#include "Pieces.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include <boost/graph/compressed_sparse_row_graph.hpp>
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
  std::vector<std::pair<size_t, size_t>> Edges;
  for (const Symbol *S : Whole.symbols()) {
    bool IsVTable = S->Kind == SymbolKind::VTable;
    for (const Piece &Part : S->Pieces)
      for (Use Used : llvm::make_filter_range(
               Part.Uses, [](Use Used) { return Used.isResolved(); })) {
        Digest User = IsVTable ? Part.Fingerprint : S->Key;
        if (User != Used.Key)
          Edges.emplace_back(VertexOf(User), VertexOf(Used.Key));
        else if (!IsVTable)
          Recursive.insert(User);
      }
  }

  boost::compressed_sparse_row_graph<> Calls(
      boost::edges_are_unsorted_multi_pass, Edges.begin(), Edges.end(),
      Vertices.size());
  std::vector<size_t> Component(Vertices.size());
  std::vector<size_t> Sizes(boost::strong_components(
      Calls, boost::make_iterator_property_map(
                 Component.begin(), get(boost::vertex_index, Calls))));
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

static FrameComparison::CallerMap findOptimisedCallers(const Program &Whole) {
  FrameComparison::CallerMap Callers;
  llvm::DenseSet<const Symbol *> Seen;
  for (const Shared<UnitFacts> &Unit : Whole.units())
    if (hasFlag(*Unit, "-O"))
      for (const Shared<Symbol> &S : Unit->Symbols)
        if (S->Kind == SymbolKind::Function && Seen.insert(S.get()).second)
          for (const Piece &Part : S->Pieces)
            for (Use Used : Part.Uses)
              Callers[Used.Key].push_back(S.get());
  return Callers;
}

/// Returns \p Function, and the functions that an optimiser sees together with
/// it and that lead to it.
std::vector<const Symbol *>
FrameComparison::inlinersOf(const Symbol &Function) {
  if (!Callers)
    Callers = findOptimisedCallers(Old);
  ArrayRef<UnitId> Homes = Old.unitsOf(&Function);
  bool SeenByAll = llvm::any_of(
      Homes, [&](UnitId Id) { return hasFlag(*Old.units()[Id], "-flto"); });
  llvm::SetVector<const Symbol *, std::vector<const Symbol *>> Found;
  Found.insert(&Function);
  for (size_t I = 0; I < Found.size(); ++I)
    for (const Symbol *Caller : (*Callers)[Found[I]->Key])
      if (SeenByAll || llvm::any_of(Old.unitsOf(Caller), [&](UnitId Id) {
            return llvm::binary_search(Homes, Id);
          }))
        Found.insert(Caller);
  return Found.takeVector();
}

/// Returns the keys of all that \p Function uses, directly or not, or nothing
/// if it may call any function.
static std::optional<llvm::DenseSet<Digest>> calleesOf(const Symbol &Function,
                                                       const Program &Whole) {
  llvm::DenseSet<Digest> Keys = {Function.Key};
  for (std::vector<const Symbol *> Left = {&Function}; !Left.empty();) {
    const Symbol *Next = Left.back();
    Left.pop_back();
    if (Next->Opaque || !Next->State.Dispatches.empty())
      return std::nullopt;
    for (const Piece &Part : Next->Pieces)
      for (Use Used : Part.Uses)
        if (Keys.insert(Used.Key).second)
          llvm::append_range(Left, Whole.definitions(Used.Key));
  }
  return Keys;
}

void FrameComparison::findGrowers() {
  Growers.emplace();
  for (const Symbol *Is : New.symbols()) {
    uint64_t Most = 0;
    for (const Symbol *Was : Old.definitions(Is->Key))
      if (Was->File == Is->File)
        Most = std::max(Most, Was->FrameBytes);
    if (!Old.definitions(Is->Key).empty() && Is->FrameBytes > Most)
      Growers->push_back({Is->Key, Is->FrameBytes - Most, calleesOf(*Is, New)});
  }
}

/// Returns the bytes gained by the frames of \p Function and of all that can be
/// on the stack with it.
uint64_t FrameComparison::growthAround(const Symbol &Function) {
  if (!Growers)
    findGrowers();
  auto Own = std::ranges::find(*Growers, Function.Key, &Grower::Key);
  uint64_t Total = 0;
  for (const Grower &Other : *Growers)
    if (Other.mayCall(Function.Key) ||
        (Own != Growers->end() && Own->mayCall(Other.Key)))
      Total += Other.Bytes;
  return Total;
}

bool FrameComparison::isRecursive(const Symbol &Function) {
  if (!Recursive)
    Recursive = findRecursive(New);
  return Recursive->contains(Function.Key);
}

std::vector<const Symbol *> FrameComparison::outgrowing(const Symbol &Was,
                                                        const Symbol &Is) {
  // Any edit can cost a few bytes that no local shows, as for a spilled value.
  if (Was.Kind != SymbolKind::Function ||
      (Is.FrameBytes <= Was.FrameBytes && haveSameCode(Was, Is)))
    return {};
  // Large locals may also have shared their room until now.
  constexpr uint64_t LargeFrame = 16 * LargeGrowth;
  bool IsLarge =
      Is.FrameBytes >= std::min(Was.FrameBytes + LargeGrowth, LargeFrame) ||
      (Is.FrameBytes > Was.FrameBytes && growthAround(Is) >= LargeGrowth);
  std::vector<const Symbol *> Found = inlinersOf(Was);
  llvm::erase_if(Found, [&](const Symbol *S) {
    return S->isOutside() || !(IsLarge || isRecursive(*S));
  });
  return Found;
}

} // namespace impact
