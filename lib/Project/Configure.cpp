#include "CMake.h"
#include "Compiler.h"
#include "Database.h"
#include "clang-impact/Project/Build.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {
namespace {

/// The user's arguments for CMake, less those that we pass in another form.
struct UserArguments {
  explicit UserArguments(ArrayRef<std::string> Given);

  std::vector<std::string> Words;
  /// By the name of their CMake variable.
  llvm::StringMap<std::string> Compilers;
  bool NamesGenerator = false, NamesSource = false;
};

} // namespace

static constexpr StringRef InstrumentProject =
#include "InstrumentProject.inc"
    ;
static constexpr StringRef CVariable = "CMAKE_C_COMPILER";
static constexpr StringRef CXXVariable = "CMAKE_CXX_COMPILER";

static std::string modulePath(const Roots &Paths) {
  return joinPath(Paths.workFolder(), "instrument.cmake");
}

/// Holds the digest of the last recipe. It is empty while a first configure
/// step has not succeeded.
static std::string stampPath(const Roots &Paths) {
  return joinPath(Paths.workFolder(), "configured");
}

static std::optional<std::string> readStamp(const Roots &Paths) {
  return readIfThere(stampPath(Paths));
}

static std::string argumentsPath(const Roots &Paths) {
  return joinPath(Paths.workFolder(), "arguments");
}

std::vector<std::string> readConfigureArguments(const Roots &Paths) {
  std::string Text = readIfThere(argumentsPath(Paths)).value_or("");
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, "\n");
  return {Words.begin(), Words.end()};
}

static Error addArguments(const Roots &Paths, ArrayRef<std::string> Given) {
  std::vector<std::string> Words = readConfigureArguments(Paths);
  for (const std::string &Word : Given) {
    // A copy of the source root has no annexes beside it.
    std::string Portable = Paths.withAnnexes({}).portableText(Word);
    llvm::erase(Words, Portable);
    Words.push_back(std::move(Portable));
  }
  return writeFile(argumentsPath(Paths), llvm::join(Words, "\n"));
}

BuildKind classifyBuild(const Roots &Paths) {
  llvm::StringMap<std::string> Cache = readCMakeCache(Paths.build());
  if (Cache.empty())
    return fs::exists(databasePath(Paths)) && !fs::exists(modulePath(Paths))
               ? BuildKind::Foreign
               : BuildKind::Unconfigured;
  // A folder that was moved or copied would build in its old place.
  if (Paths.identify(Cache["CMAKE_PROJECT_INCLUDE"]) !=
      Paths.identify(modulePath(Paths)))
    return BuildKind::PlainCMake;
  return readStamp(Paths) == "" ? BuildKind::Unconfigured
                                : BuildKind::Instrumented;
}

UserArguments::UserArguments(ArrayRef<std::string> Given) {
  for (size_t I = 0; I < Given.size(); ++I) {
    std::string Word = Given[I];
    if (Word == "-D" && I + 1 < Given.size())
      Word += Given[++I];
    auto [Left, Value] = StringRef(Word).split('=');
    StringRef Variable = Left.consume_front("-D") ? Left.split(':').first : "";
    NamesGenerator |= Word.starts_with("-G") || Word.starts_with("--preset") ||
                      Variable == "CMAKE_GENERATOR";
    NamesSource |= Word.starts_with("-S");
    if (Variable == CVariable || Variable == CXXVariable)
      Compilers[Variable] = Value;
    else if (Variable == "CMAKE_PROJECT_INCLUDE")
      Words.push_back("-DCLANG_IMPACT_PROJECT_INCLUDE=" + Value.str());
    else
      Words.push_back(Word);
  }
}

/// CMake takes a list, of the compiler and its first arguments.
static std::string findCompiler(StringRef Value) {
  StringRef Name = Value.split(';').first;
  llvm::ErrorOr<std::string> Found =
      Name.empty() ? Name.str() : llvm::sys::findProgramByName(Name);
  return Found ? *Found : Name.str();
}

static Error checkCompilers(const UserArguments &User) {
  for (const auto &[Variable, Value] : User.Compilers) {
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

/// Both languages need the same Clang, since they share one profile runtime.
static std::string defaultCompiler(const UserArguments &User, bool IsCXX) {
  StringRef Wanted = IsCXX ? "clang++" : "clang";
  std::string Other =
      findCompiler(User.Compilers.lookup(IsCXX ? CVariable : CXXVariable));
  StringRef Version = path::filename(Other);
  if (Version.consume_front(IsCXX ? "clang" : "clang++")) {
    std::string Twin =
        joinPath(path::parent_path(Other), (Wanted + Version).str());
    if (fs::can_execute(Twin))
      return Twin;
  }
  return joinPath(IMPACT_LLVM_TOOLS, Wanted);
}

static bool changesCompiler(const Roots &Paths, const UserArguments &User) {
  llvm::StringMap<std::string> Cache = readCMakeCache(Paths.build());
  return llvm::any_of(User.Compilers, [&](const auto &Named) {
    return findCompiler(Named.second) != findCompiler(Cache[Named.first()]);
  });
}

/// \p Words as the text of one SHELL: option, which keeps CMake from dropping
/// those that repeat.
static std::string shellOption(ArrayRef<std::string> Words) {
  std::string Text;
  for (const std::string &Word : Words) {
    Text += " \"";
    for (char C : Word) {
      if (C == '"' || C == '\\')
        Text += '\\';
      Text += C == '>' ? "$<ANGLE-R>" : StringRef(&C, 1);
    }
    Text += '"';
  }
  return Text;
}

static std::string moduleFor(const BuildRecipe &Recipe) {
  auto Set = [](const std::string &Name, const std::string &Value) {
    return "set(CLANG_IMPACT_" + Name + " [====[" + Value + "]====])\n";
  };
  auto Files = llvm::make_filter_range(Recipe.LinkFlags, [](StringRef Word) {
    return path::is_absolute(Word) && fs::is_regular_file(Word);
  });
  return Set("COMPILE_OPTIONS", shellOption(Recipe.CompileFlags)) +
         Set("LINK_OPTIONS", shellOption(Recipe.LinkFlags)) +
         Set("LINK_DEPENDS", llvm::join(Files, ";")) +
         Set("PLUGIN_FILE", Recipe.Plugin) + InstrumentProject.str();
}

/// What only a folder with no cache may be told.
static std::vector<std::string> firstArguments(const Roots &Paths,
                                               const UserArguments &User) {
  std::vector<std::string> Words;
  if (!User.NamesSource)
    Words = {"-S", Paths.source()};
  if (!User.NamesGenerator && !llvm::sys::Process::GetEnv("CMAKE_GENERATOR") &&
      llvm::sys::findProgramByName("ninja"))
    Words.push_back("-GNinja");
  for (StringRef Variable : {CVariable, CXXVariable})
    Words.push_back("-D" + Variable.str() + "=" +
                    (User.Compilers.contains(Variable)
                         ? User.Compilers.lookup(Variable)
                         : defaultCompiler(User, Variable == CXXVariable)));
  return Words;
}

/// A preset may name other compilers, and CMake would drop its cache for them.
static std::vector<std::string> laterArguments(const Roots &Paths,
                                               const UserArguments &User) {
  llvm::StringMap<std::string> Cache = readCMakeCache(Paths.build());
  std::vector<std::string> Words;
  if (!User.NamesSource)
    Words = {"-S", Cache["CMAKE_HOME_DIRECTORY"]};
  for (StringRef Variable : {CVariable, CXXVariable})
    Words.push_back("-D" + Variable.str() + "=" + Cache[Variable]);
  return Words;
}

static Error refuseOthersFolder(const Roots &Paths, BuildKind Kind) {
  std::string Origin = readCMakeCache(Paths.build())["CMAKE_CACHEFILE_DIR"];
  if (Kind == BuildKind::PlainCMake && !Origin.empty() &&
      !fs::equivalent(Origin, Paths.build()))
    return makeError(Paths.build() + " was configured as " + Origin +
                     ", and CMake's folders cannot move; delete its "
                     "CMakeCache.txt, or name a new folder with -p");
  if (Kind == BuildKind::PlainCMake)
    return makeError(Paths.build() +
                     " is configured without instrumentation, and changing its "
                     "compiler would wipe its cache; name a new folder, as in "
                     "`clang-impact record -p build-impact`");
  if (Kind == BuildKind::Foreign)
    return makeError(Paths.build() +
                     " belongs to a build system other than CMake; build it "
                     "with the flags of `clang-impact flags`, or name a new "
                     "folder with -p");
  return Error::success();
}

/// Removes what an earlier attempt of ours left, such as its compiler.
static Error startAfresh(const Roots &Paths) {
  (void)fs::remove(joinPath(Paths.build(), "CMakeCache.txt"));
  (void)fs::remove(argumentsPath(Paths));
  if (fs::exists(modulePath(Paths)))
    (void)fs::remove_directories(joinPath(Paths.build(), "CMakeFiles"));
  return writeFile(stampPath(Paths), "");
}

static Error runCMake(const Roots &Paths, std::vector<std::string> Words,
                      Console &Out) {
  Words.insert(Words.begin(), "cmake");
  Words.insert(Words.end(),
               {"-B", Paths.build(), "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                "-DCMAKE_PROJECT_INCLUDE=" + modulePath(Paths)});
  std::string Linked = linkedFilesPath(Paths);
  (void)fs::remove(Linked);
  Expected<ProgramResult> Result = runProgram(Words, &Out);
  if (!Result)
    return Result.takeError();
  if (Result->Status != 0)
    return makeError("CMake could not configure " + Paths.build() +
                     "; mend what it reports above, passing any arguments for "
                     "it after --");
  if (!fs::exists(Linked))
    return makeError(
        "the project sets CMAKE_PROJECT_INCLUDE itself, which keeps "
        "the instrumentation out; have it include() the former "
        "value of that variable too");
  return Error::success();
}

Error configureBuild(const Roots &Paths, const BuildRecipe &Recipe,
                     Console &Out) {
  BuildKind Kind = classifyBuild(Paths);
  if (Error Failure = refuseOthersFolder(Paths, Kind))
    return Failure;
  std::string Module = moduleFor(Recipe);
  Hasher Whole;
  Whole.add(Module);
  for (const std::string &Word : Recipe.CMakeArgs)
    Whole.add(Word);
  std::string Stamp = llvm::utohexstr(Whole.digest());
  if (Kind == BuildKind::Instrumented && readStamp(Paths) == Stamp)
    return Error::success();

  UserArguments User(Recipe.CMakeArgs);
  if (Error Failure = checkCompilers(User))
    return Failure;
  // Given another compiler, CMake would drop its cache and our module with it.
  bool IsFirst =
      Kind == BuildKind::Unconfigured || changesCompiler(Paths, User);
  if (IsFirst && !User.NamesSource &&
      !fs::exists(joinPath(Paths.source(), "CMakeLists.txt")))
    return makeError(Paths.source() +
                     " has no CMakeLists.txt; name the project with "
                     "--source-root, or for another build system see "
                     "`clang-impact flags`");
  // A recipe that fails leaves some of its arguments in the cache, so the last
  // good one must not count as applied.
  if (Error Failure =
          IsFirst ? startAfresh(Paths) : writeFile(stampPath(Paths), "none"))
    return Failure;
  if (Error Failure = writeFile(modulePath(Paths), Module))
    return Failure;
  if (Error Failure = requestReplies(Paths))
    return Failure;

  std::vector<std::string> Words =
      (IsFirst ? firstArguments : laterArguments)(Paths, User);
  llvm::append_range(Words, User.Words);
  Out.note("Configuring " + Paths.build());
  if (Error Failure = runCMake(Paths, std::move(Words), Out))
    return Failure;
  if (Error Failure = addArguments(Paths, User.Words))
    return Failure;
  return writeFile(stampPath(Paths), Stamp);
}

} // namespace impact
