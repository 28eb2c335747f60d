#include "Testing.h"
#include "clang-impact/Project/Binaries.h"

using namespace impact;
using testing::Contains;
using testing::Not;
using testing::StartsWith;

/// The names of the libraries from outside that come with a program that needs
/// libm.so.6, in a build that makes \p Own.
static std::vector<std::string> loadedBeside(const std::string &Own) {
  ScratchFolder Folder;
  Module Program{"<build>/program"};
  Program.Shape.emplace().Needed = {"libm.so.6"};
  PrebuiltByModule Code =
      readPrebuilt(Roots(Folder.path(), Folder.path("build")),
                   {Program, Module{"<build>/" + Own}});
  std::vector<std::string> Names;
  for (const auto &Library : Code.at(Program.Path).Loaded)
    Names.push_back(Library->Name);
  return Names;
}

TEST(Prebuilt, ALibraryIsTheProjectsOwnOnlyByAWholeVersion) {
  EXPECT_THAT(loadedBeside("libm.so.6"), Not(Contains(StartsWith("libm."))));
  EXPECT_THAT(loadedBeside("libm.so.6.1"), Not(Contains(StartsWith("libm."))));
  EXPECT_THAT(loadedBeside("libm.so.60"), Contains(StartsWith("libm.")));
}
