#include "clang-impact/Review/PlacedChange.h"
#include "llvm/ADT/DenseSet.h"

namespace impact {

std::set<std::string> filesInScope(const Index &Units, const Scope &Under) {
  std::set<std::string> Paths;
  llvm::DenseSet<const FileFacts *> Seen;
  for (const Shared<UnitFacts> &U : Units)
    for (const Shared<FileFacts> &File : U->Files)
      if (Seen.insert(File.get()).second && File->Parsed &&
          Under.contains(File->Path))
        Paths.insert(File->Path);
  return Paths;
}

Expected<Change> findDrift(const Baseline &Base, const Index &Units,
                           const Scope &Under, FileReader Read) {
  // A unit that was taken over from the baseline has the files that it had.
  llvm::DenseSet<const UnitFacts *> Old;
  for (const Shared<UnitFacts> &U : Base.Units)
    Old.insert(U.get());
  Index Kept;
  llvm::copy_if(Units, std::back_inserter(Kept),
                [&](const auto &U) { return Old.contains(U.get()); });
  std::set<std::string> Same = filesInScope(Kept, Under),
                        Paths = filesInScope(Base.Units, Under);
  FileTexts Was, Is;
  for (const std::string &Path : Paths)
    if (!Same.contains(Path))
      Was[Path] = Base.textOf(Path);
  Paths.merge(filesInScope(Units, Under));
  for (const std::string &Path : Paths)
    if (!Same.contains(Path))
      if (std::optional<std::string> Text = Read(Path))
        Is[Path] = std::move(*Text);
  return compareFiles(Was, Is);
}

Expected<std::vector<PlacedChange>>
placeChange(const Change &Diff, const Change &Drift, const Baseline &Base,
            const Index &Units, const Scope &Under) {
  std::set<std::string> Was = filesInScope(Base.Units, Under),
                        Is = filesInScope(Units, Under);
  std::map<std::string, std::string> RenamedFrom;
  for (const FileChange &File : Drift)
    if (!File.OldPath.empty() && !File.NewPath.empty())
      RenamedFrom[File.NewPath] = File.OldPath;

  std::vector<PlacedChange> Placed;
  for (const FileChange &File : Diff) {
    std::string Path = File.OldPath;
    if (!Path.empty() && !Was.contains(Path) &&
        RenamedFrom.contains(File.NewPath))
      Path = RenamedFrom[File.NewPath];
    if (File.IsBinary || (!Was.contains(Path) && !Is.contains(File.NewPath)))
      continue;
    Expected<std::vector<Edit>> Since =
        compareTexts(Base.textOf(Path), File.OldText);
    if (!Since)
      return Since.takeError();
    Placed.push_back(
        {File, Path.empty() ? File.NewPath : Path, std::move(*Since)});
  }
  return Placed;
}

} // namespace impact
