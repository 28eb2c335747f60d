// Chooses the targets that the tests need, and builds them.

#include "CMake.h"
#include "Update.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Observer.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

namespace impact {

static bool isBookkeeping(ArrayRef<std::string> Words) {
  static const llvm::Regex Marks(
      "^[^&;]*(--regenerate-during-build|--check-build-system|VerifyGlobs|"
      "cmake_(depends|echo_color|ninja_dyndep|progress_start))[^&;]*$");
  return llvm::any_of(Words,
                      [](StringRef Word) {
                        return (Word.contains("cmake") ||
                                Word.starts_with("--")) &&
                               Marks.match(Word);
                      }) ||
         llvm::is_contained(Words, "cmake_depends");
}

static bool isNamedBy(const Entry &Test, StringRef Target, StringRef File) {
  auto Mentions = [&](StringRef Word) { return Word.contains(File); };
  return (Test.isPlaceholder() &&
          StringRef(Test.Name).split("_NOT_BUILT").first == Target) ||
         llvm::any_of(Test.Command, Mentions) ||
         llvm::any_of(Test.Environment, Mentions) ||
         llvm::any_of(Test.EnvironmentModification, Mentions) ||
         llvm::any_of(Test.RequiredFiles, Mentions) ||
         // CTest looks for the program of the old form of add_test() by name.
         (!Test.Command.empty() &&
          llvm::sys::path::filename(Test.Command.front()) ==
              llvm::sys::path::filename(File));
}

/// The names of the targets that those such as `check` depend on.
static Expected<llvm::StringSet<>> targetsOfChecks(const Roots &Paths) {
  static const llvm::Regex Check("(^|[-_])(check|(unit)?tests?)($|[-_])",
                                 llvm::Regex::IgnoreCase);
  Expected<json::Value> Model = readReply(Paths, "codemodel");
  if (!Model)
    return Model.takeError();
  Expected<std::vector<json::Value>> Targets = readTargets(Paths, *Model);
  if (!Targets)
    return Targets.takeError();
  llvm::StringMap<const json::Value *> ById;
  llvm::SetVector<const json::Value *> Reached;
  auto IsUtility = [](const json::Value &Target) {
    return textOf(Target, "type") == "UTILITY";
  };
  for (const json::Value &Target : *Targets) {
    ById[textOf(Target, "id")] = &Target;
    if (IsUtility(Target) && Check.match(textOf(Target, "name")))
      Reached.insert(&Target);
  }
  llvm::StringSet<> Names;
  for (size_t I = 0; I < Reached.size(); ++I) {
    Names.insert(textOf(*Reached[I], "name"));
    for (const json::Value &Needed : listOf(*Reached[I], "dependencies"))
      if (const json::Value *Target = ById.lookup(textOf(Needed, "id"));
          Target && IsUtility(*Reached[I]))
        Reached.insert(Target);
  }
  return Names;
}

namespace {

/// Targets that the default one leaves out.
struct ExtraTargets {
  /// A test names them.
  std::vector<std::string> Needed;
  /// A test may use them, or may be that they do not build.
  std::vector<std::string> Wanted;
};

} // namespace

static Expected<ExtraTargets>
findExtraTargets(const Roots &Paths,
                 const llvm::StringMap<TargetFiles> &Targets,
                 const BuildRequest &Request) {
  ExtraTargets Extra;
  if (llvm::none_of(Targets, [](auto &Each) { return Each.second.IsExcluded; }))
    return Extra;
  Expected<std::vector<Entry>> Entries = Request.Entries();
  if (!Entries)
    return Entries.takeError();
  Expected<llvm::StringSet<>> Checked = targetsOfChecks(Paths);
  if (!Checked)
    return Checked.takeError();
  for (const auto &Each : Targets) {
    const TargetFiles &Files = Each.second;
    if (!Files.IsExcluded)
      continue;
    auto Names = [&](const Entry &Test) {
      return !Test.Disabled && isNamedBy(Test, Each.first(), Files.File);
    };
    // One with a fixture may be built by that, as the test itself.
    if (llvm::any_of(*Entries, [&](const Entry &Test) {
          return Names(Test) && Test.FixturesRequired.empty() &&
                 Test.Depends.empty();
        }))
      Extra.Needed.emplace_back(Each.first());
    else if (llvm::any_of(*Entries, Names) || Checked->contains(Each.first()) ||
             fs::exists(Files.File))
      Extra.Wanted.emplace_back(Each.first());
  }
  llvm::sort(Extra.Needed);
  llvm::sort(Extra.Wanted);
  return Extra;
}

Error CMakeBuild::update(const BuildRequest &Request, Console &Out) const {
  llvm::StringMap<TargetFiles> Targets = readTargetFiles(Paths);
  Expected<ExtraTargets> Extra = findExtraTargets(Paths, Targets, Request);
  if (!Extra)
    return Extra.takeError();
  BuildJob Job{*this, Request.ResourceFolder, ninja(), {"all"}};
  llvm::append_range(Job.Targets, Extra->Needed);
  llvm::append_range(Job.Targets, Extra->Wanted);
  Job.IsBookkeeping = isBookkeeping;
  auto Declared = [&] {
    return Job.Tool ? Job.Tool->loggedOutputs() : readMakeTargets(Paths);
  };
  Job.DeclaredOutputs = Declared;
  Job.Recipes = Job.Tool ? stampOfFile(joinPath(Paths.build(), "build.ninja"))
                         : digestRecipes();
  Job.Clean = {"cmake", "--build", Paths.build(), "--target", "clean"};
  auto Build = [&](ArrayRef<std::string> Some, bool KeepGoing) {
    Job.Build = {"cmake",
                 "--build",
                 Paths.build(),
                 "-j",
                 std::to_string(std::max(Request.Jobs, 1U)),
                 "--target"};
    llvm::append_range(Job.Build, Some);
    if (KeepGoing)
      Job.Build.insert(Job.Build.end(), {"--", Job.Tool ? "-k0" : "-k"});
    return buildAsIfClean(Job, Out);
  };

  Expected<bool> Built =
      Build(ArrayRef(Job.Targets).drop_back(Extra->Wanted.size()), false);
  if (!Built)
    return Built.takeError();
  if (!*Built)
    return makeError("the build failed in " + Paths.build() +
                     "; mend what it reports above");
  if (Extra->Wanted.empty())
    return Error::success();
  Built = Build(Extra->Wanted, true);
  if (Built && !*Built)
    Out.warn("a target that is left out of `all` does not build; tests that "
             "need it will fail");
  return Built.takeError();
}

} // namespace impact
