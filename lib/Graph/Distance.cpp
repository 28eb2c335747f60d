#include "clang-impact/Graph/Distance.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

namespace impact {

using Couplings =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS,
                          boost::no_property,
                          boost::property<boost::edge_weight_t, unsigned>>;

/// Its class, or else its file.
static StringRef homeOf(const Symbol &S) {
  return S.Member ? StringRef(S.Name).drop_back(S.unqualifiedName().size())
                  : StringRef(S.File);
}

static bool isCode(const Symbol &S) {
  return S.Kind != SymbolKind::Type && S.Kind != SymbolKind::Enumerator &&
         S.Kind != SymbolKind::VTable;
}

std::vector<Neighbour> findNeighbours(const Program &Whole,
                                      ArrayRef<const Symbol *> Sources,
                                      function_ref<bool(StringRef)> InScope,
                                      unsigned Reach) {
  // The first vertex stands for the change, and leads to each source.
  std::vector<std::vector<const Symbol *>> Forms(1);
  llvm::DenseMap<const Symbol *, uint32_t> VertexOf;
  llvm::DenseMap<std::tuple<StringRef, uint32_t, StringRef>, uint32_t> Written;
  llvm::StringMap<bool> Scoped;
  llvm::DenseSet<const Symbol *> IsSource(Sources.begin(), Sources.end());
  for (const Symbol *S : Whole.symbols()) {
    auto [File, IsNewFile] = Scoped.try_emplace(S->File);
    if (IsNewFile)
      File->second = !S->isOutside() && InScope(S->File);
    if (!File->second || !(isCode(*S) || IsSource.contains(S)))
      continue;
    auto [Vertex, IsNew] = Written.try_emplace(
        {S->File, S->Lines.First, S->unqualifiedName()}, Forms.size());
    if (IsNew)
      Forms.emplace_back();
    Forms[VertexOf[S] = Vertex->second].push_back(S);
  }

  Couplings Graph(Forms.size());
  for (const Symbol *S : Sources)
    if (uint32_t Vertex = VertexOf.lookup(S))
      boost::add_edge(0, Vertex, 0, Graph);
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> Joined;
  auto Join = [&](uint32_t From, const Symbol *User, const Symbol *Used) {
    uint32_t To = VertexOf.lookup(Used);
    if (!To || !Whole.canSee(User, Used) || !Joined.insert({From, To}).second)
      return;
    unsigned Length = homeOf(*User) == homeOf(*Used) ? 1 : 2;
    boost::add_edge(From, To, Length, Graph);
    boost::add_edge(To, From, Length, Graph);
  };
  for (auto [From, Users] : llvm::enumerate(Forms))
    for (const Symbol *User : Users)
      for (const Piece &Part : User->Pieces)
        for (Use Each : Part.Uses)
          for (const Symbol *Used : Whole.definitions(Each.Key))
            Join(From, User, Used);

  std::vector<unsigned> Distances(Forms.size());
  std::vector<size_t> Before(Forms.size()), Near;
  boost::dijkstra_shortest_paths_no_color_map(
      Graph, 0,
      boost::distance_map(Distances.data()).predecessor_map(Before.data()));
  for (size_t Vertex = 1; Vertex < Forms.size(); ++Vertex)
    if (Distances[Vertex] <= Reach)
      Near.push_back(Vertex);
  llvm::stable_sort(
      Near, [&](size_t A, size_t B) { return Distances[A] < Distances[B]; });

  std::vector<Neighbour> Found;
  std::vector<uint32_t> Nearest(Forms.size());
  for (size_t Vertex : Near) {
    Nearest[Vertex] = Before[Vertex] ? Nearest[Before[Vertex]] : Found.size();
    Found.push_back(
        {std::move(Forms[Vertex]), Distances[Vertex], Nearest[Vertex]});
  }
  return Found;
}

} // namespace impact
