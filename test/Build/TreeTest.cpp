#include "clang-impact/Build/Tree.h"
#include "Testing.h"

using namespace testing;

namespace impact {
namespace {

TEST(Tree, HasSourcesButNoBuilds) {
  ScratchFolder Root;
  for (const char *File : {"a.txt", "b/c.txt", "b/d.c", ".git/e.txt",
                           "out/f.txt", "other/CMakeCache.txt"})
    Root.write(File, "");
  mustRun({"ln", "-s", "..", Root.path("b/loop")});
  Globs Texts;
  must(Texts.add("*.txt"));
  EXPECT_THAT(listFiles({Root.path(), Root.path("out")}, Texts),
              ElementsAre("a.txt", "b/c.txt"));
}

TEST(Tree, TheRepositoryReachesAboveTheSourceRoot) {
  ScratchFolder Root;
  for (const char *File : {"cpp/new.c", "cpp/a.log", "cpp/kept.log", "data/in",
                           "data/untracked", "cpp/__pycache__/a.pyc"})
    Root.write(File, "");
  Root.write(".gitignore", "*.log\n");
  mustRun({"git", "init", "-q", Root.path()});
  mustRun({"git", "-C", Root.path(), "add", "-f", "cpp/kept.log", "data/in"});
  EXPECT_THAT(listRepository({Root.path("cpp"), Root.path("out")}),
              ElementsAre("../data/in", "kept.log", "new.c"));
  EXPECT_THAT(listRepository({Root.path(), Root.path("out")}),
              ElementsAre(".gitignore", "cpp/kept.log", "cpp/new.c", "data/in",
                          "data/untracked"));
}

TEST(Tree, FindsTheSourceRoot) {
  ScratchFolder Root;
  std::string Here = Root.path("a/b");
  EXPECT_EQ(findSourceRoot(Here, "out"), Here);
  Root.write("a/b/out/CMakeCache.txt",
             "CMAKE_HOME_DIRECTORY:INTERNAL=" + Root.path() + "\n");
  EXPECT_EQ(findSourceRoot(Here, "out"), Root.path());
  Root.write("a/.clang-impact", "");
  EXPECT_EQ(findSourceRoot(Here, "out"), Root.path("a"));
}

} // namespace
} // namespace impact
