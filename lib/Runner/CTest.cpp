// Entries from `ctest --show-only=json-v1`.

#include "clang-impact/Runner/Entry.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace json = llvm::json;

namespace impact {

static std::vector<std::string> strings(const json::Value *List) {
  std::vector<std::string> Result;
  if (const json::Array *Elements = List ? List->getAsArray() : nullptr)
    for (const json::Value &Element : *Elements)
      Result.push_back(Element.getAsString().value_or("").str());
  return Result;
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
    *List = strings(&Value);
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
}

static Entry readEntry(const json::Object &Fields, StringRef Build) {
  Entry Test{.Name = Fields.getString("name").value_or("").str(),
             .Command = strings(Fields.get("command")),
             .Folder = Build.str()};
  if (const json::Array *Properties = Fields.getArray("properties"))
    for (const json::Value &Property : *Properties)
      if (const json::Object *Pair = Property.getAsObject())
        if (const json::Value *Value = Pair->get("value"))
          setProperty(Test, Pair->getString("name").value_or(""), *Value);
  return Test;
}

static Expected<std::vector<Entry>> askCTest(StringRef Folder,
                                             StringRef Config) {
  std::vector<std::string> Command = {"ctest", "--show-only=json-v1",
                                      "--test-dir", Folder.str()};
  if (!Config.empty())
    Command.insert(Command.end(), {"-C", Config.str()});
  Expected<ProgramResult> Result = runProgram(Command);
  if (!Result)
    return Result.takeError();
  auto Fault = [&](const Twine &Cause) {
    return makeError("ctest cannot list the tests of " + Folder + ": " + Cause +
                     "\nSee what `ctest -N` says in that folder.");
  };
  if (Result->Status != 0)
    return Fault(StringRef(Result->Errors).trim());
  Expected<json::Value> Document = json::parse(Result->Output);
  if (!Document)
    return Fault(toString(Document.takeError()));
  const json::Object *Top = Document->getAsObject();
  const json::Array *Tests = Top ? Top->getArray("tests") : nullptr;
  if (!Tests)
    return Fault("its answer has no list of tests");

  std::vector<Entry> Entries;
  for (const json::Value &Test : *Tests)
    if (const json::Object *Fields = Test.getAsObject()) {
      Entries.push_back(readEntry(*Fields, Folder));
      Entries.back().Number = Entries.size();
    }
  return Entries;
}

/// CTest leaves out the whole command if the program is not built yet. This
/// asks again, with a program that is there put in front of each command.
static Error addMissingCommands(std::vector<Entry> &Entries, const Roots &Paths,
                                StringRef Config) {
  std::string Folder = joinPath(Paths.workFolder(), "ctest");
  StringRef Script = R"cmake(
function(add_test name)
  set(words "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 1 ${last})
    string(APPEND words " \"\${ARGV${index}}\"")
  endforeach()
  cmake_language(EVAL CODE "_add_test(\"\${name}\" /bin/sh ${words})")
endfunction()
subdirs(../..)
)cmake";
  if (Error Failure =
          writeFile(joinPath(Folder, "CTestTestfile.cmake"), Script))
    return Failure;
  Expected<std::vector<Entry>> Again = askCTest(Folder, Config);
  if (!Again)
    return Again.takeError();
  for (auto [Test, Prefixed] : llvm::zip(Entries, *Again)) {
    if (!Test.Command.empty() || Prefixed.Name != Test.Name ||
        Prefixed.Command.size() < 2)
      continue;
    Test.Command.assign(Prefixed.Command.begin() + 1, Prefixed.Command.end());
    // Where CTest will find the program once it is built.
    llvm::SmallString<256> Program(joinPath(Test.Folder, Test.Command.front()));
    llvm::sys::path::remove_dots(Program);
    Test.Command.front() = Program.str();
  }
  return Error::success();
}

/// CTest lets entries of different folders have the same name.
static void makeNamesUnique(std::vector<Entry> &Entries) {
  llvm::StringMap<unsigned> Uses;
  for (const Entry &Test : Entries)
    Uses[Test.Name] = 0;
  for (Entry &Test : Entries) {
    std::string Name = Test.Name;
    if (Uses[Name]++ == 0)
      continue;
    for (unsigned Copy = 2; !Uses.try_emplace(Test.Name, 1).second; ++Copy)
      Test.Name = Name + " (" + llvm::utostr(Copy) + ")";
  }
}

Expected<std::vector<Entry>> readCTestEntries(const Roots &Paths,
                                              StringRef Config) {
  if (!llvm::sys::fs::exists(joinPath(Paths.build(), "CTestTestfile.cmake")))
    return std::vector<Entry>();
  Expected<std::vector<Entry>> Entries = askCTest(Paths.build(), Config);
  if (!Entries)
    return Entries;
  if (llvm::any_of(*Entries, [](const Entry &E) { return E.Command.empty(); }))
    if (Error Failure = addMissingCommands(*Entries, Paths, Config))
      return Failure;
  makeNamesUnique(*Entries);
  return Entries;
}

} // namespace impact
