// What a recording credits a test with.

#include "Harness.h"
#include "clang-impact/Runner/Instrumentation.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

using namespace testing;
namespace fs = llvm::sys::fs;

namespace impact {
namespace {

class Recording : public Harness {
protected:
  /// Records the one test "t", in which Inputs/Actor.c does \p Actions.
  const Trace &act(Names Actions, Verdict Expected = Verdict::Passed) {
    Actions.insert(Actions.begin(), program("Actor"));
    All.Entries.clear();
    add("t", Actions);
    EXPECT_EQ(record()["t"], Expected) << result("t").Ended.Output;
    return trace("t");
  }

  /// Compiles and links in two steps, with the flags that users get.
  std::string build(StringRef Compiler, StringRef Name, StringRef Source,
                    const Names &LinkFlags) {
    std::string Output = Folder.path("build/" + Name.str());
    Names Compile = {Compiler.str(), "-Werror",
                     "-fPIC",        "-O1",
                     "-c",           Folder.write(Name.str() + ".c", Source),
                     "-o",           Output + ".o"};
    llvm::append_range(Compile, instrumentationCompileFlags());
    mustRun(Compile);
    Names Link = {Compiler.str(), "-Werror", Output + ".o", "-o", Output};
    llvm::append_range(Link, instrumentationCompileFlags());
    llvm::append_range(Link, instrumentationLinkFlags(IMPACT_RESOURCE_DIR));
    llvm::append_range(Link, LinkFlags);
    mustRun(Link);
    return Output;
  }
};

TEST_F(Recording, EachCaseGetsWhatItWouldRunAlone) {
  Folder.write("start-up.txt", "");
  add("all", {program("Covered")});
  EXPECT_THAT(record(), Each(Pair(_, Verdict::Passed)));
  ASSERT_THAT(Results, SizeIs(9));
  for (const TestResult &Result : Results) {
    StringRef Name = Result.Test.Name;
    SCOPED_TRACE(Name.str());
    EXPECT_TRUE(entered(Name, "atStartUp"));
    EXPECT_EQ(entered(Name, "computedOnce"), Name.starts_with("Cache."));
    EXPECT_EQ(entered(Name, "inSuiteSetUp"), Name.starts_with("Warm."));
    EXPECT_EQ(entered(Name, "beforeDeath"), Name.starts_with("Death."));
    EXPECT_EQ(entered(Name, "inThread"), Name == "Warm.Second");
    EXPECT_THAT(inProject(Result.Did.Read), ElementsAre("start-up.txt"));
    EXPECT_EQ(Result.Did.Incomplete, "");
  }
  EXPECT_TRUE(trace("Warm.Second").Threaded);
  EXPECT_FALSE(trace("Death.Forked").Threaded);
}

TEST_F(Recording, AForkedCaseHasTheBlocksOfAProcessOfItsOwn) {
  add("all", {program("Covered")});
  add("alone", {"env", program("Covered"), "--gtest_filter=Cache.Second"});
  record({"Cache.First", "Cache.Second", "alone"});
  EXPECT_EQ(trace("Cache.Second").Blocks, trace("alone").Blocks);
}

TEST_F(Recording, TheSetUpOfASuiteIsInTheTimeOfItsCases) {
  add("all", {program("Covered")}).Environment.push_back("SET_UP_SLOWLY=1");
  record({"Cache.First", "Warm.First"});
  EXPECT_GT(result("Warm.First").Ended.Seconds, 0.5);
}

TEST_F(Recording, StartUpThatMakesAFileIsRepeatedForEachCase) {
  add("all", {program("Covered")})
      .Environment.push_back("MAKE_FILE_AT_START_UP=1");
  EXPECT_THAT(record({"Cache.First", "Cache.Second"}),
              AllOf(SizeIs(2), Each(Pair(_, Verdict::Passed))));
}

/// The program's valued cases fail unless EXPECT_LATE_FORK says whether their
/// values were made in another process.
class LateFork : public Recording {
protected:
  LateFork() {
    Folder.write("values.txt", "");
    Options.PlainPrograms = {Paths.identify(program("Covered"))};
  }

  const Names Valued = {"Small/Valued.IsPositive/0",
                        "Small/Valued.IsPositive/1"};
};

TEST_F(LateFork, EachCaseHasTheTraceOfAProcessOfItsOwn) {
  add("all", {program("Covered")}).Environment = {"EXPECT_LATE_FORK=1"};
  Names Cases = namesOf(find().Tests);
  for (const std::string &Case : Cases)
    add("alone " + Case, {"env", program("Covered"), "--gtest_color=no",
                          "--gtest_filter=" + Case});
  EXPECT_THAT(record(), AllOf(SizeIs(18), Each(Pair(_, Verdict::Passed))));
  for (const std::string &Case : Cases) {
    SCOPED_TRACE(Case);
    const Trace &Forked = trace(Case), &Alone = trace("alone " + Case);
    EXPECT_TRUE(entered(Case, "atExit"));
    EXPECT_EQ(Forked.Blocks, Alone.Blocks);
    EXPECT_EQ(Forked.Modules, Alone.Modules);
    EXPECT_EQ(Forked.Variables, Alone.Variables);
    EXPECT_EQ(inProject(Forked.Read), inProject(Alone.Read));
    EXPECT_THAT(Forked.Read, Contains("values.txt"));
    EXPECT_EQ(Forked.Threaded, Alone.Threaded);
  }
}

TEST_F(LateFork, IsGivenUpIfMakingTheCasesLeavesSomethingBehind) {
  for (const char *Setting :
       {"MAKE_FILE_WITH_VALUES=1", "START_THREAD_WITH_VALUES=1"}) {
    All.Entries.clear();
    add("all", {program("Covered")}).Environment = {Setting};
    EXPECT_THAT(record(Valued),
                AllOf(SizeIs(2), Each(Pair(_, Verdict::Passed))))
        << Setting;
  }
}

TEST_F(LateFork, NoCaseGetsTheArgumentsOfAnother) {
  for (auto [Number, Case] : llvm::enumerate(Valued))
    add(Case, {program("Covered"), "--gtest_filter=" + Case,
               "--gtest_output=xml:" + std::to_string(Number) + ".xml"});
  record();
  EXPECT_THAT(trace(Valued[0]).Written, ElementsAre("0.xml"));
  EXPECT_THAT(trace(Valued[1]).Written, ElementsAre("1.xml"));
}

TEST_F(Recording, AnUninstrumentedProgramHasTheSameTests) {
  add("all", {program("Covered")});
  std::vector<TestInfo> Tests = find().Tests;
  EXPECT_THAT(namesOf(Tests),
              IsSupersetOf({"Small/Valued.IsPositive/0", "Typed/0.IsSmall"}));
  All.Entries[0].Command = {program("Uncovered")};
  for (auto [Plain, Instrumented] : llvm::zip_equal(find().Tests, Tests))
    EXPECT_EQ(Plain.Id, Instrumented.Id);
}

TEST_F(Recording, CountersOutliveAnyEnd) {
  for (auto [End, Expected] : {std::pair{"abort", Verdict::Failed},
                               {"kill", Verdict::Failed},
                               {"_exit", Verdict::Passed},
                               {"exec=true", Verdict::Passed}}) {
    EXPECT_EQ(act({"mark", End}, Expected).Incomplete, "") << End;
    EXPECT_TRUE(entered("t", "marked")) << End;
  }
}

TEST_F(Recording, BothSidesOfAForkCount) {
  act({"fork"});
  EXPECT_THAT(blocks("t", "forks"), AllOf(SizeIs(Ge(3U)), Each(true)));
}

TEST_F(Recording, OnlyTheCountersOfEndedProcessesAreGivenBack) {
  EXPECT_EQ(act({"crowd"}).Incomplete, "");
  EXPECT_TRUE(entered("t", "marked"));
  EXPECT_TRUE(entered("t", "inLibrary"));
  EXPECT_TRUE(entered("t", "forks"));
}

TEST_F(Recording, LibrariesAndClosedPluginsCount) {
  // The plugin is found by the RUNPATH of the caller of dlopen().
  act({"library", "plugin=plugin.so"});
  EXPECT_TRUE(entered("t", "inLibrary"));
  EXPECT_TRUE(entered("t", "inPlugin"));
  EXPECT_FALSE(entered("t", "marked"));
}

TEST_F(Recording, AChildWithAnEmptyEnvironmentCounts) {
  Folder.write("data", "");
  std::string Actor = program("Actor");
  for (const Names &Actions :
       {Names{"spawn-bare=" + Actor},
        Names{"clearenv", "system=" + Actor + " mark"},
        Names{"system=env -i " + Actor + " mark fopen=data"}}) {
    EXPECT_EQ(act(Actions).Incomplete, "");
    EXPECT_TRUE(entered("t", "marked"));
  }
  EXPECT_THAT(inProject(trace("t").Read), ElementsAre("data"));
}

TEST_F(Recording, FilesAreSortedByWhatWasDoneToThem) {
  for (StringRef Name : {"a", "b", "c", "log", "old", "gone", "build/made"})
    Folder.write(Name, "");
  const Trace &Did =
      act({"open=a", "fopen=b", "write=b", "stat=c", "open=absent", "write=old",
           "fopen=old", "append=log", "fopen=log", "take=gone", "fopen=taken",
           "chdir=build", "fopen=made", "open=/etc/passwd"});
  EXPECT_THAT(inProject(Did.Read),
              ElementsAre("<build>/made", "a", "b", "gone", "log"));
  EXPECT_THAT(inProject(Did.Probed), ElementsAre("<build>", "absent", "c"));
  EXPECT_THAT(Did.Written, ElementsAre("b", "gone", "log", "old", "taken"));
}

TEST_F(Recording, FoldersAreListedInManyWays) {
  for (StringRef Name : {"a/x", "b/c/x.txt", "d/e/x"})
    Folder.write(Name, "");
  EXPECT_THAT(act({"opendir=a", "glob=b/*/*.txt", "walk=d"}).Listed,
              ElementsAre("a", "b", "b/c", "d", "d/e"));
}

TEST_F(Recording, AScriptAndWhatItRunsAreInputs) {
  Folder.write("data/a", "");
  Folder.write("b", "");
  mustRun({"cp", "/bin/cat", Folder.path("tool")});
  mustRun({"cp", program("Actor"), Folder.path("build/actor")});
  mustRun(
      {"chmod", "+x",
       Folder.write("test.sh", "#!/bin/sh\n./tool data/* && PATH=first:build"
                               " actor mark <b\n")});
  add("t", {"./test.sh"});
  EXPECT_EQ(record()["t"], Verdict::Passed);
  EXPECT_THAT(inProject(trace("t").Read),
              ElementsAre("b", "data/a", "test.sh", "tool"));
  EXPECT_THAT(trace("t").Listed, ElementsAre("data"));
  EXPECT_THAT(trace("t").Probed, Contains("first/actor"));
  EXPECT_THAT(trace("t").Modules, ElementsAre("<build>/actor"));
  EXPECT_EQ(trace("t").Incomplete, "");
}

TEST_F(Recording, AFileReachedThroughALinkFromOutsideIsRead) {
  ScratchFolder Outside;
  Folder.write("data", "");
  std::string Link = Outside.path("link");
  EXPECT_THAT(inProject(act({"system=ln -s " + Folder.path("data") + " " + Link,
                             "fopen=" + Link, "system=rm " + Link})
                            .Read),
              ElementsAre("data"));
}

TEST_F(Recording, AStaticProgramIsTraced) {
  Folder.write("data", "");
  std::string Static = build(llvmTool("clang"), "static", R"(
    #include <stdio.h>
    int main(void) { return !fopen("data", "r"); })",
                             {"-static"});
  const Trace &Did = act({"system=" + Static});
  EXPECT_EQ(Did.Incomplete + Did.Unseen, "");
  EXPECT_THAT(Did.Read, Contains("data"));
  EXPECT_TRUE(entered("t", "main"));
}

TEST_F(Recording, FilesAreSeenHoweverTheyAreNamed) {
  for (StringRef Name : {"raw", "through-proc", "folder/relative"})
    Folder.write(Name, "");
  add("t", {build(llvmTool("clang"), "app", R"(
    #include <fcntl.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int main(void) {
      return syscall(SYS_openat, AT_FDCWD, "raw", O_RDONLY) < 0 ||
             open("/proc/self/cwd/through-proc", O_RDONLY) < 0 ||
             openat(open("folder", O_RDONLY), "relative", O_RDONLY) < 0;
    })",
                  {})});
  EXPECT_EQ(record()["t"], Verdict::Passed);
  EXPECT_THAT(inProject(trace("t").Read),
              ElementsAre("folder/relative", "raw", "through-proc"));
  EXPECT_THAT(trace("t").Read, Contains(EndsWith("/libc.so.6")));
}

TEST_F(Recording, AProgramLinkedWithoutTheRuntimeLeavesItIncomplete) {
  mustRun({llvmTool("clang"), "-fprofile-instr-generate", "-fcoverage-mapping",
           Folder.write("a.c", "int main(void) {}"), "-o", Folder.path("a")});
  add("t", {"./a"});
  record();
  EXPECT_THAT(trace("t").Incomplete, HasSubstr("clang-impact flags"));
}

TEST_F(Recording, OnlyASocketOfAnotherProcessLeavesItIncomplete) {
  EXPECT_EQ(act({"serve=own", "connect=own"}).Incomplete, "");
  sockaddr_un Address = {.sun_family = AF_UNIX};
  Folder.path("other").copy(Address.sun_path, sizeof Address.sun_path - 1);
  int Server = socket(AF_UNIX, SOCK_STREAM, 0);
  ASSERT_EQ(
      bind(Server, reinterpret_cast<sockaddr *>(&Address), sizeof Address), 0);
  listen(Server, 1);
  EXPECT_THAT(act({"connect=other"}).Incomplete, HasSubstr("through other"));
  close(Server);
}

TEST_F(Recording, ADaemonLivesOnlyAsLongAsItsFixture) {
  add("stray", {program("Actor"), "daemon=stray"});
  add("up", {program("Actor"), "daemon=server"}).FixturesSetup = {"f"};
  addScript("user", "kill -0 $(cat server)").FixturesRequired = {"f"};
  Options.Jobs = 2;
  Options.OnResult = [&](const TestResult &Result) {
    EXPECT_FALSE(Result.Test.Name == "stray" && isAlive("stray"));
  };
  EXPECT_THAT(record(), Each(Pair(_, Verdict::Passed)));
  EXPECT_THAT(trace("user").Incomplete, HasSubstr("up left running"));
  EXPECT_FALSE(isAlive("server"));
}

TEST_F(Recording, AManualTestIsOneTestWithOurOutput) {
  add("TC05", {program("Covered"), "--gtest_filter=Cache.*"}).Manual = true;
  internal::CaptureStdout();
  Verdicts Found = record();
  EXPECT_THAT(internal::GetCapturedStdout(), HasSubstr("Cache.Second"));
  EXPECT_THAT(Found, ElementsAre(Pair("TC05", Verdict::Passed)));
  EXPECT_TRUE(entered("TC05", "computedOnce"));
}

TEST_F(Recording, WorksWhenInstalledInAPathWithASpace) {
  Options.ResourceFolder = Folder.path("build/my tools");
  mustRun({"cp", "-r", IMPACT_RESOURCE_DIR, Options.ResourceFolder});
  Folder.write("data", "");
  EXPECT_THAT(act({"system=cat data"}).Read, Contains("data"));
}

TEST_F(Recording, OutsideOfItAProfileIsWrittenOnlyOnRequest) {
  ScratchFolder Empty;
  mustRun({"env", "-C", Empty.path(), program("Actor"), "library"});
  EXPECT_EQ(mustRun({"ls", Empty.path()}), "");
  mustRun({"env", "LLVM_PROFILE_FILE=" + Empty.path("%m.profraw"),
           program("Actor")});
  EXPECT_THAT(mustRun({"ls", Empty.path()}), HasSubstr(".profraw"));
}

class Toolchains : public Recording,
                   public WithParamInterface<std::tuple<int, const char *>> {};

TEST_P(Toolchains, BuildWhatCanBeRecorded) {
  auto [Version, Linker] = GetParam();
  auto Compiler =
      llvm::sys::findProgramByName("clang-" + std::to_string(Version));
  auto LinkerPath =
      llvm::sys::findProgramByName(Linker, {IMPACT_LLVM_TOOLS, "/usr/bin"});
  if (!Compiler || !LinkerPath)
    GTEST_SKIP() << "not installed";
  std::string UseLinker = "--ld-path=" + *LinkerPath;
  std::string Library =
      build(*Compiler, "lib.so", "void used(void) {} void unused(void) {}",
            {UseLinker, "-shared", "-Wl,-z,defs"});
  // Some build systems repeat link flags.
  add("t",
      {build(*Compiler, "app", "void used(void); int main(void) { used(); }",
             {UseLinker, Library, "-Wl,--gc-sections",
              instrumentationLinkFlags(IMPACT_RESOURCE_DIR).back()})});
  EXPECT_EQ(record()["t"], Verdict::Passed);
  EXPECT_THAT(trace("t").Modules, ElementsAre("<build>/app", "<build>/lib.so"));
  EXPECT_THAT(inProject(trace("t").Read), IsEmpty());
  EXPECT_TRUE(entered("t", "main"));
  EXPECT_TRUE(entered("t", "used"));
  EXPECT_FALSE(entered("t", "unused"));
  EXPECT_FALSE(fs::exists(Folder.path("default.profraw")));
}

INSTANTIATE_TEST_SUITE_P(Each, Toolchains,
                         Combine(Values(14, 19, 22),
                                 Values("ld.bfd", "ld.gold", "ld.lld")));

} // namespace
} // namespace impact
