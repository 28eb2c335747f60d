#include "Adapter.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

/// Removes an option in its spellings "--long=X", "--long X" and "-s X", and
/// returns its values. The words after "--" are the user's.
static Words takeOption(Words &Command, StringRef Long, StringRef Short) {
  Words Values;
  for (size_t I = 1; I < Command.size() && Command[I] != "--";) {
    auto [Name, Value] = StringRef(Command[I]).split('=');
    if (Name != Long && Name != Short) {
      ++I;
      continue;
    }
    bool Apart = Name == Command[I] && I + 1 != Command.size() &&
                 !Command[I + 1].starts_with("-");
    Values.push_back(Apart ? Command[I + 1] : Value.str());
    Command.erase(Command.begin() + I, Command.begin() + I + 1 + Apart);
  }
  return Values;
}

static void addOption(Words &Command, const std::string &Option) {
  Command.insert(llvm::find(Command, "--"), Option);
}

namespace {

struct ListedCase {
  std::string Path;
  bool Enabled;
};

} // namespace

/// Reads the leaves of a tree of "NAME*: DESCRIPTION", indented by fours, where
/// a space in place of the star means disabled.
static std::vector<ListedCase> readTree(StringRef Output) {
  std::vector<ListedCase> Cases;
  Words Path;
  for (StringRef Line : llvm::split(Output, '\n')) {
    StringRef Node = Line.ltrim(' ').split(": ").first;
    size_t Depth = (Line.size() - Line.ltrim(' ').size()) / 4;
    if (Node.size() < 2 || !StringRef("* ").contains(Node.back()) ||
        Depth > Path.size())
      continue;
    if (Depth != 0 && Depth == Path.size())
      Cases.pop_back();
    Path.resize(Depth);
    Path.push_back(Node.drop_back().str());
    Cases.push_back({llvm::join(Path, "/"), Node.back() == '*'});
  }
  return Cases;
}

namespace {

class BoostTest final : public Adapter {
public:
  BoostTest() { FiltersList = false; }

  void list(Launch &Test) const override {
    addOption(Test.Command, "--list_content");
  }

  /// Reads the cases that the entry's own filters admit. It understands only
  /// filters that are paths of suites and cases, and returns no case for
  /// others.
  Words readList(const Launch &Test, StringRef Output) const override {
    Words Rest = Test.Command, Names;
    Words Filters = takeOption(Rest, "--run_test", "-t");
    if (auto Set = Test.Variables.find("BOOST_TEST_RUN_FILTERS");
        Filters.empty() && Set != Test.Variables.end())
      Filters = {Set->second};
    for (StringRef Filter : Filters)
      if (Filter.find_first_of("*,:;@!+") != StringRef::npos)
        return {};
    for (const ListedCase &Case : readTree(Output)) {
      bool Named = llvm::any_of(Filters, [&](const std::string &Filter) {
        return (Case.Path + "/").starts_with(Filter + "/");
      });
      // Naming a disabled suite or case may enable it.
      if (Named && !Case.Enabled)
        return {};
      if (Case.Enabled && (Named || Filters.empty()))
        Names.push_back(Case.Path);
    }
    return Names;
  }

  /// Boost.Test itself takes the characters of its filters out of names.
  bool tellsApart(const Words &Names) const override { return true; }

  void report(Launch &Test) const override {
    takeOption(Test.Command, "--log_level", "-l");
    takeOption(Test.Command, "--color_output", "-x");
    addOption(Test.Command, "--log_level=test_suite");
    addOption(Test.Command, "--color_output=no");
  }

  void select(Words &Command, const Words &Names) const override {
    takeOption(Command, "--run_test", "-t");
    addOption(Command, "--run_test=" + llvm::join(Names, ":"));
  }

  std::optional<CaseEvent> readLine(StringRef Line,
                                    ReadingState &State) const override {
    auto NameAfter = [&](StringRef Mark) {
      return Line.split(Mark).second.rsplit('"').first.str();
    };
    if (Line.contains("error: in \"")) {
      State.Suggested = Verdict::Failed;
    } else if (Line.contains("Entering test suite \"")) {
      State.Open.push_back(NameAfter("Entering test suite \""));
    } else if (Line.contains("Entering test case \"")) {
      State.Open.push_back(NameAfter("Entering test case \""));
      return CaseEvent{llvm::join(State.Open, "/")};
    } else if (Line.contains("\" is skipped because ") &&
               !Line.ends_with("disabled")) {
      return CaseEvent{Line.split('"').second.split("\" is ").first.str(),
                       Verdict::Skipped};
    } else if (Line.contains("Leaving test ") && !State.Open.empty()) {
      StringRef Time = Line.rsplit("testing time: ").second;
      uint64_t Count = 0;
      Time.consumeInteger(10, Count);
      CaseEvent Ended{llvm::join(State.Open, "/"), State.Suggested,
                      Count / (Time.starts_with("ms") ? 1e3 : 1e6)};
      State.Open.pop_back();
      if (Line.contains("Leaving test case \""))
        return Ended;
    }
    return std::nullopt;
  }
};

} // namespace

const Adapter &boostTestAdapter() {
  static const BoostTest Instance;
  return Instance;
}

} // namespace impact
