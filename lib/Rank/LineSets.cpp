#include "LineSets.h"
#include "clang-impact/Diff/Lines.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

LineSets::LineSets(const RankingRequest &Request)
    : Files(filesInScope(Request.Base.Units, Request.Under)),
      Table(Request.Base.Map,
            [&](StringRef Path) { return Files.contains(Path.str()); }),
      CountsLines(Request.Model == ModelKind::Paper),
      Lengths(Request.Base.Map.Files.size()), Changed(Lengths.size()),
      Words(BlockBits::wordsIn(Request.Base.Map)) {
  for (auto [Number, Path] : llvm::enumerate(Request.Base.Map.Files))
    FileNumbers[Path] = Number;
  markChanged(Request);
  markClasses(Request);
}

void LineSets::markChanged(const RankingRequest &Request) {
  llvm::StringMap<uint32_t> Counted;
  for (const std::string &Path : Files) {
    Size.All += Counted[Path] = countLines(Request.Base.textOf(Path));
    if (FileNumbers.contains(Path))
      Lengths[FileNumbers[Path]] = Counted[Path];
  }
  std::set<std::pair<StringRef, uint32_t>> Lines;
  for (const PlacedChange &Placed : Request.Changed)
    for (uint32_t Number : changedLines(Placed.File))
      Lines.emplace(Placed.Path, oldLineOf(Placed.Since, Number));
  Size.Changed = Lines.size();
  for (auto [Path, Number] : Lines)
    if (Number == 0 || Number > Counted[Path])
      ++Size.All;
    else if (FileNumbers.contains(Path))
      Changed[FileNumbers[Path]].push_back(Number);
}

void LineSets::markClasses(const RankingRequest &Request) {
  // By file and line, the classes with a member function that holds the line.
  std::vector<std::vector<llvm::SmallVector<ClassId, 1>>> Owners;
  for (uint32_t Length : Lengths)
    Owners.emplace_back(Length + 1);
  for (const ClassFacts &Class :
       joinClasses(Request.Base.Units, [&](StringRef Path) {
         return Request.Under.contains(Path);
       }))
    if (auto Id = Request.Graph ? Request.Graph->find(Class) : std::nullopt)
      for (const auto &[Path, Lines] : Class.Methods)
        if (auto File = FileNumbers.find(Path); File != FileNumbers.end())
          for (uint32_t Line = Lines.First;
               Line <= std::min(Lines.Last, Lengths[File->second]); ++Line)
            Owners[File->second][Line].push_back(*Id);

  for (BlockId Block = 0; Block < Request.Base.Map.blockCount(); ++Block) {
    BlockBits::Word Own = BlockBits::Word::of(Block);
    WordFacts &Facts = Words[Own.Number];
    Table.forEachLine(Block, [&](SourceLine Where) {
      if (Where.Line > Lengths[Where.File])
        return;
      Facts.Changed |= isChanged(Where) ? Own.Bits : 0;
      for (ClassId Class : Owners[Where.File][Where.Line]) {
        auto *Known = llvm::find_if(
            Facts.Classes, [&](auto Each) { return Each.first == Class; });
        if (Known == Facts.Classes.end())
          Facts.Classes.emplace_back(Class, Own.Bits);
        else
          Known->second |= Own.Bits;
      }
    });
  }
}

bool LineSets::measure(const BlockBits &Blocks, Measures &Result) const {
  bool RunsChange = false;
  llvm::SmallVector<ClassId, 64> Classes;
  for (auto [Word, Bits] : Blocks.Words) {
    RunsChange |= (Words[Word].Changed & Bits) != 0;
    for (auto [Class, Mask] : Words[Word].Classes)
      if ((Mask & Bits) && (Classes.empty() || Classes.back() != Class))
        Classes.push_back(Class);
  }
  sortUnique(Classes);
  Result.Classes.assign(Classes.begin(), Classes.end());
  if (RunsChange && CountsLines)
    for (SourceLine Where : Table.lines(Blocks.ids())) {
      Result.Executed += Where.Line <= Lengths[Where.File];
      Result.ExecutedAndChanged += isChanged(Where);
    }
  return RunsChange;
}

} // namespace impact
