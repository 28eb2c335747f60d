#include "Adapter.h"
#include "clang-impact/Runner/Filters.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

/// The wildcards of a filter, which has no escapes for them.
static constexpr StringRef Wildcards = "*?";
/// Each spelling of the option that names cases.
static constexpr StringRef CaseOptions[] = {
    "--test-case=", "--dt-test-case=", "-tc=", "--tc=", "-dt-tc=", "--dt-tc="};

static std::string patternFor(StringRef Name) {
  return withEscapes(withWildcards(Name, Wildcards), "\\,");
}

namespace {

// The adapter for doctest. Our options have the prefix "dt-", which works in
// every configuration and takes precedence.
class Doctest final : public Adapter {
public:
  Doctest() { SetsUpSuites = false; }

  std::optional<std::string> soleCase(const Words &Command) const override {
    Words Rest = Command;
    Words Filters = takeOptions(Rest, CaseOptions);
    return Filters.size() == 1 ? withoutEscapes(Filters.front(), "*?,")
                               : std::nullopt;
  }

  std::string misgiving(const Launch &Test) const override {
    for (StringRef Word : Test.Command)
      if (StringRef Name = Word.ltrim('-').split('=').first;
          Word.starts_with("-") &&
          llvm::is_contained({"f", "first", "l", "last"},
                             Name.substr(Name.starts_with("dt-") ? 3 : 0)))
        return "it picks cases by their numbers";
    return "";
  }

  void list(Launch &Test) const override {
    Test.Command.insert(Test.Command.end(),
                        {"--dt-list-test-cases", "--dt-no-colors=true"});
  }

  Words readList(const Launch &Test, StringRef Output) const override {
    std::string Rule = std::string(79, '=') + "\n";
    StringRef List = Output.split("listing all test case names\n").second;
    List.consume_front(Rule);
    Words Names;
    for (List = List.rsplit(Rule).first; !List.empty();) {
      auto [Name, Rest] = List.split('\n');
      Names.push_back(Name.str());
      List = Rest;
    }
    return Names;
  }

  bool tellsApart(const Words &Names) const override {
    return !llvm::is_contained(Names, "") &&
           distinctWithWildcards(Names, Wildcards);
  }

  void report(Launch &Test) const override {
    Test.Command.insert(Test.Command.end(),
                        {"--dt-duration=true", "--dt-no-colors=true"});
  }

  void select(Words &Command, const Words &Names) const override {
    takeOptions(Command, CaseOptions);
    // The entry's other filters may count on case being ignored.
    if (llvm::none_of(Command, [](StringRef Word) {
          return Word.contains("-exclude=") || Word.contains("-tce=") ||
                 Word.contains("-tse=") || Word.contains("-sfe=") ||
                 Word.contains("-sc=") || Word.contains("-subcase=");
        }))
      Command.push_back("--dt-case-sensitive=true");
    Command.push_back("--dt-test-case=" +
                      llvm::join(llvm::map_to_vector(Names, patternFor), ","));
  }

  std::optional<CaseEvent> readLine(StringRef Line,
                                    ReadingState &State) const override {
    if (Line.contains("ERROR: ") || Line.contains("Marking it as failed") ||
        Line.contains("exceeded time limit"))
      State.Suggested = Verdict::Failed;
    return readDuration(Line, State);
  }
};

} // namespace

const Adapter &doctestAdapter() {
  static const Doctest Instance;
  return Instance;
}

std::string doctestFilter(ArrayRef<TestInfo> Selected,
                          ArrayRef<TestInfo> Skipped) {
  std::string Patterns;
  for (const std::string &Name :
       namesToExclude(Selected, Skipped, Framework::Doctest,
                      [](StringRef Name) { return Name.lower(); })) {
    std::string Pattern = patternFor(Name);
    if (Name.find_first_of(Wildcards) == std::string::npos &&
        Patterns.size() + Pattern.size() < MostArgumentBytes)
      Patterns += (Patterns.empty() ? "" : ",") + Pattern;
  }
  return Patterns.empty() ? "--dt-test-case=*\n"
                          : "--dt-test-case-exclude=" + Patterns + "\n";
}

} // namespace impact
