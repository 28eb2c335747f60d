#include "Snippets.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace impact;

/// The relations in \p Code: "A:B" if A derives from B, "A>B" if it refers to
/// it.
static std::string relations(StringRef Code, StringRef File = "a.cpp") {
  Shared<UnitFacts> U = indexSnippet(Code, File);
  std::map<Digest, std::string> Names;
  for (const auto &Class : U->Classes)
    Names[Class->Key] = Class->Name;
  std::set<std::string> Found;
  for (const auto &Class : U->Classes) {
    for (Digest Key : Class->Ancestors)
      Found.insert(Class->Name + ":" + Names.at(Key));
    for (Digest Key : Class->Suppliers)
      Found.insert(Class->Name + ">" + Names.at(Key));
  }
  return llvm::join(Found, " ");
}

/// Whether \p Members make a class a client of B.
static bool refersToB(const std::string &Members) {
  return StringRef(relations(R"(
    struct B {
      B(); B(int); ~B();
      int Field; static int Count; enum { Tag };
      int method() const; static int make(); operator bool() const;
      bool operator==(const B &) const; int *begin(); int *end();
    };
    #define CALL() B::make()
    struct A { )" + Members + " };"))
      .contains("A>B");
}

TEST(ClassRefs, MethodsAndVariablesCount) {
  for (const char *Members :
       {"int f(B &X) { return X.method(); }",
        "int f(B *X) { return X->Field; }",
        "int f() { return B::Count; }",
        "void f() { B X; }",
        "B f() { return 1; }",
        "bool f(B &X) { return X; }",
        "bool f(B &X) { return X != X; }",
        "void f(B &X) { for (int I : X); }",
        "int N = B::make();",
        "void f(int N = B::Count);",
        "int N; A() : N(B::make()) {}",
        "void f() { [] { CALL(); }; }",
        "void f() { struct Local { int g() { return B::Count; } }; }",
        "auto f() { return &B::method; }",
        "void f(B *X) { delete X; }",
        "static inline int N = B::make();",
        "decltype(B::Field) N;",
        "friend int g(A) { return B::Count; }",
        "void f() { [](auto &X) { return B::Count; }; }",
        "void f(B &X) { [](auto &Y) { return Y.Field; }(X); }"})
    EXPECT_TRUE(refersToB(Members)) << Members;
}

TEST(ClassRefs, TypesAndTheCompilersCodeDoNot) {
  for (const char *Members :
       {"B *Pointer; int f(B &) { return sizeof(B); }",
        "int f() { return B::Tag; }", "B Member; A() {}",
        "B Member; A() = default; static A make() { return {}; }",
        "struct Inner { int f() { return B::Count; } };", "friend struct B;"})
    EXPECT_FALSE(refersToB(Members)) << Members;
}

TEST(ClassRefs, DefaultsBelongToWhereTheyAreWritten) {
  EXPECT_EQ(relations(R"(struct C { static int N; };
                         struct B { static void f(int = C::N); };
                         struct A { void g() { B::f(); } };)"),
            "A>B B>C");
}

TEST(ClassRefs, OutOfLineMembers) {
  EXPECT_EQ(relations(R"(struct B { static int N; }; struct C { static int N; };
                         struct A { int f(); static int M; };
                         int A::f() { return B::N; }
                         int A::M = C::N;
                         int free() { return A::M; })"),
            "A>B A>C");
}

TEST(ClassRefs, ATemplateIsOneClass) {
  EXPECT_EQ(relations(R"(struct B { int N; }; struct C { static int N; };
                         template <class T> struct A { int f(T X) { return X.N; } };
                         template <> struct A<int> { int f() { return C::N; } };
                         template <class T> struct A<T *> { struct In : B {}; };
                         struct D { int g() { return A<B>().f({}) + A<int>().f(); } };)"),
            "A::In:B A>B A>C D>A");
}

TEST(ClassRefs, CuriouslyRecurringTemplate) {
  EXPECT_EQ(relations(R"(template <class T> struct Base {
                           int run() { return static_cast<T *>(this)->step(); } };
                         struct D : Base<D> { int step(); };
                         int main() { return D().run(); })"),
            "Base>D D:Base");
}

TEST(ClassRefs, Inheritance) {
  EXPECT_EQ(
      relations(
          R"(struct A {}; struct B : virtual A {}; struct C : virtual A {};
                         struct D : B, C {};)"),
      "B:A C:A D:A D:B D:C");
  EXPECT_EQ(relations(R"(template <class T> struct P {};
                         template <class T> struct Never : P<T> {};
                         template <int N> struct Self : Self<N - 1> {};)"),
            "Never:P");
}

TEST(ClassRefs, ALibraryTemplateJoinsOnlyWhatItStandsBetween) {
  EXPECT_EQ(relations(R"(#include <type_traits>
                         struct Yes { static constexpr bool value = true; };
                         struct No { static constexpr bool value = false; };
                         struct A : std::conjunction<Yes> {};
                         struct B : std::conjunction<No> {};)"),
            "A:Yes B:No");
}

TEST(ClassRefs, ScopesAndUnnamedClasses) {
  EXPECT_EQ(relations(R"(namespace n { namespace {
                           struct B { union { int I; float F; }; };
                           struct A { struct In { int f(B X) { return X.I; } }; }; } })"),
            "n::A::In>n::B");
  EXPECT_EQ(relations(R"(struct P { int X, Y; };
                         struct A { int f(P V) { auto [X, Y] = V; return 0; } };
                         struct B { P f() { return {.X = 1}; } };
                         struct C { P f() { return {1, 2}; } };)"),
            "A>P B>P");
}

TEST(ClassRefs, StructsOfC) {
  Shared<UnitFacts> U =
      indexSnippet("typedef struct { int X; } Point; union U { int I; };"
                   "struct Opaque; void f(void) { struct L { int I; }; }",
                   "a.c");
  std::set<std::string> Names;
  for (const auto &Class : U->Classes)
    Names.insert(Class->Name);
  EXPECT_THAT(Names, testing::ElementsAre("Point", "U"));
}

TEST(ClassRefs, MemberLines) {
  Shared<UnitFacts> U =
      indexSnippet("struct A {\n int f();\n int g() { return 1; }\n};\n"
                   "int A::f() {\n return 2;\n}\n");
  EXPECT_EQ(U->Classes.at(0)->Methods,
            (std::vector<MemberLines>{{"a.cpp", {3, 3}}, {"a.cpp", {5, 7}}}));
}
