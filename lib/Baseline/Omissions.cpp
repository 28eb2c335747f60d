#include "clang-impact/Baseline/Omissions.h"

namespace impact {

bool Omissions::hides(const RecordedTest &Test) const {
  return llvm::any_of(Test.Modules,
                      [&](StringRef Path) { return Links.contains(Path); });
}

UnreadLinks Omissions::linksIn(const Index &Old, const Index &New) const {
  llvm::StringMap<UnitId> ByOutput;
  for (auto [Id, U] : llvm::enumerate(New))
    ByOutput[U->Output] = Id;
  UnreadLinks Moved;
  for (const auto &[Path, Taken] : Links) {
    std::vector<UnitId> &Own = Moved[Path];
    for (UnitId Id : Taken)
      if (auto Same = ByOutput.find(Old[Id]->Output); Same != ByOutput.end())
        Own.push_back(Same->second);
  }
  return Moved;
}

} // namespace impact
