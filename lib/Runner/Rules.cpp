#include "Rules.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include <csignal>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

namespace impact {

std::string programOf(const Entry &Test) {
  if (Test.Command.empty() || Test.Command.front().empty())
    return "";
  StringRef Word = Test.Command.front();
  if (Word.contains('/'))
    return joinPath(Test.Folder, Word);
  llvm::ErrorOr<std::string> Found = llvm::sys::findProgramByName(Word);
  return Found ? *Found : "";
}

/// Applies one NAME=OPERATION:VALUE. Returns false if there is no such
/// operation.
static bool modify(Environment &Variables, const Environment &Unmodified,
                   StringRef Modification) {
  auto [Key, Rest] = Modification.split('=');
  auto [Operation, Value] = Rest.split(':');
  std::string Name = Key.str();
  if (Operation == "set") {
    Variables[Name] = Value;
    return true;
  }
  if (Operation == "unset" || Operation == "reset") {
    Variables.erase(Name);
    if (Operation == "reset" && Unmodified.contains(Name))
      Variables[Name] = Unmodified.at(Name);
    return true;
  }
  auto [Kind, Side] = Operation.rsplit('_');
  if ((Kind != "string" && Kind != "path_list" && Kind != "cmake_list") ||
      (Side != "append" && Side != "prepend"))
    return false;
  std::string &Old = Variables[Name];
  StringRef Between = Kind == "string" || Old.empty() ? ""
                      : Kind == "path_list"           ? ":"
                                                      : ";";
  Old = Side == "append" ? (Old + Between + Value).str()
                         : (Value + Between + Old).str();
  return true;
}

static Environment environmentOf(const Entry &Test) {
  Environment Variables = ownEnvironment();
  auto Put = [&](StringRef Setting) {
    auto [Name, Value] = Setting.split('=');
    if (Setting.contains('='))
      Variables[Name.str()] = Value;
    else
      Variables.erase(Name.str());
  };
  llvm::for_each(Test.Environment, Put);
  Environment Unmodified = Variables;
  for (StringRef Modification : Test.EnvironmentModification)
    modify(Variables, Unmodified, Modification);
  return Variables;
}

Launch launchOf(const Entry &Test, const RunOptions &Options) {
  if (!Test.Delegate.empty())
    return {Test.Delegate, Test.Folder, ownEnvironment()};
  Launch What{Test.Command, Test.Folder, environmentOf(Test), Test.Manual};
  What.KeepsAllOutput = !Test.PassPatterns.empty() ||
                        !Test.FailPatterns.empty() ||
                        !Test.SkipPatterns.empty();
  What.Resources = Options.ResourceFolder;
  return What;
}

double timeLimitOf(const Entry &Test, const RunOptions &Options) {
  // The runner keeps to an entry's own limit.
  return Test.Manual || (Test.Timeout && !Test.Delegate.empty())
             ? 0
             : Test.Timeout.value_or(Options.Timeout);
}

std::string obstacleTo(const Entry &Test) {
  if (Test.Command.empty())
    return "it has no command; is it meant for another configuration?";
  for (const std::string &File : Test.RequiredFiles)
    if (!llvm::sys::fs::exists(joinPath(Test.Folder, File)))
      return "the required file " + File + " is missing";
  Environment Scratch;
  for (const std::string &Modification : Test.EnvironmentModification)
    if (!modify(Scratch, {}, Modification))
      return "ENVIRONMENT_MODIFICATION has no such operation: " + Modification;
  if (!llvm::sys::fs::is_directory(Test.Folder))
    return "its folder " + Test.Folder + " is missing";
  return "";
}

bool judgesCasesAlone(const Entry &Test) {
  return !Test.Manual && !Test.WillFail && Test.PassPatterns.empty() &&
         Test.FixturesSetup.empty() && Test.FixturesCleanup.empty();
}

bool judgesBatches(const Entry &Test) {
  return Test.SkipPatterns.empty() && !Test.SkipReturnCode;
}

/// CMake's regular expressions have no bounds, classes or back-references, and
/// allow an empty alternative.
std::string toExtendedRegex(StringRef Pattern) {
  std::string Result;
  bool AtomNeeded = true;
  while (!Pattern.empty()) {
    char First = Pattern.front();
    size_t Length = 1;
    if (AtomNeeded && (First == '|' || First == ')'))
      Result += "()";
    AtomNeeded = First == '|' || First == '(';
    if (First == '[') {
      size_t Close = Pattern.find(']', Pattern.starts_with("[^") ? 3 : 2);
      Length = std::min(Close, Pattern.size() - 1) + 1;
      Result += Pattern.take_front(Length);
    } else if (First == '\\' || First == '{' || First == '}') {
      Length = First == '\\' ? 2 : 1;
      Result += llvm::Regex::escape(Pattern.substr(Length - 1, 1));
    } else {
      Result += First;
    }
    Pattern = Pattern.substr(Length);
  }
  return AtomNeeded ? Result + "()" : Result;
}

static const std::string *firstMatch(ArrayRef<std::string> Patterns,
                                     StringRef Output) {
  if (Patterns.empty())
    return nullptr;
  // CTest reads by lines, and ends each with a bare newline.
  std::string Text;
  while (!Output.empty()) {
    auto [Line, Rest] = Output.split('\n');
    Line.consume_back("\r");
    Text.append(Line.begin(), Line.end()).push_back('\n');
    Output = Rest;
  }
  for (const std::string &Pattern : Patterns)
    if (llvm::Regex(toExtendedRegex(Pattern)).match(Text))
      return &Pattern;
  return nullptr;
}

/// The verdict, and for a failure its cause.
static std::pair<Verdict, std::string> verdictOf(const Entry &Test,
                                                 const Ending &Ended) {
  if (Ended.How == Ending::CannotStart)
    return {Verdict::NotRun, "cannot start " + Test.Command.front() + ": " +
                                 llvm::sys::StrError(Ended.Status)};
  if (Ended.How == Ending::TimedOut)
    return {Verdict::TimedOut,
            llvm::formatv("timed out after {0:F1} s", Ended.Seconds)};
  if (Ended.How != Ending::Finished)
    return {Verdict::Failed, "the process that watched it was killed"};
  if (WIFSIGNALED(Ended.Status)) {
    if (Test.Manual && WTERMSIG(Ended.Status) == SIGINT)
      return {Verdict::Passed, ""};
    return {Verdict::Failed, std::string("ended by a signal: ") +
                                 strsignal(WTERMSIG(Ended.Status))};
  }

  int Code = WEXITSTATUS(Ended.Status);
  if (!Test.Delegate.empty() && Code != 0)
    return {Verdict::Failed,
            "its runner ended with the status " + llvm::itostr(Code)};
  // This is how CTest and Meson say that they have skipped a test.
  static const llvm::Regex Skipped(R"(\*\*\*Skipped|Skipped: +[1-9])");
  if (!Test.Delegate.empty())
    return {Skipped.match(Ended.Output) ? Verdict::Skipped : Verdict::Passed,
            ""};
  if (Code == Test.SkipReturnCode ||
      firstMatch(Test.SkipPatterns, Ended.Output))
    return {Verdict::Skipped, ""};
  std::string Fault;
  if (const std::string *Found = firstMatch(Test.FailPatterns, Ended.Output))
    Fault = "the output matches FAIL_REGULAR_EXPRESSION " + *Found;
  else if (Test.PassPatterns.empty() && Code != 0)
    Fault = "exit status " + llvm::itostr(Code);
  else if (!Test.PassPatterns.empty() &&
           !firstMatch(Test.PassPatterns, Ended.Output))
    Fault = "the output matches no PASS_REGULAR_EXPRESSION";
  if (Fault.empty() != Test.WillFail)
    return {Verdict::Passed, ""};
  return {Verdict::Failed, Test.WillFail ? "passed despite WILL_FAIL" : Fault};
}

Outcome judge(const Entry &Test, const Ending &Ended) {
  auto [Result, Cause] = verdictOf(Test, Ended);
  Outcome Judged{Result, Ended.Seconds};
  Judged.Crashed = Ended.How == Ending::Finished && WIFSIGNALED(Ended.Status);
  if (Result != Verdict::Passed)
    Judged.Output = abridge(Ended.Output);
  if (!Cause.empty()) {
    if (!Judged.Output.empty() && Judged.Output.back() != '\n')
      Judged.Output += '\n';
    Judged.Output += "[" + Cause + "]\n";
  }
  return Judged;
}

std::string abridge(StringRef Output) {
  constexpr size_t Half = 32 << 10;
  if (Output.size() <= 2 * Half)
    return Output.str();
  return (Output.take_front(Half) + "\n[output left out]\n" +
          Output.take_back(Half))
      .str();
}

} // namespace impact
