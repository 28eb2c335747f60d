#include "Terminal.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/Support/Process.h"

using namespace std::chrono_literals;
using llvm::errs;

namespace impact {

static bool wantsColour() {
  return errs().has_colors() &&
         llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

void Terminal::clearProgress() {
  if (std::exchange(LineIsOpen, false))
    errs() << "\r\033[K";
}

void Terminal::write(StringRef Label, raw_ostream::Colors Colour,
                     const Twine &Message) {
  std::lock_guard Guard(Lock);
  clearProgress();
  errs().enable_colors(wantsColour());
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
}

void Terminal::progress(StringRef Name, size_t Done, size_t Total) {
  std::lock_guard Guard(Lock);
  Clock::time_point Now = Clock::now();
  if (Name != Step || Done < DoneAtStart) {
    Step = Name;
    Started = Now;
    Shown = {};
    DoneAtStart = Done;
  }
  if (Done == Total) {
    Step.clear();
    return clearProgress();
  }
  bool Redraws = errs().is_displayed();
  if (Now - Started < 1s || Now - Shown < (Redraws ? 100ms : 5000ms))
    return;
  Shown = Now;

  std::string Line = (Name + " " + Twine(Done) + "/" + Twine(Total)).str();
  if (Done > DoneAtStart) {
    std::chrono::duration<double> Spent = Now - Started;
    double Left = Spent.count() / (Done - DoneAtStart) * (Total - Done);
    Line += ", about " + formatSeconds(std::max(Left, 1.0)) + " left";
  }
  clearProgress();
  errs() << Line + (Redraws ? "" : "\n");
  LineIsOpen = Redraws;
}

void Terminal::Results::write_impl(const char *Data, size_t Size) {
  std::lock_guard Guard(Owner.Lock);
  Owner.clearProgress();
  llvm::outs().write(Data, Size).flush();
}

} // namespace impact
