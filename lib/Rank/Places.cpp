#include "Places.h"
#include "clang-impact/Graph/Distance.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/MapVector.h"
#include <numeric>

namespace impact {

static constexpr uint32_t Far = UINT32_MAX;

static void scaleToOne(std::vector<double> &Values) {
  double Sum = std::accumulate(Values.begin(), Values.end(), 0.0);
  for (double &Value : Values)
    Value /= Sum;
}

static double sizeOf(const JudgedHunk &Hunk) {
  return Hunk.Lines.Last - Hunk.Lines.First + 1;
}

ChangedPlaces::ChangedPlaces(const Selection &Planned,
                             ArrayRef<RankedTest> Tests,
                             const RankingRequest &Request)
    : Planned(Planned), Request(Request), PlacesOf(Tests.size()),
      IndexOf(Request.Base.Map.blockCount(), Far),
      Near(BlockBits::wordsIn(Request.Base.Map)) {
  addHunks(Tests);
  addOtherCauses();
  addBlocks();
  scaleToOne(Weighed.Places);
  scaleToOne(Weighed.Blocks);
  LastVisit.resize(Weighed.Blocks.size());
}

void ChangedPlaces::addPlace(double Size, const auto &Tests) {
  if (Tests.begin() == Tests.end())
    return;
  for (uint32_t Test : Tests)
    PlacesOf[Test].push_back(Weighed.Places.size());
  Weighed.Places.push_back(Size);
}

/// Adds a place for each hunk that tests reach. The hunks that cannot be
/// analysed make one more place, which is reached by the tests that ran a
/// changed line.
void ChangedPlaces::addHunks(ArrayRef<RankedTest> Tests) {
  std::vector<llvm::SmallVector<uint32_t, 1>> Numbers(
      Request.Base.Tests.size());
  std::vector<uint32_t> Executing;
  for (auto [Number, Ranked] : llvm::enumerate(Tests)) {
    if (const RecordedTest *Recorded = Ranked.Test->Recorded)
      Numbers[Recorded - Request.Base.Tests.data()].push_back(Number);
    if (Ranked.RunsChange)
      Executing.push_back(Number);
  }
  double Unknown = 0;
  for (const JudgedHunk &Hunk : Request.Hunks) {
    std::vector<uint32_t> Reached;
    for (uint32_t Recorded : Hunk.Meeting)
      llvm::append_range(Reached, Numbers[Recorded]);
    addPlace(sizeOf(Hunk), Reached);
    if (Hunk.Why == Basis::NotParsed)
      Unknown += sizeOf(Hunk);
  }
  if (Unknown > 0)
    addPlace(Unknown, Executing);
}

/// Adds a place for each change that has no hunk in scope, such as one to test
/// code, a data file, flags or the link.
void ChangedPlaces::addOtherCauses() {
  for (const auto &[Why, Tests] : Planned.Changes)
    if (!Why.Subject || !Request.Under.contains(Why.Subject->File))
      addPlace(1, Tests.set_bits());
}

/// Returns, for each block of \p Code, its ids in all instantiations.
static std::vector<std::vector<BlockId>> blocksOf(const Neighbour &Code,
                                                  const CoverageJoin &Counts) {
  std::vector<std::vector<BlockId>> Blocks;
  auto Add = [&](size_t Number, BlockId Id) {
    Blocks.resize(std::max(Blocks.size(), Number + 1));
    Blocks[Number].push_back(Id);
  };
  for (const Symbol *Form : Code.Forms) {
    for (const Function *F : Counts.functionsOf(*Form))
      for (size_t Number = 0; Number < F->Blocks.size(); ++Number)
        Add(Number, F->FirstBlock + Number);
    for (auto [Number, Id] : llvm::enumerate(Counts.lineBlocksOf(*Form)))
      Add(Number, Id);
  }
  return Blocks;
}

void ChangedPlaces::addBlocks() {
  llvm::MapVector<const Symbol *, double> Sizes;
  for (const JudgedHunk &Hunk : Request.Hunks)
    if (!Hunk.Meeting.empty())
      for (const Symbol *Altered : Hunk.Altered)
        Sizes[Altered] += sizeOf(Hunk) / Hunk.Altered.size();
  if (Sizes.empty())
    return;
  const CodeDependents &Recorded = *Request.Recorded;
  std::vector<Neighbour> Found = findNeighbours(
      Recorded.Old, llvm::to_vector(llvm::make_first_range(Sizes)),
      [&](StringRef Path) { return Request.Under.contains(Path); },
      MostDistance);

  // By changed definition: its size, and the weight that lies around it.
  std::vector<double> Size(Found.size()), Around(Found.size());
  std::vector<uint32_t> Centres;
  for (const Neighbour &Code : Found) {
    for (const Symbol *Form : Code.Forms)
      Size[Code.Nearest] += Sizes.lookup(Form);
    for (std::vector<BlockId> &Ids : blocksOf(Code, Recorded.Counts)) {
      llvm::erase_if(Ids, [&](BlockId Id) {
        return IndexOf[Id] != Far || !Recorded.isEntered(Id);
      });
      if (Ids.empty())
        continue;
      for (BlockId Id : Ids) {
        IndexOf[Id] = Weighed.Blocks.size();
        auto [Word, Bit] = BlockBits::Word::of(Id);
        Near[Word] |= Bit;
      }
      Around[Code.Nearest] +=
          Weighed.Blocks.emplace_back(weightAt(Code.Distance));
      Centres.push_back(Code.Nearest);
    }
  }
  for (auto [Weight, Centre] : llvm::zip_equal(Weighed.Blocks, Centres))
    Weight *= Size[Centre] / Around[Centre];
}

Contact ChangedPlaces::contactOf(ArrayRef<const PlannedTest *> Tests) {
  Contact Met;
  ++Visit;
  for (const PlannedTest *Test : Tests) {
    llvm::append_range(Met.Places, placesOf(*Test));
    Met.Suspect |= !Test->Recorded || isFailure(Test->Recorded->Result) ||
                   llvm::binary_search(Request.FailedLately, Test->Info.Id);
    if (Test->Recorded && !Weighed.Blocks.empty() &&
        !Request.Recorded->Unread.hides(*Test->Recorded))
      for (auto [Word, Bits] : Test->Recorded->Blocks.Words)
        BlockBits::Word{Word, Bits & Near[Word]}.forEach([&](BlockId Id) {
          if (std::exchange(LastVisit[IndexOf[Id]], Visit) != Visit)
            Met.Blocks.push_back(IndexOf[Id]);
        });
  }
  sortUnique(Met.Places);
  return Met;
}

} // namespace impact
