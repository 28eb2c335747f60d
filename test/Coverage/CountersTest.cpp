#include "Sample.h"
#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include <thread>

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

namespace impact {
namespace {

struct Toolchain {
  int Clang;
  std::string Linker;
  Words Flags, ProgramFlags;

  friend std::ostream &operator<<(std::ostream &Out, const Toolchain &T) {
    return Out << "Clang" << T.Clang << "_" << T.Linker;
  }
};

std::vector<Toolchain> toolchains() {
  std::vector<Toolchain> All;
  for (int Clang : {14, 19, 22}) {
    All.push_back({Clang, "bfd", {}, {"-fPIE", "-pie"}});
    All.push_back({Clang, "gold", {"-O1"}, {"-fno-pic", "-no-pie"}});
    All.push_back({Clang, "lld", {"-ffunction-sections", "-Wl,--gc-sections"}});
  }
  return All;
}

class AgainstLlvmCov : public testing::TestWithParam<Toolchain> {};

TEST_P(AgainstLlvmCov, LinesAreTheSame) {
  auto [Clang, Linker, Flags, ProgramFlags] = GetParam();
  std::string Tools = Clang == LLVM_VERSION_MAJOR
                          ? llvmTool("")
                          : "/usr/lib/llvm-" + std::to_string(Clang) + "/bin";
  std::string LinkerPath =
      Linker == "lld" ? llvmTool("ld.lld") : "/usr/bin/ld." + Linker;
  for (const std::string &Needed :
       {joinPath(Tools, "clang++"), joinPath(Tools, "llvm-cov"), LinkerPath})
    if (!llvm::sys::fs::exists(Needed))
      GTEST_SKIP() << Needed << " is not installed";
  Flags.push_back("--ld-path=" + LinkerPath);
  // We follow the rules of today's llvm-cov, which reads older profiles too.
  std::string LlvmCov = Clang < LLVM_VERSION_MAJOR
                            ? llvmTool("llvm-cov")
                            : joinPath(Tools, "llvm-cov");

  Workshop Shop(Tools);
  Words Binaries = buildSample(Shop, Flags, ProgramFlags);
  CounterDecoder Decoder(Shop.Paths);
  for (const std::string &Binary : Binaries)
    ASSERT_TRUE(must(Decoder.addBinary(Binary)));
  const CoverageMap &Map = Decoder.map();
  LineTable Table(Map, isSample);

  for (const std::string &Argument : SampleArguments) {
    SCOPED_TRACE(Argument);
    std::string Profile = Shop.merge(Shop.run(Binaries[0], Argument));
    ReportedLines Reported =
        linesOfLcov(exportWith(LlvmCov, "lcov", Profile, Binaries), Shop.Paths);
    BlockSet Entered;
    for (const std::string &Binary : Binaries)
      llvm::append_range(Entered,
                         must(Decoder.decode(Binary, Shop.counters(Binary))));
    ASSERT_THAT(Reported.Executed, Not(IsEmpty()));
    EXPECT_EQ(placesOf(Map, Table.lines(Entered)), Reported.Executed);
    EXPECT_EQ(placesOf(Map, Table.executable()), Reported.Executable);
  }
}

INSTANTIATE_TEST_SUITE_P(Toolchains, AgainstLlvmCov,
                         testing::ValuesIn(toolchains()),
                         testing::PrintToStringParamName());

class Counters : public testing::Test {
protected:
  std::vector<Function> named(StringRef ProfileName) const {
    std::vector<Function> Found;
    llvm::copy_if(Decoder.map().Functions, std::back_inserter(Found),
                  [&](const Function &F) {
                    return F.LinkName == linkDigest(ProfileName);
                  });
    return Found;
  }

  BlockSet run(StringRef Program) {
    Shop.run(Program, "0");
    return must(Decoder.decode(Program, Shop.counters(Program)));
  }

  Places linesOf(const BlockSet &Entered) const {
    return placesOf(Decoder.map(),
                    LineTable(Decoder.map(), isSample).lines(Entered));
  }

  Workshop Shop;
  CounterDecoder Decoder{Shop.Paths};
};

TEST_F(Counters, DescribeBlocksAndRegions) {
  Shop.write("a.cpp", "#define INNER(x) (x ? 1 : 2)\n"
                      "#define OUTER(x) (INNER(x) + 1)\n"
                      "struct S { int m; S(int x) : m(x + 1) {\n"
                      "  if (x) return;\n"
                      "  m = OUTER(x);\n"
                      "} };\n"
                      "int main() { S s(0); }\n");
  must(Decoder.addBinary(Shop.build("a", {"a.cpp"})));
  Function F = named("_ZN1SC2Ei").at(0);
  EXPECT_EQ(F.Regions[0].Begin, (Position{3, 39}));
  EXPECT_EQ(F.Regions[0].Block, 0U);
  EXPECT_EQ(F.Blocks[0], CountKind::Counted);
  for (const Region &R : F.Regions) {
    EXPECT_EQ(Decoder.map().Files[R.File], "a.cpp");
    EXPECT_EQ(R.ExpandedAt, (R.Begin.Line < 3 ? Position{5, 7} : Position{}));
    if (R.Begin.Line == 5) {
      EXPECT_EQ(F.Blocks[R.Block], CountKind::Derived);
    }
  }
}

TEST_F(Counters, CodeInAnyBinaryReplacesAnUnusedRecord) {
  Words Binaries = buildSample(Shop);
  must(Decoder.addBinary(Binaries[0]));
  EXPECT_THAT(named("_Z13onlyInLibraryi").at(0).Blocks, Each(CountKind::Zero));
  BlockId Main = named("main").at(0).FirstBlock;

  must(Decoder.addBinary(Binaries[1]));
  EXPECT_EQ(named("main").at(0).FirstBlock, Main);
  for (StringRef Name :
       {"_Z13onlyInLibraryi", "_Z13onlyInProgrami", "_Z10everywherei"}) {
    ASSERT_THAT(named(Name), SizeIs(1)) << Name.str();
    EXPECT_EQ(named(Name)[0].Blocks[0], CountKind::Counted);
  }
  ASSERT_THAT(named("_Z7nowherei"), SizeIs(1));
  EXPECT_THAT(named("_Z7nowherei")[0].Blocks, Each(CountKind::Zero));
  BlockId Next = 0;
  for (const Function &F : Decoder.map().Functions)
    EXPECT_EQ(F.FirstBlock, std::exchange(Next, Next + F.Blocks.size()));
}

TEST_F(Counters, FindTheirMappingInAnotherBinary) {
  Shop.write("f.h", "inline int f(int x) {\n  return x;\n}\n");
  Shop.write("a.cpp", "#include \"f.h\"\nint main() { return f(0); }\n");
  Shop.write("b.cpp", "int other() { return 0; }\n");
  std::string Mapped = Shop.build("mapped", {"a.cpp"});
  mustRun({llvmTool("clang++"), "-fprofile-instr-generate", "-c",
           Shop.path("a.cpp"), "-o", Shop.path("a.o")});
  std::string Bare = Shop.build("bare", {"a.o", "b.cpp"});
  must(Decoder.addBinary(Bare));
  must(Decoder.addBinary(Mapped));
  EXPECT_THAT(linesOf(run(Bare)), Contains("f.h:2"));
}

TEST_F(Counters, TwoProgramsKeepTheirOwnMain) {
  Shop.write("a.cpp", "int main() {}\n");
  Shop.write("b.cpp", "int main() {}\n");
  BlockSet A = run(Shop.build("a", {"a.cpp"}));
  BlockSet B = run(Shop.build("b", {"b.cpp"}));
  EXPECT_THAT(linesOf(A), ElementsAre("a.cpp:1"));
  EXPECT_THAT(linesOf(B), ElementsAre("b.cpp:1"));
}

TEST_F(Counters, StaticNamesakesLoseNoCount) {
  Shop.write("x/u.cpp", "static int same() { return 0; }\n"
                        "static int other(int x) { return x; }\n"
                        "int x() { return same() + other(0); }\n");
  Shop.write("y/u.cpp",
             "static int same() { return 0; }\n"
             "static int other(int x) { if (x) return 1; return 0; }\n"
             "int main() { return same() + other(0); }\n");
  BlockSet Entered = run(Shop.build("a", {"x/u.cpp", "y/u.cpp"}));

  std::vector<Function> Same = named("u.cpp:_ZL4samev");
  ASSERT_THAT(Same, SizeIs(1));
  EXPECT_THAT(Entered, Contains(Same[0].FirstBlock));

  std::vector<Function> Other = named("u.cpp:_ZL5otheri");
  ASSERT_THAT(Other, SizeIs(2));
  EXPECT_THAT(Entered, Not(Contains(Other[0].FirstBlock)));
  EXPECT_THAT(Entered, Contains(Other[1].FirstBlock));
  EXPECT_EQ(Other[1].Regions.at(0).Begin, Position());
}

TEST_F(Counters, ANegativeCountIsCoveredAndAnyCountEnters) {
  Shop.write("a.cpp", "int main(int count, char **) {\n"
                      "  if (count)\n"
                      "    return 0;\n"
                      "  return 1;\n"
                      "}\n");
  std::string Program = Shop.build("a", {"a.cpp"});
  EXPECT_THAT(linesOf(run(Program)), Not(Contains("a.cpp:4")));
  std::vector<uint64_t> Raced = Shop.counters(Program);
  ASSERT_THAT(Raced, ElementsAre(1, 1, 1));
  Raced = {0, 0, 1};
  EXPECT_THAT(linesOf(must(Decoder.decode(Program, Raced))), SizeIs(5));
  EXPECT_THAT(must(Decoder.decode(Program, {0, 0, 0})), IsEmpty());
  EXPECT_THAT(messageOf(Decoder.decode(Program, {1})),
              HasSubstr("has 3 counters, but its process had 1"));
}

TEST_F(Counters, FindFilesBehindAPrefixMap) {
  std::string Source = Shop.write("src/a.cpp", "int main() {}\n");
  for (const std::string &Flag :
       {"-ffile-prefix-map=" + Shop.path() + "=.",
        "-ffile-prefix-map=" + Shop.path() + "=/usr/src/package-1.0",
        std::string("-fcoverage-compilation-dir=.")}) {
    CounterDecoder Fresh(Shop.Paths);
    must(Fresh.addBinary(Shop.build("a", {Source, Flag})));
    EXPECT_THAT(Fresh.map().Files, ElementsAre("dump.cpp", "src/a.cpp"))
        << Flag;
  }
}

TEST_F(Counters, AreNumberedAlikeIfParsedSideBySide) {
  Words Binaries = buildSample(Shop);
  for (const std::string &Binary : Binaries)
    must(Decoder.addBinary(Binary));
  CounterDecoder Parallel(Shop.Paths);
  ASSERT_EQ(toString(Parallel.addBinaries(Binaries, 4)), "");
  EXPECT_EQ(Parallel.binaries(), Binaries);
  EXPECT_EQ(encode(Parallel.map()), encode(Decoder.map()));
  EXPECT_THAT(
      toString(Parallel.addBinaries({Shop.path() + "/absent", Binaries[0]}, 4)),
      HasSubstr("cannot read"));
}

TEST_F(Counters, DecodeFromSeveralThreads) {
  Words Binaries = buildSample(Shop);
  Shop.run(Binaries[0], "4");
  std::vector<BlockSet> Results(8);
  auto Decode = [&](size_t I) {
    return must(
        Decoder.decode(Binaries[I % 2], Shop.counters(Binaries[I % 2])));
  };
  std::vector<std::thread> Threads;
  for (size_t I = 0; I < Results.size(); ++I)
    Threads.emplace_back([&, I] { Results[I] = Decode(I); });
  for (std::thread &Thread : Threads)
    Thread.join();
  EXPECT_THAT(Decoder.binaries(), SizeIs(2));
  for (size_t I = 0; I < Results.size(); ++I)
    EXPECT_EQ(Results[I], Decode(I));
}

TEST_F(Counters, OtherFilesHaveNoMapping) {
  EXPECT_FALSE(must(Decoder.addBinary(llvmTool("llvm-cov"))));
  EXPECT_FALSE(must(Decoder.addBinary(Shop.write("run.sh", "#!/bin/sh\n"))));
  EXPECT_THAT(Decoder.binaries(), IsEmpty());
  EXPECT_THAT(messageOf(Decoder.addBinary(Shop.path("gone"))),
              HasSubstr("cannot read " + Shop.path("gone")));
}

TEST_F(Counters, OtherLayoutsAreRefused) {
  Shop.write("a.cpp", "int main(int count, char **) { return count ? 0 : 1; }");
  for (const char *Flag :
       {"-enable-single-byte-coverage", "-profile-correlate=binary"})
    EXPECT_THAT(messageOf(Decoder.addBinary(
                    Shop.build("a", {"a.cpp", "-mllvm", Flag}))),
                HasSubstr("its counters are in an unknown layout"))
        << Flag;
}

} // namespace
} // namespace impact
