#include "Snippets.h"
#include "clang-impact/Index/TokenText.h"
#include <map>

using namespace impact;

TEST(Fingerprint, IgnoresWhatNoProgramCanSee) {
  for (const char *Code :
       {"int f(int A) { «|/* note */\n» return «A|(A)» + 1; }",
        "int f(int «A|B») { int «X|Y» = «A|B»; return «X|Y»; }",
        "int f(int A) { if (A) «return 1;|{ return 1; }» return 0; }",
        "«|using Int = int;» «int|Int» f() { return «16|0x10»; }",
        "struct S { int «A|B»; }; int f(S V) { return V.«A|B»; }",
        "«|[[nodiscard]]» int f() { return 1; }",
        "int f() { return 1; } «|inline int unused() { return 2; }»"})
    EXPECT_EQ(edited(Code), "") << Code;
  EXPECT_EQ(edited("struct S { int M; void g() "
                   "__attribute__((assert_exclusive_lock(M))); }; "
                   "void f(S V) { V.g(); } «|int h();»"),
            "");
}

TEST(Fingerprint, AnEditConcernsItsOwnBranch) {
  auto Function = [](const char *Then, const char *Else, const char *After) {
    return edited((Twine("int f(int A) { if (A) { A += ") + Then +
                   "; } else { A -= " + Else + "; } return " + After + "; }")
                      .str());
  };
  EXPECT_EQ(Function("«1|2»", "1", "A"), "f.1");
  EXPECT_EQ(Function("1", "«1|2»", "A"), "f.2");
  EXPECT_EQ(Function("1", "1", "«A|-A»"), "f.3");
  EXPECT_EQ(Function("1«|; return 0»", "1", "A"), "f.1");
}

TEST(Fingerprint, WhatComesFromTheWholeBodyIsInTheEnclosingPiece) {
  EXPECT_EQ(
      edited("int f(int A) { switch (A) { case «1|2»: return 1; } return 0; }"),
      "f.0");
  EXPECT_EQ(edited("void g(); void f() { try { g(); } catch («int|long») {} }"),
            "f.0");
  EXPECT_EQ(edited("void g(); void f() «|noexcept» { if (1) g(); }"), "f.0");
  EXPECT_EQ(
      edited("int f(int A) { if (A) goto L; if (A > 1) { L: return «1|2»; } "
             "return 0; }"),
      "f.0");
}

TEST(Fingerprint, AJumpThatNoCounterSeesLeavesOnePiece) {
  auto After = [](const std::string &Statement) {
    return edited("[[noreturn]] int die(); int f(int A) { " + Statement +
                  " if (A) return 0; return «1|2»; }");
  };
  for (const char *Statement :
       {"constexpr int K = 1 ? 1 : throw 0;", "static int K = 1 ? 1 : die();",
        "A += sizeof(die());", "A += __builtin_choose_expr(1, 1, die());",
        "A += !(1 ? 1 : die());"})
    EXPECT_EQ(After(Statement), "f.0") << Statement;
  for (const char *Statement :
       {"A = A ? 1 : die();", "1 ? void() : void(die());",
        "constexpr int K = 1 ? 1 : 2;"})
    EXPECT_EQ(After(Statement), "f.2") << Statement;
}

TEST(Fingerprint, ACallerKnowsWhetherItsCalleeMayThrow) {
  EXPECT_EQ(
      edited("struct S { void g() «|noexcept»; }; void f(S *P) { P->g(); }"),
      "f.0");
}

TEST(Fingerprint, DeclarationsAreSymbols) {
  EXPECT_EQ(edited("constexpr int K = «1|2»; int f() { return K; }"), "K.0");
  EXPECT_EQ(edited("enum { «|A,» B }; int f() { return 0; } enum E { X«|=1» }; "
                   "int g() { return X; }"),
            "X.0");
  EXPECT_EQ(edited("int g(int = «1|2»); int f() { return g(); }"), "g.0");
  EXPECT_EQ(edited("struct S { int A; «|int B;» }; struct P { S *To; }; "
                   "bool f(P V) { return V.To; }"),
            "");
  EXPECT_EQ(
      edited("struct S { int A; «|int B;» }; int f(S *V) { return V->A; }"),
      "S.0");
}

TEST(Fingerprint, NamesAreResolved) {
  EXPECT_EQ(edited("int g(double); «|int g(int);» int f() { return g(1); }"),
            "f.0");
  EXPECT_EQ(edited("int N; int f() { «int M|int N» = 1; return N; }"), "f.0");
}

TEST(Fingerprint, APrettyFunctionShowsNamesAndPositions) {
  const std::string Name =
      "template <auto V> auto name() { return __PRETTY_FUNCTION__; }";
  EXPECT_EQ(
      edited(Name + "enum E { «V1|V2» }; auto f() { return name<E(0)>(); }"),
      "name.0");
  EXPECT_EQ(edited(Name + "«|\n» auto f() { return name<[] {}>(); }"),
            "name.0");
}

TEST(Fingerprint, NamesMadeFromTheCounterAreStable) {
  EXPECT_EQ(edited("#define J2(A, B) A##B\n#define J(A, B) J2(A, B)\n"
                   "#define CASE(Name) int J(test, __COUNTER__)()\n"
                   "«|CASE(new) { return 2; }» CASE(old) { return 1; }"),
            "");
}

TEST(Fingerprint, RolesAtStartUp) {
  Shared<UnitFacts> U = indexSnippet(R"(
    int effect(); int Dynamic = effect(); int Constant = 1;
    [[gnu::constructor]] static void early() {}
    void *operator new(unsigned long) { return &Constant; }
    int main() {})");
  std::map<std::string, Role> Roles;
  for (const auto &S : U->Symbols)
    Roles[S->Name] = S->Purpose;
  EXPECT_EQ(Roles, (std::map<std::string, Role>{{"Dynamic", Role::Initializer},
                                                {"Constant", Role::None},
                                                {"early", Role::Initializer},
                                                {"operator new", Role::Hook},
                                                {"main", Role::Hook}}));
}

TEST(Tokens, IgnoreCommentsAndLayoutButNotTheEndOfADirective) {
  auto Differ = [](StringRef Old, StringRef New) {
    return TokenText(Old).isAlteredBy(0, 9, New);
  };
  EXPECT_FALSE(Differ("a  + b // c\n", "a+\n/* d */b"));
  EXPECT_TRUE(Differ("#define A b\nc", "#define A b c"));
  EXPECT_TRUE(Differ("#define A(x) x", "#define A (x) x"));

  TokenText Text("a;\n/* b\n c\n*/\nR\"(\n \n)\";\n#define D\ne;\n");
  EXPECT_FALSE(Text.isAlteredBy(2, 1, "int x;\n"));
  EXPECT_TRUE(Text.isAlteredBy(3, 1, ""));
  EXPECT_TRUE(Text.isAlteredBy(5, 1, "\n"));
  EXPECT_TRUE(Text.isAlteredBy(7, 1, "#define D \\\n"));
  EXPECT_FALSE(Text.isAlteredBy(9, 0, "// f\n"));
  EXPECT_FALSE(Text.hasTokens(2));
  EXPECT_TRUE(Text.hasTokens(5));
}
