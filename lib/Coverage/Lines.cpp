// llvm-cov sums the counts of equal regions, flattens the regions of a file
// into segments, and gives a line the largest count of some of its segments.
// Which segments those are hardly depends on the counts, so the same steps are
// taken here once, with sets of blocks in place of counts.

#include "clang-impact/Coverage/Lines.h"
#include "Segments.h"
#include "clang-impact/Support/Sorted.h"
#include <numeric>

namespace impact {
namespace {

/// A region of any function, with the id of its block.
struct Piece {
  Position Begin, End;
  RegionKind Kind;
  BlockId Block;
};

/// The text that one or more regions cover exactly.
struct Area {
  Position Begin, End;
  RegionKind Kind;
  /// The regions whose counts add up to the area's.
  ArrayRef<Piece> Pieces;
};

/// Turns nested areas into segments whose values are 1 plus an area's index.
class Flattener {
public:
  explicit Flattener(ArrayRef<Area> Areas) : Areas(Areas) {
    for (const Area &Next : Areas) {
      closeUpTo(Next.Begin);
      open(Next);
    }
    closeUpTo({~0U, ~0U});
  }

  std::vector<Segment> Segments;

private:
  void startUncounted(Position At, bool IsEntry) {
    Segments.push_back({At.Line, 0, /*HasCount=*/false, IsEntry});
  }

  void start(const Area &Owner, Position At, bool IsEntry) {
    Segment New{At.Line, 0, Owner.Kind != RegionKind::Skipped, IsEntry};
    if (New.HasCount) {
      New.Value = &Owner - Areas.begin() + 1;
      New.IsGap = Owner.Kind == RegionKind::Gap;
    }
    bool GoesOn = !IsEntry && !Segments.empty() && !Segments.back().IsEntry &&
                  Segments.back().Value == New.Value;
    if (!GoesOn)
      Segments.push_back(New);
  }

  void open(const Area &Next) {
    bool IsEntry = Next.Kind != RegionKind::Gap;
    bool IsLast = &Next == &Areas.back();
    if (Next.Begin != Next.End) {
      // Of the areas that start together, the innermost speaks.
      if (IsLast || (&Next + 1)->Begin != Next.Begin)
        start(Next, Next.Begin, IsEntry);
      Open.push_back(&Next);
    } else if (IsLast || Next.Kind == RegionKind::Skipped) {
      // An empty line in a function is a skipped area of no length.
      startUncounted(Next.Begin, IsEntry);
      if (!Open.empty())
        start(*Open.back(), Next.Begin, /*IsEntry=*/false);
    } else {
      start(Open.empty() ? Next : *Open.back(), Next.Begin, IsEntry);
    }
  }

  /// Closes the open areas that end by \p Limit. Where an area ends, the one
  /// that ends next takes over, and at last the innermost that stays open. That
  /// matters when areas overlap in part.
  void closeUpTo(Position Limit) {
    llvm::SmallVector<const Area *> Ending;
    llvm::erase_if(Open, [&](const Area *A) {
      if (A->End <= Limit)
        Ending.push_back(A);
      return A->End <= Limit;
    });
    // Of those that end together, the innermost comes first.
    std::ranges::sort(Ending, [](const Area *A, const Area *B) {
      return std::tie(A->End, B) < std::tie(B->End, A);
    });
    for (size_t I = 0; I < Ending.size() && Ending[I]->End != Limit; ++I) {
      Position At = Ending[I]->End;
      if (I + 1 < Ending.size()) {
        if (Ending[I + 1]->End != At)
          start(*Ending[I + 1], At, /*IsEntry=*/false);
      } else if (!Open.empty()) {
        start(*Open.back(), At, /*IsEntry=*/false);
      } else {
        startUncounted(At, /*IsEntry=*/false);
      }
    }
  }

  ArrayRef<Area> Areas;
  std::vector<const Area *> Open;
};

} // namespace

/// Sorts \p Pieces, and returns their areas. Outer areas come before inner
/// ones. Where regions of several kinds cover the same text, only the first
/// kind counts.
static std::vector<Area> areasOf(std::vector<Piece> &Pieces) {
  std::ranges::sort(Pieces, [](const Piece &A, const Piece &B) {
    return std::tie(A.Begin, B.End, A.Kind) < std::tie(B.Begin, A.End, B.Kind);
  });
  std::vector<Area> Areas;
  for (const Piece &Next : Pieces) {
    if (Areas.empty() || Areas.back().Begin != Next.Begin ||
        Areas.back().End != Next.End)
      Areas.push_back({Next.Begin, Next.End, Next.Kind, Next});
    else if (Area &Same = Areas.back(); Same.Kind == Next.Kind)
      Same.Pieces = {Same.Pieces.begin(), &Next + 1};
  }
  return Areas;
}

static std::vector<std::vector<Piece>>
piecesByFile(const CoverageMap &Map, function_ref<bool(StringRef)> Wanted) {
  std::vector<char> IsWanted;
  for (const std::string &File : Map.Files)
    IsWanted.push_back(Wanted(File));
  std::vector<std::vector<Piece>> Files(Map.Files.size());
  for (const Function &F : Map.Functions) {
    bool IsLineForm = F.LinkName == 0;
    for (const Region &R : F.Regions) {
      if (!R.Begin.Line || !IsWanted[R.File] || (IsLineForm && R.Block == 0))
        continue;
      Position End = IsLineForm ? Position{R.Begin.Line, ~0U} : R.End;
      Files[R.File].push_back({R.Begin, End, R.Kind, F.FirstBlock + R.Block});
    }
  }
  return Files;
}

LineTable::LineTable(const CoverageMap &Map,
                     function_ref<bool(StringRef)> Wanted)
    : Starts(Map.blockCount() + 1) {
  std::vector<std::pair<BlockId, uint32_t>> Pairs;
  std::vector<uint32_t> LastLine(Map.blockCount(), ~0U);
  uint32_t File = 0;
  for (std::vector<Piece> &Pieces : piecesByFile(Map, Wanted)) {
    std::vector<Area> Areas = areasOf(Pieces);
    auto AddLine = [&](uint32_t Line, ArrayRef<uint64_t> Values) {
      uint32_t Index = Executable.size();
      Executable.push_back({File, Line});
      for (uint64_t Value : Values)
        for (const Piece &P :
             Value ? Areas[Value - 1].Pieces : ArrayRef<Piece>())
          if (std::exchange(LastLine[P.Block], Index) != Index)
            Pairs.emplace_back(P.Block, Index);
    };
    forEachCountedLine(Flattener(Areas).Segments, AddLine);
    ++File;
  }

  // A counting sort by block, which fills each block's share from its end.
  for (auto [Block, Line] : Pairs)
    ++Starts[Block];
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
  BlockLines.resize(Pairs.size());
  for (auto [Block, Line] : Pairs)
    BlockLines[--Starts[Block]] = Line;
}

LineSet LineTable::lines(ArrayRef<BlockId> Entered) const {
  LineSet Result;
  for (BlockId Block : Entered)
    forEachLine(Block, [&](SourceLine Line) { Result.push_back(Line); });
  sortUnique(Result);
  return Result;
}

} // namespace impact
