#include "clang-impact/Index/Rewrites.h"
#include "Snippets.h"

using namespace impact;
using Kind = Rewrite::Kind;
using testing::ElementsAre;
using testing::IsEmpty;

/// The line of each rewrite of one kind, once it is made.
static std::vector<std::string> rewritten(Kind What, StringRef Code,
                                          StringRef Header = "") {
  ScratchFolder Folder;
  Folder.write("a.cpp", Code);
  Folder.write("other.h", Header);
  Roots Paths(Folder.path(), Folder.path("build"));
  RecordingConsole Log;
  CompileCommand Command = commandFor(Paths, "a.cpp");
  Index Units = buildIndex(Command, Paths, {.Cache = false}, Log);
  EXPECT_THAT(Log.Warnings, IsEmpty());
  std::vector<std::string> Lines;
  for (const Rewrite &Each :
       findRewrites(Command, Units, {"a.cpp"}, Paths, 1, Log))
    if (Each.What == What) {
      std::string Text =
          Code.str().replace(Each.Offset, Each.Length, Each.Text);
      Lines.emplace_back(StringRef(Text).slice(
          Text.rfind('\n', Each.Offset) + 1, Text.find('\n', Each.Offset)));
    }
  return Lines;
}

TEST(Rewrites, Conditions) {
  EXPECT_THAT(rewritten(Kind::Condition, "void f(int a) {\n"
                                         "if (a || a) {}\n"
                                         "while (int b = a) {}\n"
                                         "for (;;) a = a ? 1 : 2; }"),
              ElementsAre("if (!(a || a)) {}", "for (;;) a = !(a) ? 1 : 2; }"));
}

TEST(Rewrites, Operators) {
  EXPECT_THAT(rewritten(Kind::Operator, "struct S { bool operator==(S); };\n"
                                        "bool f(S a) { return a == a; }\n"
                                        "bool g(int a) { return a < 1; }\n"
                                        "long h(int *p) { return p - p; }"),
              ElementsAre("bool f(S a) { return a != a; }",
                          "bool g(int a) { return a <= 1; }"));
}

TEST(Rewrites, Statements) {
  StringRef Code = "int f(int a) { int b = 1;\n"
                   "if (a) f(b);\n"
                   "return b; }";
  EXPECT_THAT(rewritten(Kind::Statement, Code), ElementsAre("if (a) (void)0;"));
  EXPECT_THAT(rewritten(Kind::Harmless, Code),
              ElementsAre("if (((a) ? 1 == 1 : 1 == 0)) f(b);",
                          "if (a) (void)0, f(b);"));
}

TEST(Rewrites, Declarations) {
  EXPECT_THAT(
      rewritten(Kind::Constant, "const int A = 2 * 3;\n"
                                "const char B[] = \"b\";\n"
                                "int C = 1;"),
      ElementsAre("const int A = (2 + 1) * 3;", "const char B[] = \"Xb\";"));
  EXPECT_THAT(rewritten(Kind::Enumerator, "enum { A, B,\nC = 4 };"),
              ElementsAre("enum { A, B = A,", "C = (4) + 1 };"));
  EXPECT_THAT(rewritten(Kind::Macro, "#define A 'a'\n#define B 1\nint a = A;"),
              ElementsAre("#define A 'X'"));
  EXPECT_THAT(rewritten(Kind::DefaultArgument, "enum E { A, B };\n"
                                               "void f(E = E::A);\n"
                                               "void f(E) {}"),
              ElementsAre("void f(E = E::B);"));
  EXPECT_THAT(rewritten(Kind::MemberInitializer, "struct S { int a;\n"
                                                 "bool b = true;\n"
                                                 "S() : a(0) {} };"),
              ElementsAre("bool b = false;", "S() : a((0 + 1)) {} };"));
}

TEST(Rewrites, NoneInAMacrosExpansionOrAnotherFile) {
  EXPECT_THAT(rewritten(Kind::Condition,
                        "#include \"other.h\"\nvoid f(int a) { CHECK(a); }",
                        "#define CHECK(x) if (x) return\n"
                        "inline void g(int a) { if (a) {} }"),
              IsEmpty());
}
