#include "clang-impact/Plan/PlacedChange.h"

namespace impact {

std::set<std::string> filesInScope(const Index &Units, const Scope &Under) {
  std::set<std::string> Paths;
  for (const Shared<UnitFacts> &U : Units)
    for (const Shared<FileFacts> &File : U->Files)
      if (File->Parsed)
        Paths.insert(File->Path);
  std::erase_if(Paths, [&](StringRef Path) { return !Under.contains(Path); });
  return Paths;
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
