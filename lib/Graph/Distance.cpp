#include "clang-impact/Graph/Distance.h"
#include "llvm/ADT/DenseSet.h"
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

namespace impact {

namespace {

struct Step {
  unsigned Length = 0;
};
using Couplings =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
                                       Step, boost::no_property, uint32_t>;

/// One definition as it is written.
struct Vertex {
  llvm::SmallVector<const Symbol *, 1> Forms;
  Digest Home = 0;
};

} // namespace

/// Returns the class of \p S, or its file if it is no member.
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
  std::vector<Vertex> Vertices(1);
  struct Form {
    const Symbol *Of;
    uint32_t At;
  };
  size_t Most = Whole.symbols().size();
  llvm::DenseMap<Digest, llvm::SmallVector<Form, 1>> ByKey(Most);
  llvm::DenseMap<Digest, uint32_t> Written(Most);
  llvm::DenseSet<const Symbol *> IsSource(Sources.begin(), Sources.end());
  std::vector<std::pair<uint32_t, uint32_t>> Edges;
  std::vector<Step> Steps;
  StringRef File;
  bool Scoped = false;
  for (const Symbol *S : Whole.symbols()) {
    if (std::exchange(File, S->File) != S->File)
      Scoped = !S->isOutside() && InScope(File);
    if (!Scoped || !(isCode(*S) || IsSource.contains(S)))
      continue;
    auto [Known, IsNew] = Written.try_emplace(Hasher()
                                                  .add(File)
                                                  .add(S->Lines.First)
                                                  .add(S->unqualifiedName())
                                                  .digest(),
                                              Vertices.size());
    if (IsNew)
      Vertices.push_back({{}, digestOf(homeOf(*S))});
    Vertices[Known->second].Forms.push_back(S);
    ByKey[S->Key].push_back({S, Known->second});
    if (IsSource.contains(S)) {
      Edges.emplace_back(0, Known->second);
      Steps.emplace_back();
    }
  }

  // For each vertex, the last one that was joined to it.
  std::vector<uint32_t> Joined(Vertices.size());
  auto Join = [&](uint32_t From, const Symbol *User, Form Used) {
    if (Joined[Used.At] == From || !Whole.canSee(User, Used.Of))
      return;
    Joined[Used.At] = From;
    Edges.insert(Edges.end(), {{From, Used.At}, {Used.At, From}});
    bool AtHome = Vertices[From].Home == Vertices[Used.At].Home;
    Steps.insert(Steps.end(), 2, {AtHome ? 1U : 2U});
  };
  for (auto [From, Own] : llvm::enumerate(Vertices))
    for (const Symbol *User : Own.Forms)
      for (const Piece &Part : User->Pieces)
        for (Use Each : Part.Uses)
          if (auto Forms = ByKey.find(Each.Key); Forms != ByKey.end())
            for (Form Used : Forms->second)
              Join(From, User, Used);

  Couplings Graph(boost::edges_are_unsorted_multi_pass, Edges.begin(),
                  Edges.end(), Steps.begin(), Vertices.size());
  std::vector<unsigned> Distances(Vertices.size());
  std::vector<uint32_t> Before(Vertices.size()), Near;
  auto ByVertex = [](auto &Values) {
    return boost::make_iterator_property_map(
        Values.begin(), boost::typed_identity_property_map<uint32_t>());
  };
  boost::dijkstra_shortest_paths(
      Graph, 0,
      boost::distance_map(ByVertex(Distances))
          .predecessor_map(ByVertex(Before))
          .weight_map(boost::get(&Step::Length, Graph)));
  for (uint32_t At = 1; At < Vertices.size(); ++At)
    if (Distances[At] <= Reach)
      Near.push_back(At);
  llvm::stable_sort(
      Near, [&](size_t A, size_t B) { return Distances[A] < Distances[B]; });

  std::vector<Neighbour> Found;
  std::vector<uint32_t> Nearest(Vertices.size());
  for (uint32_t At : Near) {
    Nearest[At] = Before[At] ? Nearest[Before[At]] : Found.size();
    ArrayRef Forms = Vertices[At].Forms;
    Found.push_back({Forms.vec(), Distances[At], Nearest[At]});
  }
  return Found;
}

} // namespace impact
