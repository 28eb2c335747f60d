#include "BlockCarrier.h"
#include "Succession.h"
#include "clang-impact/Graph/Difference.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {
namespace {

/// A function of the coverage map, and the symbol that it was compiled from.
struct Compiled {
  const Function &Code;
  const Symbol &Source;
  const CoverageJoin &Counts;

  /// The innermost piece that holds a position.
  uint32_t pieceAt(Position Where) const {
    for (uint32_t I = Source.Pieces.size(); --I > 0;)
      if (Source.Pieces[I].Begin <= Where && Where <= Source.Pieces[I].End)
        return I;
    return 0;
  }

  /// For each piece, the blocks of the regions that have no piece of their own:
  /// operands of && and ?:, and what macros expand to.
  std::vector<std::vector<uint32_t>> innerBlocks() const {
    std::vector<std::vector<uint32_t>> Inner(Source.Pieces.size());
    for (const Region &R : Code.Regions) {
      Position Where = R.ExpandedAt.Line ? R.ExpandedAt : R.Begin;
      uint32_t Piece = pieceAt(Where);
      bool IsEntry = R.Kind == RegionKind::Code && !R.ExpandedAt.Line &&
                     Where == Source.Pieces[Piece].Begin;
      if (!IsEntry && R.holdsCode())
        Inner[Piece].push_back(R.Block);
    }
    return Inner;
  }

  std::vector<uint32_t> entryBlocks(uint32_t Piece) const {
    return Counts.blocksOf(Code, Source, Piece, /*Threads=*/false);
  }
};

using Successors = std::vector<std::vector<BlockId>>;

/// Whether two functions have the same counters for the same regions.
bool haveSameShape(const Function &A, const Function &B) {
  auto Counted = [](const Function &F) {
    return llvm::make_filter_range(
        F.Regions, [](const Region &R) { return R.holdsCode(); });
  };
  return A.Identity == B.Identity && A.Blocks == B.Blocks &&
         std::equal(Counted(A).begin(), Counted(A).end(), Counted(B).begin(),
                    Counted(B).end(), [](const Region &X, const Region &Y) {
                      return X.Block == Y.Block;
                    });
}

void carryBlockByBlock(const Function &Old, const Function &New,
                       Successors &Result) {
  for (BlockId Block = 0; Block < Old.Blocks.size(); ++Block)
    Result[Old.FirstBlock + Block].push_back(New.FirstBlock + Block);
}

void carryPieceByPiece(Compiled Old, Compiled New, Successors &Result) {
  std::vector<bool> Reached(New.Code.Blocks.size());
  auto Carry = [&](ArrayRef<uint32_t> From, uint32_t To) {
    Reached[To] = true;
    if (New.Code.Blocks[To] != CountKind::Zero)
      for (uint32_t Block : From)
        Result[Old.Code.FirstBlock + Block].push_back(New.Code.FirstBlock + To);
  };
  std::vector<PieceMatch> Matches = matchPieces(Old.Source, New.Source);
  auto OldInner = Old.innerBlocks(), NewInner = New.innerBlocks();
  for (auto [Piece, Match] : llvm::enumerate(Matches)) {
    std::vector<uint32_t> Entry = Old.entryBlocks(Match.Old);
    for (uint32_t Block : New.entryBlocks(Piece))
      Carry(Entry, Block);
    ArrayRef<uint32_t> Was = OldInner[Match.Old], Is = NewInner[Piece];
    bool Alike = Match.Same && Was.size() == Is.size();
    for (auto [I, Block] : llvm::enumerate(Is))
      Carry(Alike ? Was.slice(I, 1) : ArrayRef(Entry), Block);
  }
  // A gap that has a block of its own counts as the code after it.
  for (const Region &R : New.Code.Regions)
    if (!Reached[R.Block]) {
      uint32_t Piece = New.pieceAt(R.ExpandedAt.Line ? R.ExpandedAt : R.End);
      Carry(Old.entryBlocks(Matches[Piece].Old), R.Block);
    }
}

/// Carries \p Old block by block to each of \p Candidates that has its shape,
/// since any of them may be the one that a test loads. Returns false if none
/// has.
bool carryToSameShapes(const Function &Old,
                       ArrayRef<const Function *> Candidates,
                       Successors &Result) {
  bool Found = false;
  for (const Function *New : Candidates)
    if (haveSameShape(Old, *New)) {
      carryBlockByBlock(Old, *New, Result);
      Found = true;
    }
  return Found;
}

} // namespace

void appendBlocks(const Function &F, std::vector<BlockId> &Blocks) {
  for (auto [I, Kind] : llvm::enumerate(F.Blocks))
    if (Kind != CountKind::Zero)
      Blocks.push_back(F.FirstBlock + I);
}

BlockCarrier::BlockCarrier(const CoveredProgram &Old, const CoveredProgram &New)
    : Successors(Old.Map.blockCount()) {
  Succession Heirs(Old.Code, New.Code);
  llvm::DenseSet<const Function *> Done;

  for (const Symbol *Source : Old.Code.symbols())
    for (const Function *From : Old.Counts.functionsOf(*Source)) {
      std::vector<Compiled> Targets;
      std::vector<const Function *> Functions;
      for (const Symbol *Next : Heirs.successorsOf(Source))
        for (const Function *To : New.Counts.functionsOf(*Next)) {
          Targets.push_back({*To, *Next, New.Counts});
          Functions.push_back(To);
        }
      if (!Targets.empty())
        Done.insert(From);
      if (!carryToSameShapes(*From, Functions, Successors))
        for (Compiled To : Targets)
          carryPieceByPiece({*From, *Source, Old.Counts}, To, Successors);
    }

  // The index knows nothing of the rest, so they go by name.
  llvm::DenseMap<Digest, llvm::SmallVector<const Function *, 1>> ByName;
  for (const Function &F : New.Map.Functions)
    ByName[F.LinkName].push_back(&F);
  for (const Function &From : Old.Map.Functions) {
    if (From.Regions.empty() || Done.contains(&From) ||
        From.Blocks[0] == CountKind::Zero)
      continue;
    auto &Named = ByName[From.LinkName];
    if (!carryToSameShapes(From, Named, Successors))
      for (const Function *To : Named)
        appendBlocks(*To, Successors[From.FirstBlock]);
  }
  for (std::vector<BlockId> &Blocks : Successors)
    sortUnique(Blocks);
  findUnaccounted(Old, New, Heirs);
}

void BlockCarrier::findUnaccounted(const CoveredProgram &Old,
                                   const CoveredProgram &New,
                                   const Succession &Heirs) {
  auto IsCovered = [&](const Symbol *S) { return New.Counts.hasCoverage(*S); };
  // While one successor has no coverage, a change still reaches its users.
  for (const Symbol *Source : Old.Code.symbols())
    if (!Old.Counts.hasCoverage(*Source))
      if (auto Next = Heirs.successorsOf(Source); llvm::all_of(Next, IsCovered))
        Gained.insert(Next.begin(), Next.end());

  std::vector<bool> Reached(New.Map.blockCount());
  for (const std::vector<BlockId> &Blocks : Successors)
    for (BlockId Block : Blocks)
      Reached[Block] = true;
  for (const Symbol *S : New.Code.symbols())
    if (IsCovered(S) && !Gained.contains(S) &&
        llvm::none_of(New.Counts.functionsOf(*S), [&](const Function *F) {
          return Reached[F->FirstBlock];
        }))
      Unmatched.insert(S);

  for (const Function &F : Old.Map.Functions)
    if (!F.Regions.empty() && Successors[F.FirstBlock].empty())
      LostEntries.insert(F.FirstBlock);
}

bool BlockCarrier::losesFunction(ArrayRef<BlockId> Entered) const {
  return llvm::any_of(
      Entered, [&](BlockId Block) { return LostEntries.contains(Block); });
}

BlockSet BlockCarrier::carry(ArrayRef<BlockId> Entered) const {
  BlockSet Result;
  for (BlockId Block : Entered)
    llvm::append_range(Result, Successors[Block]);
  sortUnique(Result);
  return Result;
}

} // namespace impact
