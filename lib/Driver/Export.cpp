#include "clang-impact/Coverage/Export.h"
#include "Workspace.h"
#include "clang-impact/Baseline/Store.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

Expected<ExitStatus> exportCommand(const Options &Given, raw_ostream &Out,
                                   Console &Log) {
  Expected<Workspace> Space = Workspace::look(Given, Log);
  if (!Space)
    return Space.takeError();
  Log.step("Reading the baseline");
  Expected<BaselineReader> Reader =
      BaselineReader::openWhole(Space->BaselinePath);
  if (!Reader)
    return Reader.takeError();
  Expected<CoverageMap> Map = Reader->map();
  if (!Map)
    return Map.takeError();
  Expected<std::vector<RecordedTest>> Tests = Reader->tests();
  if (!Tests)
    return Tests.takeError();
  // A damaged row must show before anything is printed.
  for (auto [Number, Test] : llvm::enumerate(*Tests))
    if (Error Failure = Reader->blocksOf(Number).moveInto(Test.Blocks))
      return Failure;

  LineTable Lines(*Map, [&](StringRef Path) {
    return Space->Rules.CodeUnderTest.contains(Path);
  });
  llvm::StringMap<unsigned> Bearers;
  for (const RecordedTest &Test : *Tests)
    ++Bearers[Test.Info.Name];
  LcovWriter Writer(*Map, Lines, Space->Paths, Out);
  for (const RecordedTest &Test : *Tests)
    Writer.write(Bearers[Test.Info.Name] > 1 ? Test.Info.Id : Test.Info.Name,
                 Test.Blocks.ids());
  return ExitStatus::Done;
}

} // namespace impact
