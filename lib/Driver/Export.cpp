#include "clang-impact/Coverage/Export.h"
#include "Workspace.h"
#include "clang-impact/Baseline/Baseline.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

Expected<ExitStatus> exportCommand(const Options &Given, raw_ostream &Out,
                                   Console &Log) {
  Expected<Workspace> Space = Workspace::look(Given, Log);
  if (!Space)
    return Space.takeError();
  Log.step("Reading the baseline");
  Expected<Baseline> Base = readWholeBaseline(Space->BaselinePath);
  if (!Base)
    return Base.takeError();
  LineTable Lines(Base->Map, [&](StringRef Path) {
    return Space->Rules.CodeUnderTest.contains(Path);
  });
  llvm::StringMap<unsigned> Bearers;
  for (const RecordedTest &Test : Base->Tests)
    ++Bearers[Test.Info.Name];
  LcovWriter Writer(Base->Map, Lines, Space->Paths, Out);
  for (const RecordedTest &Test : Base->Tests)
    Writer.write(Bearers[Test.Info.Name] > 1 ? Test.Info.Id : Test.Info.Name,
                 Test.Blocks.ids());
  return ExitStatus::Done;
}

} // namespace impact
