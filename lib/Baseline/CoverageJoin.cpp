#include "clang-impact/Baseline/CoverageJoin.h"
#include "clang-impact/Support/Roots.h"

namespace impact {

CoverageJoin::CoverageJoin(const CoverageMap &Map,
                           ArrayRef<const Symbol *> Symbols,
                           ArrayRef<Digest> Clashes)
    : Map(Map), Symbols(Symbols), Clashing(Clashes.begin(), Clashes.end()) {
  for (const Function &F : Map.Functions) {
    if (F.Regions.empty() || F.Blocks[0] == CountKind::Zero)
      continue;
    if (F.LinkName)
      ByName[F.LinkName].push_back(&F);
    else
      ByFile[Map.Files[F.Regions[0].File]] = &F;
  }
  llvm::DenseMap<Digest, StringRef> FirstFile;
  for (const Symbol *S : Symbols)
    if (S->Bound == Binding::Local)
      for (Digest Name : S->LinkNames)
        if (FirstFile.try_emplace(Name, S->File).first->second != S->File)
          Clashing.insert(Name);
  // The counts of the definition that wins may go to the mapping of a weak one.
  llvm::DenseMap<Digest, const Symbol *> Weak;
  for (const Symbol *S : Symbols)
    if (S->Bound == Binding::Weak)
      for (Digest Name : S->LinkNames)
        Weak.try_emplace(Name, S);
  if (!Weak.empty())
    for (const Symbol *S : Symbols)
      for (Digest Name : S->LinkNames)
        if (const Symbol *Rival = Weak.lookup(Name); Rival && Rival != S)
          Clashing.insert(Name);
}

std::vector<const Function *> CoverageJoin::functionsOf(const Symbol &S) const {
  std::vector<const Function *> Found;
  // A symbol that only stands for a name has no pieces.
  if (S.LinkNames.empty())
    return Found;
  // Lambdas share a name, as do the mains of different programs. A body that a
  // macro wrote has no position to tell them apart, so it gets them all.
  Position Body = S.Pieces[0].Begin;
  for (Digest Name : S.LinkNames)
    if (auto Named = ByName.find(Name); Named != ByName.end())
      for (const Function *F : Named->second)
        if (!Body.Line || llvm::any_of(F->Regions, [&](const Region &R) {
              return R.Begin == Body && R.Kind == RegionKind::Code &&
                     !R.ExpandedAt.Line && Map.Files[R.File] == S.File;
            }))
          Found.push_back(F);
  return Found;
}

std::vector<BlockId> CoverageJoin::lineBlocksOf(const Symbol &S) const {
  std::vector<BlockId> Blocks;
  const Function *File = ByFile.lookup(S.File);
  if (!File || S.Kind != SymbolKind::Function)
    return Blocks;
  ArrayRef<Region> Lines = ArrayRef(File->Regions).drop_front();
  for (const Region *R = llvm::partition_point(
           Lines,
           [&](const Region &R) { return R.Begin.Line < S.Lines.First; });
       R != Lines.end() && R->Begin.Line <= S.Lines.Last; ++R)
    Blocks.push_back(File->FirstBlock + R->Block);
  return Blocks;
}

bool CoverageJoin::hasCoverage(const Symbol &S) const {
  if (S.Uncounted || llvm::any_of(S.LinkNames, [&](Digest Name) {
        return Clashing.contains(Name);
      }))
    return false;
  return !functionsOf(S).empty() || !lineBlocksOf(S).empty();
}

ArrayRef<const Region *> CoverageJoin::regionsAt(const Function &F,
                                                 Position Begin) const {
  auto [Known, IsNew] = Sorted.try_emplace(&F);
  std::vector<const Region *> &Own = Known->second;
  if (IsNew) {
    for (const Region &R : F.Regions)
      if (R.holdsCode() && !R.ExpandedAt.Line)
        Own.push_back(&R);
    std::ranges::stable_sort(Own, {}, &Region::Begin);
  }
  auto Found = std::ranges::equal_range(Own, Begin, {}, &Region::Begin);
  return {Found.data(), Found.size()};
}

std::vector<uint32_t> CoverageJoin::blocksOf(const Function &F, const Symbol &S,
                                             uint32_t Piece,
                                             bool Threads) const {
  // A piece without a region that can be trusted counts as its parent. Regions
  // inside it may begin at the same place, such as that of a NULL in a macro's
  // branch, so all that do are taken.
  for (; Piece != 0; Piece = S.Pieces[Piece].Parent) {
    std::vector<uint32_t> Blocks;
    bool Trusted = true;
    for (const Region *R : regionsAt(F, S.Pieces[Piece].Begin)) {
      Blocks.push_back(R->Block);
      Trusted &= F.Blocks[R->Block] == CountKind::Counted ||
                 (F.Blocks[R->Block] == CountKind::Derived && !Threads);
    }
    if (Trusted && !Blocks.empty())
      return Blocks;
  }
  return {0};
}

std::vector<BlockId> CoverageJoin::blocksOf(const Symbol &S, uint32_t Piece,
                                            bool Threads) const {
  std::vector<BlockId> Blocks = lineBlocksOf(S);
  for (const Function *F : functionsOf(S))
    for (uint32_t Block : blocksOf(*F, S, Piece, Threads))
      Blocks.push_back(F->FirstBlock + Block);
  return Blocks;
}

std::vector<Digest> CoverageJoin::clashes() const {
  std::vector<Digest> Names(Clashing.begin(), Clashing.end());
  llvm::sort(Names);
  return Names;
}

std::vector<const Function *> CoverageJoin::strays() const {
  llvm::DenseSet<const Function *> Known;
  for (const Symbol *S : Symbols)
    for (const Function *F : functionsOf(*S))
      Known.insert(F);
  std::vector<const Function *> Strays;
  for (const Function &F : Map.Functions)
    if (ByName.contains(F.LinkName) && !F.Regions.empty() &&
        F.Regions[0].Begin.Line && F.Blocks[0] != CountKind::Zero &&
        !Known.contains(&F) && !Roots::isOutside(Map.Files[F.Regions[0].File]))
      Strays.push_back(&F);
  return Strays;
}

} // namespace impact
