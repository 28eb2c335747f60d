#include "clang-impact/Rank/Neighbourhood.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

static ClassSet changedClasses(const ClassGraph &Graph,
                               ArrayRef<JudgedHunk> Hunks) {
  llvm::StringMap<std::vector<LineSpan>> Lines;
  // A layout, a default argument or an initializer lies in no method, so its
  // class is found by name.
  llvm::StringSet<> Names;
  for (const JudgedHunk &Hunk : Hunks) {
    if (Hunk.Verdict != HunkVerdict::NoEffect)
      Lines[Hunk.Path].push_back(Hunk.Lines);
    for (const Symbol *S : Hunk.Altered)
      if (S->File == Hunk.Path)
        Names.insert(S->Kind == SymbolKind::Type ||
                             S->Kind == SymbolKind::VTable
                         ? StringRef(S->Name)
                         : StringRef(S->Name).rsplit("::").first);
  }
  auto IsEdited = [&](const MemberLines &Method) {
    auto InFile = Lines.find(Method.File);
    return InFile != Lines.end() &&
           llvm::any_of(InFile->second, [&](LineSpan Edited) {
             return Edited.overlaps(Method.Lines);
           });
  };
  ClassSet Changed;
  for (ClassId Class = 0; Class < Graph.size(); ++Class)
    if (const ClassFacts &Own = Graph[Class];
        Names.contains(Own.Name) || llvm::any_of(Own.Methods, IsEdited) ||
        IsEdited({Own.File, {Own.Line, Own.Line}}))
      Changed.push_back(Class);
  return Changed;
}

Neighbourhood findNeighbourhood(const ClassGraph &Graph,
                                ArrayRef<JudgedHunk> Hunks,
                                const Ranking &Ranked) {
  constexpr size_t MostChanged = 12, MostClasses = 24, RoomForMore = 8;
  constexpr unsigned Far = 3;
  std::vector<size_t> Runs(Graph.size());
  for (const RankedTest &Test : Ranked.Tests)
    for (ClassId Class : Test.Measured.Classes)
      Runs[Class] += Test.Test->selected();

  Neighbourhood Near;
  std::vector<unsigned> RingOf(Graph.size(), Far);
  ClassSet Ring = changedClasses(Graph, Hunks);
  for (unsigned Distance = 0; Distance < Far; ++Distance) {
    llvm::erase_if(Ring, [&](ClassId Class) { return RingOf[Class] != Far; });
    std::ranges::stable_sort(Ring, std::greater(),
                             [&](ClassId Class) { return Runs[Class]; });
    for (ClassId Class : Ring)
      RingOf[Class] = Distance;
    size_t Room = Distance ? MostClasses - Near.Classes.size() : MostChanged;
    // Classes that are two steps away are taken only if all of them fit, and
    // few are nearer.
    if (Distance == 2 &&
        (Near.Classes.size() > RoomForMore || Ring.size() > Room))
      break;
    ClassSet Taken = ArrayRef(Ring).take_front(Room);
    Near.LeftOut += Ring.size() - Taken.size();
    Near.Changed += Distance ? 0 : Taken.size();
    llvm::append_range(Near.Classes, Taken);
    Ring.clear();
    for (ClassId Class : Taken)
      for (const ClassSet &Some :
           {Graph.descendents(Class), Graph.clients(Class),
            Graph.suppliers(Class)})
        llvm::append_range(Ring, Some);
    sortUnique(Ring);
  }

  for (auto [From, A] : llvm::enumerate(Near.Classes))
    for (auto [To, B] : llvm::enumerate(Near.Classes)) {
      bool Derives = llvm::is_contained(Graph.bases(A), B);
      if (Derives || Graph.isClient(A, B))
        Near.Edges.push_back(
            {static_cast<uint32_t>(From), static_cast<uint32_t>(To), Derives,
             Derives || RingOf[A] != RingOf[B] || RingOf[A] == 0});
    }
  return Near;
}

} // namespace impact
