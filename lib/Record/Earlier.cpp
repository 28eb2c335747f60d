#include "clang-impact/Record/Earlier.h"
#include "llvm/Support/FileSystem.h"

namespace impact {

Expected<std::optional<Baseline>> readEarlierBaseline(const Checkout &Space) {
  if (!llvm::sys::fs::exists(Space.BaselinePath))
    return std::nullopt;
  Space.Log.step("Reading the baseline");
  return readBaseline(Space.BaselinePath);
}

Error checkKeepsManualTests(const Checkout &Space,
                            ArrayRef<RecordedTest> Tests) {
  Expected<std::optional<Baseline>> Earlier = readEarlierBaseline(Space);
  if (!Earlier || !*Earlier)
    return Earlier.takeError();
  for (const RecordedTest &Old : (*Earlier)->Tests)
    if (Old.Manual && llvm::none_of(Tests, [&](const RecordedTest &New) {
          return New.Manual && New.Info.Id == Old.Info.Id;
        }))
      return makeError(Space.BaselinePath + " holds manual tests, such as " +
                       Old.Info.Name +
                       ", which would be lost; name another file with "
                       "--baseline");
  return Error::success();
}

} // namespace impact
