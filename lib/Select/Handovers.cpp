#include "Handovers.h"
#include "llvm/ADT/DenseSet.h"

namespace impact {

Handovers::Handovers(ArrayRef<PlannedTest> Tests) : Tests(Tests) {
  for (auto [Number, Test] : llvm::enumerate(Tests))
    if (Test.Recorded && Test.automated())
      for (const std::string &Path : Test.Recorded->Written)
        Writers[Path].push_back(Number);
}

std::optional<uint32_t> Handovers::giverOf(const FileState &File,
                                           uint32_t Taker) const {
  auto Known = Writers.find(File.Path);
  if (Known == Writers.end() || !Tests[Taker].automated())
    return std::nullopt;
  const TestInfo &Own = Tests[Taker].Info;
  std::optional<uint32_t> Last;
  for (uint32_t Writer : Known->second) {
    const TestInfo &Other = Tests[Writer].Info;
    if (llvm::binary_search(Own.SetUps, Other.Entry))
      return Writer;
    // A file that is gone after the last test may be missed by any of them.
    if (Writer < Taker && !llvm::binary_search(Other.SetUps, Own.Entry) &&
        (File.State || File.What != FileState::Kind::Presence))
      Last = Writer;
  }
  return Last;
}

/// Whether the recording of \p Test shows all files that it takes from others.
static bool hasKnownInputs(const PlannedTest &Test) {
  const RecordedTest *Was = Test.Recorded;
  // CTest gives no command for a program that is not built.
  return Was && Was->Unseen.empty() && Was->Incomplete.empty() &&
         Was->Info.SetUps == Test.Info.SetUps &&
         (Test.Info.Program.empty() ||
          Was->Info.Definition == Test.Info.Definition);
}

std::vector<Handover> Handovers::all() const {
  llvm::StringMap<std::vector<uint32_t>> ByEntry;
  if (llvm::any_of(Tests, [](const PlannedTest &Test) {
        return !Test.Info.SetUps.empty();
      }))
    for (auto [Number, Test] : llvm::enumerate(Tests))
      ByEntry[Test.Info.Entry].push_back(Number);
  std::vector<Handover> Found;
  for (uint32_t Taker = 0; Taker < Tests.size(); ++Taker) {
    const PlannedTest &Test = Tests[Taker];
    llvm::SmallDenseSet<uint32_t> Givers;
    if (Test.Recorded && !Writers.empty())
      for (const FileState &File : Test.Recorded->Inputs)
        if (std::optional<uint32_t> Giver = giverOf(File, Taker);
            Giver && Givers.insert(*Giver).second)
          Found.push_back({*Giver, Taker, File.Path});
    if (Test.Info.SetUps.empty() || hasKnownInputs(Test))
      continue;
    for (const std::string &Entry : Test.Info.SetUps)
      if (!llvm::is_contained(Test.Info.Fixtures, Entry))
        for (uint32_t Giver : ByEntry[Entry])
          if (Givers.insert(Giver).second)
            Found.push_back({Giver, Taker});
  }
  return Found;
}

} // namespace impact
