#include "clang-impact/Graph/SharedState.h"
#include "Snippets.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {
namespace {

/// The names of the state that \p Ask gives for the function `f` in \p Code.
std::string stateOf(StringRef Code, auto Ask) {
  Index Units = {indexSnippet(Code)};
  Program Whole(Units, {});
  auto F = llvm::find_if(Whole.symbols(), [](const Symbol *S) {
    return S->unqualifiedName() == "f";
  });
  if (F == Whole.symbols().end())
    return "there is no f";
  StateSet State = Ask(StateGraph(Whole), *F);
  std::vector<StringRef> Names;
  for (const Symbol *Variable : State.Variables)
    Names.push_back(Variable->unqualifiedName());
  if (!State.ProcessWide.empty())
    Names.push_back(State.ProcessWide);
  llvm::sort(Names);
  return llvm::join(Names, " ");
}

std::string disturbed(StringRef Code) {
  return stateOf(Code, [](const StateGraph &Graph, const Symbol *F) {
    SymbolSet Seen;
    return Graph.disturbedBy(F, Graph.reachable(F, Seen));
  });
}

std::string stored(StringRef Code) {
  return stateOf(Code, [](const StateGraph &Graph, const Symbol *F) {
    return Graph.storedBy(*F);
  });
}

std::string held(StringRef Code) {
  return stateOf(Code, [](const StateGraph &Graph, const Symbol *F) {
    return Graph.holdingObjectsOf(*F);
  });
}

const std::string Singleton = R"(
  struct Config { int Base; void set(int B) { Base = B; } int get() const { return Base; } };
  Config &config() { static Config Only; return Only; }
)";

TEST(SharedState, TellsWritesFromReads) {
  EXPECT_EQ(disturbed("int a, b, c[2]; void f() { a = b; ++c[b]; }"), "a c");
  EXPECT_EQ(
      disturbed("int a, b; void g(int &, const int &); void f() { g(a, b); }"),
      "a");
  EXPECT_EQ(disturbed("int f() { static thread_local int n; return n++; }"),
            "n");
  EXPECT_EQ(
      disturbed("struct S { static inline int n; }; void f(S s) { s.n = 1; }"),
      "n");
  EXPECT_EQ(disturbed("int a; int f() { int b = a; return ++b; }"), "");
}

TEST(SharedState, FollowsPointersAndReferences) {
  EXPECT_EQ(disturbed("int a, b; void f() { int &r = a, *p = &b; r = *p; }"),
            "a");
  EXPECT_EQ(disturbed("int a; int *const p = &a; void f() { *p = 1; }"), "a p");
  EXPECT_EQ(disturbed("int a[2], b[2]; void f() { for (int &x : a) for (int y "
                      ": b) x = y; }"),
            "a");
  EXPECT_EQ(disturbed("int a; void f() { int &r = a; [&] { r = 1; }(); }"),
            "a");
  EXPECT_EQ(disturbed("int a; int &f() { return a; }"), "a");
  std::string Getter = "int a; const int &g() { return a; } ";
  EXPECT_EQ(disturbed(Getter + "int f() { return g(); }"), "");
  EXPECT_EQ(disturbed(Getter + "void f() { const_cast<int &>(g()) = 1; }"),
            "a");
}

TEST(SharedState, APointerStandsForWhatWasLentToIt) {
  std::string Head =
      "int a, b, *p; void set(int &r) { p = &r; } void g() { set(a); } ";
  EXPECT_EQ(disturbed(Head + "void f() { *p = b; }"), "a p");
  EXPECT_EQ(disturbed(Head + "void f() { a = b; }"), "a p");
  EXPECT_EQ(disturbed(Head + "void f() { b = a; }"), "b");
}

TEST(SharedState, FollowsCalls) {
  EXPECT_EQ(disturbed("int a, b; void g() { a = 1; } void h() { b = 1; } void "
                      "f() { g(); }"),
            "a");
  EXPECT_EQ(disturbed(R"(int a; struct B { virtual void g() = 0; };
    struct D : B { void g() override; }; void D::g() { a = 1; }
    void f(B &b) { b.g(); })"),
            "a");
}

TEST(SharedState, ReadingASingletonDisturbsNothing) {
  EXPECT_EQ(disturbed(Singleton +
                      "int f() { return config().get() + config().Base; }"),
            "");
  EXPECT_EQ(disturbed(Singleton + "void f() { config().set(16); }"), "Only");
  EXPECT_EQ(
      disturbed(Singleton + "void f() { auto &c = config(); c.Base = 2; }"),
      "Only");
}

TEST(SharedState, AFixedWriteToASingletonStoresNoResult) {
  EXPECT_EQ(stored(Singleton + "void f() { config().set(16); }"), "");
  EXPECT_EQ(stored(Singleton + "void f(int b) { config().set(b); }"), "Only");
  EXPECT_EQ(stored(Singleton + "void f(int b) { if (b) config().set(16); }"),
            "Only");
}

TEST(SharedState, AStaticBuiltOnFirstUseCountsIfItsValueCanVary) {
  EXPECT_EQ(
      disturbed("int g(); int f() { static const int c = g(); return c; }"),
      "");
  EXPECT_EQ(disturbed("int f(int x) { static const int c = x; return c; }"),
            "c");
  EXPECT_EQ(disturbed(Singleton + R"(void g() { config().set(1); }
    int f() { static const int c = config().get(); return c; })"),
            "c");
}

TEST(SharedState, AMethodMayModifyWhatAVariableHolds) {
  std::string Classes = R"(struct Part { int n; int f(); };
    struct Whole { Part *p; } all, unused; void g() { all.p->f(); })";
  EXPECT_EQ(held(Classes + "int Part::f() { return ++n; }"), "all");
  EXPECT_EQ(held(Classes + "int Part::f() { return n; }"), "");
}

TEST(SharedState, KnowsTheStandardLibrary) {
  std::string Head = R"(
    #include <clocale>
    #include <cstdio>
    #include <cstdlib>
    #include <iostream>
    #include <map>
    #include <memory>
    std::map<int, int> a, b, c;
    const std::unique_ptr<int> p;
  )";
  EXPECT_EQ(disturbed(Head + R"(void f() {
      for (auto [k, v] : c) a[k] = c.find(v)->second;
      auto i = b.begin(); i->second = 1; *p = 1;
      std::cout << 1 << "x" << std::endl; fputs("x", stderr);
      setlocale(LC_ALL, nullptr); })"),
            "a b p");
  EXPECT_EQ(disturbed(Head + "void f() { std::cout << 1 << std::hex; }"),
            "std::cout");
  EXPECT_EQ(disturbed(Head + R"(void f() { setenv("TZ", "", 1); })"), "setenv");
}

} // namespace
} // namespace impact
