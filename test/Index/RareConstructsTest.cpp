#include "Snippets.h"

using namespace impact;

static std::string notUnderstood(StringRef Code,
                                 std::vector<std::string> Flags = {}) {
  Shared<UnitFacts> U = indexSnippet(Code, "a.cpp", std::move(Flags));
  std::string Names;
  for (const auto &S : U->Symbols)
    Names += S->NotUnderstood;
  return Names;
}

TEST(RareConstructs, ATemplateArgumentIsKnownByAllItsBits) {
  const std::string Common = R"(
    template <auto V> int id() { return 0; }
    struct Text { char Letters[200]; };
    struct Row { int Cells[14]; };
    union Either { int A, B; };
    struct Pair { int A, B; };
    int Numbers[2];
    int f() { return id<)";
  for (const std::string &Argument : std::vector<std::string>{
           "Text{\"" + std::string(150, 'x') + "«a|b»\"}",
           "Row{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, «14|15»}",
           "1.000000000«1|2»", "«0.0|-0.0»", "__int128(«1|2») << 64",
           "Either{.«A|B» = 1}", "&Pair::«A|B»", "&Numbers[«0|1»]",
           "(«int|long» *)nullptr"})
    EXPECT_EQ(edited(Common + Argument + ">(); }"), "-id f.0") << Argument;
}

TEST(RareConstructs, TemplatesOfOneNameAreDistinctArguments) {
  EXPECT_EQ(edited("template <int> struct A { template <class> struct In; };"
                   "template <template <class> class> int id() { return 0; }"
                   "int f() { return id<A<«1|2»>::In>(); }"),
            "-id f.0");
}

TEST(RareConstructs, ATemplateArgumentUsesWhatItPointsTo) {
  EXPECT_EQ(edited("static int g() { return «1|2»; } struct P { int (*To)(); };"
                   "template <P V> int call() { return V.To(); }"
                   "int f() { return call<P{g}>(); }"),
            "g.0");
}

TEST(RareConstructs, TypesAreKnownByTheirParts) {
  for (std::string Type : {"_BitInt(«7|9»)", "«signed|unsigned» _BitInt(7)",
                           "_Complex «float|double»", "_Atomic(«int|unsigned»)",
                           "int __attribute__((vector_size(«8|16»)))"}) {
    std::string Code = "typedef " + Type + " T; void f() { T *V = nullptr; }";
    EXPECT_EQ(edited(Code), "f.0") << Type;
  }
  EXPECT_EQ(edited("«|// note\n» void f() { _BitInt(7) A; _Complex float B; "
                   "_Atomic(int) C; int __attribute__((vector_size(8))) D; }"),
            "");
}

TEST(RareConstructs, AssemblyHasConstraintsAndClobbers) {
  for (std::string Rest :
       {R"("«nop|pause»")", R"("" : "«=|+»r"(A))", R"("" : : "«r|m»"(A))",
        R"("" : : : "«cc|memory»")", R"("" : : "r"(A + «1|2»))"})
    EXPECT_EQ(edited("void f(int A) { asm(" + Rest + "); }"), "f.0") << Rest;
}

TEST(RareConstructs, AnAttributeHasTheValuesOfItsArguments) {
  EXPECT_EQ(edited("constexpr int K = «16|32»;"
                   "[[gnu::assume_aligned(K)]] void *f() { return 0; }"),
            "f.0");
  EXPECT_EQ(edited("[[gnu::section(\"«a|b»\")]] int V;"), "V.0");
  EXPECT_EQ(edited("«|[[gnu::cold]] void f();» [[gnu::cold]] void f() {}"), "");
  EXPECT_EQ(edited("#pragma clang section data=\"«a|b»\"\nint V = 1;"), "V.0");
}

TEST(RareConstructs, AnOffsetWithAVariableIndexHasItsFields) {
  EXPECT_EQ(edited("struct S { int «A[2], B[2]|B[2], A[2]»; };"
                   "long f(int I) { return __builtin_offsetof(S, A[I]); }"),
            "f.0");
}

TEST(RareConstructs, OpenMPClausesHaveKeywordsAndUses) {
  auto Loop = [](const std::string &Before, const std::string &Clauses) {
    return edited(Before + "\nint f() { int S = 1;\n#pragma omp parallel for " +
                      Clauses + "\nfor (int I = 1; I < 9; ++I) S += I;" +
                      "return S; }",
                  {"-fopenmp=libomp"});
  };
  EXPECT_EQ(Loop("", "reduction(«+|*» : S)"), "f.0");
  EXPECT_EQ(Loop("", "schedule(«static|dynamic»)"), "f.0");
  EXPECT_EQ(Loop("#define KIND «static|dynamic»", "schedule(KIND)"), "f.0");
  EXPECT_EQ(Loop("static const int K = «1|2»;", "num_threads(K)"), "K.0");
  EXPECT_EQ(Loop("static const int K = «1|2»;", "schedule(static, K)"), "K.0");
  EXPECT_EQ(
      Loop("#pragma omp declare reduction(mix : int : omp_out «+|^»= omp_in)",
           "reduction(mix : S)"),
      "f.0");
  EXPECT_EQ(Loop("«|// note»", "reduction(+ : S) num_threads(2)"), "");
}

TEST(RareConstructs, WhatIsNotUnderstoodDependsOnTheWholeUnit) {
  const std::string Code = "int f(int A) { if (A) return ^{ return K; }(); "
                           "return 0; } int g() { return 1; }";
  EXPECT_EQ(edited("enum { K = «1|2» };" + Code, {"-fblocks"}), "f.0");
  EXPECT_EQ(edited("enum { K };" + Code, {"-fblocks"}), "");
  EXPECT_EQ(notUnderstood("enum { K };" + Code, {"-fblocks"}), "BlockExpr");
}

TEST(RareConstructs, WhatIsNotUnderstoodUsesTheNamesInIt) {
  Shared<UnitFacts> U =
      indexSnippet("extern int Far; int f() { return ^{ return Far; }(); }",
                   "a.cpp", {"-fblocks"});
  EXPECT_TRUE(llvm::is_contained(U->Symbols.front()->Pieces.front().Uses,
                                 Use{nameKey("Far"), Use::Kind::Named}));
}

TEST(RareConstructs, TheStandardLibraryIsUnderstood) {
  EXPECT_EQ(edited(R"(«|// note»
    #include <algorithm>
    #include <complex>
    #include <future>
    #include <map>
    #include <ranges>
    #include <regex>
    #include <variant>
    int f(std::map<std::string, std::variant<int, double>> &M) {
      std::vector<int> V{3, 1, 2};
      std::ranges::sort(V);
      for (int N : V | std::views::filter([](int A) { return A > 1; }))
        M[std::to_string(N)] = std::abs(std::complex<double>(N, 1) * 2.0);
      std::visit([](auto &Value) { ++Value; }, M.begin()->second);
      return std::async([] { return std::regex_match("a", std::regex("a")); }).get();
    })",
                   {"-O2", "-D_FORTIFY_SOURCE=2"}),
            "");
}
