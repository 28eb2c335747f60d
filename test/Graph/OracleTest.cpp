// Whatever a random edit changes in the unoptimized IR must be reported.
//
// IMPACT_ORACLE_SEEDS=N makes N times as many edits.

#include "Oracle.h"
#include "Mutator.h"
#include "Snippets.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"

using namespace impact;

namespace {

constexpr unsigned EditsPerSeed = 200;

unsigned seedCount() {
  unsigned Count = 1;
  if (const char *Given = std::getenv("IMPACT_ORACLE_SEEDS"))
    EXPECT_TRUE(llvm::to_integer(Given, Count)) << Given;
  return Count;
}

std::string describeEdit(StringRef Old, StringRef New) {
  std::string Text;
  for (unsigned Number = 1; !Old.empty(); ++Number) {
    StringRef Was, Is;
    std::tie(Was, Old) = Old.split('\n');
    std::tie(Is, New) = New.split('\n');
    if (Was != Is)
      Text += ("line " + Twine(Number) + "\n  - " + Was + "\n  + " + Is + "\n")
                  .str();
  }
  return Text;
}

class Versions : public testing::Test {
protected:
  std::optional<UnitVersion> build(StringRef File, StringRef Code) {
    Folder.write(File, Code);
    CompileCommand Command =
        commandFor(Paths, File, {"-isystem", IMPACT_GRAPH_INPUTS});
    return compileVersion(Command,
                          buildIndex(Command, Paths, {.Cache = false}, Log)[0]);
  }

  ScratchFolder Folder;
  Roots Paths{Folder.path(), Folder.path("build")};
  RecordingConsole Log;
};

class Oracle : public Versions,
               public testing::WithParamInterface<const char *> {
protected:
  void SetUp() override {
    Text = must(readFile(joinPath(IMPACT_GRAPH_INPUTS, GetParam())));
    std::optional<UnitVersion> Built = build(GetParam(), Text);
    ASSERT_TRUE(Built) << testing::PrintToString(Log.Warnings);
    Old = std::move(*Built);
  }

  /// Returns whether the IR changed.
  bool check(const UnitVersion &New, StringRef Edited) {
    OracleResult Found = checkAgainstIR(Old, New);
    EXPECT_TRUE(Found.Misses.empty())
        << describeEdit(Text, Edited) << llvm::join(Found.Misses, "\n");
    return Found.changed() > 0;
  }

  std::string Text;
  UnitVersion Old;
};

} // namespace

TEST_P(Oracle, WhatChangesInTheIRIsReported) {
  EXPECT_FALSE(check(*build(GetParam(), Text + "// No edit.\n"), Text));

  std::set<Digest> Tried;
  unsigned Compiled = 0, Changed = 0;
  for (unsigned Seed = 1, Last = seedCount(); Seed <= Last; ++Seed) {
    Mutator Edits(Text, Seed);
    while (Tried.size() < Seed * EditsPerSeed) {
      std::string Edited = Edits.next();
      if (!Tried.insert(digestOf(Edited)).second)
        continue;
      if (std::optional<UnitVersion> New = build(GetParam(), Edited)) {
        ++Compiled;
        Changed += check(*New, Edited);
      }
    }
  }
  std::cout << Tried.size() << " edits, " << Compiled << " compiled, "
            << Changed << " changed the IR\n";
  EXPECT_GE(Compiled, Tried.size() / 4);
  EXPECT_GE(Changed, Tried.size() / 8);
}

TEST_F(Versions, ASpecializationPassesToAnotherTemplate) {
  auto Below = [&](const std::string &Limit) {
    return build("a.cpp", "template <class T> concept Small = sizeof(T) < " +
                              Limit +
                              ";\n"
                              "template <class T> int rank(T);\n"
                              "template <Small T> int rank(T);\n"
                              "template <> int rank(long) { return 1; }\n")
        .value();
  };
  OracleResult Found = checkAgainstIR(Below("2"), Below("99"));
  EXPECT_EQ(Found.ChangedFunctions, 1U);
  EXPECT_THAT(Found.Misses, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Inputs, Oracle,
                         testing::Values("Constants.cpp", "Folding.cpp",
                                         "Layouts.cpp", "Lifetimes.cpp",
                                         "Names.cpp", "Templates.cpp",
                                         "Virtuals.cpp", "Control.cpp",
                                         "Statics.cpp", "Plain.c"),
                         [](const auto &Info) {
                           return StringRef(Info.param).split('.').first.str();
                         });
