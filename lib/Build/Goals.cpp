#include "Goals.h"
#include "QuietConsole.h"
#include "clang-impact/Runner/Tracing.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Observer.h"

namespace impact {

using Command = std::vector<std::string>;

static Error buildInTurn(const Roots &Paths, const BuildRequest &Request,
                         const GoalCommand &How, Console &Out,
                         function_ref<Expected<bool>(Command)> Run) {
  auto Build = [&](const TargetSet &Names,
                   ArrayRef<std::string> Last) -> Expected<bool> {
    if (Names.empty())
      return true;
    Command Words = How.Start;
    llvm::append_range(Words, Names);
    llvm::append_range(Words, Last);
    return Run(std::move(Words));
  };
  Expected<bool> Built = Build(Request.Needed, {});
  if (!Built)
    return Built.takeError();
  if (!*Built)
    return makeError("the build failed in " + Paths.build() +
                     "; mend what it reports above");
  Built = Build(Request.Wanted, How.KeepGoing);
  if (Built && !*Built)
    Out.warn("a target that is left out of `all` does not build; tests that "
             "need it will fail");
  return Built.takeError();
}

Error buildGoals(const Roots &Paths, const BuildRequest &Request,
                 const GoalCommand &How, Console &Out) {
  return buildInTurn(Paths, Request, How, Out, [&](Command Words) {
    QuietUntilBusy Quiet(Out);
    Expected<bool> Built = runTraced({.ResourceFolder = Request.ResourceFolder,
                                      .Command = std::move(Words),
                                      .Folder = Paths.build()},
                                     Quiet);
    if (Built && !*Built)
      Quiet.release();
    return Built;
  });
}

Error updateGoals(BuildJob Job, const BuildRequest &Request,
                  const GoalCommand &How, Console &Out) {
  const Roots &Paths = Job.System.Paths;
  Job.Targets = {DefaultTarget.str()};
  for (const TargetSet *Names :
       {&Request.Needed, &Request.Wanted, &Request.Kept})
    llvm::append_range(Job.Targets, *Names);
  Job.Idle = &Request.Idle;
  auto Logged = [&] { return Job.Tool->loggedOutputs(); };
  if (Job.Tool) {
    Job.DeclaredOutputs = Logged;
    Job.Recipes = stampOfFile(joinPath(Paths.build(), "build.ninja"));
  }
  return buildInTurn(Paths, Request, How, Out, [&](Command Words) {
    Job.Build = std::move(Words);
    return buildAsIfClean(Job, Out);
  });
}

} // namespace impact
