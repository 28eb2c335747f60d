#include "Repository.h"
#include "clang-impact/Support/Program.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

using namespace testing;

namespace impact {
namespace {

using ReadDiffTest = RepositoryTest;

/// Lines that repeat, so that edits can slide, and that look like a diff's own.
std::string randomLines(std::mt19937 &Random, unsigned Most) {
  static const char *const Stock[] = {
      "",     "}",           "  }",  "if (x) {", "-- a",
      "++ b", "@@ -1 +1 @@", "\\ c", "\t;",      "caf\xE9"};
  std::string Text;
  for (unsigned Count = Random() % (Most + 1); Count > 0; --Count)
    Text += (Random() % 2 ? Stock[Random() % std::size(Stock)]
                          : "  f(" + std::to_string(Random()) + ");") +
            "\n";
  return Text;
}

std::string edited(std::mt19937 &Random, StringRef Old) {
  std::string Text = randomLines(Random, 1);
  for (StringRef Line : llvm::split(Old.drop_back(), '\n')) {
    if (Random() % 10)
      Text += Line.str() + "\n";
    if (Random() % 10 == 0)
      Text += randomLines(Random, 3);
  }
  return Text + (Random() % 4 ? "" : "end");
}

std::string withCRLF(StringRef Text) {
  return llvm::join(llvm::split(Text, '\n'), "\r\n");
}

std::pair<FileTexts, FileTexts> randomVersions(unsigned Seed) {
  std::mt19937 Random(Seed);
  FileTexts Old, New;
  for (std::string Name : {"a.c", "src/b c.c", "src/\u00e9 \"q\".c", "b/a.c",
                           "x and y.c", "crlf.c"}) {
    Old[Name] = Name + "\n" + randomLines(Random, 60);
    New[Name] = edited(Random, Old[Name]);
  }
  Old["crlf.c"] = "\uFEFF" + withCRLF(Old["crlf.c"]);
  New["crlf.c"] = "\uFEFF" + withCRLF(New["crlf.c"]);
  Old["gone.c"] = "gone\nwith no newline";
  New["src/added.c"] = "added\n";
  Old["old name.c"] = New["src/n\u00e9w name.c"] = "only moved\n";
  Old["from.c"] = "moved and\nalso edited\n1\n";
  New["to b.c"] = "moved and\nalso edited\n2\n";
  Old["data.bin"] = std::string("\0a", 2);
  New["data.bin"] = std::string("\0b", 2);
  return {Old, New};
}

/// The edits of a `git diff` that has the whole file as context.
std::vector<Edit> editsIn(StringRef Diff) {
  std::vector<Edit> Edits;
  uint32_t Old = 0, New = 0;
  bool InEdit = false;
  for (StringRef Line :
       llvm::drop_begin(llvm::split(Diff.split("\n@@").second, '\n'))) {
    if (Line.starts_with(" ")) {
      ++Old, ++New;
      InEdit = false;
    } else if (Line.starts_with("-") || Line.starts_with("+")) {
      if (!std::exchange(InEdit, true))
        Edits.push_back({{Old, 0}, {New, 0}});
      ++(Line[0] == '-' ? Old : New);
      ++(Line[0] == '-' ? Edits.back().Old : Edits.back().New).Count;
    }
  }
  return Edits;
}

class SeededTest : public RepositoryTest,
                   public WithParamInterface<unsigned> {};

TEST_P(SeededTest, EverySpellingGivesGitsEdits) {
  auto [Old, New] = randomVersions(GetParam());
  for (const auto &[Path, Text] : Old)
    Scratch.write("old/" + Path, Text);
  commit(Old);
  commit(New);
  Change Expected = must(compareFiles(Old, New));
  // To git, the byte order mark of crlf.c is part of its first line.
  for (const FileChange &File : Expected)
    if (File.OldPath == File.NewPath && File.NewPath != "crlf.c")
      EXPECT_EQ(File.Edits,
                editsIn(git({"diff", "-U999", "HEAD^", "--", File.NewPath})));
  EXPECT_EQ(must(compareWithRevision(Top, "HEAD^", [](auto) { return true; })),
            Expected);

  auto Diff = [&](std::string From, std::string To, const char *Colour) {
    return must(runProgram({"env", "-C", Scratch.path(), "diff", "-ruN", Colour,
                            "-x", ".git", From, To}))
        .Output;
  };
  std::string Plain = git({"diff", "HEAD^"});
  for (const std::string &Text :
       {Plain, "\uFEFF" + Plain, withCRLF(Plain),
        llvm::join(llvm::split(git({"diff", "HEAD^", "--no-renames"}), "\n@@"),
                   "  \n@@"),
        git({"diff", "HEAD^", "-U0"}),
        git({"diff", "HEAD^", "--no-prefix", "--patience"}),
        git({"diff", "HEAD^", "--src-prefix=x/y/", "--dst-prefix=z/"}),
        git({"diff", "HEAD^", "--color=always", "--no-renames"}),
        git({"-c", "diff.mnemonicPrefix=true", "-c", "core.quotePath=false",
             "-c", "diff.suppressBlankEmpty=true", "diff", "HEAD^"}),
        git({"format-patch", "-1", "--stdout"}), git({"show", "--stat", "-p"}),
        Diff("old", "new", "--color=always"),
        Diff(Scratch.path("old"), Top, "--color=never")}) {
    SCOPED_TRACE(Text);
    EXPECT_EQ(must(read(Text)), Expected);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, SeededTest, Range(0u, 10u));

TEST_F(ReadDiffTest, ASeriesIsOneChange) {
  FileTexts First = {{"a", "1\n2\n3\n4\n"}, {"again", "x\n"}};
  FileTexts Last = {{"b", "one\n2\n3\n4\nfive\n"}, {"again", "y\n"}};
  commit(First);
  commit({{"a", "one\n2\n3\n4\n"}, {"brief", "z\n"}});
  commit(Last);
  for (const std::string &Text :
       {git({"format-patch", "-2", "--stdout"}), git({"log", "-p", "-2"})})
    EXPECT_EQ(must(read(Text)),
              (Change{{"again", "again", "x\n", "y\n", {{{0, 1}, {0, 1}}}},
                      {"a",
                       "b",
                       First["a"],
                       Last["b"],
                       {{{0, 1}, {0, 1}}, {{4, 0}, {4, 1}}}}}));
}

TEST_F(ReadDiffTest, ModesAndLinksAreNoChangeAndACopyIsNew) {
  commit({{"a", "1\n2\n3\n"}, {"empty", ""}});
  stage({{"a", "1\n2\n3\n"}, {"copy", "1\n2\n3\n4\n"}});
  mustRun({"chmod", "+x", Top + "/a"});
  mustRun({"ln", "-s", "a", Top + "/link"});
  git({"add", "-A"});
  EXPECT_EQ(must(read(git({"diff", "HEAD", "-C", "-C"}))),
            (Change{{"", "copy", "", "1\n2\n3\n4\n", {{{0, 0}, {0, 4}}}},
                    {.OldPath = "empty"}}));
}

TEST_F(ReadDiffTest, TheSourceRootMayLieBelowTheDiffs) {
  commit({{"p/q/a", "1\n"}, {"a", "2\n"}});
  stage({{"p/q/a", "3\n"}, {"a", "4\n"}});
  Change Expected = {{"a", "a", "1\n", "3\n", {{{0, 1}, {0, 1}}}}};
  std::string Whole = git({"diff", "HEAD"});
  EXPECT_EQ(must(read(Whole, "p/q")), Expected);
  EXPECT_EQ(must(read(git({"diff", "HEAD", "--relative=p/q"}), "p/q")),
            Expected);
  EXPECT_THAT(must(read(git({"diff", "HEAD", "a"}), "p/q")), IsEmpty());
  (void)llvm::sys::fs::remove_directories(Top + "/.git");
  EXPECT_EQ(must(read(Whole, "p/q")), Expected);
}

TEST_F(ReadDiffTest, Subversion) {
  stage({{"a b", "2\n"}, {"new", "3\n"}, {"image", "x"}});
  EXPECT_EQ(
      must(read("Index: a b\n====\n--- a b\t(revision 7)\n"
                "+++ a b\t(working copy)\n@@ -1 +1 @@\n-1\n+2\n"
                "Index: image\n====\nCannot display: file marked as a binary "
                "type.\nsvn:mime-type = image/png\n"
                "Index: new\n====\n--- new   (nonexistent)\n"
                "+++ new   (working copy)\n@@ -0,0 +1 @@\n+3\n"
                "Index: .\n====\n--- .\t(revision 7)\n+++ .\t(working copy)\n\n"
                "Property changes on: .\n____\nAdded: svn:ignore\n"
                "## -0,0 +1 ##\n+build\n")),
      (Change{{"a b", "a b", "1\n", "2\n", {{{0, 1}, {0, 1}}}},
              {.OldPath = "image", .NewPath = "image", .IsBinary = true},
              {"", "new", "", "3\n", {{{0, 0}, {0, 1}}}}}));
}

TEST_F(ReadDiffTest, SubversionInGitsFormat) {
  stage({{"to", "1\n"}});
  EXPECT_EQ(must(read("Index: from\n====\ndiff --git a/from b/from\n"
                      "deleted file mode 100644\n--- a/from\t(revision 1)\n"
                      "+++ b/from\t(nonexistent)\n@@ -1 +0,0 @@\n-1\n"
                      "Index: to\n====\ndiff --git a/from b/to\n"
                      "rename from from\nrename to to\n"
                      "Index: .\n====\ndiff --git a/ b/\n--- a/\t(revision 1)\n"
                      "+++ b/\t(working copy)\n\nProperty changes on: \n")),
            (Change{{"from", "to", "1\n", "1\n"}}));
}

TEST_F(ReadDiffTest, ALongDiff) {
  std::string Old, New;
  for (int I = 0; I < 50000; ++I) {
    Old += std::to_string(I) + "\n";
    New += std::to_string(I) + (I % 2 ? "\n" : "x\n");
  }
  commit({{"a", Old}});
  stage({{"a", New}});
  Change Files = must(read(git({"diff", "HEAD", "-U0"})));
  EXPECT_TRUE(Files.at(0).OldText == Old);
  EXPECT_EQ(Files[0].Edits.size(), 25000u);
}

TEST_F(ReadDiffTest, SaysWhatIsWrongAndWhere) {
  stage({{"a", "1\n2\n3\n"}});
  EXPECT_THAT(must(read(" \n")), IsEmpty());
  std::string Head = "--- a/a\n+++ b/a\n";
  for (const auto &[Text, Pattern] :
       std::vector<std::pair<std::string, std::string>>{
           {"--- a\r+++ a\r", "d:1: .*CR alone"},
           {"Hello\n", "d:1: .*no unified diff"},
           {"1c1\n< 0\n---\n> 1\n", "d:1: .*no unified diff"},
           {"*** a\n--- b\n***************\n", "d:1: .*context diff"},
           {"\ndiff --cc a\n", "d:2: .*combined diff"},
           {"@@ -1 +1 @@\n-0\n+1\n", "d:1: this hunk has no"},
           {Head, "d:2: no hunk.*truncated"},
           {"diff --git a/a b/a\nindex 12..34 100644\n", "d:2: .*truncated"},
           {Head + "@@ -1,2 +1,2 @@\n-0\n+1\n", "d:5: .*fewer.*truncated"},
           {Head + "@@ -1 +1 @@\n-0\n+1\n+2\n", "d:6: .*more lines"},
           {Head + "@@ -x +1 @@\n", "d:3: malformed hunk header"},
           {Head + "@@ -2 +2 @@\n-8\n+9\n", "d:5: .*a:2; .*does not fit"},
           {Head + "@@ -9 +9 @@\n-8\n+9\n", "d:3: a has only 3 lines"},
           {Head + "@@ -2 +2 @@\n-2\n+9\n", "d:5: .*not been applied"},
           {Head + "@@ -2,2 +2 @@\n 2\n-3\n", "not been applied"},
           {"--- /dev/null\n+++ b/b\n@@ -0,0 +1 @@\n+1\n",
            "no file b; .*not been applied"},
           {"--- a/a\n+++ /dev/null\n@@ -1,3 +0,0 @@\n-1\n-2\n-3\n",
            "it exists; .*not been applied"},
           {"--- a/../x\n+++ b/../x\n@@ -1 +1 @@\n-0\n+1\n",
            "d:1: .*leads outside"},
           {"--- /x/y\n+++ /dev/null\n@@ -1 +0,0 @@\n-0\n", "leads outside"}})
    EXPECT_THAT(messageOf(read(Text)), ContainsRegex(Pattern)) << Text;
}

} // namespace
} // namespace impact
