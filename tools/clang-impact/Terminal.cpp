#include "Terminal.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/Support/Process.h"
#include <csignal>

using namespace std::chrono_literals;
using llvm::errs;

namespace impact {

static bool wantsColour(const raw_ostream &Stream) {
  return Stream.has_colors() &&
         llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

Terminal::Terminal() {
  Ticker = std::thread([this] {
    // Signals are for the threads that work.
    sigset_t All;
    sigfillset(&All);
    pthread_sigmask(SIG_BLOCK, &All, nullptr);
    std::unique_lock Held(Lock);
    while (!Wake.wait_for(Held, 100ms, [&] { return Closing; }))
      showProgress();
  });
}

Terminal::~Terminal() {
  {
    std::lock_guard Guard(Lock);
    Closing = true;
    clearProgress();
  }
  Wake.notify_one();
  Ticker.join();
}

void Terminal::clearProgress() {
  if (std::exchange(LineIsOpen, false))
    errs() << "\r\033[K";
}

void Terminal::write(StringRef Label, raw_ostream::Colors Colour,
                     const Twine &Message) {
  std::lock_guard Guard(Lock);
  clearProgress();
  errs().enable_colors(wantsColour(errs()));
  if (!Label.empty())
    errs().changeColor(Colour, /*Bold=*/true).operator<<(Label).resetColor();
  errs() << (Message + "\n").str();
}

void Terminal::note(const Twine &Message) {
  write("", raw_ostream::Colors::RESET, Message);
}

void Terminal::warn(const Twine &Message) {
  write("warning: ", raw_ostream::Colors::MAGENTA, Message);
}

void Terminal::error(const Twine &Message) {
  write("error: ", raw_ostream::Colors::RED, Message);
}

void Terminal::relay(StringRef Output) {
  std::lock_guard Guard(Lock);
  clearProgress();
  errs() << Output;
  OtherLineIsOpen = !Output.ends_with("\n");
  // What the other program prints is progress enough.
  Shown = Clock::now() + 1s;
}

void Terminal::step(StringRef Name) {
  std::lock_guard Guard(Lock);
  clearProgress();
  Step = {Name.str()};
  Counted = {};
  Shown = {};
  OtherLineIsOpen = false;
}

void Terminal::progress(StringRef Name, size_t Done, size_t Total) {
  std::lock_guard Guard(Lock);
  if (Name != Counted.Name || Done < Counted.DoneAtStart) {
    Counted = {Name.str(), Clock::now(), Done};
    Shown = {};
  }
  std::tie(Counted.Done, Counted.Total) = std::pair(Done, Total);
  if (Done < Total)
    return showProgress();
  Counted = {};
  Step.Started = Clock::now();
  clearProgress();
}

void Terminal::showProgress() {
  const Work &Now = Counted.Name.empty() ? Step : Counted;
  std::chrono::duration<double> Spent = Clock::now() - Now.Started;
  bool Redraws = errs().is_displayed();
  auto Pause = Redraws ? 90ms : Now.Done != DoneWhenShown ? 5000ms : 30000ms;
  if (Now.Name.empty() || OtherLineIsOpen || Spent < 1s ||
      (Shown != Clock::time_point() && Clock::now() - Shown < Pause))
    return;
  Shown = Clock::now();
  DoneWhenShown = Now.Done;

  std::string Line = Now.Name;
  if (Now.Total)
    Line += (" " + Twine(Now.Done) + "/" + Twine(Now.Total)).str();
  if (Now.Done > Now.DoneAtStart) {
    double Left =
        Spent.count() / (Now.Done - Now.DoneAtStart) * (Now.Total - Now.Done);
    Line += ", about " + formatSeconds(std::max(Left, 1.0)) + " left";
  } else {
    Line += ", " + formatSeconds(Spent.count()) + " so far";
  }
  clearProgress();
  errs() << Line + (Redraws ? "" : "\n");
  LineIsOpen = Redraws;
}

Terminal::Results::Results(Terminal &Owner) : Owner(Owner) {
  enable_colors(wantsColour(llvm::outs()));
}

void Terminal::Results::write_impl(const char *Data, size_t Size) {
  std::lock_guard Guard(Owner.Lock);
  Owner.clearProgress();
  Owner.Step = {};
  llvm::outs().write(Data, Size).flush();
  Owner.OtherLineIsOpen = Size && Data[Size - 1] != '\n';
}

} // namespace impact
