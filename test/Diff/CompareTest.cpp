#include "Repository.h"
#include "clang-impact/Diff/Lines.h"

using namespace testing;

namespace impact {
namespace {

auto hasPaths(const char *Old, const char *New) {
  return AllOf(Field(&FileChange::OldPath, Old),
               Field(&FileChange::NewPath, New));
}

std::vector<uint32_t> linesOf(const char *Old, const char *New) {
  return changedLines(must(compareFiles({{"a", Old}}, {{"a", New}})).at(0));
}

TEST(LinesTest, CountsPhysicalLines) {
  EXPECT_EQ(countLines(""), 0u);
  EXPECT_EQ(countLines("a\r\n\n"), 2u);
  EXPECT_EQ(countLines("a\nb"), 2u);
}

TEST(LinesTest, ChangedLinesAreTheModels) {
  EXPECT_THAT(linesOf("a\nb\nc\n", "a\nx\ny\nz\nc\n"), ElementsAre(2));
  EXPECT_THAT(linesOf("a\nb\nc\n", "a\n"), ElementsAre(2, 3));
  EXPECT_THAT(linesOf("a\nb\n", "x\na\nb\ny\nz\n"), ElementsAre(0, 2));
  EXPECT_THAT(changedLines({.NewPath = "empty"}), ElementsAre(0));
  EXPECT_THAT(changedLines({"from", "to", "a\n", "a\n"}), IsEmpty());
}

TEST(LinesTest, AMissingLineMapsToTheOneAbove) {
  auto Edits = must(compareTexts("a\nb\nc\nd\ne\n", "x\ny\na\nz\nd\n"));
  std::vector<uint32_t> Back;
  for (uint32_t Line = 0; Line <= 5; ++Line)
    Back.push_back(oldLineOf(Edits, Line));
  EXPECT_THAT(Back, ElementsAre(0, 0, 0, 1, 1, 4));
}

TEST(CompareTest, LineEndingsAndByteOrderMarkAreNoChange) {
  EXPECT_THAT(
      must(compareFiles({{"a", "x\ny\n"}}, {{"a", "\uFEFFx\r\ny\r\n"}})),
      IsEmpty());
  EXPECT_THAT(linesOf("x\ny\n", "x\r\nz\r\n"), ElementsAre(2));
}

TEST(CompareTest, FindsRenames) {
  EXPECT_THAT(must(compareFiles({{"a/one", "same\n"},
                                 {"a/two", "same\n"},
                                 {"edited", "1\n2\n3\n4\n"},
                                 {"gone", "5\n6\n7\n"}},
                                {{"b/two", "same\n"},
                                 {"moved", "1\n2\n3\nx\n"},
                                 {"new", "5\ny\nz\n"}})),
              ElementsAre(hasPaths("a/one", ""), hasPaths("a/two", "b/two"),
                          hasPaths("gone", ""), hasPaths("edited", "moved"),
                          hasPaths("", "new")));
}

using RevisionTest = RepositoryTest;

TEST_F(RevisionTest, SeesStagedUnstagedAndUntrackedFilesBelowTheRoot) {
  FileTexts Files = {{".gitignore", "ignored\n"}, {"p[1]/staged", "1\n"},
                     {"p[1]/edited", "2\n"},      {"p[1]/gone", "3\n"},
                     {"p[1]/unwanted", "4\n"},    {"beside", "5\n"}};
  commit(Files);
  Files["p[1]/staged"] = Files["p[1]/unwanted"] = Files["beside"] = "6\n";
  Files.erase("p[1]/gone");
  stage(Files);
  for (const char *Name : {"edited", "deep/untracked", "ignored"})
    Scratch.write(std::string("new/p[1]/") + Name, "7\n");
  EXPECT_THAT(
      must(compareWithRevision(
          Top + "/p[1]", "HEAD",
          [](StringRef Path) { return Path != "unwanted"; })),
      ElementsAre(
          hasPaths("", "deep/untracked"),
          FileChange{"edited", "edited", "2\n", "7\n", {{{0, 1}, {0, 1}}}},
          hasPaths("gone", ""), hasPaths("staged", "staged")));
}

TEST_F(RevisionTest, SaysWhyARevisionIsMissing) {
  commit({{"a", "1\n"}});
  commit({{"a", "2\n"}});
  git({"clone", "-q", "--depth=1", "file://" + Top, Scratch.path("shallow")});
  auto Message = [](StringRef Root, StringRef Revision) {
    return messageOf(
        compareWithRevision(Root, Revision, [](StringRef) { return true; }));
  };
  EXPECT_THAT(Message(Top, "absent"), HasSubstr("unknown revision 'absent'"));
  EXPECT_THAT(Message(Scratch.path("shallow"), "HEAD~1"),
              HasSubstr("shallow clone lacks the revision 'HEAD~1'"));
  EXPECT_THAT(Message(Scratch.path(), "HEAD"),
              HasSubstr("cannot read a git repository"));
}

} // namespace
} // namespace impact
