#include "clang-impact/Project/Compilation.h"
#include "Flags.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <future>
#include <map>

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
namespace path = llvm::sys::path;

namespace impact {
namespace {

struct Entry {
  /// The working folder and the source file, both absolute. The folder need not
  /// exist.
  std::string Directory, File;
  /// The compiler, and the words after it.
  std::string Program;
  llvm::SmallVector<const char *, 0> Words;
  /// The output file as the entry spells it, until sortEntries() makes it
  /// portable.
  std::string Output;
  bool HasDirectory = true;
  Compiler Tool;
  SortedFlags Flags;

  bool buildsPrecompiledHeader() const {
    return Flags.Input == Language::Header ||
           llvm::is_contained({".gch", ".pch"}, path::extension(Output));
  }
};

} // namespace

std::string databasePath(const Roots &Paths) {
  return joinPath(Paths.build(), "compile_commands.json");
}

std::string configurationPath(const Roots &Paths) {
  return joinPath(Paths.workFolder(), "configuration");
}

std::string configurationOf(const Roots &Paths) {
  return readIfThere(configurationPath(Paths)).value_or("");
}

/// The line on which an element of the well-formed array \p Text starts.
static size_t lineOfElement(StringRef Text, size_t Index) {
  size_t At = Text.find('[') + 1;
  bool InString = false;
  for (int Depth = 0; Index > 0; ++At) {
    char C = Text[At];
    if (C == '\\')
      ++At;
    else if (C == '"')
      InString = !InString;
    else if (!InString && C == ',')
      Index -= Depth == 0;
    else if (!InString)
      Depth += (C == '{' || C == '[') - (C == '}' || C == ']');
  }
  return Text.take_front(Text.find_first_not_of(" \t\r\n", At)).count('\n') + 1;
}

static Error expandResponseFiles(Entry &Unit, llvm::BumpPtrAllocator &Arena) {
  // A module map is there only after a build. The index finds modules itself.
  llvm::erase_if(Unit.Words, [](StringRef Word) {
    return Word.starts_with("@") && Word.ends_with(".modmap");
  });
  if (Error Failure =
          llvm::cl::ExpansionContext(Arena, llvm::cl::TokenizeGNUCommandLine)
              .setCurrentDir(Unit.Directory)
              .expandResponseFiles(Unit.Words))
    return Failure;
  for (StringRef Word : Unit.Words)
    if (Word.consume_front("@"))
      return makeError("the response file " + joinPath(Unit.Directory, Word) +
                       " is missing");
  return Error::success();
}

static Expected<Entry> readEntry(const json::Value &Value, const Roots &Paths,
                                 llvm::StringSaver &Saver) {
  std::string Directory, File, Output, Line;
  std::vector<std::string> Command;
  json::Path::Root Root("the entry");
  json::ObjectMapper Fields(Value, Root);
  if (!Fields || !Fields.map("file", File) ||
      !Fields.mapOptional("directory", Directory) ||
      !Fields.mapOptional("output", Output) ||
      !Fields.mapOptional("command", Line) ||
      !Fields.mapOptional("arguments", Command))
    return Root.getError();
  if (Command.empty())
    Command = splitCommand(Line);
  if (Command.empty())
    return makeError(R"(the entry has neither "command" nor "arguments")");

  Entry Unit;
  Unit.Directory =
      Directory.empty() ? Paths.build() : joinPath(Paths.build(), Directory);
  Unit.HasDirectory = fs::is_directory(Unit.Directory);
  llvm::SmallString<256> Source(joinPath(Unit.Directory, File));
  path::remove_dots(Source, /*remove_dot_dot=*/!Unit.HasDirectory);
  Unit.File = Source.str();
  Unit.Output = Output;

  ArrayRef<std::string> Words =
      ArrayRef(Command).drop_front(countLaunchers(Command));
  Unit.Program = path::has_parent_path(Words.front())
                     ? joinPath(Unit.Directory, Words.front())
                     : Words.front();
  for (const std::string &Word : Words.drop_front())
    Unit.Words.push_back(Saver.save(Word).data());
  if (Error Failure = expandResponseFiles(Unit, Saver.getAllocator()))
    return Failure;
  return Unit;
}

/// Whether \p Unit belongs to a configuration other than \p Ours. A generator
/// with several configurations lists the commands of them all.
static bool isOfOtherConfiguration(const Entry &Unit, StringRef Ours) {
  return !Ours.empty() && llvm::any_of(Unit.Words, [&](StringRef Word) {
    return Word.consume_front("-DCMAKE_INTDIR=") && Word.trim('"') != Ours;
  });
}

static Expected<std::string> readDatabase(const Roots &Paths) {
  std::string Path = databasePath(Paths);
  if (!fs::exists(Path))
    return makeError(Path +
                     " does not exist; name the build folder with -p, "
                     "and write the file with `clang-impact record`, "
                     "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON, Meson or Bear");
  return readFile(Path);
}

static Expected<std::vector<Entry>> parseEntries(const Roots &Paths,
                                                 StringRef Text,
                                                 StringRef Configuration,
                                                 llvm::StringSaver &Saver) {
  std::string Path = databasePath(Paths);
  auto Unusable = [](const Twine &Why) {
    return makeError(Why + "; have the build system write it again");
  };
  if (Text.trim().empty())
    return Unusable(Path + ":1: the file is empty");
  Expected<json::Value> Document = parseJSON(Path, Text);
  if (!Document)
    return Unusable(toString(Document.takeError()));
  const json::Array *List = Document->getAsArray();
  if (!List)
    return Unusable(Path + ":1: expected an array of compile commands");

  std::vector<Entry> Entries;
  for (auto [I, Value] : llvm::enumerate(*List)) {
    Expected<Entry> Unit = readEntry(Value, Paths, Saver);
    if (!Unit)
      return Unusable(Path + ":" + Twine(lineOfElement(Text, I)) + ": " +
                      toString(Unit.takeError()));
    if (isOfOtherConfiguration(*Unit, Configuration))
      continue;
    // Bear may also see the process that Clang's driver starts.
    if (Unit->Words.empty() || !StringRef(Unit->Words[0]).starts_with("-cc1"))
      Entries.push_back(std::move(*Unit));
  }
  return Entries;
}

static Expected<std::vector<Entry>> readEntries(const Roots &Paths,
                                                llvm::StringSaver &Saver) {
  Expected<std::string> Text = readDatabase(Paths);
  if (!Text)
    return Text.takeError();
  return parseEntries(Paths, *Text, configurationOf(Paths), Saver);
}

static void identifyCompilers(std::vector<Entry> &Entries) {
  std::map<std::string, std::shared_future<Compiler>> Compilers;
  for (const Entry &Unit : Entries)
    if (auto &Answer = Compilers[Unit.Program]; !Answer.valid())
      Answer = std::async(std::launch::async, identifyCompiler, Unit.Program);
  for (Entry &Unit : Entries)
    Unit.Tool = Compilers[Unit.Program].get();
}

static void sortEntries(std::vector<Entry> &Entries, const Roots &Paths) {
  for (Entry &Unit : Entries) {
    Unit.Flags = sortFlags(Unit.Words, Unit.File, Unit.Tool,
                           Unit.HasDirectory ? StringRef() : Unit.Directory);
    // Some versions of CMake give "output" relative to another folder.
    if (!Unit.Flags.Output.empty())
      Unit.Output = Unit.Flags.Output;
    else if (Unit.Output.empty())
      Unit.Output = Unit.Flags.Input == Language::Header
                        ? Unit.File + ".gch"
                        : path::stem(Unit.File).str() + ".o";
    Unit.Output = Paths.identify(joinPath(Unit.Directory, Unit.Output));
  }
}

/// The headers to read in place of -include and -include-pch. Meson names only
/// the precompiled file, so \p Headers gives the header that each is made from.
static std::vector<std::string>
forcedIncludes(const Entry &Unit, const llvm::StringMap<std::string> &Headers,
               const Roots &Paths) {
  auto HeaderOf = [&](StringRef Binary) {
    return Headers.lookup(Paths.identify(joinPath(Unit.Directory, Binary)));
  };
  std::vector<std::string> Result;
  for (StringRef Binary : Unit.Flags.Precompiled) {
    std::string Beside = Binary.rsplit('.').first.str();
    if (std::string Header = HeaderOf(Binary); !Header.empty())
      Result.push_back(Header);
    else if (!llvm::is_contained(Unit.Flags.Includes, Beside))
      Result.push_back(Beside);
  }
  for (const std::string &Name : Unit.Flags.Includes) {
    std::string Header = HeaderOf(Name + ".gch");
    for (StringRef Folder : Unit.Flags.IncludeFolders)
      if (Header.empty() && !Headers.empty())
        Header = HeaderOf(joinPath(Folder, Name + ".gch"));
    if (Header.empty())
      Header = Name;
    if (!llvm::is_contained(Result, Header))
      Result.push_back(Header);
  }
  return Result;
}

static CompileCommand toCommand(const Entry &Unit,
                                ArrayRef<std::string> Includes,
                                const Roots &Paths) {
  CompileCommand Command;
  Command.File = Paths.identify(Unit.File);
  Command.Output = Unit.Output;
  Command.Directory = Unit.HasDirectory ? Unit.Directory : Paths.build();
  Command.Compiler = Unit.Tool.Name;
  Command.Program = Unit.Program;
  Command.IsCFamily = Unit.Flags.Input != Language::Other;
  Command.Instrumented = Unit.Flags.HasCoverageMapping;
  for (const std::string &Flag : Unit.Flags.Code)
    Command.CodeFlags.push_back(Paths.portableText(Flag));
  Hasher Others;
  for (const std::string &Flag : Unit.Flags.Others)
    Others.add(Paths.portableText(Flag));
  Command.OtherFlags = Others.digest();

  Command.Arguments = {Unit.Tool.IsCXXDriver ? "clang++" : "clang"};
  llvm::append_range(Command.Arguments, Unit.Flags.Parse);
  // Unlike -w, this flag also silences the warnings that are errors by default,
  // such as for narrowing, which GCC or the project's own flags may allow.
  Command.Arguments.emplace_back("-Wno-everything");
  // The driver would swap a header for a .gch or .pch file beside it.
  for (const std::string &Header : Includes)
    Command.Arguments.insert(Command.Arguments.end(),
                             {"-Xclang", "-include", "-Xclang", Header});
  bool AsSpelled =
      Unit.HasDirectory && !StringRef(Unit.Flags.Source).starts_with("-") &&
      fs::equivalent(joinPath(Unit.Directory, Unit.Flags.Source), Unit.File);
  Command.Arguments.push_back(AsSpelled ? Unit.Flags.Source : Unit.File);
  return Command;
}

Expected<std::vector<CompileCommand>> readCompileCommands(const Roots &Paths) {
  Expected<std::string> Text = readDatabase(Paths);
  if (!Text)
    return Text.takeError();
  return parseCompileCommands(Paths, *Text, configurationOf(Paths));
}

Expected<std::vector<CompileCommand>>
parseCompileCommands(const Roots &Paths, StringRef Text,
                     StringRef Configuration) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  Expected<std::vector<Entry>> Entries =
      parseEntries(Paths, Text, Configuration, Saver);
  if (!Entries)
    return Entries.takeError();
  identifyCompilers(*Entries);
  sortEntries(*Entries, Paths);

  // CMake precompiles an empty source file with the header forced in.
  llvm::StringMap<std::string> Headers;
  for (const Entry &Unit : *Entries)
    if (Unit.buildsPrecompiledHeader() &&
        !path::filename(Unit.File).starts_with("cmake_pch"))
      Headers[Unit.Output] = Unit.File;

  std::vector<CompileCommand> Commands;
  llvm::StringSet<> Seen;
  for (const Entry &Unit : *Entries) {
    if (Unit.buildsPrecompiledHeader())
      continue;
    CompileCommand Command =
        toCommand(Unit, forcedIncludes(Unit, Headers, Paths), Paths);
    constexpr StringRef Gap("\0", 1);
    if (Seen.insert(llvm::join_items(Gap, Command.Output, Command.Directory,
                                     Command.Compiler,
                                     llvm::join(Command.Arguments, Gap),
                                     llvm::join(Command.CodeFlags, Gap)))
            .second)
      Commands.push_back(std::move(Command));
  }
  if (Commands.empty())
    return makeError(databasePath(Paths) +
                     ":1: no source file is compiled; have the build "
                     "system write it again (with Bear, after a clean)");
  return Commands;
}

Expected<std::vector<OutsideUnit>> readOutsideUnits(const Roots &Paths) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  Expected<std::vector<Entry>> Entries = readEntries(Paths, Saver);
  if (!Entries)
    return Entries.takeError();
  std::vector<OutsideUnit> Units;
  for (const Entry &Unit : *Entries) {
    if (!Roots::isOutside(Paths.portable(Unit.File)))
      continue;
    Units.push_back({Paths.identify(Unit.File)});
    for (StringRef Folder :
         sortFlags(Unit.Words, Unit.File, {}, "").IncludeFolders)
      Units.back().IncludeFolders.push_back(
          Paths.identify(joinPath(Unit.Directory, Folder)));
  }
  return Units;
}

Expected<ObjectsBySource> readObjectFiles(const Roots &Paths) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  Expected<std::vector<Entry>> Entries = readEntries(Paths, Saver);
  if (!Entries)
    return Entries.takeError();
  sortEntries(*Entries, Paths);
  ObjectsBySource Objects;
  for (const Entry &Unit : *Entries)
    if (!Unit.buildsPrecompiledHeader())
      Objects[Paths.identify(Unit.File)].push_back(Unit.Output);
  return Objects;
}

} // namespace impact
