// Has CMake build targets.

#include "CMake.h"
#include "Goals.h"
#include "OurClang.h"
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

static GoalCommand commandFor(const CMakeBuild &System, unsigned Jobs,
                              StringRef Configuration) {
  GoalCommand How{{"cmake", "--build", System.Paths.build(), "-j",
                   std::to_string(std::max(Jobs, 1U))},
                  {"--", System.ninja() ? "-k0" : "-k"}};
  if (!Configuration.empty())
    How.Start.insert(How.Start.end(), {"--config", Configuration.str()});
  How.Start.emplace_back("--target");
  return How;
}

bool CMakeBuild::buildsSingleFiles() const {
  return CMakeCache(Paths.build())["CMAKE_GENERATOR"] == "Ninja";
}

Error CMakeBuild::build(const BuildRequest &Request, StringRef Configuration,
                        Console &Out) const {
  return buildGoals(Paths, Request,
                    commandFor(*this, Request.Jobs, Configuration), Out);
}

Error CMakeBuild::update(const BuildRequest &Request, Console &Out) const {
  BuildJob Job{*this, Request.ResourceFolder, ninja()};
  Job.IsBookkeeping = isBookkeeping;
  Job.Clean = {"cmake", "--build", Paths.build(), "--target", "clean"};
  Job.HasOurCompiler = CMakeCache(Paths.build())["CMAKE_C_COMPILER"] ==
                       ourClang(/*IsCXX=*/false);
  auto Declared = [&] { return readMakeTargets(Paths); };
  if (!Job.Tool) {
    Job.DeclaredOutputs = Declared;
    Job.Recipes = digestMakeRecipes(Paths);
  }
  return updateGoals(std::move(Job), Request,
                     commandFor(*this, Request.Jobs, ""), Out);
}

} // namespace impact
