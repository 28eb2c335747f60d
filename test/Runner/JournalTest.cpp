// Interrupting a recording, and going on with it.

#include "Harness.h"
#include "clang-impact/Support/Files.h"
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

using namespace testing;

namespace impact {
namespace {

class Journal : public Harness {
protected:
  Journal() {
    Folder.write("data", "");
    mustRun({"cp", program("Actor"), Folder.path("build/actor")});
    addScript("reads", "build/actor fopen=data library");
    addScript("marks", "build/actor mark plugin=plugin.so");
    addScript("last", "test -f go && exit; echo $$ >hangs; exec sleep 600");
  }

  /// Records in another process, and sends it \p Signal during the last test.
  void interrupt(int Signal) {
    pid_t Recorder = fork();
    if (Recorder == 0) {
      signal(Signal, SIG_DFL);
      _exit(errorToBool(execute({}, true).takeError()));
    }
    while (
        expectedToOptional(readFile(Folder.path("hangs"))).value_or("").empty())
      usleep(1000);
    kill(Recorder, Signal);
    int Status = 0;
    waitpid(Recorder, &Status, 0);
    EXPECT_TRUE(WIFSIGNALED(Status) && WTERMSIG(Status) == Signal);
    EXPECT_THAT(takeStarts(), ElementsAre("reads", "marks", "last"));
    Folder.write("go", "");
  }

  Names startsOfNextRecording() {
    EXPECT_THAT(record(), AllOf(SizeIs(3), Each(Pair(_, Verdict::Passed))));
    EXPECT_TRUE(entered("reads", "inLibrary"));
    EXPECT_FALSE(entered("reads", "marked"));
    EXPECT_TRUE(entered("marks", "inPlugin"));
    EXPECT_FALSE(entered("marks", "inLibrary"));
    EXPECT_THAT(inProject(trace("reads").Read), ElementsAre("data"));
    return takeStarts();
  }
};

TEST_F(Journal, CtrlCLeavesNoProcessAndLosesNoFinishedTest) {
  interrupt(SIGINT);
  EXPECT_FALSE(isAlive("hangs"));
  EXPECT_THAT(startsOfNextRecording(), ElementsAre("last"));
  EXPECT_THAT(startsOfNextRecording(), SizeIs(3));
}

TEST_F(Journal, NeitherDoesAKill) {
  interrupt(SIGKILL);
  for (int Tries = 0; isAlive("hangs") && Tries != 6000; ++Tries)
    usleep(10000);
  EXPECT_FALSE(isAlive("hangs"));
  EXPECT_THAT(startsOfNextRecording(), ElementsAre("last"));
}

TEST_F(Journal, AChangedInputRedoesItsReaders) {
  interrupt(SIGTERM);
  Folder.write("data", "changed");
  EXPECT_THAT(startsOfNextRecording(), ElementsAre("reads", "last"));
}

TEST_F(Journal, AChangedDefinitionRedoesItsTest) {
  interrupt(SIGTERM);
  All.Entries[1].Environment.push_back("A=1");
  EXPECT_THAT(startsOfNextRecording(), ElementsAre("marks", "last"));
}

TEST_F(Journal, ARebuiltBinaryRedoesAll) {
  interrupt(SIGTERM);
  mustRun({"touch", "-d", "yesterday", Folder.path("build/actor")});
  EXPECT_THAT(startsOfNextRecording(), SizeIs(3));
}

TEST_F(Journal, ARecordThatIsCutShortCostsOnlyItsTest) {
  interrupt(SIGTERM);
  std::string Path = joinPath(Paths.workFolder(), "journal");
  must(writeFile(Path, StringRef(must(readFile(Path))).drop_back()));
  EXPECT_THAT(startsOfNextRecording(), ElementsAre("marks", "last"));
}

TEST_F(Journal, ResumedBlocksAreShelvedLikeNewOnes) {
  interrupt(SIGKILL);
  std::vector<BlockSet> Shelf;
  Options.Shelve = [&](const BlockSet &Blocks) {
    Shelf.push_back(Blocks);
    return Shelf.size() - 1;
  };
  record();
  EXPECT_THAT(takeStarts(), ElementsAre("last"));
  for (TestResult &Result : Results) {
    EXPECT_THAT(Result.Did.Blocks, IsEmpty());
    Result.Did.Blocks = Shelf.at(Result.Shelved.value_or(Shelf.size()));
  }
  EXPECT_TRUE(entered("reads", "inLibrary"));
  EXPECT_FALSE(entered("reads", "marked"));
  EXPECT_TRUE(entered("marks", "inPlugin"));
}

} // namespace
} // namespace impact
