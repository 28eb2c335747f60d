#include "clang-impact/Record/Earlier.h"
#include "clang-impact/Baseline/Store.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace impact {

Expected<std::optional<Baseline>>
readEarlierBaseline(const Checkout &Space,
                    function_ref<bool(const RecordedTest &)> Keeps) {
  if (!llvm::sys::fs::exists(Space.BaselinePath))
    return std::nullopt;
  Space.Log.step("Reading the baseline");
  Expected<BaselineReader> Reader = BaselineReader::open(Space.BaselinePath);
  if (!Reader)
    return Reader.takeError();
  Baseline Base = Reader->project();
  if (Error Failure = Reader->tests().moveInto(Base.Tests))
    return Failure;
  if (llvm::any_of(Base.Tests, Keeps))
    return Reader->readAll();
  if (Error Failure = Reader->units().moveInto(Base.Units))
    return Failure;
  return Base;
}

Error checkKeepsManualTests(const Checkout &Space,
                            ArrayRef<RecordedTest> Tests) {
  if (!llvm::sys::fs::exists(Space.BaselinePath))
    return Error::success();
  Expected<BaselineReader> Reader = BaselineReader::open(Space.BaselinePath);
  if (!Reader)
    return Reader.takeError();
  Expected<std::vector<RecordedTest>> Earlier = Reader->tests();
  if (!Earlier)
    return Earlier.takeError();
  for (const RecordedTest &Old : *Earlier)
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
