// Holds a build's output back until it shows that there is work to do.

#ifndef CLANG_IMPACT_LIB_BUILD_QUIETCONSOLE_H
#define CLANG_IMPACT_LIB_BUILD_QUIETCONSOLE_H

#include "clang-impact/Support/Console.h"
#include "llvm/ADT/STLExtras.h"

namespace impact {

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

  void warn(const Twine &Message) override { Out.warn(Message); }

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

} // namespace impact

#endif
