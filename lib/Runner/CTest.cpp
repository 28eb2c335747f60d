// Entries from `ctest --show-only=json-v1`.

#include "CTestView.h"
#include "Rules.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Runner/CTestOptions.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/JSON.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace json = llvm::json;

namespace impact {

/// Whether a property has no bearing on the verdict.
static bool isHarmless(StringRef Property) {
  return llvm::is_contained({"ATTACHED_FILES", "ATTACHED_FILES_ON_FAIL", "COST",
                             "DEF_SOURCE_LINE", "MEASUREMENT",
                             "PROCESSOR_AFFINITY"},
                            Property);
}

static void setProperty(Entry &Test, StringRef Name, const json::Value &Value) {
  auto *List =
      llvm::StringSwitch<std::vector<std::string> *>(Name)
          .Case("DEPENDS", &Test.Depends)
          .Case("ENVIRONMENT", &Test.Environment)
          .Case("ENVIRONMENT_MODIFICATION", &Test.EnvironmentModification)
          .Case("FAIL_REGULAR_EXPRESSION", &Test.FailPatterns)
          .Case("FIXTURES_CLEANUP", &Test.FixturesCleanup)
          .Case("FIXTURES_REQUIRED", &Test.FixturesRequired)
          .Case("FIXTURES_SETUP", &Test.FixturesSetup)
          .Case("LABELS", &Test.Labels)
          .Case("PASS_REGULAR_EXPRESSION", &Test.PassPatterns)
          .Case("REQUIRED_FILES", &Test.RequiredFiles)
          .Case("RESOURCE_LOCK", &Test.ResourceLocks)
          .Case("SKIP_REGULAR_EXPRESSION", &Test.SkipPatterns)
          .Default(nullptr);
  bool *Flag = llvm::StringSwitch<bool *>(Name)
                   .Case("DISABLED", &Test.Disabled)
                   .Case("RUN_SERIAL", &Test.RunSerial)
                   .Case("WILL_FAIL", &Test.WillFail)
                   .Default(nullptr);
  if (List)
    *List = textsOf(Value);
  else if (Flag)
    *Flag = Value.getAsBoolean().value_or(false);
  else if (Name == "PROCESSORS")
    Test.Processors = std::max<int64_t>(Value.getAsInteger().value_or(1), 1);
  else if (Name == "SKIP_RETURN_CODE")
    Test.SkipReturnCode = Value.getAsInteger();
  else if (Name == "TIMEOUT")
    Test.Timeout = Value.getAsNumber();
  else if (Name == "WORKING_DIRECTORY")
    Test.Folder = joinPath(Test.Folder, Value.getAsString().value_or(""));
  else if (!isHarmless(Name))
    Test.OtherProperties.push_back(llvm::formatv("{0}={1}", Name, Value));
}

static Entry readEntry(const json::Value &Fields, StringRef Build) {
  Entry Test{.Name = textOf(Fields, "name").str(),
             .Command = textsOf(Fields, "command"),
             .Folder = Build.str()};
  Test.RunnersName = Test.Name;
  for (const json::Value &Property : listOf(Fields, "properties"))
    setProperty(Test, textOf(Property, "name"), member(Property, "value"));
  return Test;
}

static std::vector<Entry> entriesOf(const CTestListing &Listed,
                                    StringRef Build) {
  std::vector<Entry> Entries;
  for (const json::Value &Test : Listed.Tests) {
    Entries.push_back(readEntry(Test, Build));
    Entries.back().Number = Entries.size();
  }
  return Entries;
}

/// Gives a command to the entries that lack one. CTest leaves out the whole
/// command if the program is not built yet. This asks again, with a program
/// that is there put in front of each command.
static Error addMissingCommands(std::vector<Entry> &Entries,
                                const CTestView &View) {
  Expected<CTestListing> Again = View.list(R"cmake(
function(add_test name)
  set(words "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 1 ${last})
    string(APPEND words " \"\${ARGV${index}}\"")
  endforeach()
  cmake_language(EVAL CODE "_add_test(\"\${name}\" /bin/sh ${words})")
endfunction()
)cmake");
  if (!Again)
    return Again.takeError();
  for (auto [Test, Prefixed] :
       llvm::zip(Entries, entriesOf(*Again, View.Paths.build()))) {
    if (!Test.Command.empty() || Prefixed.Name != Test.Name ||
        Prefixed.Command.size() < 2)
      continue;
    Test.Command.assign(Prefixed.Command.begin() + 1, Prefixed.Command.end());
    // This is the path at which CTest will find the program once it is built.
    llvm::SmallString<256> Program(joinPath(Test.Folder, Test.Command.front()));
    llvm::sys::path::remove_dots(Program);
    Test.Command.front() = Program.str();
  }
  return Error::success();
}

/// Adds the commands that CTest runs around all tests, as a fixture of each.
static void addCustomSteps(std::vector<Entry> &Entries,
                           const CTestListing &Listed, StringRef Build) {
  const std::string Fixture = "CTestCustom";
  std::vector<Entry> Steps;
  for (auto [Name, Lines, Role] :
       {std::tuple("CTEST_CUSTOM_PRE_TEST", &Listed.Before,
                   &Entry::FixturesSetup),
        std::tuple("CTEST_CUSTOM_POST_TEST", &Listed.After,
                   &Entry::FixturesCleanup)})
    for (auto [Number, Line] : llvm::enumerate(*Lines)) {
      Entry Step{llvm::formatv("{0} {1}", Name, Number + 1), splitCommand(Line),
                 Build.str()};
      Step.*Role = {Fixture};
      if (Number != 0)
        Step.Depends = {Steps.back().Name};
      Steps.push_back(std::move(Step));
    }
  if (Steps.empty() || Entries.empty())
    return;
  for (Entry &Test : Entries)
    Test.FixturesRequired.push_back(Fixture);
  Entries.insert(Entries.begin(), Steps.begin(),
                 Steps.begin() + Listed.Before.size());
  Entries.insert(Entries.end(), Steps.begin() + Listed.Before.size(),
                 Steps.end());
}

/// Gives \p Test what CTest has done to its own environment. A value that only
/// adds to the caller's is the same on every machine.
static void inherit(Entry &Test, const Environment &Own,
                    const Environment &Theirs) {
  auto Sets = [&](StringRef Name) {
    return llvm::any_of(Test.Environment, [&](StringRef Setting) {
      return Setting.split('=').first == Name;
    });
  };
  std::vector<std::string> &Changes = Test.EnvironmentModification;
  for (const auto &[Name, Value] : Theirs) {
    auto Was = Own.find(Name);
    StringRef Old = Was == Own.end() ? "" : StringRef(Was->second);
    if ((Was != Own.end() && Old == Value) || Sets(Name))
      continue;
    if (Old.empty() || !StringRef(Value).contains(Old)) {
      Test.Environment.push_back(Name + "=" + Value);
      continue;
    }
    auto [Front, Back] = StringRef(Value).split(Old);
    Changes.insert(Changes.begin(), {Name + "=string_prepend:" + Front.str(),
                                     Name + "=string_append:" + Back.str()});
  }
  for (const std::string &Name : llvm::make_first_range(Own))
    if (!Theirs.contains(Name) && !Sets(Name))
      Test.Environment.push_back(Name);
}

/// Gives the entries what holds for all, and leaves to CTest those that we
/// cannot run as it would.
static Error applyOptions(std::vector<Entry> &Entries, const CTestView &View) {
  Expected<CTestOptions> Options = readCTestOptions(View.Paths, View.Preset);
  if (!Options)
    return Options.takeError();
  for (Entry &Test : Entries) {
    if (!Test.Timeout)
      Test.Timeout = Options->Timeout;
    if (!Options->Repeat.empty())
      Test.OtherProperties.push_back("repeat=" + Options->Repeat);
    if (Test.OtherProperties.empty())
      continue;
    if (Error Failure = View.commandToRun(Test.Name).moveInto(Test.Delegate))
      return Failure;
    if (Options->Timeout)
      Test.Delegate.insert(Test.Delegate.end(),
                           {"--timeout", std::to_string(*Options->Timeout)});
    // Delegated entries may share resources, which each CTest would hand out
    // anew.
    Test.ResourceLocks.emplace_back("ctest");
  }
  return Error::success();
}

Expected<std::vector<Entry>>
readCTestEntries(const Roots &Paths, StringRef Config, StringRef Preset) {
  if (!llvm::sys::fs::exists(joinPath(Paths.build(), "CTestTestfile.cmake")))
    return std::vector<Entry>();
  CTestView View{Paths, Config, Preset};
  Expected<CTestListing> Listed = View.list();
  if (!Listed)
    return Listed.takeError();
  std::vector<Entry> Entries = entriesOf(*Listed, Paths.build());
  if (llvm::any_of(Entries, [](const Entry &E) { return E.Command.empty(); }))
    if (Error Failure = addMissingCommands(Entries, View))
      return Failure;
  if (Error Failure = applyOptions(Entries, View))
    return Failure;
  addCustomSteps(Entries, *Listed, Paths.build());
  if (Listed->Given != Listed->Left)
    for (Entry &Test : Entries)
      inherit(Test, Listed->Given, Listed->Left);
  makeNamesUnique(Entries);
  return Entries;
}

} // namespace impact
