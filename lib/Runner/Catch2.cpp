// Catch2 2 and 3.

#include "Adapter.h"
#include "clang-impact/Runner/Filters.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

/// Returns \p Name in the form in which Catch2 compares names.
static std::string folded(StringRef Name) { return Name.trim().lower(); }

static std::string quoted(StringRef Name) {
  return '"' + withEscapes(Name.trim(), "\\,\"") + '"';
}

// These two find names that a filter misreads, whatever is escaped in them.
static bool readsAsExclusion(StringRef Name) {
  return Name.trim().starts_with("exclude:");
}
static bool hasWildcard(StringRef Name) {
  return Name.trim().starts_with("*") || Name.trim().ends_with("*");
}

static bool matches(StringRef Pattern, StringRef Name) {
  bool AnyStart = Pattern.consume_front("*"),
       AnyEnd = Pattern.consume_back("*");
  if (AnyStart)
    return AnyEnd ? Name.contains(Pattern) : Name.ends_with(Pattern);
  return AnyEnd ? Name.starts_with(Pattern) : Name == Pattern;
}

/// Whether the next word is the value of \p Word. An option that the user has
/// added is taken to have one.
static bool takesValue(StringRef Word) {
  static const llvm::StringSet<> Switches = {
      "--abort",      "--allow-running-no-tests",
      "--break",      "--benchmark-no-analysis",
      "--invisibles", "--filenames-as-tags",
      "--nothrow",    "--skip-benchmarks",
      "--success"};
  if (!Word.starts_with("-") || Word.find_first_of("=: ") != StringRef::npos)
    return false;
  return Word.starts_with("--") ? !Switches.contains(Word)
                                : !StringRef("sbeia#").contains(Word.back());
}

/// Removes the options \p Names with their values, which it returns. The empty
/// name stands for the words that specify tests.
static Words takeArguments(Words &Command, ArrayRef<StringRef> Names) {
  Words Values, Kept = {Command.front()};
  for (size_t I = 1; I < Command.size(); ++I) {
    StringRef Word = Command[I];
    StringRef Name =
        Word.starts_with("-") ? Word.substr(0, Word.find_first_of("=: ")) : "";
    size_t First = I;
    if (takesValue(Word) && I + 1 != Command.size() &&
        !Command[I + 1].starts_with("-"))
      ++I;
    if (llvm::is_contained(Names, Name))
      Values.push_back(Command[I]);
    else
      Kept.insert(Kept.end(), &Command[First], &Command[I] + 1);
  }
  Command = std::move(Kept);
  return Values;
}

namespace {

class Catch final : public Adapter {
public:
  explicit Catch(Framework Version) : IsThird(Version == Framework::Catch3) {
    ListExitsWithCount = !IsThird;
    AllSkippedStatus = IsThird ? 4 : 0;
    SetsUpSuites = false;
  }

  std::optional<std::string> soleCase(const Words &Command) const override {
    Words Rest = Command;
    Words Specs = takeArguments(Rest, {""});
    if (Specs.size() != 1 ||
        !takeArguments(Rest, {"-f", "--input-file"}).empty() ||
        Specs.front().find_first_of("~\"") == 0 ||
        readsAsExclusion(Specs.front()) || hasWildcard(Specs.front()))
      return std::nullopt;
    return withoutEscapes(Specs.front(), ",[");
  }

  std::string misgiving(const Launch &Test) const override {
    Words Rest = Test.Command;
    if (!takeArguments(Rest, {"--shard-count", "--shard-index"}).empty() ||
        Test.Variables.contains("TEST_TOTAL_SHARDS"))
      return "it runs a shard of its cases";
    // Where Catch2 takes itself to run under Bazel, that replaces any filter.
    return Test.Variables.contains("TESTBRIDGE_TEST_ONLY")
               ? "TESTBRIDGE_TEST_ONLY is set"
               : "";
  }

  void list(Launch &Test) const override {
    takeArguments(Test.Command,
                  {"-v", "--verbosity", "--order", "-o", "--out"});
    Test.Command.insert(Test.Command.end(), {"--order", "decl"});
    if (IsThird)
      Test.Command.insert(Test.Command.end(), {"--list-tests", "-v", "quiet"});
    else
      Test.Command.push_back("--list-test-names-only");
  }

  Words readList(const Launch &Test, StringRef Output) const override {
    Words Names;
    for (StringRef Line : llvm::split(Output, '\n'))
      if (Line.starts_with("\"#") && Line.ends_with("\""))
        Names.push_back(Line.drop_front().drop_back().str());
      else if (!Line.empty())
        Names.push_back(Line.str());
    return Names;
  }

  bool tellsApart(const Words &Names) const override {
    llvm::StringSet<> Folded;
    for (const std::string &Name : Names)
      if (readsAsExclusion(Name) || !Folded.insert(folded(Name)).second)
        return false;
    return llvm::all_of(Folded.keys(), [&](StringRef Pattern) {
      return !hasWildcard(Pattern) ||
             llvm::count_if(Folded.keys(), [&](StringRef Name) {
               return matches(Pattern, Name);
             }) == 1;
    });
  }

  void report(Launch &Test) const override {
    takeArguments(Test.Command, {"-d", "--durations", "-D", "--min-duration"});
    Test.Command.insert(Test.Command.end(), {"-d", "yes"});
  }

  void select(Words &Command, const Words &Names) const override {
    takeArguments(Command, {"", "-f", "--input-file", "--order"});
    Command.insert(Command.end(), {"--order", "decl"});
    // The filter goes in front, where no option can take it for its value.
    Command.insert(Command.begin() + 1,
                   llvm::join(llvm::map_to_vector(Names, quoted), ","));
  }

  std::optional<CaseEvent> readLine(StringRef Line,
                                    ReadingState &State) const override {
    if (Line.contains("FAILED:"))
      State.Suggested = Verdict::Failed;
    else if (Line.contains("SKIPPED:") && State.Suggested == Verdict::Passed)
      State.Suggested = Verdict::Skipped;
    return readDuration(Line, State);
  }

private:
  bool IsThird;
};

} // namespace

const Adapter &catchAdapter(Framework Version) {
  static const Catch Second(Framework::Catch2), Third(Framework::Catch3);
  return Version == Framework::Catch3 ? Third : Second;
}

std::string catch2Filter(ArrayRef<TestInfo> Selected,
                         ArrayRef<TestInfo> Skipped) {
  // Lines are alternatives, so all goes on one. It must start with a quotation
  // mark to be read as more than a name, and "*" would bring in hidden tests.
  std::string Line = "\"*\" ~[.]";
  for (const std::string &Name : namesToExclude(
           Selected, Skipped, {Framework::Catch2, Framework::Catch3}, folded))
    if (!readsAsExclusion(Name) && !hasWildcard(Name))
      Line += " ~" + quoted(Name);
  return Line + "\n";
}

} // namespace impact
