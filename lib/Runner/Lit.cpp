// LLVM's lit.

#include "Adapter.h"
#include "clang-impact/Runner/Filters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"

namespace impact {

/// Returns \p Name in lower case, since lit's filters ignore case.
static std::string folded(StringRef Name) { return Name.lower(); }

static std::string patternFor(ArrayRef<std::string> Names) {
  Words Escaped;
  for (const std::string &Name : Names)
    Escaped.push_back(withEscapes(Name, "\\^$.[]{}()|*+?"));
  return "^(" + llvm::join(Escaped, "|") + ")$";
}

/// Whether an option leaves lit to run all tests that it finds, once each.
static bool keepsAllTests(StringRef Option) {
  static constexpr StringRef Harmless[] = {"--config-prefix",
                                           "--debug",
                                           "--echo-all-commands",
                                           "--no-",
                                           "--order",
                                           "--output",
                                           "--param",
                                           "--path",
                                           "--quiet",
                                           "--show-",
                                           "--shuffle",
                                           "--succinct",
                                           "--threads",
                                           "--time-tests",
                                           "--timeout",
                                           "--verbose",
                                           "--vg",
                                           "--workers",
                                           "--xfail",
                                           "--xunit-xml-output"};
  return !Option.starts_with("--") ||
         llvm::any_of(Harmless, [&](StringRef Start) {
           return Option.starts_with(Start);
         });
}

namespace {

class Lit final : public Adapter {
public:
  Lit() {
    FiltersList = Forks = false;
    TimesSetUp = true;
  }

  std::string misgiving(const Launch &Test) const override {
    for (const std::string &Word : Test.Command)
      if (!keepsAllTests(Word))
        return "it has the option " + Word;
    for (const char *Name : {"LIT_FILTER", "LIT_FILTER_OUT", "LIT_NUM_SHARDS",
                             "LIT_OPTS", "LIT_RUN_SHARD"})
      if (Test.Variables.contains(Name))
        return Name + std::string(" is set");
    return "";
  }

  void list(Launch &Test) const override {
    Test.Command.emplace_back("--show-tests");
  }
  Words readList(const Launch &, StringRef Output) const override {
    Words Names;
    for (StringRef Line :
         llvm::split(Output.split("-- Available Tests --\n").second, '\n'))
      if (Line.consume_front("  ") && Line.contains(" :: "))
        Names.emplace_back(Line);
    return Names;
  }
  bool tellsApart(const Words &Names) const override {
    llvm::StringSet<> Seen;
    return llvm::all_of(Names, [&](StringRef Name) {
      return Seen.insert(folded(Name)).second;
    });
  }

  /// Makes lit verbose, since with -s or -q it says nothing of a test that
  /// passes.
  void report(Launch &Test) const override {
    for (std::string &Word : Test.Command)
      if (Word == "--succinct" || Word == "--quiet" ||
          (Word.size() > 1 && Word.starts_with("-") &&
           Word.find_first_not_of("aqsv", 1) == std::string::npos))
        Word = "-v";
    Test.Command.insert(Test.Command.end(), {"-v", "--time-tests"});
    Test.OnlySearches = true;
  }
  void select(Words &Command, const Words &Names) const override {
    Command.push_back("--filter=" + patternFor(Names));
  }
  /// Reads "CODE: SUITE :: PATH (1 of 9)", and in the end "0.12s: SUITE ::
  /// PATH" for the slowest.
  std::optional<CaseEvent> readLine(StringRef Line,
                                    ReadingState &) const override {
    auto [Code, Rest] = Line.split(": ");
    if (double Seconds = 0;
        Code.consume_back("s") && !Code.getAsDouble(Seconds))
      return CaseEvent{Rest.str(), Verdict::Passed, Seconds};
    Verdict Result = llvm::StringSwitch<Verdict>(Code)
                         .Case("PASS", Verdict::Passed)
                         .Case("FLAKYPASS", Verdict::Passed)
                         .Case("XFAIL", Verdict::Passed)
                         .Case("UNSUPPORTED", Verdict::Skipped)
                         .Default(Verdict::Failed);
    if (!Rest.contains(" :: ") || !Rest.ends_with(")") || Code.upper() != Code)
      return std::nullopt;
    return CaseEvent{Rest.rsplit(" (").first.str(), Result};
  }
};

} // namespace

const Adapter &litAdapter() {
  static const Lit Instance;
  return Instance;
}

std::string litFilter(ArrayRef<TestInfo> Selected, ArrayRef<TestInfo> Skipped) {
  Words Names = namesToExclude(Selected, Skipped, Framework::Lit, folded);
  while (patternFor(Names).size() > MostArgumentBytes)
    Names.resize(Names.size() * 9 / 10);
  return "--filter-out=" + patternFor(Names) + "\n";
}

} // namespace impact
