// What the comparison of modules makes of names, libraries and initializers.

#include "Snippets.h"
#include "clang-impact/Graph/Difference.h"
#include "clang-impact/Graph/Prebuilt.h"

using namespace testing;

namespace impact {
namespace {

using Kind = LinkInput::Kind;
using Names = std::vector<StringRef>;

std::shared_ptr<const ObjectNames>
object(std::string Name, const Names &Defines, const Names &Needs = {}) {
  auto Digests = [](const Names &Of) {
    std::vector<Digest> Result;
    llvm::transform(Of, std::back_inserter(Result), digestOf);
    llvm::sort(Result);
    return Result;
  };
  return std::make_shared<ObjectNames>(
      ObjectNames{std::move(Name), Digests(Defines), Digests(Needs)});
}

/// The module "app" is made of a.cpp, and "lib" of b.cpp.
struct Version {
  Version(StringRef App, StringRef Library = "")
      : Units{indexSnippet(App), indexSnippet(Library, "b.cpp")} {}

  Index Units;
  std::vector<Module> Modules{{"app", {{Kind::Objects, "", {"a.cpp.o"}}}},
                              {"lib", {{Kind::Objects, "", {"b.cpp.o"}}}}};
};

class LinkTest : public Test {
protected:
  /// A line for each module that differs, and for each start that is unproven.
  std::string changes(Version Was, Version Is) {
    for (Version *Each : {&Was, &Is}) {
      llvm::append_range(Each->Modules[0].Inputs, AppInputs);
      noteNeedsOfPrebuilt(Each->Modules, Each->Units, Prebuilt);
    }
    Program Old(Was.Units, Was.Modules), New(Is.Units, Is.Modules);
    Difference Found = compare(Old, New, Prebuilt);
    std::string Text;
    for (const ModuleChange &Change : Found.Modules)
      Text += Change.Where->Recipe.Path + " " +
              (Change.Subject ? "starts up with " + Change.Subject->Name
                              : Change.Detail) +
              "\n";
    for (const UnprovenStart &Start : Found.Starts)
      Text += Start.Where->Recipe.Path + " may fail at " +
              Start.Initializer->Name + "\n";
    Seen.clear();
    for (const Symbol *S : Found.SeenByPrebuilt)
      Seen.push_back(S->Name);
    return Text;
  }

  std::string changes(const LinkedShape &Was, const LinkedShape &Is) {
    Version Old(""), New = Old;
    Old.Modules[0].Shape = Was;
    New.Modules[0].Shape = Is;
    return changes(Old, New);
  }

  PrebuiltByModule Prebuilt{
      {"",
       {.Loaded = {
            object("libc.so", {"puts", "puts@V1", "opterr"}, {"_Z4hooki"})}}}};
  std::vector<LinkInput> AppInputs;
  std::vector<std::string> Seen;
};

TEST_F(LinkTest, ANewNeedMustBeDefined) {
  EXPECT_EQ(changes({""}, {R"(extern "C" int puts(const char *);
                              void f() { puts(""); })"}),
            "");
  EXPECT_EQ(changes({""}, {"int g(); int f() { return sizeof(g()); }"}), "");
  EXPECT_EQ(changes({""}, {"[[gnu::weak]] void g(); void f() { g(); }"}), "");
  EXPECT_THAT(changes({""}, {"void g(); void f() { g(); }"}),
              StartsWith("app needs a name that a.cpp uses"));
  EXPECT_THAT(changes({""}, {"struct S { static const int N = 1; };"
                             "const int *f() { return &S::N; }"}),
              StartsWith("app needs"));
}

TEST_F(LinkTest, AVTableIsANeed) {
  std::string Class = "struct S { virtual void key(); };";
  Version Was(Class, Class + "void S::key() {}"),
      Is(Class + "void f() { S Made; }", Class + "void S::key() {}");
  EXPECT_THAT(changes(Was, Is), StartsWith("app needs the vtable of `S`"));
}

TEST_F(LinkTest, APluginKeepsTheNamesOfItsHost) {
  StringRef Plugin = "void log(); void run() { log(); }";
  EXPECT_EQ(changes({"void log() {} void spare() {}", Plugin},
                    {"void log() {}", Plugin}),
            "");
  EXPECT_THAT(changes({"void log() {}", Plugin}, {"", Plugin}),
              StartsWith("lib needs"));
  EXPECT_THAT(
      changes({"void log() {}", Plugin},
              {R"([[gnu::visibility("hidden")]] void log() {})", Plugin}),
      StartsWith("lib needs `log`"));
}

TEST_F(LinkTest, ALibraryMayBeDroppedWithItsLastReference) {
  AppInputs = {{Kind::Shared, "lib"}};
  StringRef Library = "void a() {} void b() {}";
  Version One("void a(); void f() { a(); }", Library),
      Other("void b(); void f() { b(); }", Library), Neither("", Library);
  EXPECT_EQ(changes(One, Other), "");
  EXPECT_THAT(changes(One, Neither), HasSubstr("reference to lib"));
  EXPECT_THAT(changes(Neither, One), HasSubstr("reference to lib"));
}

TEST_F(LinkTest, PrebuiltCodeSeesDefinitionsByName) {
  EXPECT_EQ(changes({""}, {"void hook(long) {}"}), "");
  EXPECT_EQ(changes({""}, {"void hook(int) {}"}),
            "app now defines `hook`, which libc.so defines or uses\n");
  EXPECT_THAT(changes({"int opterr, mine;"}, {"int mine;"}),
              StartsWith("app no longer defines `opterr`"));
  EXPECT_THAT(Seen, ElementsAre("opterr"));
}

TEST_F(LinkTest, AnUnreadLibraryMayUseAnyName) {
  Prebuilt["app"].Unread = "libz.so";
  EXPECT_THAT(changes({"int mine;"}, {"int mine, other;"}),
              HasSubstr("libz.so cannot be read"));
  EXPECT_THAT(Seen, ElementsAre("mine"));
}

TEST_F(LinkTest, PrebuiltMembersComeAndGo) {
  Prebuilt["app"].Members = {object("z.a(a.o)", {"a", "b"}),
                             object("z.a(c.o)", {"c"})};
  Version A("extern int a; int f() { return a; }"),
      B("extern int b; int f() { return b; }"),
      AC("extern int a, c; int f() { return a + c; }");
  EXPECT_EQ(changes(A, B), "");
  EXPECT_EQ(changes(A, AC), "app now takes z.a(c.o)\n");
  EXPECT_EQ(changes(AC, A), "app no longer takes z.a(c.o)\n");
}

TEST_F(LinkTest, PrebuiltCodeTakesMembersOfTheProject) {
  AppInputs = {{Kind::Archive, "own.a", {"b.cpp.o"}}};
  Prebuilt["app"].Objects = {object("z.o", {}, {"level"})};
  EXPECT_THAT(changes({"", "int level;"}, {"", "int level, set = ++level;"}),
              HasSubstr("app starts up with set"));
}

TEST_F(LinkTest, RealFilesAreCompared) {
  EXPECT_EQ(changes(LinkedShape(), {.Undefined = {"puts@V1"},
                                    .WeakUndefined = {"absent"},
                                    .Exported = {"mine"}}),
            "");
  EXPECT_THAT(changes(LinkedShape(), {.Undefined = {"puts@V2"}}),
              StartsWith("app needs `puts`"));
  EXPECT_THAT(changes(LinkedShape(), {.Exported = {"opterr"}}),
              HasSubstr("`opterr`"));
  EXPECT_THAT(changes(LinkedShape(), {.Needed = {"libz.so"}}),
              HasSubstr("with libz.so"));
  EXPECT_THAT(changes({.RunPath = {"<build>"}}, LinkedShape()),
              HasSubstr("without <build>"));
  EXPECT_THAT(changes(LinkedShape(), {.Traits = {"soname=b"}}),
              HasSubstr("soname=b"));
  EXPECT_EQ(changes({.Sources = {"z.c"}}, LinkedShape()),
            "app no longer takes the object of z.c\n");
}

TEST_F(LinkTest, AnInitializerThatChangedMayFail) {
  auto With = [](StringRef Divisor, StringRef Rest = "") {
    return Version(("int share(int N) { return 6 / N; } const int Parts = " +
                    Divisor + "; int each = share(Parts);" + Rest)
                       .str());
  };
  EXPECT_EQ(changes(With("2"), With("2", "void other() {}")), "");
  EXPECT_EQ(changes(With("2"), With("0")), "app may fail at each\n");
  EXPECT_EQ(changes(With("2"), With("2", "int more = share(0);")),
            "app may fail at more\n");
  EXPECT_EQ(changes(With("2"), With("2", "thread_local int own = share(0);")),
            "app starts up with own\n");
}

TEST(Hazards, OnlyValuesThatAreSpelledOutCannotFail) {
  Shared<UnitFacts> Unit = indexSnippet(R"(
    #include <map>
    #include <string>
    #include <vector>
    struct Guard { ~Guard() {} };
    const char *name();
    std::string Text = "a";
    std::vector<int> Empty, Listed = {1, 2};
    std::map<std::string, int> Table = {{"a", 1}};
    const std::vector<int> Sized(-1);
    const std::string Named = name(), Cut("a", -1);
    std::vector<int> Grown(3);
    const std::vector<Guard> Guards(1);)");
  std::map<Hazard, std::vector<std::string>> Found;
  for (const Shared<Symbol> &S : Unit->Symbols)
    if (S->Purpose == Role::Initializer && !S->isOutside())
      Found[S->StartupHazard].push_back(S->Name);
  EXPECT_THAT(Found[Hazard::None],
              ElementsAre("Text", "Empty", "Listed", "Table"));
  EXPECT_THAT(Found[Hazard::SameEverywhere],
              ElementsAre("Sized", "Named", "Cut"));
  EXPECT_THAT(Found[Hazard::DependsOnUse], ElementsAre("Grown", "Guards"));
}

} // namespace
} // namespace impact
