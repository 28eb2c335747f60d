// Configures a folder with instrumentation, and again when that is out of date.

#include "CMake.h"
#include "CMakeArguments.h"
#include "CMakeRecord.h"
#include "Configuring.h"
#include "OurClang.h"
#include "clang-impact/Project/Database.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

using Need = Consultation::Need;
using Phase = CMakeRecord::Phase;

static constexpr StringRef FetchedFolder = "<build>/_deps";
static constexpr StringRef InstrumentProject =
#include "InstrumentProject.inc"
    ;

/// Returns \p Words as the text of one SHELL: option, which keeps CMake from
/// dropping those that repeat.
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
         Set("PLUGIN_FILE", joinPath(Recipe.ResourceFolder, PluginName)) +
         Set("OLDEST", llvm::utostr(OldestClang)) +
         Set("NEWEST", llvm::utostr(NewestClang)) + InstrumentProject.str();
}

std::vector<std::string> CMakeBuild::arguments() const {
  return rememberedArguments(CMakeRecord::read(Paths));
}

/// Adds to the given arguments of \p Last what the user has set in the cache by
/// hand.
static void keepManualEdits(CMakeRecord &Last, const Roots &Paths) {
  llvm::StringMap<StringRef> Left;
  for (const CacheEntry &Entry : Last.Cache)
    Left[Entry.Name] = Entry.Value;
  for (const CacheEntry &Entry : CMakeCache(Paths.build()).Entries)
    if (Left.contains(Entry.Name)
            ? !Entry.isInternal() && Left[Entry.Name] != Entry.Value
            : Entry.Type == "UNINITIALIZED")
      remember(Last.Given, "-D" + Paths.portableText(Entry.spelling()));
}

/// Cuts the cache down to what CMake knows of its tools. Nothing stays that the
/// project has decided or found out.
static Error trimCache(const Roots &Paths) {
  std::string Text;
  for (const CacheEntry &Entry : CMakeCache(Paths.build()).Entries)
    if (StringRef Name = Entry.Name;
        Name.starts_with("CMAKE_") && !Name.starts_with("CMAKE_HAVE_") &&
        (Entry.isInternal() || Name.ends_with("_COMPILER") ||
         Name.ends_with("_COMPILER_ARG1") ||
         (Entry.Type == "FILEPATH" && !Name.starts_with("CMAKE_PROJECT_"))))
      Text += Entry.spelling() + "\n";
  return writeFile(cachePathIn(Paths.build()), Text);
}

static Error prepareFolder(const Roots &Paths, StringRef Module, bool IsFirst,
                           bool Afresh) {
  if (IsFirst) {
    // An earlier attempt of ours may have left another compiler.
    (void)fs::remove(cachePathIn(Paths.build()));
    if (fs::exists(modulePath(Paths)))
      (void)fs::remove_directories(joinPath(Paths.build(), "CMakeFiles"));
  } else if (Afresh) {
    if (Error Failure = trimCache(Paths))
      return Failure;
  }
  if (Error Failure = writeFile(modulePath(Paths), Module))
    return Failure;
  return requestReplies(Paths);
}

static Error runCMake(const Roots &Paths, const CMakeArguments &User,
                      StringRef ResourceFolder, bool Afresh, CMakeRecord &Next,
                      Console &Out) {
  std::vector<std::string> Words;
  for (auto *Some : {&Next.Like, &Next.Settings, &Next.Given})
    llvm::append_range(Words, *Some);
  // What FetchContent has downloaded is fetched again when its version changes.
  bool Unpacks = Next.Seen.hasOtherPackages(Paths, FetchedFolder);
  auto Stays = [&](StringRef Path) {
    if (isWithin(Path, FetchedFolder))
      return !Unpacks;
    return Path == "<build>/CMakeCache.txt" || Path.contains("/CMakeFiles") ||
           isWithin(Path, "<build>/.cmake");
  };
  // Unlike -D, a script gives way to the user's arguments and to a preset.
  std::string Script = joinPath(Paths.workFolder(), "hook.cmake"), Text;
  for (StringRef Hook : HookVariables) {
    Text += ("set(" + Hook + " [====[" + modulePath(Paths) +
             "]====] CACHE FILEPATH \"\")\n")
                .str();
    if (Error Failure = writeFile(Script, Text))
      return Failure;
    std::vector<std::string> Command =
        User.command(Words, CMakeCache(Paths.build()), Paths);
    Command.push_back("-C" + Script);
    // Many options of another folder go unused, through no fault of the user.
    if (!Next.Like.empty() && Next.Given.empty())
      Command.emplace_back("--no-warn-unused-cli");
    (void)fs::remove(targetListPath(Paths));
    Expected<bool> Succeeded = Next.Seen.run(
        Paths, Command, ResourceFolder,
        std::exchange(Afresh, false) ? function_ref<bool(StringRef)>(Stays)
                                     : nullptr,
        Out);
    if (!Succeeded)
      return Succeeded.takeError();
    if (!*Succeeded)
      return makeError(
          "CMake could not configure " + Paths.build() +
          "; mend what it reports above, passing any arguments for "
          "it after --");
    if (fs::exists(targetListPath(Paths)))
      return Error::success();
  }
  return makeError("the project sets both " + HookVariables[0] + " and " +
                   HookVariables[1] +
                   ", which keeps the instrumentation out; have one of those "
                   "files include() the other, and leave one variable free");
}

Error CMakeBuild::regenerate(Console &Out) const {
  return regenerateBy({"cmake", "--build", Paths.build(), "--target",
                       ninja() ? "build.ninja" : "cmake_check_build_system"},
                      Paths, Out);
}

static Expected<CMakeRecord> applyRecipe(CMakeRecord Record,
                                         const BuildRecipe &Recipe,
                                         const Roots &Paths,
                                         CMakeArguments &User) {
  if (Record.Is == Phase::Done)
    keepManualEdits(Record, Paths);
  Record.Settings = User.take(Recipe.Settings, Paths);
  for (const std::string &Word : User.take(Recipe.Given, Paths))
    remember(Record.Given, Word);
  if (!Recipe.Like.empty())
    if (Error Failure =
            argumentsLike(Paths.withBuild(Recipe.Like)).moveInto(Record.Like))
      return Failure;
  return Record;
}

Error CMakeBuild::configure(const BuildRecipe &Recipe, Console &Out) const {
  if (Error Failure = checkPlace())
    return Failure;
  BuildKind Kind = kind();
  if (Kind == BuildKind::Plain)
    return makeError(Paths.build() +
                     " is configured without instrumentation, and changing its "
                     "compiler would wipe its cache; name a new folder, as in "
                     "`clang-impact record -p build-impact`");
  CMakeRecord Last = Kind == BuildKind::Instrumented
                         ? CMakeRecord::read(Paths)
                         : CMakeRecord{.Is = Phase::First};
  // Without its record, the cache is all that tells how the folder is meant.
  if (Last.Is == Phase::Broken && Last.Cache.empty() && Last.Like.empty())
    if (Error Failure = argumentsLike(Paths).moveInto(Last.Like))
      return Failure;
  CMakeArguments User;
  Expected<CMakeRecord> Next = applyRecipe(Last, Recipe, Paths, User);
  if (!Next)
    return Next.takeError();
  // Given another compiler, CMake would drop its cache and our module with it.
  bool IsFirst = Last.Is == Phase::First ||
                 User.changesCompiler(CMakeCache(Paths.build()));
  std::string Module = moduleFor(Recipe);
  Need Needed = Last.Seen.review(Paths);
  bool Afresh = IsFirst || Last.Seen.hasOtherPackages(Paths, FetchedFolder) ||
                Needed == Need::Afresh || Last.Is != Phase::Done ||
                Next->Settings != Last.Settings || Next->Like != Last.Like;
  // CMake itself watches the files outside the project.
  if (!Afresh && Needed == Need::Nothing && Next->Given == Last.Given &&
      readIfThere(modulePath(Paths)) == Module)
    return regenerate(Out);

  if (Error Failure = User.checkCompilers())
    return Failure;
  if (IsFirst && !namesSource(Next->Given) && !namesSource(Next->Settings))
    if (Error Failure = checkSources())
      return Failure;
  // The arguments of a step that fails are not remembered.
  if (Last.Is == Phase::Done)
    keepManualEdits(Last, Paths);
  Last.Is = IsFirst ? Phase::First : Phase::Broken;
  if (Error Failure = Last.write(Paths))
    return Failure;
  if (Error Failure = prepareFolder(Paths, Module, IsFirst, Afresh))
    return Failure;
  Out.note("Configuring " + Paths.build());
  if (Error Failure =
          runCMake(Paths, User, Recipe.ResourceFolder, Afresh, *Next, Out)) {
    Last.Seen = std::move(Next->Seen);
    return llvm::joinErrors(std::move(Failure), Last.write(Paths));
  }
  Next->Is = Phase::Done;
  Next->Cache = CMakeCache(Paths.build()).Entries;
  return Next->write(Paths);
}

} // namespace impact
