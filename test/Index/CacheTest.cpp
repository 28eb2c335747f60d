#include "Snippets.h"
#include "llvm/Support/FileSystem.h"

using namespace impact;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

class CountingConsole : public RecordingConsole {
public:
  void progress(StringRef, size_t Done, size_t Total) override {
    if (Done == 0)
      Parsed = Total;
  }
  size_t Parsed = 0;
};

class IndexCache : public testing::Test {
protected:
  IndexCache() {
    Folder.write("second/k.h", "constexpr int K = 1;\n");
    Folder.write("a.cpp", "#include <k.h>\nint a() { return K; }\n");
    Folder.write("b.cpp", "struct B { int b(); };\nint B::b() { return 2; }\n");
  }

  /// Indexes, checks the result against a cold index, and counts the parses.
  size_t parses(IndexOptions Options = {}) {
    std::vector<CompileCommand> Commands = {
        commandFor(Paths, "a.cpp", {"-Ifirst", "-Isecond"}),
        commandFor(Paths, "b.cpp", Flags)};
    CountingConsole Log;
    Console Quiet;
    Options.Jobs = 2;
    Last = buildIndex(Commands, Paths, Options, Log);
    EXPECT_EQ(packIndex(Last),
              packIndex(buildIndex(Commands, Paths,
                                   {.Cache = false, .Overlay = Options.Overlay},
                                   Quiet)));
    Warnings = Log.Warnings;
    return Log.Parsed;
  }

  ScratchFolder Folder;
  Roots Paths{Folder.path(), Folder.path("build")};
  std::vector<std::string> Flags, Warnings;
  Index Last;
};

} // namespace

TEST_F(IndexCache, ParsesOnlyWhatChanged) {
  EXPECT_EQ(parses(), 2U);
  EXPECT_EQ(parses(), 0U);
  Folder.write("second/k.h", "constexpr int K = 2;\n");
  EXPECT_EQ(parses(), 1U);
  Flags = {"-DX"};
  EXPECT_EQ(parses(), 1U);
}

TEST_F(IndexCache, NoticesAHeaderThatHidesAnother) {
  parses();
  Folder.write("first/other.h", "");
  parses();
  Folder.write("first/k.h", "constexpr int K = 3;\n");
  EXPECT_EQ(parses(), 1U);
}

TEST_F(IndexCache, ADamagedShardIsAMiss) {
  parses();
  std::error_code Code;
  llvm::sys::fs::directory_iterator Shard(Paths.workFolder() + "/index", Code);
  Folder.write(Shard->path(), "not a shard at all, though long enough");
  EXPECT_EQ(parses(), 1U);
}

TEST_F(IndexCache, TakesOverAnEarlierIndex) {
  parses({.Cache = false});
  Index Earlier = must(unpackIndex(packIndex(Last)));
  EXPECT_EQ(parses({.Earlier = &Earlier, .Cache = false}), 0U);
  EXPECT_EQ(parses({.Earlier = &Earlier,
                    .Cache = false,
                    .Overlay = {{"second/k.h", "constexpr int K = 5;\n"}}}),
            1U);
}

TEST_F(IndexCache, AUnitThatDoesNotParseIsNamedEveryTime) {
  Folder.write("b.cpp", "\n#include \"later.h\"\n");
  parses();
  EXPECT_EQ(parses(), 0U);
  EXPECT_THAT(Warnings,
              ElementsAre(HasSubstr("b.cpp:2: 'later.h' file not found")));
  Folder.write("later.h", "");
  EXPECT_EQ(parses(), 1U);
  EXPECT_THAT(Warnings, testing::IsEmpty());
}

TEST_F(IndexCache, ACrashOfClangCostsOnlyThatUnit) {
  Folder.write("b.cpp", "#pragma clang __debug parser_crash\n");
  EXPECT_EQ(parses(), 2U);
  EXPECT_THAT(Warnings, ElementsAre(HasSubstr("b.cpp: Clang crashed on it")));
  EXPECT_THAT(Last[0]->Symbols, testing::Not(testing::IsEmpty()));
}
