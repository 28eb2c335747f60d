// Configures a folder with instrumentation, and again when that is out of date.

#include "Configuring.h"
#include "Meson.h"
#include "OurClang.h"
#include "clang-impact/Project/Compiler.h"
#include "clang-impact/Project/Database.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

namespace impact {

using Words = std::vector<std::string>;

std::vector<std::string> MesonBuild::arguments() const {
  return rememberedArguments(MesonRecord::read(Paths));
}

Error MesonBuild::regenerate(Console &Out) const {
  return regenerateBy({"ninja", "-C", Paths.build(), "build.ninja"}, Paths,
                      Out);
}

/// The options that another folder was given.
static Expected<Words> optionsLike(StringRef Folder) {
  if (!isMesonFolder(Folder))
    return makeError(Folder +
                     " is not Meson's; give --like a folder that Meson "
                     "has configured");
  std::string Text =
      readIfThere(joinPath(Folder, "meson-private/cmd_line.txt")).value_or("");
  Words Options;
  for (StringRef Line : llvm::split(StringRef(Text).split("\n[").first, '\n'))
    if (auto [Name, Value] = Line.split(" = "); Name != Line)
      Options.push_back(("-D" + Name + "=" + Value).str());
  return Options;
}

/// Returns CC and CXX if both name a Clang, and else no words.
static Expected<Words> namedCompilers() {
  Words Named;
  for (const char *Variable : {"CC", "CXX"}) {
    std::string Program = llvm::sys::Process::GetEnv(Variable).value_or("");
    Compiler Tool = Program.empty() ? Compiler() : identifyCompiler(Program);
    if (Tool.Kind != Compiler::Family::Clang)
      return Words();
    if (Tool.Major < OldestClang || Tool.Major > NewestClang)
      return makeError(llvm::formatv("clang-impact can read the coverage of "
                                     "Clang {0} to {1}, but {2} is {3}; "
                                     "name another in CC and CXX",
                                     OldestClang, NewestClang, Program,
                                     Tool.Name)
                           .str());
    Named.push_back(std::move(Program));
  }
  return Named;
}

static Digest digestInstrumentation(const BuildRecipe &Recipe) {
  Hasher Sum;
  for (const std::string &Word :
       llvm::concat<const std::string>(Recipe.CompileFlags, Recipe.LinkFlags))
    Sum.add(Word).add(digestFile(Word).value_or(0));
  return Sum.digest();
}

/// The options that add our flags, for each list of flags that lacks them.
static Words missingFlags(const Roots &Paths, const Words &Compile,
                          const Words &Link) {
  Words Options;
  json::Value All = introspect(Paths.build(), "intro-buildoptions");
  for (const json::Value &Option : elementsOf(All)) {
    StringRef Name = textOf(Option, "name");
    if (!llvm::is_contained(
            {"c_args", "cpp_args", "c_link_args", "cpp_link_args"}, Name))
      continue;
    const Words &Ours = Name.ends_with("_link_args") ? Link : Compile;
    json::Array Flags(listOf(Option, "value"));
    if (llvm::is_contained(Flags, json::Value(Ours.back())))
      continue;
    Flags.insert(Flags.end(), Ours.begin(), Ours.end());
    Options.push_back(
        llvm::formatv("-D{0}={1}", Name, json::Value(std::move(Flags))));
  }
  return Options;
}

/// Returns the setting of \p Variable with \p Flags added. Meson takes flags
/// from the environment, split as by a shell.
static std::string withFlags(const char *Variable, const Words &Flags) {
  std::string Text =
      Variable + ("=" + llvm::sys::Process::GetEnv(Variable).value_or(""));
  for (const std::string &Word : Flags)
    Text += " '" + llvm::join(llvm::split(Word, '\''), "'\\''") + "'";
  return Text;
}

/// Runs `meson setup`, after removing Meson's own record of the options. Meson
/// then sets up as in a new folder, and keeps what has been built.
static Error setUp(const Roots &Paths, const BuildRecipe &Recipe,
                   MesonRecord &Next, Console &Out) {
  Words Compile = Recipe.CompileFlags, Compilers = Next.Compilers;
  if (Compilers.empty()) {
    Compilers = {ourClang(/*IsCXX=*/false), ourClang(/*IsCXX=*/true)};
    if (std::string Plugin = joinPath(Recipe.ResourceFolder, PluginName);
        fs::exists(Plugin))
      Compile.insert(Compile.begin(), "-fplugin=" + Plugin);
  }
  Words Command = {"env",
                   "CC=" + Compilers[0],
                   "CXX=" + Compilers[1],
                   withFlags("CFLAGS", Compile),
                   withFlags("CXXFLAGS", Compile),
                   withFlags("LDFLAGS", Recipe.LinkFlags),
                   "meson",
                   "setup",
                   Paths.build(),
                   Paths.source()};
  for (const std::string &Word :
       llvm::concat<std::string>(Next.Like, Next.Settings, Next.Given))
    Command.push_back(Paths.localText(Word));
  auto Stays = [](StringRef Path) { return Path.ends_with("/build.ninja"); };
  // The project's own c_args take the place of those of the environment.
  for (int Round = 0; Round != 2; ++Round) {
    for (StringRef File : {"coredata.dat", "cmd_line.txt"})
      (void)fs::remove(Paths.build() + "/meson-private/" + File);
    Expected<bool> Succeeded =
        Next.Seen.run(Paths, Command, Recipe.ResourceFolder, Stays, Out);
    if (!Succeeded)
      return Succeeded.takeError();
    if (!*Succeeded)
      return makeError(
          "Meson could not configure " + Paths.build() +
          "; mend what it reports above, passing any arguments for "
          "it after --");
    Words More = missingFlags(Paths, Compile, Recipe.LinkFlags);
    if (More.empty())
      return Error::success();
    llvm::append_range(Command, More);
  }
  return makeError("Meson does not take the flags for coverage in " +
                   Paths.build());
}

Error MesonBuild::configure(const BuildRecipe &Recipe, Console &Out) const {
  if (Error Failure = llvm::joinErrors(checkPlace(), checkSources()))
    return Failure;
  if (kind() == BuildKind::Plain)
    return makeError(
        Paths.build() +
        " is configured without instrumentation; name a new folder, "
        "as in `clang-impact record -p build-impact`, or set this one "
        "up with the flags of `clang-impact flags compile` and "
        "`clang-impact flags link`");
  MesonRecord Last = MesonRecord::read(Paths), Next = Last;
  auto Portable = [&](const Words &Some) {
    Words Result;
    for (const std::string &Word : Some)
      Result.push_back(Paths.withAnnexes({}).portableText(Word));
    return Result;
  };
  Next.Settings = Portable(Recipe.MesonSettings);
  // Of two values for an option, Meson takes the later.
  if (Words Given = Portable(Recipe.Given);
      !ArrayRef(Next.Given).take_back(Given.size()).equals(Given))
    llvm::append_range(Next.Given, Given);
  if (!Recipe.Like.empty())
    if (Error Failure = optionsLike(Recipe.Like).moveInto(Next.Like))
      return Failure;
  if (!Last.WasDone)
    if (Error Failure = namedCompilers().moveInto(Next.Compilers))
      return Failure;
  Next.Instrumentation = digestInstrumentation(Recipe);
  if (Last.IsDone && pack(Next) == pack(Last) &&
      Last.Seen.review(Paths) == Consultation::Need::Nothing)
    return regenerate(Out);

  // The arguments of a step that fails are not remembered.
  Last.IsDone = false;
  if (Error Failure = Last.write(Paths))
    return Failure;
  // Ninja does not know that a link reads our objects.
  if (Last.WasDone && Next.Instrumentation != Last.Instrumentation)
    (void)fs::remove(ninja().logPath());
  Out.note("Configuring " + Paths.build());
  if (Error Failure = setUp(Paths, Recipe, Next, Out)) {
    Last.Seen = std::move(Next.Seen);
    return llvm::joinErrors(std::move(Failure), Last.write(Paths));
  }
  Next.WasDone = Next.IsDone = true;
  return Next.write(Paths);
}

} // namespace impact
