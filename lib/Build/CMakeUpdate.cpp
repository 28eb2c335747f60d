// Has CMake build targets.

#include "CMake.h"
#include "QuietConsole.h"
#include "Update.h"
#include "clang-impact/Runner/Tracing.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Observer.h"
#include "llvm/Support/Regex.h"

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

using Command = std::vector<std::string>;

/// Has \p Run build the needed targets, and then the wanted ones.
static Error buildInTurn(const Roots &Paths, const BuildRequest &Request,
                         StringRef Configuration, bool IsNinja, Console &Out,
                         function_ref<Expected<bool>(Command)> Run) {
  auto Build = [&](const TargetSet &Names, bool KeepsGoing) -> Expected<bool> {
    if (Names.empty())
      return true;
    Command Words = {"cmake",
                     "--build",
                     Paths.build(),
                     "-j",
                     std::to_string(std::max(Request.Jobs, 1U)),
                     "--target"};
    llvm::append_range(Words, Names);
    if (!Configuration.empty())
      Words.insert(Words.end(), {"--config", Configuration.str()});
    if (KeepsGoing)
      Words.insert(Words.end(), {"--", IsNinja ? "-k0" : "-k"});
    return Run(std::move(Words));
  };
  Expected<bool> Built = Build(Request.Needed, /*KeepsGoing=*/false);
  if (!Built)
    return Built.takeError();
  if (!*Built)
    return makeError("the build failed in " + Paths.build() +
                     "; mend what it reports above");
  Built = Build(Request.Wanted, /*KeepsGoing=*/true);
  if (Built && !*Built)
    Out.warn("a target that is left out of `all` does not build; tests that "
             "need it will fail");
  return Built.takeError();
}

bool CMakeBuild::buildsSingleFiles() const {
  return CMakeCache(Paths.build())["CMAKE_GENERATOR"] == "Ninja";
}

Error CMakeBuild::build(const BuildRequest &Request, StringRef Configuration,
                        Console &Out) const {
  auto Run = [&](Command Words) {
    QuietUntilBusy Quiet(Out);
    Expected<bool> Built =
        runTraced({Request.ResourceFolder, std::move(Words)}, Quiet);
    if (Built && !*Built)
      Quiet.release();
    return Built;
  };
  return buildInTurn(Paths, Request, Configuration, ninja().has_value(), Out,
                     Run);
}

Error CMakeBuild::update(const BuildRequest &Request, Console &Out) const {
  BuildJob Job{*this, Request.ResourceFolder, ninja(), {DefaultTarget.str()}};
  for (const TargetSet *Names :
       {&Request.Needed, &Request.Wanted, &Request.Kept})
    llvm::append_range(Job.Targets, *Names);
  Job.IsBookkeeping = isBookkeeping;
  Job.Idle = &Request.Idle;
  auto Declared = [&] {
    return Job.Tool ? Job.Tool->loggedOutputs() : readMakeTargets(Paths);
  };
  Job.DeclaredOutputs = Declared;
  Job.Recipes = Job.Tool ? stampOfFile(joinPath(Paths.build(), "build.ninja"))
                         : digestMakeRecipes(Paths);
  Job.Clean = {"cmake", "--build", Paths.build(), "--target", "clean"};
  return buildInTurn(Paths, Request, "", Job.Tool.has_value(), Out,
                     [&](Command Words) {
                       Job.Build = std::move(Words);
                       return buildAsIfClean(Job, Out);
                     });
}

} // namespace impact
