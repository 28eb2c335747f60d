#include "CMake.h"
#include "clang-impact/Project/Build.h"
#include "clang-impact/Support/Program.h"

namespace impact {
namespace {

/// Holds a build's output back until it shows that there is work to do.
class QuietUntilBusy : public Console {
public:
  explicit QuietUntilBusy(Console &Out) : Out(Out) {}

  void relay(StringRef Output) override {
    if (IsBusy)
      return Out.relay(Output);
    Held += Output;
    for (size_t End; (End = Held.find('\n', Seen)) != std::string::npos;
         Seen = End + 1)
      if (!isIdle(StringRef(Held).slice(Seen, End)))
        return release();
  }

  void release() {
    if (!std::exchange(IsBusy, true))
      Out.relay(Held);
  }

private:
  static bool isIdle(StringRef Line) {
    return llvm::any_of(
        std::initializer_list<StringRef>{
            "ninja: no work to do", "Re-checking globbed directories",
            "Built target ", "Consolidate compiler generated dependencies",
            ": Entering directory", ": Leaving directory"},
        [&](StringRef Phrase) { return Line.contains(Phrase); });
  }

  Console &Out;
  std::string Held;
  size_t Seen = 0;
  bool IsBusy = false;
};

} // namespace

static Error build(const Roots &Paths, const std::string &Option,
                   const std::string &Value, StringRef Step, Console &Out) {
  QuietUntilBusy Quiet(Out);
  Expected<ProgramResult> Result =
      runProgram({"cmake", "--build", Paths.build(), Option, Value}, &Quiet);
  if (!Result)
    return Result.takeError();
  if (Result->Status == 0)
    return Error::success();
  Quiet.release();
  return makeError("the " + Step + " failed in " + Paths.build() +
                   "; mend what it reports above");
}

Error updateBuild(const Roots &Paths, unsigned Jobs, Console &Out) {
  return build(Paths, "-j", std::to_string(std::max(Jobs, 1u)), "build", Out);
}

Error updateConfiguration(const Roots &Paths, Console &Out) {
  return build(Paths, "--target",
               findNinja(Paths).empty() ? "cmake_check_build_system"
                                        : "build.ninja",
               "configure step", Out);
}

} // namespace impact
