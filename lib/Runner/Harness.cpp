// A harness of the project's own, whose commands the settings give.

#include "Adapter.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {
namespace {

class OwnHarness final : public Adapter {
public:
  OwnHarness() { FiltersList = Forks = RunsSeveral = false; }

  /// Does nothing, since the entry has a command of its own for listing.
  void list(Launch &) const override {}
  Words readList(const Launch &, StringRef Output) const override {
    Words Names;
    for (StringRef Line : llvm::split(Output, '\n'))
      if (!Line.trim().empty())
        Names.emplace_back(Line.trim());
    return Names;
  }
  bool tellsApart(const Words &) const override { return true; }

  void report(Launch &) const override {}
  void select(Words &Command, const Words &Names) const override {
    for (std::string &Word : Command)
      Word = substitute(Word, {{"${case}", Names.front()}});
  }
  std::optional<CaseEvent> readLine(StringRef, ReadingState &) const override {
    return std::nullopt;
  }
};

} // namespace

const Adapter &harnessAdapter() {
  static const OwnHarness Instance;
  return Instance;
}

} // namespace impact
