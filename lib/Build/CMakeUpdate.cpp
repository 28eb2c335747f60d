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

static std::vector<std::string>
buildCommand(const Roots &Paths, const TargetSet &Names, unsigned Jobs) {
  std::vector<std::string> Command = {"cmake",
                                      "--build",
                                      Paths.build(),
                                      "-j",
                                      std::to_string(std::max(Jobs, 1U)),
                                      "--target"};
  llvm::append_range(Command, Names);
  return Command;
}

static Error failureIn(const Roots &Paths) {
  return makeError("the build failed in " + Paths.build() +
                   "; mend what it reports above");
}

bool CMakeBuild::buildsSingleFiles() const {
  return CMakeCache(Paths.build())["CMAKE_GENERATOR"] == "Ninja";
}

Error CMakeBuild::build(const BuildRequest &Request, StringRef Configuration,
                        Console &Out) const {
  TracedProgram Tool{Request.ResourceFolder,
                     buildCommand(Paths, Request.Needed, Request.Jobs)};
  if (!Configuration.empty())
    Tool.Command.insert(Tool.Command.end(), {"--config", Configuration.str()});
  QuietUntilBusy Quiet(Out);
  Expected<bool> Built = runTraced(Tool, Quiet);
  if (!Built || *Built)
    return Built.takeError();
  Quiet.release();
  return failureIn(Paths);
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
  Job.Build = buildCommand(Paths, Request.Needed, Request.Jobs);
  Expected<bool> Built = buildAsIfClean(Job, Out);
  if (!Built)
    return Built.takeError();
  if (!*Built)
    return failureIn(Paths);
  if (Request.Wanted.empty())
    return Error::success();

  Job.Build = buildCommand(Paths, Request.Wanted, Request.Jobs);
  Job.Build.insert(Job.Build.end(), {"--", Job.Tool ? "-k0" : "-k"});
  Built = buildAsIfClean(Job, Out);
  if (Built && !*Built)
    Out.warn("a target that is left out of `all` does not build; tests that "
             "need it will fail");
  return Built.takeError();
}

} // namespace impact
