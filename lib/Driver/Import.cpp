#include "Workspace.h"
#include "clang-impact/Record/BuildWatch.h"
#include "clang-impact/Record/Earlier.h"
#include "clang-impact/Record/Snapshot.h"
#include "clang-impact/Support/Wording.h"

namespace impact {

Expected<ExitStatus> importCommand(const Options &Given, raw_ostream &Out,
                                   Console &Log) {
  Expected<Workspace> Space = Workspace::open(Given, Log);
  if (!Space)
    return Space.takeError();
  if (Error Failure = checkKeepsManualTests(*Space, {}))
    return Failure;
  // Building could replace the binaries that the profiles are of.
  if (Error Failure = Space->update(/*Compile=*/false))
    return Failure;
  Expected<Index> Units = Space->index();
  if (!Units)
    return Units.takeError();
  Expected<Baseline> Base = takeSnapshot(*Space, std::move(*Units));
  if (!Base)
    return Base.takeError();
  Expected<ImportRequest> Request = Space->importRequest();
  if (!Request)
    return Request.takeError();
  if (Error Failure = addImportedTests(*Space, *Request, *Base))
    return Failure;
  Log.step("Writing the baseline");
  watchBuild(*Space, {.Gap = "the coverage was imported"}, *Base);
  if (Error Failure = writeBaseline(*Base, Space->BaselinePath))
    return Failure;
  Out << "Imported " << counted(Base->Tests.size(), "test") << " over "
      << counted(Base->Map.Files.size(), "file") << ".\nThe baseline is "
      << Space->BaselinePath << "\n";
  return ExitStatus::Done;
}

} // namespace impact
