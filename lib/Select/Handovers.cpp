#include "Handovers.h"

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

std::vector<Handover> Handovers::all() const {
  std::vector<Handover> Found;
  for (uint32_t Taker = 0; Taker < Tests.size() && !Writers.empty(); ++Taker) {
    if (!Tests[Taker].Recorded)
      continue;
    size_t First = Found.size();
    for (const FileState &File : Tests[Taker].Recorded->Inputs)
      if (std::optional<uint32_t> Giver = giverOf(File, Taker);
          Giver &&
          llvm::none_of(llvm::drop_begin(Found, First),
                        [&](auto &Each) { return Each.Giver == Giver; }))
        Found.push_back({*Giver, Taker, File.Path});
  }
  return Found;
}

} // namespace impact
