#include "Snippets.h"
#include "clang-impact/Index/GradualIndex.h"

using namespace impact;

namespace {

/// Four units include one header. The first two use it, and the rest do not.
class UnaffectedUnits : public testing::Test {
protected:
  /// The units that are parsed for the edits in \p Header, which are written as
  /// "«old|new»". All others must have the facts that a parse would give.
  std::string parsedFor(StringRef Header, StringRef Use = "int x = f(1);") {
    std::string Old, New;
    while (Header.contains("«")) {
      auto [Same, Rest] = Header.split("«");
      auto [Edit, After] = Rest.split("»");
      Old += (Same + Edit.split('|').first).str();
      New += (Same + Edit.split('|').second).str();
      Header = After;
    }
    std::map<std::string, std::string> Texts = {{"h.h", Old + Header.str()}};
    std::vector<CompileCommand> Commands;
    for (StringRef Name : {"a", "b", "c", "d"}) {
      std::string File = (Name + ".cpp").str();
      Folder.write(File, ("#include \"h.h\"\n" + (Name < "c" ? Use : "") +
                          "\nint last = __COUNTER__;\n")
                             .str());
      Commands.push_back(commandFor(Paths, File));
      if (Name == "d" && !FlagOfLast.empty())
        Commands.back().Arguments.push_back(FlagOfLast);
    }
    Folder.write("h.h", Texts["h.h"]);
    Index Before = buildIndex(Commands, Paths, {.Cache = false}, Quiet);
    EXPECT_EQ(Before[0]->Failure, "");
    Folder.write("h.h", New + Header.str());

    GradualIndex Units(Commands, Paths, {.Earlier = &Before, .Cache = false},
                       &Texts, Quiet);
    std::string Parsed;
    for (std::vector<size_t> Some; !(Some = Units.pending()).empty();)
      Units.parse(Some, {nullptr, [&](size_t I) { Parsed += char('a' + I); }});
    Index Real = buildIndex(Commands, Paths, {.Cache = false}, Quiet);
    for (auto [Ours, Theirs] : llvm::zip_equal(Units.snapshot(), Real))
      EXPECT_EQ(describe(*Ours), describe(*Theirs));
    return Parsed;
  }

  static std::string describe(const UnitFacts &Unit) {
    std::string Text = Unit.Failure;
    llvm::raw_string_ostream Out(Text);
    for (const Shared<UnitInput> &Read : Unit.Inputs)
      Out << Read->Path << ' ' << Read->Content << '\n';
    for (const Shared<FileFacts> &File : Unit.Files)
      for (LineSpan Lines : File->SkippedLines)
        Out << "skipped " << Lines.First << '-' << Lines.Last << '\n';
    for (const Shared<Symbol> &S : Unit.Symbols) {
      Out << S->Name << ' ' << S->Lines.First << '-' << S->Lines.Last;
      for (const Piece &Part : S->Pieces)
        Out << ' ' << Part.Fingerprint << ' ' << Part.Tokens;
      Out << '\n';
    }
    return Text;
  }

  std::string FlagOfLast;
  ScratchFolder Folder;
  Roots Paths{Folder.path(), Folder.path("build")};
  Console Quiet;
};

} // namespace

TEST_F(UnaffectedUnits, CommentsAndLayoutNeedNoParse) {
  EXPECT_EQ(parsedFor("«|// Adds one.\n\n»inline int f(int v)« |\n»{ "
                      "return v«+| + »1; /* «a|b» */ }\n"),
            "");
  EXPECT_EQ(parsedFor("#define ONE 1«| // \\\n still»\n"
                      "inline int f(int) { return ONE; }«\n|\r\n»"),
            "");
}

TEST_F(UnaffectedUnits, SkippedTextNeedsNone) {
  EXPECT_EQ(parsedFor("#ifdef OTHER\nint «g|h»();\n«|#include <other.h>\n»"
                      "#endif\ninline int f(int) { return 1; }\n"),
            "");
  EXPECT_EQ(parsedFor("#if 0\nint g();\n#elif «0|1»\nint h();\n#endif\n"
                      "inline int f(int) { return 1; }\n"),
            "abcd");
}

TEST_F(UnaffectedUnits, NorDoesAConditionalThatTakesNothingAndMoves) {
  auto Moved = [](const std::string &Conditional) {
    return "«" + Conditional + "\n#endif\n|»#define OWN 1\n" +
           "inline int f(int) { return 1; }\n«|" + Conditional + "\n#endif\n»";
  };
  EXPECT_EQ(
      parsedFor(Moved("#if defined(A) && !defined B\nint a;\n#elif 0\nb")), "");
  EXPECT_EQ(parsedFor("«#ifdef A\n#include <a.h>\n#endif\n|»int f(int);\n"),
            "");
  for (const char *Conditional :
       {"#ifdef OWN\nint a;", "#if OWN\nint a;", "#if __LINE__ > 1\nint a;",
        "#ifndef A\nint a;", "#ifdef A\n#else\nint a;"})
    EXPECT_EQ(parsedFor(Moved(Conditional)), "abcd") << Conditional;
  EXPECT_EQ(parsedFor("#ifdef A\n«#ifndef B\nint b;\n#endif\n|»#endif\n"
                      "«|#ifndef B\nint b;\n#endif\n»int f(int);\n"),
            "abcd");
}

TEST_F(UnaffectedUnits, ABodyNeedsItsUsersAndOneWitness) {
  EXPECT_EQ(parsedFor("inline int f(int v) { return v«|\n + 1»; }\n"), "abc");
  EXPECT_EQ(parsedFor("struct S {\nint g() { return «1|2»; }\nint m; };\n"
                      "inline int f(int) { return S().m; }\n"),
            "a");
  EXPECT_EQ(parsedFor("inline int f(int v) {\n«++v;\n\n|»#if 0\nv;\n#endif\n"
                      "return v; }\n"),
            "abc");
}

TEST_F(UnaffectedUnits, AWitnessVouchesOnlyForUnitsWithItsFlags) {
  FlagOfLast = "-DCHECK(x)=x";
  EXPECT_EQ(parsedFor("#ifndef CHECK\n#define CHECK(x)\n#endif\n"
                      "inline int f(int v) { CHECK(«v|typo»); return 1; }\n"),
            "abcd");
}

TEST_F(UnaffectedUnits, AnythingElseNeedsEveryUnit) {
  for (StringRef Header :
       {"inline int f(«int|long» v) { return 1; }\n",
        "inline int f(int) { return 1; }\n«|int g();\n»",
        "inline int f(int) { return 1; «|} inline void g() { »}\n",
        "inline int f(int) {\n«|#define M\n» return 1; }\n",
        "#define S(x) #x\nint f(int);\nauto *s = S(a«| »+b);\n",
        "#if 0\n)\n#endif\n#define S(x) #x\nint f(int), n = *S(a«| »+b);\n",
        "inline int f(int) { return (1«)|»; }\n",
        "#define F«| »(x) 1\nint f(int);\n", "int f(int);\n«|/*»"})
    EXPECT_EQ(parsedFor(Header), "abcd") << Header.str();
}

TEST_F(UnaffectedUnits, ALineThatMovesCountsWhereItIsAskedFor) {
  EXPECT_EQ(parsedFor("«|\n»inline int f(int) {\nreturn __LINE__; }\n"), "ab");
  EXPECT_EQ(parsedFor("inline int f(int) { return __LINE__; }\n«|\n»"), "");
  EXPECT_EQ(parsedFor("«|\n»enum { E = __LINE__ };\nint f(int);\n"), "abcd");
  EXPECT_EQ(parsedFor("constexpr int at(int c = __builtin_COLUMN()) { return "
                      "c; }\ntemplate <int N> int n() { return N; }\n"
                      "inline int f(int) {\n«| »return n<at()>(); }\n"),
            "ab");
}

TEST_F(UnaffectedUnits, ALineCountsInASpecializationOfALibrarysTemplate) {
  EXPECT_EQ(parsedFor("#include <typeindex>\n"
                      "template <class T> int at(T, int l = __builtin_LINE()) "
                      "{ return l; }\ntemplate <class T> struct B {};\n«|\n»"
                      "template <class T> struct std::hash<B<T>> {\n"
                      "int operator()(B<T> b) { return at(b); } };\n",
                      "int x = std::hash<B<int>>()({});"),
            "ab");
}

TEST_F(UnaffectedUnits, ABodyCountsWhereTheCompilerHasUsedIt) {
  StringRef Unevaluated = "using T = decltype(f(1));";
  EXPECT_EQ(parsedFor("inline auto f(int) { return «1|1L»; }\n", Unevaluated),
            "abc");
  EXPECT_EQ(parsedFor("constexpr int f(int) { return «1|0»; }\n",
                      "static_assert(f(1));"),
            "abc");
  EXPECT_EQ(parsedFor("template <class T> int f(T v) { return v«|.m»; }\n",
                      "inline int unused() { return f(1); }"),
            "abc");
}

TEST_F(UnaffectedUnits, AWitnessShowsWhatAnUnusedBodyDoes) {
  for (StringRef Header :
       {"inline int f(int) { return «1|missing»; }\n",
        "inline int f(int) { return «1|__COUNTER__»; }\n",
        "int start();\ntemplate <class T> struct R { static int done; };\n"
        "template <class T> int R<T>::done = start();\n"
        "inline int f(int) { return «1|R<int>::done»; }\n"})
    EXPECT_EQ(parsedFor(Header), "abcd") << Header.str();
}
