#include "clang-impact/Graph/ClassGraph.h"
#include "Snippets.h"

using namespace impact;
using testing::ElementsAre;
using testing::IsEmpty;

namespace {

class ClassGraphTest : public testing::Test {
protected:
  void build(const Index &Units) {
    Graph.emplace(joinClasses(
        Units, [](StringRef Path) { return !Path.starts_with("vendor"); }));
  }

  std::vector<std::string> names(const ClassSet &Classes) const {
    std::vector<std::string> Names;
    for (ClassId Class : Classes)
      Names.push_back((*Graph)[Class].Name);
    return Names;
  }

  ClassId idOf(StringRef Name) const {
    return Graph->find({.Name = Name.str()}).value();
  }

  std::optional<ClassGraph> Graph;
};

} // namespace

TEST_F(ClassGraphTest, DescendentsGoBothWaysAndLeaveOutSiblings) {
  build({indexSnippet(R"(
    struct Top {};
    struct Left : virtual Top {};
    struct Right : virtual Top {};
    struct Bottom : Left, Right {};)")});
  EXPECT_THAT(names(Graph->descendents(idOf("Top"))),
              ElementsAre("Bottom", "Left", "Right"));
  EXPECT_THAT(names(Graph->descendents(idOf("Left"))),
              ElementsAre("Bottom", "Top"));
  EXPECT_THAT(names(Graph->bases(idOf("Bottom"))),
              ElementsAre("Left", "Right"));
}

TEST_F(ClassGraphTest, RelativesAreNoClients) {
  build({indexSnippet(R"(
    struct Tax { static int rate(); };
    struct Fare { int price() { return Tax::rate(); } };
    struct Child : Fare { int half() { return price() / Tax::rate(); } };)")});
  EXPECT_FALSE(Graph->isClient(idOf("Child"), idOf("Fare")));
  EXPECT_THAT(names(Graph->suppliers(idOf("Child"))), ElementsAre("Tax"));
  EXPECT_THAT(names(Graph->clients(idOf("Tax"))), ElementsAre("Child", "Fare"));
  EXPECT_THAT(Graph->suppliers(idOf("Tax")), IsEmpty());
}

TEST_F(ClassGraphTest, UnitsAddUp) {
  ScratchFolder Folder;
  Folder.write("all.h", R"(
    struct A { static int f(); };
    struct B { static int g(); };
    struct User { int one(); int two(); };)");
  Folder.write("a.cpp", "int User::one() { return A::f(); }");
  Folder.write("b.cpp", "int User::two() { return B::g(); }");
  Folder.write("vendor.cpp", "struct Other {};");
  Roots Paths(Folder.path(), Folder.path("build"));
  std::vector<CompileCommand> Commands;
  for (StringRef File : {"a.cpp", "b.cpp", "vendor.cpp"})
    Commands.push_back(commandFor(Paths, File, {"-include", "all.h"}));
  RecordingConsole Log;
  build(buildIndex(Commands, Paths, {.Cache = false}, Log));
  EXPECT_EQ(Graph->size(), 3U);
  EXPECT_THAT(names(Graph->suppliers(idOf("User"))), ElementsAre("A", "B"));
}

TEST_F(ClassGraphTest, EachFileHasItsOwnAnonymousClasses) {
  StringRef Code = "namespace { struct Helper {}; }";
  build({indexSnippet(Code, "a.cpp"), indexSnippet(Code, "b.cpp")});
  EXPECT_EQ(Graph->size(), 2U);
}
