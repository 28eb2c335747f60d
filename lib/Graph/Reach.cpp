#include "clang-impact/Graph/Reach.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace impact {

UseGraph::UseGraph(const Program &Whole) : Whole(Whole) {
  for (const Symbol *S : Whole.symbols())
    for (auto [I, Part] : llvm::enumerate(S->Pieces))
      for (Use Used : Part.Uses)
        Users[Used.Key].push_back({S, static_cast<uint32_t>(I), Used.How});
}

class UseGraph::Search {
public:
  Search(const UseGraph &Graph, function_ref<bool(const Symbol *)> HasCoverage)
      : Graph(Graph), HasCoverage(HasCoverage) {}

  Reached run(ArrayRef<const SymbolChange *> Changes) {
    for (const SymbolChange *Change : Changes) {
      uint32_t Self = Result.Links.size();
      if (Change->Old) {
        alter({Change->Old, Change->Piece, Self, Change});
      } else {
        Result.Links.push_back({Change->New, 0, Self, Change});
        pass(Self, Extent::Always);
      }
    }
    for (; !Queue.empty(); Queue.pop_front())
      visitUsers(Queue.front().first, Queue.front().second);
    return std::move(Result);
  }

private:
  /// Which users of a symbol a change concerns.
  enum class Extent : uint8_t {
    /// Only the users that know the symbol by its name alone. Coverage shows
    /// who ran it, but not those.
    WhereNamed,
    /// Also the users in which the compiler ran it, which coverage does not
    /// show either.
    WhereFolded,
    Always,
  };

  /// Notes that a piece does not do what it did, and passes that on to its
  /// users.
  void alter(Link Altered) {
    const Symbol *S = Altered.User;
    if (!AlteredPieces.insert({S, Altered.Piece}).second)
      return;
    uint32_t Index = Result.Links.size();
    Result.Links.push_back(Altered);
    bool Covered = HasCoverage(S);
    if (Covered || S->Purpose != Role::None)
      Result.Ends.push_back(Index);
    pass(Index, !Covered       ? Extent::Always
                : S->Constexpr ? Extent::WhereFolded
                               : Extent::WhereNamed);
  }

  void pass(uint32_t Index, Extent How) {
    if (Passed.insert({Result.Links[Index].User, static_cast<int>(How)}).second)
      Queue.emplace_back(Index, How);
  }

  ArrayRef<Edge> usersOf(Digest Key) const {
    auto Known = Graph.Users.find(Key);
    if (Known == Graph.Users.end())
      return {};
    return Known->second;
  }

  void visitUsers(uint32_t Index, Extent How) {
    const Symbol *Used = Result.Links[Index].User;
    auto LinkFrom = [&](const Edge &E) {
      return Link{E.User, E.Piece, Index, Result.Links[Index].Cause};
    };
    auto VisitNamed = [&](Digest Key) {
      for (const Edge &E : usersOf(Key))
        if (!Used->isOutside() && Graph.Whole.canSee(E.User, Used))
          alter(LinkFrom(E));
    };
    VisitNamed(nameKey(Used->Member ? StringRef(Used->Name)
                                    : Used->unqualifiedName()));
    if (Used->Member)
      VisitNamed(anyMemberKey(Used->unqualifiedName()));
    // This is the nameKey() of a name that is known only by its digest.
    for (Digest Name : Used->ExternalNames)
      VisitNamed(~Name);
    if (How == Extent::WhereNamed)
      return;

    for (const Edge &E : usersOf(Used->Key)) {
      if (!Graph.Whole.canSee(E.User, Used))
        continue;
      if (How == Extent::Always || E.How == Use::Kind::Folded) {
        alter(LinkFrom(E));
      } else if (E.User->Constexpr || E.User->Kind != SymbolKind::Function) {
        // The user may in turn be evaluated by the compiler.
        Result.Links.push_back(LinkFrom(E));
        pass(Result.Links.size() - 1, Extent::WhereFolded);
      }
    }
  }

  const UseGraph &Graph;
  function_ref<bool(const Symbol *)> HasCoverage;
  llvm::DenseSet<std::pair<const Symbol *, uint32_t>> AlteredPieces;
  llvm::DenseSet<std::pair<const Symbol *, int>> Passed;
  std::deque<std::pair<uint32_t, Extent>> Queue;
  Reached Result;
};

Reached UseGraph::reach(ArrayRef<const SymbolChange *> Changes,
                        function_ref<bool(const Symbol *)> HasCoverage) const {
  return Search(*this, HasCoverage).run(Changes);
}

} // namespace impact
