#include "Adapter.h"
#include "clang-impact/Runner/Filters.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

/// The characters that mean something in a filter, which has no escapes for
/// them.
static constexpr StringRef Special = "*?:-";
static constexpr StringRef FilterFlag = "--gtest_filter=";

/// The values of GoogleTest's flags, from the command or else from the
/// environment.
static std::map<std::string, std::string> flagsOf(const Launch &Test) {
  std::map<std::string, std::string> Flags;
  for (const auto &[Variable, Value] : Test.Variables)
    if (StringRef Name = Variable; Name.consume_front("GTEST_"))
      Flags[Name.lower()] = Value;
  // These variables are common in a caller's environment, and mean nothing to
  // GoogleTest.
  for (const char *Name : {"dir", "home", "root", "version"})
    Flags.erase(Name);
  for (StringRef Word : Test.Command)
    // GoogleTest takes a file of flags by --flagfile if it is built with
    // Abseil.
    if (Word.consume_front("--gtest_") ||
        (Word.starts_with("--flagfile") && Word.consume_front("--")))
      Flags[Word.split('=').first.str()] = Word.split('=').second;
  return Flags;
}

/// Whether the cases that are listed under a flag are those that run.
static bool isUnderstood(StringRef Flag) {
  return llvm::is_contained(
      {"also_run_disabled_tests", "break_on_failure", "brief",
       "catch_exceptions", "color", "death_test_style", "death_test_use_fork",
       "fail_fast", "filter", "output", "print_time", "print_utf8",
       "random_seed", "repeat", "shard_index", "shuffle", "stack_trace_depth",
       "throw_on_failure", "total_shards"},
      Flag);
}

namespace {

class GoogleTest final : public Adapter {
public:
  GoogleTest() { Exact = true; }

  std::optional<std::string> soleCase(const Words &Command) const override {
    Words Rest = Command;
    Words Filters = takeOptions(Rest, FilterFlag);
    if (Filters.empty() || !StringRef(Filters.back()).contains('.') ||
        Filters.back().find_first_of(Special) != std::string::npos)
      return std::nullopt;
    return Filters.back();
  }

  std::string misgiving(const Launch &Test) const override {
    for (const auto &[Name, Value] : flagsOf(Test))
      if (Name == "repeat" && Value != "1")
        return "it repeats its cases";
      else if (Name == "total_shards" && Value != "1")
        return "it runs a shard of its cases";
      else if (!isUnderstood(Name))
        return "it has GoogleTest's flag " + Name;
    return "";
  }

  void list(Launch &Test) const override {
    takeOptions(Test.Command, {"--gtest_output="});
    Test.Variables.erase("GTEST_OUTPUT");
    Test.Command.push_back("--gtest_list_tests");
    // The list ignores shards. A main() that ignores its arguments runs this
    // shard, which is empty.
    Test.Variables["GTEST_TOTAL_SHARDS"] = "1000000000";
    Test.Variables["GTEST_SHARD_INDEX"] = "999999999";
  }

  Words readList(const Launch &Test, StringRef Output) const override {
    std::string Also =
        flagsOf(Test).try_emplace("also_run_disabled_tests", "0").first->second;
    bool WithDisabled = Also.find_first_of("0fF") != 0;
    auto IsDisabled = [](StringRef Part) {
      return Part.starts_with("DISABLED_") || Part.contains("/DISABLED_");
    };
    Words Names;
    StringRef Suite;
    for (StringRef Line : llvm::split(Output, '\n')) {
      Line = Line.split("  # TypeParam = ").first;
      Line = Line.split("  # GetParam() = ").first;
      if (!Line.consume_front("  ")) {
        if (Line.ends_with("."))
          Suite = Line;
      } else if (!Suite.empty() &&
                 (WithDisabled || !(IsDisabled(Suite) || IsDisabled(Line)))) {
        Names.push_back((Suite + Line).str());
      }
    }
    return Names;
  }

  bool tellsApart(const Words &Names) const override {
    return distinctWithWildcards(Names, Special);
  }

  void report(Launch &Test) const override {
    // Releases before 1.11 refuse --gtest_brief=0.
    takeOptions(Test.Command, {"--gtest_brief"});
    Test.Variables.erase("GTEST_BRIEF");
    Test.Command.push_back("--gtest_color=no");
  }

  void select(Words &Command, const Words &Names) const override {
    takeOptions(Command, FilterFlag);
    auto Pattern = [](StringRef Name) { return withWildcards(Name, Special); };
    Command.push_back(FilterFlag.str() +
                      llvm::join(llvm::map_to_vector(Names, Pattern), ":"));
  }

  std::optional<CaseEvent> readLine(StringRef Line,
                                    ReadingState &State) const override {
    // What a case prints may be the output of another GoogleTest program, so
    // nothing but its own end counts until then.
    if (State.Open.empty()) {
      if (unsigned Milliseconds = 0;
          Line.contains("[==========] ") && Line.consume_back(" ms total)") &&
          !Line.rsplit('(').second.getAsInteger(10, Milliseconds))
        State.TotalSeconds = Milliseconds / 1e3;
      StringRef Name = Line.split("[ RUN      ] ").second;
      if (Name.empty())
        return std::nullopt;
      State.Open = {Name.str()};
      return CaseEvent{Name.str()};
    }
    for (auto [Mark, Result] : {std::pair{"[       OK ] ", Verdict::Passed},
                                {"[  FAILED  ] ", Verdict::Failed},
                                {"[  SKIPPED ] ", Verdict::Skipped}}) {
      StringRef Rest = Line.split(Mark).second;
      if (!Rest.consume_front(State.Open.front()) ||
          !(Rest.empty() || Rest.starts_with(" (") || Rest.starts_with(", ")))
        continue;
      unsigned Milliseconds = 0;
      Rest.rsplit('(').second.consumeInteger(10, Milliseconds);
      return CaseEvent{std::exchange(State.Open, {}).front(), Result,
                       Milliseconds / 1e3};
    }
    return std::nullopt;
  }
};

} // namespace

const Adapter &googleTestAdapter() {
  static const GoogleTest Instance;
  return Instance;
}

std::string googleTestFilter(ArrayRef<TestInfo> Selected,
                             ArrayRef<TestInfo> Skipped) {
  Words Names = namesToExclude(Selected, Skipped, Framework::GoogleTest,
                               [](StringRef Name) { return Name.str(); });
  llvm::erase_if(Names, [](StringRef Name) {
    return Name.find_first_of(Special) != StringRef::npos;
  });
  return FilterFlag.str() + "*-" + llvm::join(Names, ":") + "\n";
}

} // namespace impact
