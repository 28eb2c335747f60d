#include "clang-impact/Record/TestedBuild.h"
#include "clang-impact/Build/BuildSystem.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"
#include <set>

namespace impact {
namespace {

/// For each analysed command, the tested build's for that unit, or null.
using Twins = std::vector<const CompileCommand *>;

} // namespace

static std::string compareOptions(const BuildSystem &Analysed,
                                  const BuildSystem &Tested) {
  std::map<std::string, std::string> Ours = Analysed.options();
  for (const auto &[Name, Value] : Tested.options())
    if (auto Own = Ours.find(Name); Own != Ours.end() && Own->second != Value)
      return "it has another value for " + Name;
  return "";
}

/// The flags that say which text is compiled, whatever the compiler. Outside
/// the project, a package may be installed anywhere.
static std::vector<std::string> definitionsOf(const CompileCommand &Command,
                                              const Roots &Paths) {
  std::vector<std::string> Flags;
  for (ArrayRef<std::string> Words = Command.Arguments; Words.size() > 1;
       Words = Words.drop_front()) {
    std::string Word = Words[0];
    if (Word == "-include" && Words.size() > 2 && Words[1] == "-Xclang")
      Word += Words[2];
    else if (llvm::is_contained({"-D", "-I", "-U", "-iquote", "-isystem"},
                                Word))
      Word += Words[1];
    StringRef Value = Word;
    bool IsPath =
        Value.consume_front("-I") || Value.consume_front("-isystem") ||
        Value.consume_front("-iquote") || Value.consume_front("-include");
    if (IsPath) {
      std::string Path = Paths.identify(joinPath(Command.Directory, Value));
      if (!Roots::isOutside(Path))
        Flags.push_back("the include path " + Path);
    } else if (Word.starts_with("-D") || Word.starts_with("-U")) {
      Flags.push_back(Paths.portableText(Word));
    }
  }
  return Flags;
}

/// Whether a flag leaves alone what a program does, or acts through macros.
static bool keepsMeaning(StringRef Flag) {
  static const llvm::Regex Harmless(
      "^-(O[0-3gsz]?|pthread|std=.*|W.*|Xclang|f(no-)?(PI[CE]|pi[ce]|concepts|"
      "constexpr-.*|coroutines|(data|function)-sections|(fat-)?lto.*|modules-"
      "ts|"
      "omit-frame-pointer|profile-.*|sanitize.*|stack-.*|template-.*))$");
  return Harmless.match(Flag);
}

static std::string compareDefinitions(const Checkout &Space,
                                      const CompileCommand &Ours,
                                      const CompileCommand &Theirs) {
  std::vector<std::string> A = definitionsOf(Ours, Space.Paths),
                           B = definitionsOf(Theirs, Space.TestPaths);
  llvm::copy_if(Ours.CodeFlags, std::back_inserter(A),
                std::not_fn(keepsMeaning));
  llvm::copy_if(Theirs.CodeFlags, std::back_inserter(B),
                std::not_fn(keepsMeaning));
  for (const std::string &Flag : B)
    if (!llvm::is_contained(A, Flag))
      return "it compiles " + Theirs.File + " with " + Flag;
  for (const std::string &Flag : A)
    if (!llvm::is_contained(B, Flag))
      return "it compiles " + Theirs.File + " without " + Flag;
  return A == B ? "" : "it orders the flags of " + Theirs.File + " otherwise";
}

/// \p Indexed are the objects of the analysed targets that are built.
static std::string compareUnits(const Checkout &Space,
                                const llvm::StringSet<> &Indexed,
                                ArrayRef<CompileCommand> Analysed,
                                ArrayRef<CompileCommand> Tested, Twins &Found) {
  llvm::StringMap<std::vector<size_t>> ByFile;
  for (auto [Number, Ours] : llvm::enumerate(Analysed))
    ByFile[Ours.File].push_back(Number);
  Found.assign(Analysed.size(), nullptr);
  for (const CompileCommand &Theirs : Tested) {
    std::vector<size_t> &Choices = ByFile[Theirs.File];
    if (Choices.empty())
      return "it also compiles " + Theirs.File;
    // The objects of the two may be named in different ways.
    auto Twin = llvm::find_if(
        Choices, [&](size_t I) { return Analysed[I].Output == Theirs.Output; });
    if (Twin == Choices.end())
      Twin = Choices.begin();
    if (std::string How = compareDefinitions(Space, Analysed[*Twin], Theirs);
        !How.empty())
      return How;
    Found[*Twin] = &Theirs;
    Choices.erase(Twin);
  }
  for (auto [Ours, Twin] : llvm::zip(Analysed, Found))
    if (!Twin && Indexed.contains(Ours.Output))
      return "it does not compile " + Ours.File;
  return "";
}

static std::optional<std::string> portableTextOf(const Roots &Paths,
                                                 StringRef Path) {
  std::optional<std::string> Text = readIfThere(Paths.absolute(Path));
  return Text ? std::optional(Paths.portableText(*Text)) : std::nullopt;
}

/// Says which header of the configure step differs in the tested build, or
/// returns an empty string. Such a header is as good as definitions.
static std::string compareConfigured(const Checkout &Space,
                                     const SelectionInput &In) {
  for (const std::string &Path : llvm::make_first_range(In.Base.Texts))
    if (llvm::binary_search(In.Now.Traced.Configured, Path) &&
        !In.Rules.Ignore.matches(Path))
      if (auto Theirs = portableTextOf(Space.TestPaths, Path);
          Theirs && Theirs != portableTextOf(Space.Paths, Path))
        return "it has another " + Path;
  return "";
}

static std::optional<std::vector<std::string>>
programsWith(ArrayRef<StringRef> Objects, const BuildGraph &Graph) {
  if (Graph.LinkedInto.empty())
    return std::nullopt;
  llvm::SetVector<StringRef> Reached(Objects.begin(), Objects.end());
  std::vector<std::string> Programs;
  for (size_t I = 0; I < Reached.size(); ++I) {
    if (!isObjectFile(Reached[I]) && !Reached[I].ends_with(".a"))
      Programs.push_back(Reached[I].str());
    else if (auto Into = Graph.LinkedInto.find(Reached[I]);
             Into != Graph.LinkedInto.end())
      Reached.insert(Into->second.begin(), Into->second.end());
  }
  return Programs;
}

/// The changed files of the repository, and the generated ones that a step has
/// made otherwise.
static std::vector<std::string> changedFiles(const Checkout &Space,
                                             const SelectionInput &In) {
  std::vector<std::string> Files = In.Now.ChangedFiles();
  for (const auto &[Path, Text] : In.Base.Texts) {
    if (llvm::binary_search(In.Now.Traced.Configured, Path))
      continue;
    if (auto Now = readIfThere(Space.TestPaths.absolute(Path));
        Now && *Now != Text)
      Files.push_back(Path);
  }
  sortUnique(Files);
  return Files;
}

static std::vector<OtherBuild::Change>
followDependencies(ArrayRef<std::string> Changed, const BuildGraph &Graph,
                   const Index &Parsed, bool IsAlike) {
  std::vector<OtherBuild::Change> Changes;
  if (Changed.empty())
    return Changes;
  BuildGraph::Edges Dependencies = Graph.ReadDependencies();
  llvm::StringMap<std::vector<StringRef>> Objects;
  std::vector<StringRef> Uncompiled;
  llvm::StringMap<const UnitFacts *> ByFile;
  for (const Shared<UnitFacts> &U : Parsed)
    ByFile[U->File] = U.get();
  for (const CompileCommand &Unit : Graph.Units) {
    // A compiler does not list what it takes from a precompiled header or
    // module.
    if (const UnitFacts *Twin = ByFile.lookup(Unit.File))
      for (const Shared<UnitInput> &Read : Twin->Inputs)
        if (Read->Content && llvm::binary_search(Changed, Read->Path))
          Objects[Read->Path].push_back(Unit.Output);
    Objects[Unit.File].push_back(Unit.Output);
    if (!Dependencies.contains(Unit.Output))
      Uncompiled.push_back(Unit.Output);
    for (const std::string &File : Dependencies[Unit.Output])
      Objects[File].push_back(Unit.Output);
  }
  for (const std::string &File : Changed) {
    std::vector<StringRef> &Users = Objects[File];
    // In a build like the analysed one, the parse tells who reads a file.
    if (Users.empty() ? isCFamilyFile(File) : !IsAlike)
      llvm::append_range(Users, Uncompiled);
    if (!Users.empty())
      Changes.push_back({File, programsWith(Users, Graph)});
  }
  return Changes;
}

static bool compilesAlike(const CompileCommand &A, const CompileCommand &B) {
  return A.Compiler == B.Compiler && A.CodeFlags == B.CodeFlags;
}

static Expected<std::vector<DivergentUnit>>
findDivergentUnits(const Checkout &Space, const SelectionInput &In,
                   ArrayRef<CompileCommand> Commands, const Index &New,
                   const Twins &Tested, ArrayRef<std::string> Changed,
                   function_ref<Error()> ReadSymbols) {
  llvm::StringMap<UnitId> Recorded;
  for (auto [Id, U] : llvm::enumerate(In.Base.Units))
    Recorded[U->Output] = Id;
  std::vector<DivergenceQuestion> Questions;
  std::vector<DivergentUnit> Units;
  // The tests of a unit that was not parsed run anyway.
  llvm::StringMap<const UnitFacts *> Parsed;
  for (const Shared<UnitFacts> &U : New)
    if (!U->Unparsed)
      Parsed[U->Output] = U.get();
  for (auto [Ours, Theirs] : llvm::zip(Commands, Tested))
    if (auto Was = Recorded.find(Ours.Output);
        Was != Recorded.end() && Parsed.contains(Ours.Output) &&
        Ours.IsCFamily && !compilesAlike(Ours, *Theirs)) {
      Questions.push_back(
          {*Theirs, *In.Base.Units[Was->second], *Parsed[Ours.Output]});
      Units.push_back({Was->second});
    }
  if (Units.empty())
    return Units;
  if (Error Failure = ReadSymbols())
    return Failure;
  Space.Log.step("Reading the tested build");
  for (auto [Unit, Found] :
       llvm::zip(Units, findDivergences(Questions,
                                        {Space.Paths, Space.TestPaths,
                                         In.Base.Texts, Changed, Space.Jobs},
                                        Space.Log)))
    Unit = {Unit.Unit, std::move(Found.Was), std::move(Found.Is),
            Found.SeesMore};
  llvm::erase_if(Units, [](const DivergentUnit &Unit) {
    return Unit.Was.empty() && Unit.Is.empty();
  });
  return Units;
}

static std::multiset<Digest> commandsOf(const BuildSystem &System,
                                        StringRef Configuration) {
  std::multiset<Digest> Commands;
  for (const Recipe &Each : System.recipes(TargetGraph(), Configuration))
    Commands.insert(Each.Command);
  return Commands;
}

/// Returns OtherBuild::BuiltOtherwise, by comparing the compile and link
/// commands of the two builds.
static std::optional<std::vector<std::string>>
findOtherFlags(const Checkout &Space, const TestedFolder &Tested,
               ArrayRef<CompileCommand> Commands, const Twins &Same) {
  std::unique_ptr<BuildSystem> Analysed = BuildSystem::open(Space.Paths);
  std::string Configuration = Analysed->chooseConfiguration("");
  std::optional<BuildGraph> Ours =
      llvm::expectedToOptional(Analysed->graph(Configuration));
  if (!Ours || !Tested.Graph ||
      commandsOf(*Analysed, Configuration) !=
          commandsOf(*BuildSystem::open(Space.TestPaths), Tested.Configuration))
    return std::nullopt;
  std::vector<StringRef> Outputs;
  for (const auto &[Output, Words] : Tested.Graph->LinkWords)
    if (Ours->LinkWords.lookup(Output) != Words)
      Outputs.push_back(Output);
  for (auto [Own, Twin] : llvm::zip(Commands, Same))
    if (Twin && Own.CodeFlags != Twin->CodeFlags)
      Outputs.push_back(Twin->Output);
  return programsWith(Outputs, *Tested.Graph);
}

TestedFolder::TestedFolder(const Checkout &Space, StringRef Configuration)
    : Configuration(Configuration),
      Graph(llvm::expectedToOptional(
          BuildSystem::open(Space.TestPaths)->graph(Configuration))) {}

Expected<OtherBuild>
readTestedBuild(const Checkout &Space, const SelectionInput &In,
                ArrayRef<CompileCommand> Commands, const Index &Units,
                const TestedFolder &Folder, function_ref<Error()> ReadSymbols) {
  OtherBuild Result;
  std::vector<std::string> Changed = changedFiles(Space, In);
  std::unique_ptr<BuildSystem> Tested = BuildSystem::open(Space.TestPaths);
  const std::optional<BuildGraph> &Graph = Folder.Graph;
  if (!Graph) {
    Result.Difference = "its compile commands cannot be read";
    for (const std::string &File : Changed)
      Result.Changes.push_back({File});
    return Result;
  }
  Twins Same;
  llvm::StringSet<> Indexed;
  for (const Shared<UnitFacts> &U :
       llvm::concat<const Shared<UnitFacts>>(In.Base.Units, Units))
    Indexed.insert(U->Output);
  Result.Difference = compareOptions(*BuildSystem::open(Space.Paths), *Tested);
  if (Result.Difference.empty())
    Result.Difference =
        compareUnits(Space, Indexed, Commands, Graph->Units, Same);
  if (Result.Difference.empty())
    Result.Difference = compareConfigured(Space, In);
  if (Result.Difference.empty() && ReadSymbols && !Changed.empty())
    if (Error Failure = findDivergentUnits(Space, In, Commands, Units, Same,
                                           Changed, ReadSymbols)
                            .moveInto(Result.Units))
      return Failure;
  Result.Changes =
      followDependencies(Changed, *Graph, Units, Result.Difference.empty());
  llvm::copy_if(
      Changed, std::back_inserter(Result.Scripts),
      [&](StringRef File) { return llvm::is_contained(Graph->Scripts, File); });
  // A source that is new to a glob is compiled only after another configure
  // step.
  for (const CompileCommand &Ours : Commands)
    if (!In.Base.Texts.contains(Ours.File) &&
        llvm::binary_search(Changed, Ours.File) &&
        !llvm::is_contained(
            llvm::map_range(Graph->Units, std::mem_fn(&CompileCommand::File)),
            Ours.File))
      Result.Scripts.push_back(Ours.File);
  llvm::copy_if(
      Graph->Presets, std::back_inserter(Result.Presets),
      [&](StringRef File) { return llvm::binary_search(Changed, File); });
  auto IsUnread = [&](StringRef Script) {
    return lastModified(Space.TestPaths.absolute(Script)) >
           lastModified(Space.TestPaths.absolute(Graph->Manifest));
  };
  if (Result.Difference.empty() && !Result.Scripts.empty() &&
      llvm::none_of(Result.Scripts, IsUnread))
    Result.BuiltOtherwise = findOtherFlags(Space, Folder, Commands, Same);
  Result.Manifest = Graph->Manifest;
  Result.Log = Graph->Log;
  return Result;
}

} // namespace impact
