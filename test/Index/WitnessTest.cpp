// These look at the tokens alone, as if the fingerprints had seen nothing.

#include "Snippets.h"
#include <algorithm>

using namespace impact;

/// The pieces to which the edits in \p Code give other tokens, and then "unit"
/// if they change the residue.
static std::string witnessed(StringRef Code) {
  EditedUnit Edit = indexEdit(Code);
  std::string Changed = Edit.piecesWithAnother(&Piece::Tokens);
  if (!std::ranges::equal(Edit.Old->Residue, Edit.New->Residue, {},
                          &LooseText::Content, &LooseText::Content))
    Changed += Changed.empty() ? "unit" : " unit";
  return Changed;
}

static void
expectWitnessed(std::initializer_list<std::pair<StringRef, StringRef>> Cases) {
  for (auto [Code, Changed] : Cases)
    EXPECT_EQ(witnessed(Code), Changed.str()) << Code.str();
}

TEST(Witness, SeesEditsOfCode) {
  for (const char *Body :
       {"return A «+|-» B;",
        "return «A - B|B - A»;",
        "return «1|2»;",
        "return «1|1L»;",
        "return «1.5|1.25»;",
        "return «'a'|'b'»;",
        "return *«\"a\"|\"b\"»;",
        "return «(A + B)|A + B» * 2;",
        "return «-(A + B)|-A + B»;",
        "int C = 1, D = 2; return «C|D»;",
        "return sizeof(«int|long»);",
        "return («char|short»)A;",
        "return sizeof(«Box<Box<int>>|Box<Box<long>>»);",
        "Box<int> V{}; return V.«First|Second»;",
        "return «g|h»();",
        "for («; A--;|;; A--») {} return 0;",
        "«|thread_local» int C; return C;",
        "asm «|volatile»(\"\"); return 0;",
        "return «ONE|TWO»;",
        "«|[[vendor::odd]]» int C = 0; return C;",
        "«|_Pragma(\"GCC ivdep\")» while (A--) {} return 0;",
        "\n#pragma omp parallel num_threads(«ONE|TWO»)\nreturn 0;"})
    EXPECT_EQ(witnessed((Twine("#define ONE 1\n#define TWO 2\nint g(), h();"
                               "template <class T> struct Box { T First, "
                               "Second; }; int f(int A, int B) { ") +
                         Body + " }")
                            .str()),
              "f.0")
        << Body;
}

TEST(Witness, AnEditConcernsItsOwnPiece) {
  expectWitnessed(
      {{"int f(int A) { if (A) A += «1|2»; else A -= 1; return A; }", "f.1"},
       {"int f(int A) { if (A) A += 1; else A -= «1|2»; return A; }", "f.2"},
       {"int f(int A) { if (A) A += 1; else A -= 1; return «A|-A»; }", "f.3"},
       {"int f(int A) { if (A) { «|int B = 1;» } int C = A; return C; }",
        "f.1"},
       {"int f(int A) { if (A) «A++;|{ A++; A++; }» return A; }", "f.1"},
       {"void f(int A) { switch (A) { case 1: break; case 2: «|A++;» break; } "
        "}",
        "f.2"},
       {"#define N «1|2»\nint f(int A) { if (A) return N; return 0; }", "f.1"},
       {"template <int N> int g() { if constexpr (N) return 1; else return "
        "«2|3»; } int f() { return g<1>(); }",
        ""},
       {"template <int N> int g() { if constexpr (N) return «1|3»; else return "
        "2; } int f() { return g<1>(); }",
        "g.0"}});
}

TEST(Witness, NestedSymbolsHaveTheirOwnTokens) {
  expectWitnessed(
      {{"int f() { return [] { return «1|2»; }(); }",
        "f::(lambda)::operator().0"},
       {"int f() { static int N = «1|2»; return N; }", "f::N.0"},
       {"int g(int = «1|2»); int f() { return g(); }", "g.0"},
       {"int A = «1|2», B = 3;", "A.0"},
       {"int A = 1, B = «3|4»;", "B.0"},
       {"enum E { A = «1|2», B = 5 }; int f() { return A + B; }", "A.0"},
       {"struct S { int A = «1|2», B = 3; }; int f() { return S{}.B; }",
        "S::A.0"},
       {"struct S { int A; int g() { return «1|2»; } }; int f() { return "
        "S().g(); }",
        "S::g.0"},
       {"struct S { int A : «3|4»; }; int f() { return S().A; }", "S.0"},
       {"template <class T> struct S { T A[«1|2»]; }; S<int> V;", "S.0"},
       {"template <class T> T N = «1|2»; int f() { return N<int>; }", "N.0"},
       {"int f() { struct S { int g() { return «1|2»; } }; return S().g(); }",
        "f::S::g.0"}});
}

TEST(Witness, LeavesOutHarmlessEdits) {
  for (const char *Code :
       {"int f(int «A|B») { «|/* note */\n» int «X|Y» = «A|B»; return «X|Y»; }",
        "int f(int «A|B») { return [&] { return «A|B»; }(); }",
        "int f(int A) { return «A * 2 + 1|((A * 2) + (1))»; }",
        "int f(int A) { while (A) «A--;|{ A--; }» return «16 & A|0x10 bitand "
        "A»; }",
        "auto f() { return «\"ab\"|\"a\" \"\\x62\"»; }",
        "using P = const int *; «const int *f(const int *A)|auto f(P A) -> P» "
        "{ «const int *|auto» B = A; return B; }",
        "using I = int; int f(«|void») { return («int|I»)1.0; }",
        "namespace n { int g(); } using n::g; int f() { return «n::|»g(); }",
        "struct S { int «A|B»; S() : «A|B»(1) {} int g() { return "
        "«A|this->B»; } }; int f() { return S().g(); }",
        "struct S { «int A, B;|int A; int B;» }; S V = {.B = 1};",
        "struct B { virtual int g(); }; «struct S : B {|class S final : public "
        "B { friend B; public:» «virtual|[[nodiscard]]» int g() «|override» { "
        "return 1; } }; int f() { return S().g(); }",
        "struct S { int g()«{ return 1; } };|; }; inline int S::g() { return "
        "1; }» int f() { return S().g(); }",
        "template <class «T|U»> «T|U» g(«T|U» A) { return A; } int f() { "
        "return g(1); }",
        "int f() { «|static_assert(true); using I = int;;» return 1; }",
        "«|\n\n» int f() { return __LINE__ + __COUNTER__ + *__FILE__; }",
        "#define J2(A, B) A##B\n#define J(A, B) J2(A, B)\n«|\n» int f() { "
        "static int J(n, __LINE__); return 0; }",
        "«|#pragma GCC diagnostic ignored \"-Wall\"\n#pragma region a» \nint "
        "f() { return 1; }"})
    EXPECT_EQ(witnessed(Code), "") << Code;
}

TEST(Witness, DeclarationsThatNothingUsesLeaveNoResidue) {
  Shared<UnitFacts> U = indexSnippet(R"(
    #include <stddef.h>
    #define API __attribute__((visibility("default")))
    namespace a::b { inline namespace v1 { API int g(int = 1), h(); } }
    namespace { namespace c = a::b; using namespace c; }
    extern "C" { int puts(const char *) __asm__("puts"); }
    extern "C" API int exported() __attribute__((pure));
    typedef struct { int A[2]; } Pair, *PairPointer;
    typedef int Wide __attribute__((aligned(16)));
    enum class API E : char; enum { One = 1, Two, };
    template <class T> concept Small = requires(T A) { A + 1; };
    template <class T, int N = 2> requires Small<T> struct API Box {
      Box() = default; Box(const Box &) = delete; virtual void g() = 0;
      template <class U> friend bool same(U, Box &) { return true; }
      static T Shared; union { int A; char B; }; using Self = Box;
    protected:
      template <class U> void h(U) const noexcept;
    };
    template <class T, int N> requires Small<T> T Box<T, N>::Shared{};
    template <class T> struct Tag { Tag(T) {} };
    template <class T> struct Tag<T *> {};
    template <> struct Tag<void> {};
    template <class T> using Alias = Tag<Tag<T>>;
    template <class T> constexpr T Zero = T();
    template <class T> constexpr T *Zero<T *> = nullptr;
    template <class T> void k(T) {}
    Tag(char) -> Tag<int>;
    template struct Tag<int>; extern template struct Tag<long>;
    template void k<int>(int); template <> void k(char) {}
    static_assert(Zero<int> == 0, "zero");;
    struct { int A, B; } Unnamed = {1, 2}, *Other; auto [X, Y] = Unnamed;
    int (*Handlers[2])(int, int); auto Call = [](auto A) { return A; };
    void tried() try { } catch (...) { })");
  for (const LooseText &Text : U->Residue)
    ADD_FAILURE() << "line " << Text.Line;
}

TEST(Witness, AttributesReachTheirUsersOrTheUnit) {
  expectWitnessed(
      {{"«|[[gnu::noipa]]» int g(); int f() { return g(); }", "f.0"},
       {"int g() «|__attribute__((unused, noipa))»; int g() { return 1; }",
        "g.0"},
       {"int g() __attribute__((noipa«|, unused»)); int f() { return g(); }",
        ""},
       {"«|[[gnu::noipa]] int g();» int f() { return 1; }", ""},
       {"template <class T> «|[[gnu::noipa]]» T g(); int f() { return "
        "g<int>(); }",
        "f.0"},
       {"struct S { int A; } «|__attribute__((odd))»; S V;", "S.0"},
       {"typedef int I «|__attribute__((may_alias))»; I V;", "unit"},
       {"struct S { typedef int I «|__attribute__((may_alias))»; }; S::I V;",
        "unit"},
       {"namespace «|[[vendor::odd]]» n { int V; }", "unit"}});
}

TEST(Witness, APragmaBelongsToTheUnitUnlessItEndsWithAFunction) {
  expectWitnessed(
      {{"int V;\n#pragma vendor «on|off»\n", "unit"},
       {"int V;\n#pragma vendor \\\n «on|off»\n", "unit"},
       {"int V;\n#pragma vendor «on // a|  on»\n", ""},
       {"#define N «1|2»\nint V;\n#pragma vendor(N)\n", "unit"},
       {"int V; _Pragma(\"vendor «on|off»\")", "unit"},
       {"void f() {\n#pragma vendor «on|off»\n}", "f.0 unit"},
       {"«int f() { return 1; }|»\n#pragma GCC optimize(\"O3\")\n«|int f() { "
        "return 1; }»",
        "f.0"}});

  Shared<UnitFacts> U = indexSnippet("int V;\n\n#pragma vendor on\n");
  ASSERT_EQ(U->Residue.size(), 1U);
  EXPECT_EQ(U->Residue[0].File, "a.cpp");
  EXPECT_EQ(U->Residue[0].Line, 3U);
}
