// Messages and progress on standard error.

#ifndef CLANG_IMPACT_TOOLS_TERMINAL_H
#define CLANG_IMPACT_TOOLS_TERMINAL_H

#include "clang-impact/Support/Console.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <mutex>

namespace impact {

/// Progress is one line that is redrawn on a terminal, and a plain line now and
/// then elsewhere. A step that ends within a second shows none.
class Terminal : public Console {
public:
  void note(const Twine &Message) override;
  void warn(const Twine &Message) override;
  void relay(StringRef Output) override;
  void progress(StringRef Step, size_t Done, size_t Total) override;
  void error(const Twine &Message);

  /// Standard output, which takes the progress line away before it writes.
  class Results : public raw_ostream {
  public:
    explicit Results(Terminal &Owner) : Owner(Owner) {}
    ~Results() override { flush(); }

  private:
    void write_impl(const char *Data, size_t Size) override;
    uint64_t current_pos() const override { return llvm::outs().tell(); }

    Terminal &Owner;
  };

private:
  using Clock = std::chrono::steady_clock;

  void write(StringRef Label, raw_ostream::Colors Colour, const Twine &Message);
  void clearProgress();

  std::mutex Lock;
  std::string Step;
  Clock::time_point Started, Shown;
  /// How much was done when the step was first reported.
  size_t DoneAtStart = 0;
  bool LineIsOpen = false;
};

} // namespace impact

#endif
