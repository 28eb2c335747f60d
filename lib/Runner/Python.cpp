// pytest and unittest, through the modules in Runtime/python.

#include "Adapter.h"
#include "clang-impact/Runner/Filters.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace impact {

static constexpr StringRef Mark = "clang-impact: ";

size_t findPythonProgram(const Words &Command) {
  if (!llvm::sys::path::filename(Command.front()).starts_with("python"))
    return 0;
  size_t At = 1;
  for (; At < Command.size() && Command[At].starts_with("-") &&
         Command[At] != "-m" && Command[At] != "-c";
       ++At)
    At += Command[At] == "-W" || Command[At] == "-X";
  return At < Command.size() ? At : 0;
}

StringRef pythonProgramOf(const Words &Command) {
  size_t At = findPythonProgram(Command);
  return Command[At] == "-m" && At + 1 < Command.size()
             ? Command[At + 1]
             : llvm::sys::path::filename(Command[At]);
}

namespace {

class PythonRunner : public Adapter {
public:
  // Our own module lists and filters, so no second listing has to check on it.
  PythonRunner() {
    FiltersList = Forks = false;
    TimesSetUp = true;
  }

  void list(Launch &Test) const override {
    report(Test);
    addOptions(Test.Command, {"--clang-impact-list"});
  }
  Words readList(const Launch &, StringRef Output) const override {
    Words Names;
    for (StringRef Line : llvm::split(Output, '\n'))
      if (Line.consume_front(Mark) && Line.consume_front("case "))
        Names.emplace_back(Line);
    return Names;
  }
  bool tellsApart(const Words &) const override { return true; }

  void report(Launch &Test) const override {
    std::string &Path = Test.Variables["PYTHONPATH"];
    Path += (Path.empty() ? "" : ":") + joinPath(Test.Resources, "python");
    addOptions(Test.Command, {});
  }
  void select(Words &Command, const Words &Names) const override {
    Words Options;
    for (const std::string &Name : Names)
      Options.push_back("--clang-impact-case=" + Name);
    addOptions(Command, Options);
  }
  /// Reads "clang-impact: VERDICT SECONDS NAME".
  std::optional<CaseEvent> readLine(StringRef Line,
                                    ReadingState &) const override {
    if (!Line.consume_front(Mark))
      return std::nullopt;
    auto [Word, Rest] = Line.split(' ');
    CaseEvent Ended{Rest.split(' ').second.str(),
                    Word == "passed"    ? Verdict::Passed
                    : Word == "skipped" ? Verdict::Skipped
                                        : Verdict::Failed};
    Rest.split(' ').first.getAsDouble(Ended.Seconds);
    return Ended;
  }

private:
  /// Has \p Command load our module, unless it does, and gives that \p Options.
  void addOptions(Words &Command, const Words &Options) const {
    auto [Place, Loading] = hook(Command);
    auto Module = llvm::find(Command, Loading.back());
    if (Module == Command.end())
      Module = Command.insert(Command.begin() + Place, Loading.begin(),
                              Loading.end()) +
               1;
    Command.insert(Module + 1, Options.begin(), Options.end());
  }

  /// Returns the two words that load our module, and where in \p Command they
  /// go.
  virtual std::pair<size_t, Words> hook(const Words &Command) const = 0;
};

class Pytest final : public PythonRunner {
  std::string misgiving(const Launch &Test) const override {
    return llvm::any_of(Test.Command,
                        [](StringRef Word) {
                          return llvm::is_contained(
                              {"--lf", "--last-failed", "--sw", "--stepwise"},
                              Word);
                        })
               ? "its cases depend on its last run"
               : "";
  }
  std::pair<size_t, Words> hook(const Words &Command) const override {
    size_t At = findPythonProgram(Command);
    return {At + (Command[At] == "-m" ? 2 : 1), {"-p", "clang_impact_pytest"}};
  }
};

class Unittest final : public PythonRunner {
  std::pair<size_t, Words> hook(const Words &Command) const override {
    return {findPythonProgram(Command), {"-m", "clang_impact_unittest"}};
  }
};

} // namespace

const Adapter &pytestAdapter() {
  static const Pytest Instance;
  return Instance;
}

const Adapter &unittestAdapter() {
  static const Unittest Instance;
  return Instance;
}

/// The statement that sets SKIPPED.
static std::string skippedSet(ArrayRef<TestInfo> Selected,
                              ArrayRef<TestInfo> Skipped, Framework Kind) {
  std::string Text = "SKIPPED = frozenset([\n";
  for (std::string &Name : namesToExclude(
           Selected, Skipped, Kind, [](StringRef Name) { return Name.str(); }))
    if (llvm::json::isUTF8(Name))
      Text += llvm::formatv("    {0},\n", llvm::json::Value(std::move(Name)));
  return Text + "])\n";
}

// These filters are Python code, since pytest's --deselect goes by prefix, and
// unittest can only name what runs.
std::string pytestFilter(ArrayRef<TestInfo> Selected,
                         ArrayRef<TestInfo> Skipped) {
  return skippedSet(Selected, Skipped, Framework::Pytest) + R"py(

def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[i for i in items if i.nodeid in SKIPPED])
    items[:] = [item for item in items if item.nodeid not in SKIPPED]
)py";
}

std::string unittestFilter(ArrayRef<TestInfo> Selected,
                           ArrayRef<TestInfo> Skipped) {
  return "import sys\nimport unittest\n\n" +
         skippedSet(Selected, Skipped, Framework::Unittest) + R"py(

class Suite(unittest.TestSuite):
    def addTest(self, test):
        if not isinstance(test, unittest.TestCase) or test.id() not in SKIPPED:
            super().addTest(test)


sys.path[0] = ""
unittest.TestLoader.suiteClass = Suite
unittest.main(module=None)
)py";
}

} // namespace impact
