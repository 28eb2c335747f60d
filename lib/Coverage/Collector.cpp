#include "Collector.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace impact {

/// Returns \p Name with forward slashes and without "./", since the other
/// machine may have run Windows.
static std::string normalized(StringRef Name) {
  llvm::SmallString<256> Path(
      path::convert_to_slash(Name, path::Style::windows));
  path::remove_dots(Path);
  return std::string(Path);
}

Collector::Collector(ArrayRef<Remapping> Given, const Roots &Paths,
                     function_ref<bool(StringRef)> IsSource)
    : Remappings(Given), Paths(Paths), IsSource(IsSource) {
  for (Remapping &Rule : Remappings) {
    Rule.From = normalized(Rule.From);
    if (!Rule.From.empty() && !Rule.From.ends_with('/'))
      Rule.From += '/';
  }
  std::ranges::stable_sort(Remappings, std::greater(),
                           [](const Remapping &R) { return R.From.size(); });
}

uint32_t Collector::test(StringRef Name, const Input &From) {
  auto [Known, IsNew] = TestByName.try_emplace(Name, Tests.size());
  if (IsNew) {
    Tests.push_back({Name.str(), {}});
    FirstInput.emplace_back(From.Test);
  } else if (FirstInput[Known->second] != From.Test) {
    Joined = Known->second;
  }
  return Known->second;
}

std::optional<uint32_t> Collector::sourceAt(StringRef Absolute) {
  auto [Known, IsNew] = FileByPath.try_emplace(Paths.identify(Absolute));
  if (IsNew && IsSource(Known->getKey())) {
    Known->second = Files.size();
    Files.push_back({Known->getKey().str(), {}});
  }
  return Known->second;
}

std::optional<uint32_t> Collector::file(StringRef Name) {
  auto [Known, IsNew] = FileByName.try_emplace(Name);
  std::optional<uint32_t> &File = Known->second;
  if (!IsNew)
    return File;
  std::string Path = normalized(Name);
  auto Rule = llvm::find_if(Remappings, [&](const Remapping &R) {
    // What is left of a From of "." stands for the relative paths.
    return R.From.empty() ? !Path.starts_with('/') : Path.starts_with(R.From);
  });
  if (Rule != Remappings.end())
    File = sourceAt(joinPath(joinPath(Paths.source(), Rule->To),
                             Path.substr(Rule->From.size())));
  else if (File = sourceAt(joinPath(Paths.source(), Path)); !File)
    File = sourceAt(joinPath(Paths.build(), Path));
  if (!File)
    Strangers.push_back(std::move(Path));
  return File;
}

uint32_t Collector::idOf(uint32_t File, uint32_t Line) {
  std::vector<uint32_t> &Ids = Files[File].Ids;
  if (Line >= Ids.size())
    Ids.resize(Line + 1);
  if (!Ids[Line])
    Ids[Line] = ++LastId;
  return Ids[Line];
}

/// Returns advice on --remap, which names the folder whose removal turns the
/// most paths into source files.
std::string Collector::suggestRemapping() {
  llvm::StringMap<unsigned> Votes;
  StringRef Best, Example = Strangers.front();
  for (StringRef Path : Strangers) {
    for (size_t Slash = Path.find('/', 1); Slash != StringRef::npos;
         Slash = Path.find('/', Slash + 1)) {
      if (!sourceAt(joinPath(Paths.source(), Path.drop_front(Slash + 1))))
        continue;
      StringRef Folder = Path.take_front(Slash);
      if (unsigned Count = ++Votes[Folder];
          Folder != Best && Count > Votes.lookup(Best))
        std::tie(Best, Example) = {Folder, Path};
      break;
    }
  }
  return ("it has paths such as " + Example +
          "; if it was made in another folder, add --remap " +
          (Best.empty() ? "FROM" : Best) + "=" + Paths.source())
      .str();
}

void Collector::warnOfOddTests(Console &Log) const {
  if (Joined)
    Log.warn("several files hold a test named '" + Tests[*Joined].Name +
             "' and count as one; if they are different tests, give each its "
             "own TN: line, or none");
  auto IsEmpty = [](const TestCoverage &Test) { return Test.Blocks.empty(); };
  if (size_t Count = llvm::count_if(Tests, IsEmpty))
    Log.warn("no line of a source file is covered by " + Twine(Count) +
             " of the " + Twine(Tests.size()) + " tests, such as '" +
             llvm::find_if(Tests, IsEmpty)->Name +
             "'; check that their coverage is complete, and whether it needs "
             "--remap FROM=TO");
}

Expected<ImportedCoverage> Collector::finish(StringRef Origin, Console &Log) {
  if (LastId == 0 && !Strangers.empty())
    return makeError("the coverage in " + Origin +
                     " matches no source file below " + Paths.source() + ": " +
                     suggestRemapping());
  if (LastId == 0)
    return makeError("the coverage in " + Origin +
                     " has no lines; make it from an instrumented build");
  warnOfOddTests(Log);

  ImportedCoverage Result;
  CoverageMap &Map = Result.Map;
  struct Blocks {
    BlockId OfFile, OfLine;
  };
  std::vector<Blocks> ById(LastId + 1);
  std::ranges::sort(Files, {}, &SourceFile::Path);
  for (const auto &[Path, Ids] : Files) {
    if (Ids.empty())
      continue;
    uint32_t File = Map.Files.size();
    Function Whole{digestOf(Path), 0, Map.blockCount(), {}, {{File}}};
    for (uint32_t Line = 0; Line < Ids.size(); ++Line) {
      if (!Ids[Line])
        continue;
      uint32_t Block = Whole.Regions.size();
      ById[Ids[Line]] = {Whole.FirstBlock, Whole.FirstBlock + Block};
      Whole.Regions.push_back(
          {File, {Line, 1}, {Line + 1, 1}, RegionKind::Code, Block});
    }
    Whole.Regions[0].Begin = Whole.Regions[1].Begin;
    Whole.Regions[0].End = Whole.Regions.back().End;
    Whole.Blocks.assign(Whole.Regions.size(), CountKind::Counted);
    Map.Files.push_back(Path);
    Map.Functions.push_back(std::move(Whole));
  }

  for (TestCoverage &Test : Tests) {
    BlockSet Entered;
    BlockId LastFile = ~0U;
    for (uint32_t Id : Test.Blocks) {
      if (std::exchange(LastFile, ById[Id].OfFile) != ById[Id].OfFile)
        Entered.push_back(LastFile);
      Entered.push_back(ById[Id].OfLine);
    }
    sortUnique(Entered);
    Test.Blocks = BlockSet(Entered.begin(), Entered.end());
  }
  Result.Tests = std::move(Tests);
  return Result;
}

} // namespace impact
