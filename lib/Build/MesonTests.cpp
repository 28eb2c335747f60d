// The tests of a folder, as `meson test` would run them.

#include "Meson.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/Program.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

namespace json = llvm::json;

namespace impact {

static constexpr StringRef Script =
#include "meson_tests.inc"
    ;

/// What `meson test` sets, unless the caller or the test does.
static std::vector<std::string> defaultVariables(const Roots &Paths) {
  json::Value Info = introspect(Paths.build(), "meson-info");
  const json::Value &Version = member(Info, "meson_version");
  auto IsAtLeast = [&](int64_t Minor) {
    return std::pair(member(Version, "major").getAsInteger().value_or(0),
                     member(Version, "minor").getAsInteger().value_or(0)) >=
           std::pair<int64_t, int64_t>(1, Minor);
  };
  const std::string Halt = "halt_on_error=1:abort_on_error=1:print_summary=1";
  // Meson draws the byte that freed memory is filled with by chance.
  std::vector<std::string> Variables = {"MALLOC_PERTURB_=165"};
  if (IsAtLeast(3))
    Variables.insert(Variables.end(),
                     {"ASAN_OPTIONS=" + Halt,
                      "UBSAN_OPTIONS=" + Halt + ":print_stacktrace=1"});
  if (IsAtLeast(4))
    Variables.push_back("MSAN_OPTIONS=" + Halt + ":print_stacktrace=1");
  if (IsAtLeast(5))
    Variables.emplace_back("MESON_TEST_ITERATION=1");
  llvm::erase_if(Variables, [](StringRef Setting) {
    return !llvm::sys::Process::GetEnv(Setting.split('=').first)
                .value_or("")
                .empty();
  });
  return Variables;
}

Expected<std::vector<Entry>> MesonBuild::entries(StringRef, StringRef) const {
  std::vector<Entry> Entries;
  if (!isMesonFolder(Paths.build()))
    return Entries;
  Expected<ProgramResult> Result =
      runProgram({"meson", "runpython", "-c",
                  "exec(" + llvm::formatv("{0}", json::Value(Script)).str() +
                      ", {'__name__': '__main__'})",
                  Paths.build()});
  if (!Result)
    return Result.takeError();
  if (Result->Status != 0)
    return makeError("Meson cannot list the tests of " + Paths.build() + ":\n" +
                     Result->Errors +
                     "If another version of Meson has configured that folder, "
                     "configure it again.");
  Expected<json::Value> Tests = parseJSON("Meson's tests", Result->Output);
  if (!Tests)
    return Tests.takeError();

  json::Value Targets = introspect(Paths.build(), "intro-targets");
  llvm::StringMap<std::vector<std::string>> Files;
  for (const json::Value &Each : elementsOf(Targets))
    if (textOf(Each, "type") != "run" && textOf(Each, "type") != "alias")
      Files[textOf(Each, "id")] = textsOf(Each, "filename");
  std::vector<std::string> Variables = defaultVariables(Paths);
  for (const json::Value &Each : elementsOf(*Tests)) {
    StringRef Name = textOf(Each, "name"), Folder = textOf(Each, "folder");
    Entry &Test = Entries.emplace_back(
        Entry{Name.str(), textsOf(Each, "command"),
              Folder.empty() ? Paths.build() : Folder.str(), Variables,
              member(Each, "timeout").getAsNumber()});
    Test.RunnersName = Name;
    Test.EnvironmentModification = textsOf(Each, "changes");
    Test.Labels = textsOf(Each, "suites");
    Test.SkipReturnCode = 77;
    Test.RunSerial = member(Each, "serial") == true;
    Test.Disabled = member(Each, "disabled") == true;
    for (const std::string &Id : textsOf(Each, "depends"))
      llvm::append_range(Test.RequiredFiles, Files.lookup(Id));
    llvm::sort(Test.RequiredFiles);
    Test.OtherProperties = textsOf(Each, "others");
    if (!Test.OtherProperties.empty()) {
      Test.Delegate = {"meson",
                       "test",
                       "-C",
                       Paths.build(),
                       "--no-rebuild",
                       "--print-errorlogs",
                       (textOf(Each, "project") + ":" + Name).str()};
      // Two runs of `meson test` would write the same log.
      Test.ResourceLocks = {"meson"};
    }
  }
  makeNamesUnique(Entries);
  return Entries;
}

} // namespace impact
