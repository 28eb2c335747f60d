#include "CommandLine.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

namespace cl = llvm::cl;

namespace impact {
namespace {

cl::SubCommand Record("record", "Build with coverage, run every test and write "
                                "the baseline");
cl::SubCommand Import("import", "Make a baseline from per-test coverage");
cl::SubCommand Export("export", "Print the baseline's coverage as LCOV");
cl::SubCommand Merge("merge", "Join the baselines of shards");
cl::SubCommand Rank("rank", "Print every test with its impact and priority");
cl::SubCommand Select("select", "Print the tests that must run");
cl::SubCommand Run("run", "Run the tests that must run");
cl::SubCommand Explain("explain", "Say why a test must run or can be skipped");
cl::SubCommand Gaps("gaps", "Say which parts of the change no test reaches");
cl::SubCommand
    Findings("findings",
             "Print what the clang-tidy checks find, and write their file");
cl::SubCommand Report("report", "Write a page for a reviewer");
cl::SubCommand Coupling("coupling", "Print the class graph and its COF");
cl::SubCommand Audit("audit",
                     "Seed faults, and measure the selection and the order");
cl::SubCommand
    Flags("flags", "Print the flags for other build systems or for clang-tidy");

struct CommandInfo {
  cl::SubCommand &Name;
  Command *Run;
  const char *Example;
  /// Whether the words after "--" are for the build system. Otherwise "--" only
  /// lets a name or a path start with a dash.
  bool TakesCMakeArguments = false;
};

const CommandInfo Commands[] = {
    {Record, recordCommand, "record -p build -- -DBUILD_TESTING=ON", true},
    {Import, importCommand, "import -p build coverage/ --remap /ci/src=."},
    {Export, exportCommand, "export -p build > tests.info"},
    {Merge, mergeCommand, "merge --baseline main.db shards/*.db"},
    {Rank, rankCommand, "rank -p build --base main --catalog tests.csv", true},
    {Select, selectCommand, "select -p build --format gtest > filter.txt",
     true},
    {Run, runCommand, "run -p build --update --junit results.xml", true},
    {Explain, explainCommand, "explain -p build Fares.ChildPaysHalf"},
    {Gaps, gapsCommand, "gaps -p build --fail-under 80", true},
    {Findings, findingsCommand, "findings -p build --base main --format sarif",
     true},
    {Report, reportCommand, "report -p build --base main -o impact.html", true},
    {Coupling, couplingCommand, "coupling -p build --format dot | dot -Tsvg"},
    {Audit, auditCommand, "audit -p build --faults 100 --in 'src/*.cpp'", true},
    {Flags, flagsCommand, "flags compile"},
};

cl::SubCommandGroup OnProject = {
    &Record,  &Import, &Export,   &Merge,  &Rank,     &Select, &Run,
    &Explain, &Gaps,   &Findings, &Report, &Coupling, &Audit};
cl::SubCommandGroup WithBaseline = {&Record, &Import,   &Export, &Merge,
                                    &Rank,   &Select,   &Run,    &Explain,
                                    &Gaps,   &Findings, &Report};
cl::SubCommandGroup Building = {&Record, &Rank,     &Select, &Run,     &Explain,
                                &Gaps,   &Findings, &Report, &Coupling};
cl::SubCommandGroup Comparing = {&Rank, &Select,   &Run,   &Explain,
                                 &Gaps, &Findings, &Report};
cl::SubCommandGroup Scoring = {&Rank,    &Select,   &Run,
                               &Explain, &Findings, &Report};
cl::SubCommandGroup Importing = {&Import,  &Rank, &Select,   &Run,
                                 &Explain, &Gaps, &Findings, &Report};

cl::OptionCategory Category("Options");

/// An option in our category, which keeps LLVM's own out of --help.
template <class Base> struct Ours : Base {
  template <class... Modifiers>
  Ours(const char *Name, const char *Value, const char *Help,
       const Modifiers &...Rest)
      : Base(StringRef(Name), cl::value_desc(Value), cl::desc(Help),
             cl::cat(Category), Rest...) {}
};
using Text = Ours<cl::opt<std::string>>;
using Texts = Ours<cl::list<std::string>>;
using Number = Ours<cl::opt<unsigned>>;
using Switch = Ours<cl::opt<bool>>;

Text Build("p", "dir", "The build folder (default: build)", cl::sub(OnProject));
Text SourceRoot("source-root", "dir", "The folder that paths are relative to",
                cl::sub(OnProject));
Number Jobs("j", "n", "Jobs to run at once (default: one for each core)",
            cl::Prefix, cl::sub(OnProject));
Text BaselineFile("baseline", "file",
                  "Default: clang-impact.db in the build folder",
                  cl::sub(WithBaseline));
Switch NoBuild("no-build", "", "Compile nothing", cl::sub(Building));
Text Like("like", "dir", "Configure with the options of another build folder",
          cl::sub(Building));
Switch AssumeFresh("assume-fresh", "",
                   "Take programs for up to date, whatever their times",
                   cl::sub(Record), cl::sub(Run));
Text TestFolder("test-dir", "dir", "Find and run the tests in another build",
                cl::sub(Comparing));
Switch BuildTargets("build", "", "Build what the tests need in --test-dir",
                    cl::sub(Run));
Switch OnlyNeeded("only-needed", "", "Build only the targets that tests need",
                  cl::sub(Record));
Switch Exact("exact", "",
             "Parse every changed unit, even if that saves no time",
             cl::sub(Run));
Switch Quick("quick", "", "Build nothing, and parse only what `run` would",
             cl::sub(Select), cl::sub(Explain));

Text Config("config", "name",
            "The configuration of --test-dir, if it has several",
            cl::sub(Comparing));

cl::SubCommandGroup Narrowed = {&Record,  &Rank,   &Select, &Run,
                                &Explain, &Report, &Audit};
Texts Labels("L", "regex", "Take only the tests with a label that matches",
             cl::sub(Narrowed));
Texts WithoutLabels("LE", "regex",
                    "Leave out the tests with a label that matches",
                    cl::sub(Narrowed));
Text Names("R", "regex", "Take only the entries whose name matches",
           cl::sub(Narrowed));
Text WithoutNames("E", "regex", "Leave out the entries whose name matches",
                  cl::sub(Narrowed));

Text Diff("diff", "file", "The change, as a unified diff; - is standard input",
          cl::sub(Comparing));
Text Base("base", "rev", "The change is the work tree against a git revision",
          cl::sub(Comparing));
Texts Coverage("coverage", "path",
               "Per-test coverage to use in place of a baseline",
               cl::sub(Comparing));
Texts Binaries("binary", "file", "A binary that wrote .profraw or .profdata",
               cl::sub(Importing));
Texts Remappings("remap", "from=to",
                 "Move the coverage's paths to another folder",
                 cl::sub(Importing));
Text Model("model", "name", "One of: refined, paper", cl::sub(Scoring));
Text Lambda("lambda", "n|auto", "The weight of the explicit level",
            cl::sub(Scoring));
Text Catalog("catalog", "file", "A CSV file of features, values and costs",
             cl::sub(Scoring));

Text Budget("budget", "cost",
            "Take tests in order while they fit: 90s, 20% or 3d", cl::sub(Rank),
            cl::sub(Select), cl::sub(Run));

// The shells' completions take the values of an option from its help.
Text Formats[] = {
    {"format", "name", "One of: table, json, csv", cl::sub(Rank)},
    {"format", "name",
     "One of: table, json, csv, names, targets, ctest, ctest-exclude, "
     "gtest, catch2, doctest, pytest, unittest, lit",
     cl::sub(Select)},
    {"format", "name", "One of: table, json", cl::sub(Gaps), cl::sub(Audit)},
    {"format", "name", "One of: text, sarif, github, gitlab, markdown",
     cl::sub(Findings)},
    {"format", "name", "One of: table, json, dot", cl::sub(Coupling)},
};
Text By("by", "what", "One of: test, feature", cl::init("test"), cl::sub(Rank));
Number Limit("limit", "n",
             "Rows of a table (default: 20); 0 is all, with whole names",
             cl::init(20), cl::sub(Rank), cl::sub(Select));
Ours<cl::opt<double>> FailUnder("fail-under", "percent",
                                "Fail if tests reach fewer of the hunks",
                                cl::sub(Gaps));

Text FindingsFile(
    "findings-file", "file",
    "For clang-tidy (default: clang-impact.findings in the build folder)",
    cl::sub(Findings));
Text PageFile("o", "file", "The page to write", cl::sub(Report));
Number MaxShare("max-share", "percent",
                "The share of the tests that a change may reach (default: 50)",
                cl::sub(Findings));
Number MaxSuppliers("max-suppliers", "n",
                    "The classes that a class may use (default: 20)",
                    cl::sub(Findings));

Text Shard("shard", "k/n", "Take only the k-th of n even parts of the tests",
           cl::sub(Record), cl::sub(Run));
Number Retries("retries", "n",
               "Try a failing test again, to tell if it is flaky",
               cl::sub(Record), cl::sub(Run));
Text ManualName("name", "name",
                "Record the command after -- as one manual test",
                cl::sub(Record));
Text Forget("forget", "name", "Only remove a manual test from the baseline",
            cl::sub(Record));
Switch FailFast("fail-fast", "", "Stop at the first failure", cl::sub(Run));
Switch All("all", "", "Then run the rest, and report what selection missed",
           cl::sub(Run));
Switch Update("update", "", "Bring the baseline up to the work tree",
              cl::sub(Run));
Text JUnit("junit", "file", "Write the results as JUnit XML", cl::sub(Run));

Number Faults("faults", "n", "Go on until tests detect so many (default: 50)",
              cl::sub(Audit));
Number Seed("seed", "n", "Chooses the faults (default: 1)", cl::init(1),
            cl::sub(Audit));
Number Hunks("hunks", "n", "Hide each fault among n - 1 harmless edits",
             cl::init(1), cl::sub(Audit));
Texts Within("in", "glob", "Edit only files that match", cl::sub(Audit));
Text Patches("patches", "dir", "Try the diffs in a folder, and seed no fault",
             cl::sub(Audit));

cl::list<std::string> Inputs(cl::Positional, cl::OneOrMore,
                             cl::desc("<path>..."), cl::cat(Category),
                             cl::sub(Import));
cl::list<std::string> Shards(cl::Positional, cl::OneOrMore,
                             cl::desc("<shard>..."), cl::cat(Category),
                             cl::sub(Merge));
cl::opt<std::string> TestName(cl::Positional, cl::Required, cl::desc("<test>"),
                              cl::cat(Category), cl::sub(Explain));
cl::opt<std::string> FlagKind(cl::Positional, cl::Required,
                              cl::desc("compile|link|tidy"), cl::cat(Category),
                              cl::sub(Flags));

template <class T> std::optional<T> ifGiven(const cl::opt<T> &Option) {
  return Option.getNumOccurrences() ? std::optional(Option.getValue())
                                    : std::nullopt;
}

Options gatherOptions(const char *Program) {
  using llvm::sys::path::parent_path;
  std::string Self = llvm::sys::fs::getMainExecutable(Program, &Category);
  std::string Format;
  for (const Text &Each : Formats)
    Format += Each;
  return {
      .ResourceFolder =
          joinPath(parent_path(parent_path(Self)), "lib/clang-impact"),
      .Build = Build,
      .SourceRoot = SourceRoot,
      .Baseline = BaselineFile,
      .TestFolder = TestFolder,
      .Jobs = llvm::hardware_concurrency(Jobs).compute_thread_count(),
      .NoBuild = NoBuild || Quick || Format == "targets",
      .Diff = Diff,
      .Base = Base,
      .Coverage = Import ? *&Inputs : *&Coverage,
      .Binaries = Binaries,
      .Remappings = Remappings,
      .Model = Model,
      .Lambda = Lambda,
      .Catalog = Catalog,
      .Budget = ifGiven(Budget),
      .Format = Format,
      .ByFeature = By == "feature",
      .MostRows = Limit,
      .FailUnder = ifGiven(FailUnder),
      .Retries = ifGiven(Retries),
      .FailFast = FailFast,
      .All = All,
      .Update = Update,
      .JUnit = JUnit,
      .Name = ManualName,
      .Forget = Forget,
      .Faults = ifGiven(Faults),
      .Seed = Seed,
      .Hunks = Hunks,
      .Within = Within,
      .Patches = Patches,
      .Subject = Explain ? TestName : FlagKind,
      .Shard = ifGiven(Shard),
      .Shards = Shards,
      .Output = Report ? PageFile : FindingsFile,
      .Config = Config,
      .MaxShare = ifGiven(MaxShare),
      .MaxSuppliers = ifGiven(MaxSuppliers),
      .DisableFree = true,
      .Like = Like,
      .AssumeFresh = AssumeFresh,
      .BuildTargets = BuildTargets,
      .Exact = Exact,
      .Quick = Quick,
      .OnlyNeeded = OnlyNeeded,
      .Labels = Labels,
      .WithoutLabels = WithoutLabels,
      .Names = Names,
      .WithoutNames = WithoutNames,
  };
}

std::string closingHelp(const CommandInfo &Info) {
  std::string Text = "\n";
  if (Info.TakesCMakeArguments)
    Text +=
        "Arguments after -- are for CMake or Meson, to configure the folder.\n";
  return Text + "Example: clang-impact " + Info.Example + "\n";
}

/// Turns LLVM's \p Complaint into one line. As it comes it may take several
/// lines, and sends the reader to a help text that lacks the options of
/// \p Command.
Error usageError(StringRef Complaint, StringRef Command) {
  std::string Message;
  for (StringRef Line : llvm::split(Complaint, '\n')) {
    Line.consume_front("clang-impact: ");
    if (Line.starts_with("Not enough positional"))
      Message += "An argument is missing. ";
    else if (!Line.empty() && !Line.starts_with("Must specify"))
      Message += Line.split("  Try: ").first.str() + " ";
  }
  return makeError(Message + "See `clang-impact " + Command +
                   (Command.empty() ? "--help`." : " --help`."));
}

Error checkOptions() {
  if (By != "test" && By != "feature")
    return makeError("--by takes test or feature");
  if (Budget.getNumOccurrences() && (All || By == "feature"))
    return makeError("--budget chooses among tests, so it cannot go with --all "
                     "or --by feature");
  if (!Config.empty() && TestFolder.empty())
    return makeError("--config is for --test-dir; choose what is recorded with "
                     "-DCMAKE_BUILD_TYPE after --");
  if (BuildTargets && (TestFolder.empty() || NoBuild))
    return makeError("--build builds in the folder of --test-dir, so it needs "
                     "that and cannot go with --no-build");
  if (Hunks == 0 || ifGiven(Faults) == 0U)
    return makeError("--faults and --hunks take a number from 1 up");
  if (Patches.getNumOccurrences() &&
      (Patches.empty() || Faults.getNumOccurrences()))
    return makeError("--patches takes a folder, whose diffs are all tried, and "
                     "no --faults");
  if (ManualName.getNumOccurrences() && ManualName.empty())
    return makeError("--name is empty; give the name of the manual test");
  if (Forget.getNumOccurrences() && (Forget.empty() || !ManualName.empty()))
    return makeError("--forget takes the name of a manual test, and no --name");
  if (!Import && Coverage.empty() && !(Binaries.empty() && Remappings.empty()))
    return makeError("--binary and --remap are for coverage made elsewhere; "
                     "name it with --coverage");
  return Error::success();
}

} // namespace

Expected<Invocation> parseCommandLine(ArrayRef<const char *> Words) {
  const CommandInfo *Chosen =
      llvm::find_if(Commands, [&](const CommandInfo &Info) {
        return Words.size() > 1 && Info.Name.getName() == Words[1];
      });
  bool Known = Chosen != std::end(Commands);
  std::string Help = Known ? closingHelp(*Chosen) : "";
  cl::extrahelp Closing(Help);
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "clang-impact " IMPACT_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });

  size_t Own = Known && Chosen->TakesCMakeArguments
                   ? llvm::find(Words, StringRef("--")) - Words.begin()
                   : Words.size();
  std::string Complaint;
  llvm::raw_string_ostream Complaints(Complaint);
  if (!cl::ParseCommandLineOptions(
          Own, Words.data(),
          "says which tests a change to C or C++ code bears on\n", &Complaints))
    return usageError(Complaint, Known ? Chosen->Name.getName() : "");
  if (!Known)
    return makeError("name a command, such as record or rank; `clang-impact "
                     "--help` lists them");
  if (Error Failure = checkOptions())
    return Failure;

  Invocation Result{Chosen->Run, gatherOptions(Words[0])};
  for (const char *Word : Words.drop_front(std::min(Own + 1, Words.size())))
    Result.Given.Trailing.push_back(Word);
  return Result;
}

} // namespace impact
