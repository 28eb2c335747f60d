// Messages and progress on standard error.

#ifndef CLANG_IMPACT_TOOLS_TERMINAL_H
#define CLANG_IMPACT_TOOLS_TERMINAL_H

#include "clang-impact/Support/Console.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace impact {

/// The console of the command. Progress is one line that is redrawn on a
/// terminal, and a plain line now and then elsewhere. A step that ends within a
/// second shows none.
class Terminal : public Console {
public:
  Terminal();
  ~Terminal() override;

  void note(const Twine &Message) override;
  void warn(const Twine &Message) override;
  void relay(StringRef Output) override;
  void step(StringRef Name) override;
  void progress(StringRef Name, size_t Done, size_t Total) override;
  void error(const Twine &Message);

  /// Standard output, which takes the progress line away before it writes.
  class Results : public raw_ostream {
  public:
    explicit Results(Terminal &Owner);
    ~Results() override { flush(); }

  private:
    void write_impl(const char *Data, size_t Size) override;
    uint64_t current_pos() const override { return llvm::outs().tell(); }

    Terminal &Owner;
  };

private:
  using Clock = std::chrono::steady_clock;
  struct Work {
    std::string Name;
    Clock::time_point Started = Clock::now();
    /// DoneAtStart is how much was done when it was first reported.
    size_t DoneAtStart = 0, Done = 0, Total = 0;
  };

  void write(StringRef Label, raw_ostream::Colors Colour, const Twine &Message);
  void clearProgress();
  void showProgress();

  std::mutex Lock;
  /// The current step, and the work that is being counted. The latter hides the
  /// step that it is part of.
  Work Step, Counted;
  Clock::time_point Shown;
  size_t DoneWhenShown = 0;
  /// Whether our progress line is on the screen, and whether another program
  /// has left a line without its end.
  bool LineIsOpen = false, OtherLineIsOpen = false;

  /// A thread that shows progress also while nothing is reported.
  std::thread Ticker;
  std::condition_variable Wake;
  bool Closing = false;
};

} // namespace impact

#endif
