#include "clang-impact/Index/Divergence.h"
#include "../Parse.h"
#include "Dialect.h"
#include "UnitView.h"
#include "clang-impact/Support/Files.h"
#include <atomic>

namespace impact {

/// Returns a text that stands for any change to what the tested build makes of
/// \p File.
static DivergentText unknownChange(const std::string &File) {
  return {File, 1, digestOf("unknown")};
}

static Expected<Divergence> compareUnit(const DivergenceQuestion &Unit,
                                        const DivergenceSetting &Setting,
                                        Dialect &Other, TreeVersion &Old,
                                        TreeVersion &New) {
  Expected<FileList> Is = Other.preprocess(Unit.Tested, New.Files);
  if (!Is)
    return Is.takeError();
  Divergence Result{.Is = findDivergentTexts(Unit.Is, *Is, New)};
  Result.SeesMore = llvm::any_of(*Is, [&](const Shared<FileFacts> &File) {
    return !findFile(Unit.Is.Files, File->Path);
  });
  auto IsChanged = [&](const Shared<FileFacts> &File) {
    return llvm::binary_search(Setting.Changed, File->Path);
  };
  if (llvm::none_of(*Is, IsChanged) &&
      llvm::none_of(Unit.Was.Files, IsChanged)) {
    Result.Was = Result.Is;
    return Result;
  }
  Expected<FileList> Was = Other.preprocess(Unit.Tested, Old.Files);
  if (!Was)
    return Was.takeError();
  Result.Was = findDivergentTexts(Unit.Was, *Was, Old);
  // The baseline has no text of a file that no recorded unit reads.
  for (const Shared<FileFacts> &File : *Was)
    if (IsChanged(File) && !Setting.OldTexts.contains(File->Path))
      Result.Is.push_back(unknownChange(File->Path));
  return Result;
}

std::vector<Divergence> findDivergences(ArrayRef<DivergenceQuestion> Units,
                                        const DivergenceSetting &Setting,
                                        Console &Log) {
  FileCache::Texts Before, Ungenerated;
  for (const auto &[Path, Text] : Setting.OldTexts)
    if (Roots::isInBuild(Path) && !readIfThere(Setting.Tested.absolute(Path)))
      Before[Path] = Ungenerated[Path] = Text;
    else if (llvm::binary_search(Setting.Changed, Path))
      Before[Path] = Text;
  TreeVersion Old(Setting.Tested, std::move(Before));
  TreeVersion New(Setting.Tested, std::move(Ungenerated));

  std::map<std::vector<std::string>, Dialect> Dialects;
  std::vector<Dialect *> OfUnits;
  for (const DivergenceQuestion &Unit : Units) {
    auto Command = Dialect::commandFor(Unit.Tested, Setting.Tested);
    std::string Scratch =
        joinPath(Setting.Analysed.workFolder(),
                 "questions/" + std::to_string(Dialects.size()));
    OfUnits.push_back(
        &Dialects.try_emplace(Command, Command, Scratch).first->second);
  }
  std::vector<Divergence> Results(Units.size());
  std::atomic<bool> Warned = false;
  inParallel(Units.size(), Setting.Jobs, [&](size_t I) {
    Error Failure = compareUnit(Units[I], Setting, *OfUnits[I], Old, New)
                        .moveInto(Results[I]);
    if (!Failure)
      return;
    Results[I].Is.push_back(unknownChange(Units[I].Is.File));
    if (std::string Why = toString(std::move(Failure)); !Warned.exchange(true))
      Log.warn("cannot tell what the tested build compiles of " +
               Units[I].Is.File + ", so its tests run: " + Why);
  });
  return Results;
}

} // namespace impact
