#include "clang-impact/Project/Compiler.h"
#include "clang-impact/Support/Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Triple.h"

namespace path = llvm::sys::path;

namespace impact {
namespace {

/// The parts of a name such as aarch64-linux-gnu-g++-12.
struct DriverName {
  StringRef Prefix, Driver, Version;
};

} // namespace

static DriverName parseDriverName(StringRef Program) {
  static const llvm::Regex Pattern(
      R"(^((.*)-)?(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(-([0-9]*).*)?$)");
  llvm::SmallVector<StringRef> Groups;
  if (!Pattern.match(path::filename(Program), &Groups))
    return {};
  return {Groups[2], Groups[3], Groups[5]};
}

size_t countLaunchers(ArrayRef<std::string> Command) {
  ArrayRef<std::string> Programs = Command.take_until([](StringRef Word) {
    return Word.starts_with("-") || Word.starts_with("@");
  });
  // These launchers take options of their own.
  if (llvm::is_contained(
          {"env", "nice", "prlimit", "taskset", "time", "timeout"},
          path::filename(Command.front())))
    Programs = Command.take_until([](StringRef Word) {
      return Word == "-c" || Word.starts_with("-D") || Word.starts_with("-I") ||
             Word.starts_with("-isystem");
    });
  if (Programs.size() < 2)
    return 0;
  for (auto [I, Word] : llvm::enumerate(Programs))
    if (!StringRef(Word).contains('=') && !Word.starts_with('-') &&
        !parseDriverName(Word).Driver.empty())
      return I;
  return Programs.drop_back()
      .take_while([](StringRef Word) {
        return Word.contains('=') ||
               llvm::is_contained({"buildcache", "ccache", "distcc", "env",
                                   "gomacc", "icecc", "sccache"},
                                  path::filename(Word));
      })
      .size();
}

Compiler identifyCompiler(const std::string &Program) {
  Compiler Result;
  Result.Name = path::filename(Program);
  Result.IsCXXDriver = StringRef(Result.Name).contains("++");
  auto [Prefix, Driver, Version] = parseDriverName(Program);
  if (llvm::Triple(Prefix).getArch() != llvm::Triple::UnknownArch)
    Result.Target = Prefix;
  if (Driver.starts_with("clang"))
    Result.Kind = Compiler::Family::Clang;
  else if (Driver.starts_with("g"))
    Result.Kind = Compiler::Family::GCC;

  std::string Banner;
  if (Expected<ProgramResult> Answer = runProgram({Program, "--version"}))
    Banner = Answer->Output;
  else
    llvm::consumeError(Answer.takeError());

  llvm::SmallVector<StringRef> Groups;
  if (llvm::Regex("clang version ([0-9.]+)").match(Banner, &Groups)) {
    Result.Kind = Compiler::Family::Clang;
    Result.Name = "clang " + Groups[1].str();
    Version = Groups[1];
  } else if (llvm::Regex(R"(^[^ ]+ \([^)]*\) ([0-9.]+).*Free Software)")
                 .match(Banner, &Groups)) {
    Result.Kind = Compiler::Family::GCC;
    Result.Name = "gcc " + Groups[1].str();
    Version = Groups[1];
  } else if (llvm::Regex(R"([0-9]+\.[0-9.]+)").match(Banner, &Groups)) {
    Result.Name += " " + Groups[0].str();
  }
  (void)Version.consumeInteger(10, Result.Major);
  return Result;
}

StringRef Compiler::defaultStandard(bool IsCXX) const {
  struct Default {
    Family Kind;
    unsigned Since;
    const char *C, *CXX;
  };
  static constexpr Default Defaults[] = {
      {Family::GCC, 16, "gnu23", "gnu++20"},
      {Family::GCC, 15, "gnu23", "gnu++17"},
      {Family::GCC, 11, "gnu17", "gnu++17"},
      {Family::GCC, 8, "gnu17", "gnu++14"},
      {Family::GCC, 6, "gnu11", "gnu++14"},
      {Family::GCC, 5, "gnu11", "gnu++98"},
      {Family::GCC, 1, "gnu89", "gnu++98"},
      {Family::Clang, 16, "gnu17", "gnu++17"},
      {Family::Clang, 11, "gnu17", "gnu++14"},
      {Family::Clang, 6, "gnu11", "gnu++14"},
  };
  for (const Default &Row : Defaults)
    if (Row.Kind == Kind && Major >= Row.Since)
      return IsCXX ? Row.CXX : Row.C;
  return "";
}

} // namespace impact
