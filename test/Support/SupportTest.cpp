#include "Testing.h"
#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Position.h"
#include "clang-impact/Support/Program.h"
#include "clang-impact/Support/Roots.h"
#include "llvm/Support/FileSystem.h"

using namespace impact;
using testing::HasSubstr;

TEST(Digest, LinkNamesIgnoreTheNumbersOfUnnamedTypes) {
  EXPECT_EQ(linkDigest("a.cpp:_ZZ1fvENK3$_0clEv"),
            linkDigest("a.cpp:_ZZ1fvENK4$_12clEv"));
  EXPECT_NE(linkDigest("a.cpp:_ZZ1fvENK3$_0clEv"),
            linkDigest("a.cpp:_ZZ1gvENK3$_0clEv"));
}

TEST(Encoding, RoundTrips) {
  std::vector<Position> Places = {{1, 2}, {300, 70000}}, ReadPlaces;
  std::string Text("a\0b", 3), ReadText;
  double Seconds = 0;
  Digest Large = 0;
  must(unpack(pack(Places, Text, 0.25, ~Digest(0)), ReadPlaces, ReadText,
              Seconds, Large));
  EXPECT_EQ(ReadPlaces, Places);
  EXPECT_EQ(ReadText, Text);
  EXPECT_EQ(Seconds, 0.25);
  EXPECT_EQ(Large, ~Digest(0));
}

TEST(Encoding, RefusesEveryTruncationAndFlippedByte) {
  std::string Packed = pack(std::string("some text")), Text;
  for (size_t I = 0; I < Packed.size(); ++I) {
    EXPECT_NE(messageOf(unpack(Packed.substr(0, I), Text)), "");
    std::string Flipped = Packed;
    Flipped[I] ^= 0x40;
    EXPECT_NE(messageOf(unpack(Flipped, Text)), "");
  }
}

TEST(Encoding, ReadsBackMoreThanFourGibibytes) {
  constexpr size_t Size = (size_t(1) << 32) + 1;
  // Pages that are only read take no memory.
  std::unique_ptr<char, decltype(&free)> Zeros(
      static_cast<char *>(calloc(Size, 1)), free);
  EXPECT_EQ(must(decompress(compress({Zeros.get(), Size}))).size(), Size);
}

TEST(Encoding, RefusesMoreThanTheReaderExpects) {
  EXPECT_EQ(must(decompress(compress("1234"), EncodingVersion, 4)), "1234");
  EXPECT_EQ(messageOf(decompress(compress("12345"), EncodingVersion, 4)),
            "a part has an impossible size");
}

TEST(Encoding, RefusesALengthPastTheEnd) {
  std::vector<Position> Places;
  EXPECT_EQ(messageOf(unpack(pack(Digest(1) << 40), Places)), "malformed data");
}

namespace {
struct Narrow {
  std::string Name;
  void fields(auto &Visit) { Visit(Name); }
};
struct Wide {
  std::string Name;
  uint32_t Count = 7;
  void fields(auto &Visit) { Visit(Name, Count); }
};
} // namespace

TEST(Encoding, AFieldThatOlderDataLacksKeepsItsDefault) {
  std::vector<Narrow> Old = {{std::string(300, 'a')}, {"b"}};
  std::vector<Wide> New;
  std::string After;
  must(decode(encode(Old, std::string("after")), New, After));
  ASSERT_EQ(New.size(), 2U);
  EXPECT_EQ(New[0].Name, Old[0].Name);
  EXPECT_EQ(New[1].Name, "b");
  EXPECT_EQ(New[1].Count, 7U);
  EXPECT_EQ(After, "after");
}

TEST(Encoding, RefusesAFieldThatItDoesNotKnow) {
  Narrow Old;
  EXPECT_THAT(messageOf(decode(encode(Wide{"a", 0}), Old)),
              HasSubstr("later release"));
}

TEST(Encoding, ACacheWithOtherFieldsOrOfAnotherVersionIsRefused) {
  Wide New;
  EXPECT_NE(messageOf(unpack(pack(Narrow{"a"}), New)), "");
  EXPECT_EQ(messageOf(decompress(pack(New), EncodingVersion - 1)),
            "checksum mismatch");
}

TEST(Files, ErrorsNameTheFile) {
  ScratchFolder Folder;
  EXPECT_THAT(messageOf(readFile(Folder.path("none"))), HasSubstr("/none"));
  Folder.write("file", "");
  EXPECT_THAT(messageOf(writeFile(Folder.path("file/below"), "")),
              HasSubstr("file/below"));
}

TEST(Program, GivesStatusAndBothStreams) {
  ProgramResult Result =
      must(runProgram({"sh", "-c", "echo out; echo err >&2; exit 3"}));
  EXPECT_EQ(Result.Status, 3);
  EXPECT_EQ(Result.Output, "out\n");
  EXPECT_EQ(Result.Errors, "err\n");
  EXPECT_THAT(messageOf(runProgram({"no-such-program"})),
              HasSubstr("cannot run no-such-program"));
}

TEST(Roots, MakesPathsPortable) {
  Roots Paths("/p/app", "/p/app/out");
  EXPECT_EQ(Paths.portable("/p/app/src/./a.cpp"), "src/a.cpp");
  EXPECT_EQ(Paths.portable("/p/app/out/../src/a.cpp"), "src/a.cpp");
  EXPECT_EQ(Paths.portable("/p/app/out/gen.h"), "<build>/gen.h");
  EXPECT_EQ(Paths.portable("/p/app/"), ".");
  EXPECT_EQ(Paths.portable("/p/apple/a.h"), "/p/apple/a.h");
  EXPECT_EQ(Paths.absolute("<build>/gen.h"), "/p/app/out/gen.h");
  EXPECT_EQ(Paths.portableText("-DA=/p/app/out/x:/p/app:/p/apple"),
            "-DA=<build>/x:<source>:/p/apple");
  EXPECT_EQ(Roots("/p", "/p").portable("/p/a.o"), "a.o");
}

TEST(Roots, NamesAnAnnexByHowItMoves) {
  Roots Paths = Roots("/p/app", "/p/app/out")
                    .withAnnexes({"/p/plugin", "/usr/src/lib", "/p/.cache/x"});
  for (auto [Path, Portable] :
       {std::pair("/p/plugin/p.c", "../plugin/p.c"),
        std::pair("/usr/src/lib/a.c", "<root>/usr/src/lib/a.c"),
        std::pair("/p/.cache/x/a.c", "<root>/p/.cache/x/a.c")}) {
    EXPECT_EQ(Paths.portable(Path), Portable);
    EXPECT_TRUE(Roots::isInAnnex(Portable));
    EXPECT_EQ(Paths.absolute(Portable), Path);
  }
  EXPECT_EQ(Paths.portable("/p/other/a.c"), "/p/other/a.c");
  EXPECT_EQ(Paths.portableText("-I/p/plugin/inc:/usr/src/lib"),
            "-I<source>/../plugin/inc:/usr/src/lib");
  EXPECT_EQ(Roots("/q/app", "/q/out").absolute("../plugin/p.c"),
            "/q/plugin/p.c");
  EXPECT_EQ(Paths.withAnnexes({}).portable("/p/plugin/p.c"), "/p/plugin/p.c");
}

TEST(Roots, IdentifiesAFileThroughLinks) {
  ScratchFolder Folder;
  Folder.write("app/src/a.h", "");
  Folder.write("shared/b.h", "");
  ASSERT_FALSE(llvm::sys::fs::create_link("src", Folder.path("app/alias")));
  ASSERT_FALSE(llvm::sys::fs::create_link("../shared", Folder.path("app/ext")));
  Roots Paths(Folder.path("app"), Folder.path("out"));
  EXPECT_EQ(Paths.identify(Folder.path("app/alias/a.h")), "src/a.h");
  EXPECT_EQ(Paths.portable(Folder.path("app/alias/a.h")), "alias/a.h");
  EXPECT_EQ(Paths.identify(Folder.path("app/ext/b.h")), "ext/b.h");
}

TEST(Encoding, ANumberOfMoreThanTenBytesIsRefused) {
  uint64_t Number = 0;
  must(decode(encode(UINT64_MAX), Number));
  EXPECT_EQ(Number, UINT64_MAX);
  EXPECT_TRUE(errorToBool(decode(std::string(11, '\x80') + '\0', Number)));
}
