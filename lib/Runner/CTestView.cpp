#include "CTestView.h"
#include "Adapter.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Program.h"
#include "llvm/ADT/StringExtras.h"

namespace json = llvm::json;

namespace impact {

/// Our CTestCustom.cmake, which reads the project's. It passes on the commands
/// around the tests as variables, so that they do not run.
static constexpr StringRef Custom = R"cmake(
if(EXISTS "${clang_impact_build}/CTestCustom.cmake")
  include("${clang_impact_build}/CTestCustom.cmake")
else()
  include("${clang_impact_build}/CTestCustom.ctest" OPTIONAL)
endif()
foreach(name CTEST_CUSTOM_PRE_TEST CTEST_CUSTOM_POST_TEST)
  list(JOIN ${name} "\n" lines)
  set(ENV{${name}} "${lines}")
  unset(${name})
endforeach()
)cmake";

/// The environment is printed after this mark. It may hold secrets, so it goes
/// to no file.
static constexpr StringRef Mark = "clang-impact: the environment\n";
static constexpr StringRef PrintEnvironment = R"cmake(
message("clang-impact: the environment")
execute_process(COMMAND /usr/bin/env -0 OUTPUT_FILE /dev/stderr)
)cmake";

/// Writes the folder \p Name in the work folder, and returns the command that
/// has CTest work in it.
static Expected<Words> prepare(const CTestView &View, StringRef Name,
                               StringRef Prelude, StringRef Postlude) {
  std::string Folder = joinPath(View.Paths.workFolder(), Name),
              Build = "[====[" + View.Paths.build() + "]====]";
  for (const auto &[File, Text] :
       {std::pair("CTestCustom.cmake",
                  "set(clang_impact_build " + Build + ")" + Custom.str()),
        std::pair("CTestTestfile.cmake",
                  (Prelude + "subdirs(" + Build + ")" + Postlude).str())})
    if (std::string Path = joinPath(Folder, File); readIfThere(Path) != Text)
      if (Error Failure = writeFile(Path, Text))
        return Failure;
  Words Command = {"ctest"};
  // Older releases take the folder of a preset in spite of --test-dir.
  if (!View.Preset.empty())
    Command = {"env",
               "-C",
               View.Paths.source(),
               "ctest",
               "--preset",
               View.Preset.str(),
               "--overwrite",
               "BuildDirectory=" + Folder};
  Command.insert(Command.end(), {"--test-dir", Folder});
  if (!View.Config.empty())
    Command.insert(Command.end(), {"-C", View.Config.str()});
  return Command;
}

/// Returns \p Variables without those that CTest sets of its own accord, which
/// are no part of a project's tests.
static Environment withoutCTestsOwn(Environment Variables) {
  std::erase_if(Variables, [](const auto &Variable) {
    StringRef Name = Variable.first;
    return Name.starts_with("CTEST_") ||
           llvm::is_contained({"CMAKE_CONFIG_TYPE", "DART_TEST_FROM_DART",
                               "DASHBOARD_TEST_FROM_CTEST", "PWD"},
                              Name);
  });
  return Variables;
}

static Words linesOf(StringRef Text) {
  llvm::SmallVector<StringRef> Lines;
  Text.split(Lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return {Lines.begin(), Lines.end()};
}

Expected<CTestListing> CTestView::list(StringRef Prelude) const {
  Expected<Words> Command =
      prepare(*this, Prelude.empty() ? "ctest-list" : "ctest-again", Prelude,
              PrintEnvironment);
  if (!Command)
    return Command.takeError();
  Command->emplace_back("--show-only=json-v1");
  Expected<ProgramResult> Result = runProgram(*Command);
  if (!Result)
    return Result.takeError();
  auto Fault = [&](const Twine &Cause) {
    return makeError("ctest cannot list the tests of " + Paths.build() + ": " +
                     Cause + "\nSee what `ctest -N` says in that folder.");
  };
  auto [Complaint, Rest] = StringRef(Result->Errors).split(Mark);
  StringRef Variables = Rest.take_front(Rest.rfind('\0') + 1);
  if (Result->Status != 0 || Variables.empty())
    return Fault(Complaint.trim() + Rest.substr(Variables.size()).rtrim());

  // The project's scripts may print before and after the JSON.
  StringRef Text = Result->Output;
  Text = Text.substr(Text.rfind("{\n  \"backtraceGraph\""));
  Expected<json::Value> Document =
      json::parse(Text.take_front(Text.find("\n}") + 2));
  if (!Document)
    return Fault(toString(Document.takeError()));
  json::Object *Top = Document->getAsObject();
  json::Array *Tests = Top ? Top->getArray("tests") : nullptr;
  if (!Tests)
    return Fault("its answer has no list of tests");

  Environment Left;
  for (StringRef Setting : llvm::split(Variables.drop_back(), '\0'))
    Left[Setting.split('=').first.str()] = Setting.split('=').second;
  return CTestListing{std::move(*Tests), withoutCTestsOwn(ownEnvironment()),
                      withoutCTestsOwn(Left),
                      linesOf(Left["CTEST_CUSTOM_PRE_TEST"]),
                      linesOf(Left["CTEST_CUSTOM_POST_TEST"])};
}

Expected<Words> CTestView::commandToRun(StringRef Name) const {
  Expected<Words> Command = prepare(*this, "ctest-run", "", "");
  // The numbers of a preset's filter would count only what -R leaves.
  if (Command)
    Command->insert(Command->end(),
                    {"-R", "^" + withEscapes(Name, "^$.[]()|*+?\\") + "$", "-I",
                     "1,,1", "-FA", ".*", "--no-tests=error",
                     "--output-on-failure"});
  return Command;
}

} // namespace impact
