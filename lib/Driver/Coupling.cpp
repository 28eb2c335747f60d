#include "Workspace.h"
#include "clang-impact/Report/Report.h"

namespace impact {

Expected<ExitStatus> couplingCommand(const Options &Given, raw_ostream &Out,
                                     Console &Log) {
  Expected<StringRef> Format = chooseFormat(Given, {"table", "json", "dot"});
  if (!Format)
    return Format.takeError();
  Expected<Workspace> Space = Workspace::open(Given, Log);
  if (!Space)
    return Space.takeError();
  if (Error Failure = Space->update(!Given.NoBuild))
    return Failure;
  Expected<Index> Units = Space->index();
  if (!Units)
    return Units.takeError();
  Space->Lock.reset();
  Space->warnIfNothingInScope(*Units);

  ClassGraph Graph = Space->classesOf(*Units);
  CouplingView View{Graph, failedUnits(*Units)};
  if (*Format == "json")
    writeJson(View, Out);
  else if (*Format == "dot")
    writeDot(View, Out);
  else
    writeTable(View, Out);
  return ExitStatus::Done;
}

} // namespace impact
