#include "Amendment.h"
#include "ReaderState.h"

namespace impact {

Error Amendment::takeUnits(Excerpt &Earlier, const Baseline &New, Draft &Into) {
  BaselineReader::State &File = *Earlier.Reader.Self;
  for (uint32_t Table = 0; Table <= UnitDecoder::SymbolTable; ++Table) {
    const TableReader &Facts = File.factTable(Table);
    if (Error Fault = Into.table(nameOfFactTable(Table)).copy(Facts))
      return Fault;
    if (Error Fault = Into.Facts.resume(Table, Facts.size(), File.Facts))
      return Fault;
  }
  for (const Shared<UnitFacts> &Unit : New.Units) {
    auto Unread = Earlier.Unread.find(Unit.get());
    if (Unread == Earlier.Unread.end())
      continue;
    Expected<StringRef> Bytes = File.In->Units.encoded(Unread->second);
    if (!Bytes)
      return Bytes.takeError();
    UnreadUnit &Taken = Units[Unit.get()] = {Bytes->str()};
    PositionList Counted;
    if (Error Fault = File.In->Counted.read(Unread->second, Counted))
      return Fault;
    if (Error Fault = File.readPositions(std::move(Counted), Taken.Functions))
      return Fault;
  }
  Links = Earlier.Left.linksIn(Earlier.Base.Units, New.Units);
  return Error::success();
}

Error Amendment::takeTests(Excerpt &Earlier, const Baseline &New, Draft &Into) {
  for (auto [Test, Item] :
       llvm::zip_equal(Earlier.Base.Tests, Earlier.Coverage))
    if (Item.IsRead)
      Into.CoverageByContent[digestOf(encode(Test.Blocks))] = Item.Position;
    else
      Coverage[Test.Info.Id] = Item.Position;
  for (const RecordedTest &Test : New.Tests)
    if (Coverage.contains(Test.Info.Id))
      for (const std::string &Path : Test.Modules)
        if (auto Known = Earlier.Binaries.find(Path);
            Known != Earlier.Binaries.end())
          Binaries.try_emplace(Path, Known->second);
  return Into.Out.Coverage.copy(Earlier.Reader.Self->In->Coverage);
}

Error Amendment::takeFunctions(Excerpt &Earlier, const Baseline &New,
                               Draft &Into) {
  MapUnion Both(Earlier.Base.Map);
  Placed = Both.add(New.Map);
  Map = std::move(Both.Result);
  return Into.Out.Functions.copy(Earlier.Reader.Self->In->Functions);
}

Error Amendment::start(Excerpt &Earlier, const Baseline &New, Draft &Into) {
  if (Error Failure = Earlier.readBinaries())
    return Failure;
  Clashes = Earlier.Left.Clashes;
  WholeSizes = Earlier.Reader.Self->WholeSizes;
  for (auto Take : {&Amendment::takeUnits, &Amendment::takeTests,
                    &Amendment::takeFunctions})
    if (Error Fault = (this->*Take)(Earlier, New, Into))
      return Earlier.explain(std::move(Fault));
  return Error::success();
}

} // namespace impact
