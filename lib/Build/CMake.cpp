#include "CMake.h"
#include "CMakeRecord.h"
#include "Configuring.h"
#include "Update.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Support/Program.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace impact {

BuildKind CMakeBuild::kind() const {
  CMakeCache Cache(Paths.build());
  if (Cache.Entries.empty())
    return BuildKind::Unconfigured;
  CMakeRecord::Phase Is = CMakeRecord::read(Paths).Is;
  if (Is == CMakeRecord::Phase::First)
    return BuildKind::Unconfigured;
  // A step that was cut short may not have put the hook back.
  bool WasCutShort = Is == CMakeRecord::Phase::Broken &&
                     fs::exists(CMakeRecord::pathIn(Paths));
  return WasCutShort || llvm::any_of(HookVariables,
                                     [&](StringRef Hook) {
                                       return fs::equivalent(Cache[Hook],
                                                             modulePath(Paths));
                                     })
             ? BuildKind::Instrumented
             : BuildKind::Plain;
}

Error CMakeBuild::checkPlace() const {
  CMakeCache Cache(Paths.build());
  return checkOrigins(Paths, Cache["CMAKE_CACHEFILE_DIR"],
                      namesSourceElsewhere() ? ""
                                             : Cache["CMAKE_HOME_DIRECTORY"],
                      "CMake's folders cannot move; delete its CMakeCache.txt "
                      "and configure it again, or name a new folder");
}

bool CMakeBuild::namesSourceElsewhere() const {
  return llvm::any_of(arguments(),
                      [](StringRef Word) { return Word.starts_with("-S/"); });
}

Error CMakeBuild::checkSources() const {
  if (fs::exists(joinPath(Paths.source(), "CMakeLists.txt")))
    return Error::success();
  return makeError(
      Paths.source() +
      " has no CMakeLists.txt or meson.build; name the project with "
      "--source-root, or for another build system see "
      "`clang-impact flags`");
}

std::optional<Ninja> CMakeBuild::ninja(StringRef Configuration) const {
  CMakeCache Cache(Paths.build());
  if (!Cache["CMAKE_GENERATOR"].starts_with("Ninja"))
    return std::nullopt;
  Ninja Tool{Paths, Cache["CMAKE_MAKE_PROGRAM"]};
  if (!Configuration.empty() &&
      Cache["CMAKE_GENERATOR"].ends_with("Multi-Config"))
    Tool.Manifest = ("build-" + Configuration + ".ninja").str();
  return Tool;
}

static std::string normalBoolean(StringRef Value) {
  return llvm::is_contained({"1", "ON", "YES", "TRUE", "Y"}, Value.upper())
             ? "ON"
             : "OFF";
}

std::map<std::string, std::string> CMakeBuild::options() const {
  std::map<std::string, std::string> Options;
  for (const CacheEntry &Entry : CMakeCache(Paths.build()).Entries)
    if (Entry.Name == "CMAKE_BUILD_TYPE")
      Options[Entry.Name] = StringRef(Entry.Value).lower();
    else if (!Entry.isInternal() && !Entry.isPath() &&
             !Entry.Name.starts_with("CMAKE_") &&
             !Entry.Name.starts_with("CLANG_IMPACT_"))
      Options[Entry.Name] = Entry.Type == "BOOL"
                                ? normalBoolean(Entry.Value)
                                : Paths.portableText(Entry.Value);
  return Options;
}

std::string CMakeBuild::chooseConfiguration(StringRef Preferred) const {
  CMakeCache Cache(Paths.build());
  if (!Cache["CMAKE_GENERATOR"].ends_with("Multi-Config"))
    return "";
  if (std::string Ours = configurationOf(Paths); !Ours.empty())
    return Ours;
  std::string List = Cache["CMAKE_CONFIGURATION_TYPES"];
  auto Known = llvm::split(List, ';');
  for (const std::string &Wanted :
       {Cache["CMAKE_DEFAULT_BUILD_TYPE"], Preferred.str()})
    if (llvm::is_contained(Known, Wanted))
      return Wanted;
  return (*Known.begin()).str();
}

std::string CMakeBuild::testPreset() const {
  std::string Name;
  for (StringRef Word : arguments())
    if (Word.consume_front("--preset="))
      Name = Word;
  if (Name.empty())
    return "";
  std::optional<ProgramResult> Listed = llvm::expectedToOptional(
      runProgram({"cmake", "-S", Paths.source(), "--list-presets=test"}));
  return Listed && StringRef(Listed->Output).contains("  \"" + Name + '"')
             ? Name
             : "";
}

Expected<std::vector<Entry>> CMakeBuild::entries(StringRef Configuration,
                                                 StringRef Preset) const {
  // For an unknown configuration, CTest would list only the tests that belong
  // to all.
  std::string Known = CMakeCache(Paths.build())["CMAKE_CONFIGURATION_TYPES"];
  if (!chooseConfiguration("").empty() &&
      !llvm::is_contained(llvm::split(StringRef(Known).lower(), ';'),
                          Configuration.lower()))
    return makeError(Paths.build() + " has no configuration '" + Configuration +
                     "'; give --config one of " + Known);
  return BuildSystem::entries(Configuration, Preset);
}

/// Whether \p Path is one of CMake's own files or a tool's cache. It goes by
/// the name, since the build folder may be the source root.
static bool isCMakesOwn(StringRef Path) {
  return Path.starts_with("CMakeFiles/") || Path.contains("/CMakeFiles/") ||
         isToolCache(Path);
}

Expected<std::vector<std::string>> CMakeBuild::configureInputs() const {
  Expected<llvm::json::Value> Reply = readReply(Paths, "cmakeFiles");
  if (!Reply)
    return Reply.takeError();
  if (Reply->getAsNull())
    return listFiles(Paths, [](StringRef Path) {
      return llvm::sys::path::filename(Path).starts_with("CMake") ||
             Path.ends_with(".cmake") || Path.ends_with(".in");
    });
  std::vector<std::string> Files;
  StringRef Top = textOf(member(*Reply, "paths"), "source");
  for (const llvm::json::Value &Input : listOf(*Reply, "inputs"))
    if (std::string File = Paths.identify(joinPath(Top, textOf(Input, "path")));
        Roots::isInSource(File) && !isCMakesOwn(File))
      Files.push_back(File);
  sortUnique(Files);
  return Files;
}

BuildTrace CMakeBuild::trace(bool WithSteps) const {
  BuildTrace Trace = traceOf(*this, CMakeRecord::read(Paths).Seen, WithSteps);
  // CMake's own files hold the commands, which are compared by what they mean.
  for (BuildStep &Step : Trace.Steps)
    if (!Step.Command)
      llvm::erase_if(Step.Inputs, [&](const FileState &Input) {
        return isCMakesOwn(Input.Path) && Input.What != FileState::Kind::Origin;
      });
  return Trace;
}

Expected<BuildGraph> CMakeBuild::graph(StringRef Configuration) const {
  std::optional<Ninja> Tool = ninja(Configuration);
  Expected<BuildGraph> Graph =
      Tool ? Tool->graph(Configuration) : readMakefiles(Paths);
  if (Graph)
    Graph->Presets = {"CMakePresets.json"};
  return Graph;
}

std::optional<GeneratorInputs>
CMakeBuild::generatorInputs(ArrayRef<std::string> Generated) const {
  std::optional<Ninja> Tool = ninja();
  return Tool ? Tool->generatorInputs(Generated) : std::nullopt;
}

} // namespace impact
