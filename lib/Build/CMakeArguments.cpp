#include "CMakeArguments.h"
#include "OurClang.h"
#include "clang-impact/Project/Compiler.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include <filesystem>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

static constexpr StringRef CVariable = "CMAKE_C_COMPILER";
static constexpr StringRef CXXVariable = "CMAKE_CXX_COMPILER";

/// Returns the variable that \p Word sets with -D, or "".
static StringRef variableOf(StringRef Word) {
  return Word.consume_front("-D") ? Word.split('=').first.split(':').first : "";
}

static bool hasOption(ArrayRef<std::string> Words, StringRef Prefix) {
  return llvm::any_of(Words,
                      [&](StringRef Word) { return Word.starts_with(Prefix); });
}

bool namesSource(ArrayRef<std::string> Words) { return hasOption(Words, "-S"); }

void remember(std::vector<std::string> &Words, const std::string &Word) {
  StringRef Variable = variableOf(Word);
  llvm::erase_if(Words, [&](StringRef Old) {
    return Variable.empty() ? Old == Word : variableOf(Old) == Variable;
  });
  Words.push_back(Word);
}

std::vector<std::string> CMakeArguments::take(ArrayRef<std::string> Given,
                                              const Roots &Paths) {
  std::vector<std::string> Words;
  for (size_t I = 0; I < Given.size(); ++I) {
    std::string Word = Given[I];
    if (I + 1 < Given.size() &&
        llvm::is_contained({"-A", "-C", "-D", "-G", "-S", "-T", "-U",
                            "--install-prefix", "--preset", "--toolchain"},
                           Word))
      Word += (Word.size() > 2 ? "=" : "") + Given[++I];
    // These paths are given again later, from any folder.
    if (Word.size() > 2 && (Word.starts_with("-C") || Word.starts_with("-S")))
      Word.replace(2, Word.size(), std::filesystem::absolute(Word.substr(2)));
    if (StringRef Name = variableOf(Word);
        Name == CVariable || Name == CXXVariable)
      Compilers[Name] = StringRef(Word).split('=').second;
    else
      // A copy of the source root has no annexes beside it.
      Words.push_back(Paths.withAnnexes({}).portableText(Word));
  }
  return Words;
}

/// Returns the path of the compiler that \p Value names. CMake takes a list
/// there, of the compiler and its first arguments.
static std::string findCompiler(StringRef Value) {
  StringRef Name = Value.split(';').first;
  llvm::ErrorOr<std::string> Found =
      Name.empty() ? Name.str() : llvm::sys::findProgramByName(Name);
  return Found ? *Found : Name.str();
}

Error CMakeArguments::checkCompilers() const {
  for (const auto &[Variable, Value] : Compilers) {
    std::string Program = findCompiler(Value);
    if (!fs::can_execute(Program))
      return makeError("cannot find the compiler '" + Value +
                       "'; install it, or leave out -D" + Variable);
    if (Compiler Tool = identifyCompiler(Program);
        Tool.Kind != Compiler::Family::Clang)
      return makeError("recording needs Clang, but " + Value + " is " +
                       Tool.Name + "; name a Clang, or leave out -D" +
                       Variable);
  }
  return Error::success();
}

/// Returns the compiler for a language that the user has named none for. Both
/// languages need the same Clang, since they share one profile runtime.
std::string CMakeArguments::defaultCompiler(bool IsCXX) const {
  StringRef Wanted = IsCXX ? "clang++" : "clang";
  std::string Other =
      findCompiler(Compilers.lookup(IsCXX ? CVariable : CXXVariable));
  StringRef Version = path::filename(Other);
  if (Version.consume_front(IsCXX ? "clang" : "clang++")) {
    std::string Twin =
        joinPath(path::parent_path(Other), (Wanted + Version).str());
    if (fs::can_execute(Twin))
      return Twin;
  }
  return ourClang(IsCXX);
}

bool CMakeArguments::changesCompiler(const CMakeCache &Cache) const {
  return llvm::any_of(Compilers, [&](const auto &Named) {
    return findCompiler(Named.second) != findCompiler(Cache[Named.first()]);
  });
}

std::vector<std::string> CMakeArguments::command(ArrayRef<std::string> Words,
                                                 const CMakeCache &Cache,
                                                 const Roots &Paths) const {
  bool IsFirst = Cache.Entries.empty();
  std::vector<std::string> Command = {"cmake"};
  if (!namesSource(Words))
    Command.push_back(
        "-S" + (IsFirst ? Paths.source() : Cache["CMAKE_HOME_DIRECTORY"]));
  if (IsFirst && !hasOption(Words, "-G") && !hasOption(Words, "--preset") &&
      llvm::none_of(Words,
                    [](StringRef Word) {
                      return variableOf(Word) == "CMAKE_GENERATOR";
                    }) &&
      !llvm::sys::Process::GetEnv("CMAKE_GENERATOR") &&
      llvm::sys::findProgramByName("ninja"))
    Command.push_back("-GNinja");
  // A preset may name other compilers, and CMake would drop its cache for them.
  for (StringRef Name : {CVariable, CXXVariable})
    Command.push_back("-D" + Name.str() + "=" +
                      (!IsFirst ? Cache[Name]
                       : Compilers.contains(Name)
                           ? Compilers.lookup(Name)
                           : defaultCompiler(Name == CXXVariable)));
  for (const std::string &Word : Words)
    Command.push_back(Paths.localText(Word));
  Command.insert(Command.end(),
                 {"-B", Paths.build(), "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"});
  return Command;
}

Expected<std::vector<std::string>> argumentsLike(const Roots &Other) {
  CMakeCache Cache(Other.build());
  if (Cache.Entries.empty())
    return makeError(Other.build() + " has no CMakeCache.txt; give --like a "
                                     "folder that CMake has configured");
  static const llvm::Regex OfToolchain(
      "^CMAKE_(.*COMPILER(_(AR|ARG1|CLANG_SCAN_DEPS|RANLIB))?|ADDR2LINE|AR|"
      "DLLTOOL|EXPORT_COMPILE_COMMANDS|LINKER|MAKE_PROGRAM|MT|NM|OBJCOPY|"
      "OBJDUMP|"
      "RANLIB|READELF|STRIP|TAPI|TOOLCHAIN_FILE)$");
  std::vector<std::string> Words;
  if (std::string Generator = Cache["CMAKE_GENERATOR"];
      Generator.ends_with("Multi-Config"))
    Words.push_back("-G" + Generator);
  for (const CacheEntry &Entry : Cache.Entries)
    if (!Entry.isInternal() && !OfToolchain.match(Entry.Name) &&
        !StringRef(Entry.Value).contains(Roots::WorkFolderName))
      // The project's own default of a path must not lead into the other
      // folder.
      Words.push_back("-D" +
                      (Entry.isPath() && !Entry.Name.starts_with("CMAKE_")
                           ? Other.portableText(Entry.spelling())
                           : Entry.spelling()));
  return Words;
}

} // namespace impact
