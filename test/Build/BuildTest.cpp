#include "Testing.h"
#include "clang-impact/Build/BuildSystem.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace testing;

namespace impact {
namespace {

struct RelayingConsole : Console {
  void relay(StringRef Output) override { Text += Output; }

  std::string Text;
};

class BuildTest : public Test {
protected:
  void write(const std::string &Name, StringRef Text) {
    Root.write("a b/" + Name, Text);
  }

  void writeProject(const std::string &Body) {
    write("CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.10)\nproject(p C)\n" + Body + "\n");
    write("main.c", "int main(void) { return 0; }\n");
  }

  Error configure(std::vector<std::string> Args = {}) {
    Recipe.Given = std::move(Args);
    return system()->configure(Recipe, Out);
  }

  Error update() { return system()->update({IMPACT_RESOURCE_DIR, 2}, Out); }

  std::unique_ptr<BuildSystem> system() { return BuildSystem::open(Paths); }

  ScratchFolder Root;
  Roots Paths{Root.path("a b"), Root.path("a b/out")};
  BuildRecipe Recipe{{"-fprofile-instr-generate", "-fcoverage-mapping",
                      "-Xclang", "-mllvm", "-Xclang",
                      "-runtime-counter-relocation"},
                     {"-fprofile-instr-generate"},
                     IMPACT_RESOURCE_DIR};
  RelayingConsole Out;
};

TEST_F(BuildTest, LeavesOthersFoldersAlone) {
  writeProject("");
  EXPECT_EQ(system()->kind(), BuildKind::Unconfigured);
  write("out/compile_commands.json", "[]");
  EXPECT_EQ(system()->kind(), BuildKind::Foreign);
  EXPECT_THAT(messageOf(configure()),
              HasSubstr("not configured by clang-impact"));
  write("out/CMakeCache.txt", "A:STRING=1\n");
  EXPECT_EQ(system()->kind(), BuildKind::Plain);
  EXPECT_THAT(messageOf(configure()), HasSubstr("without instrumentation"));
  write("out/CMakeCache.txt", "CMAKE_CACHEFILE_DIR:INTERNAL=/elsewhere\n");
  EXPECT_THAT(messageOf(configure()), HasSubstr("cannot move"));
  EXPECT_FALSE(llvm::sys::fs::exists(Paths.workFolder()));

  write("rules.mk", "");
  EXPECT_THAT(must(system()->modules()), IsEmpty());
  ASSERT_FALSE(llvm::sys::fs::remove(Paths.build() + "/CMakeCache.txt"));
  EXPECT_THAT(must(system()->configureInputs()),
              ElementsAre("CMakeLists.txt", "rules.mk"));
}

TEST_F(BuildTest, RecoversFromAFailedFirstAttempt) {
  EXPECT_THAT(messageOf(configure()), HasSubstr("has no CMakeLists.txt"));
  writeProject("add_executable(app main.c)");
  EXPECT_THAT(messageOf(configure({"-D", "CMAKE_CXX_COMPILER:STRING=g++"})),
              HasSubstr("needs Clang, but g++ is gcc"));
  write("gcc.cmake", "set(CMAKE_C_COMPILER gcc)\n");
  EXPECT_THAT(messageOf(configure({"-DCMAKE_TOOLCHAIN_FILE=gcc.cmake"})),
              HasSubstr("could not configure"));
  EXPECT_THAT(Out.Text, HasSubstr("records with Clang"));
  EXPECT_EQ(system()->kind(), BuildKind::Unconfigured);
  must(configure());
  EXPECT_EQ(system()->kind(), BuildKind::Instrumented);
  EXPECT_THAT(Out.Text, Not(HasSubstr("not used")));

  mustRun({"ln", "-s", llvmTool("clang"), Root.path("clang-other")});
  must(configure({"-DCMAKE_C_COMPILER=" + Root.path("clang-other")}));
  EXPECT_THAT(must(readFile(Paths.build() + "/compile_commands.json")),
              ContainsRegex("clang-other.*-fcoverage-mapping"));
}

TEST_F(BuildTest, FollowsGeneratedFilesToTheirSources) {
  writeProject(R"(
    configure_file(config.in config.h)
    add_executable(tool tool.c)
    add_library(other other.c)
    add_custom_command(OUTPUT half COMMAND tool DEPENDS table.txt)
    add_custom_command(OUTPUT made.h COMMAND true DEPENDS half make.py)
    add_executable(app main.c made.h)
    target_link_libraries(app other))");
  for (const char *File :
       {"config.in", "tool.c", "other.c", "table.txt", "make.py"})
    write(File, "");
  must(configure());
  EXPECT_THAT(must(system()->configureInputs()),
              ElementsAre("CMakeLists.txt", "config.in"));
  EXPECT_THAT(
      system()->generatorInputs({"<build>/made.h"}),
      Optional(FieldsAre(ElementsAre("make.py", "table.txt", "tool.c"),
                         ElementsAre("<build>/CMakeFiles/tool.dir/tool.c.o"),
                         IsEmpty())));
  EXPECT_THAT(system()->generatorInputs({"<build>/config.h"}),
              Optional(FieldsAre(IsEmpty(), IsEmpty(), IsEmpty())));
  EXPECT_FALSE(system()->generatorInputs({"<build>/undeclared.h"}));
}

class GeneratorTest : public BuildTest,
                      public WithParamInterface<const char *> {};

TEST_P(GeneratorTest, InstrumentsAndUpdates) {
  writeProject(R"(
    set(CMAKE_C_FLAGS -Werror)
    add_executable(app main.c)
    set_target_properties(app PROPERTIES COMPILE_OPTIONS -O1 LINK_OPTIONS -O1))");
  write("main.c", "int main(void) { return OURS + THEIRS; }\n");
  write("theirs.cmake", "add_definitions(-DTHEIRS=0)\n");
  Recipe.CompileFlags.push_back("-DOURS=(\"a b\"[1] > ' ')");
  Recipe.LinkFlags.push_back("-Wl,-Map," + Root.path("a b/map"));
  std::vector<std::string> Args = {
      GetParam(), "-DCMAKE_PROJECT_INCLUDE=" + Root.path("a b/theirs.cmake")};
  must(configure(Args));
  must(update());
  EXPECT_THAT(must(readFile(Root.path("a b/map"))), HasSubstr("__llvm_covmap"));

  Out.Text.clear();
  must(configure(Args));
  must(configure());
  must(update());
  EXPECT_EQ(Out.Text, "");

  writeProject("add_executable(broken broken.c)");
  write("broken.c", "!");
  must(configure());
  EXPECT_EQ(must(system()->modules()).at(0).Path, "<build>/broken");
  EXPECT_THAT(messageOf(update()), HasSubstr("build failed"));
  EXPECT_THAT(Out.Text, HasSubstr("broken.c:1:1: error"));
}

/// Such as "Archive <build>/liba.a a.c.o".
std::vector<std::string> describe(const Module &Linked) {
  std::vector<std::string> Lines;
  for (const LinkInput &Input : Linked.Inputs) {
    const char *Kinds[] = {"Objects", "Archive", "Shared", "Prebuilt"};
    std::string &Line = Lines.emplace_back(Kinds[static_cast<int>(Input.What)]);
    Line += Input.Path.empty() ? "" : " " + Input.Path;
    for (const std::string &Object : Input.Objects)
      Line += " " + llvm::sys::path::filename(Object).str();
  }
  return Lines;
}

TEST_P(GeneratorTest, ReadsLinksWithoutCompiling) {
  writeProject(R"(
    set(CMAKE_C_FLAGS "-Wall -g -DA -O1")
    add_library(parts OBJECT a.c)
    add_library(archive STATIC b.c a.c)
    add_library(whole STATIC a.c b.c)
    set_target_properties(whole PROPERTIES UNITY_BUILD ON)
    add_library(shared SHARED a.c)
    set_target_properties(shared PROPERTIES VERSION 1.2 SOVERSION 1)
    add_subdirectory(sub))");
  write("sub/CMakeLists.txt", R"(
    add_executable(app ../main.c $<TARGET_OBJECTS:parts>)
    target_link_directories(app PRIVATE ${CMAKE_BINARY_DIR})
    target_link_options(app PRIVATE -Wl,--wrap=open -Wl,-z,now
      -Wl,--version-script=${CMAKE_SOURCE_DIR}/app.map)
    target_link_libraries(app archive -Wl,--whole-archive whole
      -Wl,--no-whole-archive shared -lshared m absent ${CMAKE_SOURCE_DIR}/old.a))");
  for (const char *File :
       {"a.c", "b.c", "app.map", "old.a", "libclang-impact.a"})
    write(File, File);
  Recipe.LinkFlags.push_back("-Wl,--wrap=__libc_start_main");
  Recipe.LinkFlags.push_back(Root.path("a b/libclang-impact.a"));
  must(configure({GetParam()}));

  std::vector<Module> Modules = must(system()->modules());
  ASSERT_THAT(Modules,
              ElementsAre(Field(&Module::Path, "<build>/libshared.so.1.2"),
                          Field(&Module::Path, "<build>/sub/app")));
  bool IsNinja = StringRef(GetParam()) == "-GNinja";
  EXPECT_THAT(
      describe(Modules[1]),
      ElementsAre(
          IsNinja ? "Objects a.c.o main.c.o" : "Objects main.c.o a.c.o",
          "Prebuilt app.map", "Archive <build>/libarchive.a b.c.o a.c.o",
          "Objects <build>/libwhole.a unity_0_c.c.o",
          "Shared <build>/libshared.so.1.2", "Shared <build>/libshared.so.1.2",
          "Prebuilt libm.so", "Prebuilt old.a"));
  EXPECT_EQ(Modules[1].Inputs.back().Content, digestOf("old.a"));
  EXPECT_THAT(Modules[1].Flags,
              IsSupersetOf({"-O1", "-Wl,-wrap=open", "-Wl,-z=now",
                            "-Wl,-version-script", "-Wl,-l=absent"}));
  EXPECT_THAT(Modules[1].Flags,
              Each(Not(ContainsRegex("rpath|Wall|-g|-DA|main|profile|/"))));
  EXPECT_EQ(system()->generatorInputs({"<build>/sub/app"}).has_value(),
            IsNinja);

  // The build's own link line has the order that is expected above.
  std::string Line =
      IsNinja
          ? mustRun({"ninja", "-C", Paths.build(), "-t", "commands", "-s",
                     "sub/app"})
          : must(readFile(Paths.build() + "/sub/CMakeFiles/app.dir/link.txt"));
  EXPECT_EQ(Line.find("/a.c.o") < Line.find("/main.c.o"), IsNinja);
}

TEST_P(GeneratorTest, TracesEachCommandApart) {
  writeProject(R"(
    file(READ version.txt version)
    add_executable(app main.c)
    add_custom_command(TARGET app POST_BUILD
      COMMAND cp ../data.txt copy.txt COMMAND sh ../make.sh))");
  for (const char *File : {"version.txt", "data.txt", "table.txt"})
    write(File, "");
  write("make.sh", "cat ../table.txt > made.txt");
  must(configure({GetParam()}));
  must(update());
  BuildTrace Trace = system()->trace(/*WithSteps=*/true);
  EXPECT_EQ(Trace.Gap, "");
  EXPECT_THAT(Trace.Consulted,
              Contains(Field(&FileState::Path, "version.txt")));
  std::map<std::string, std::vector<std::string>> Read;
  for (const BuildStep &Step : Trace.Steps)
    for (const FileState &Input : Step.Inputs)
      if (Input.What == FileState::Kind::Bytes && Roots::isInSource(Input.Path))
        Read[Step.Outputs.front()].push_back(Input.Path);
  EXPECT_THAT(
      Read, UnorderedElementsAre(
                Pair(EndsWith("main.c.o"), ElementsAre("main.c")),
                Pair("<build>/copy.txt", ElementsAre("data.txt")),
                Pair("<build>/made.txt", ElementsAre("make.sh", "table.txt"))));
}

TEST_P(GeneratorTest, ReadsTheGraphOfAnotherBuild) {
  writeProject(R"(
    add_subdirectory(sub)
    add_executable(app main.c)
    target_link_libraries(app part))");
  write("sub/CMakeLists.txt", R"(
    add_library(part part.c)
    target_compile_definitions(part PRIVATE "TEXT=\"a b\""))");
  write("sub/part.c", "#include \"part.h\"\n");
  write("sub/part.h", "");
  mustRun({"cmake", GetParam(), "-S", Paths.source(), "-B", Paths.build()});
  mustRun({"cmake", "--build", Paths.build()});
  BuildGraph Graph = must(system()->graph(""));
  auto Part =
      std::ranges::find(Graph.Units, "sub/part.c", &CompileCommand::File);
  ASSERT_NE(Part, Graph.Units.end());
  EXPECT_THAT(Graph.Units, SizeIs(2));
  EXPECT_THAT(Part->Arguments, Contains("-DTEXT=\"a b\""));
  EXPECT_THAT(Graph.ReadDependencies()[Part->Output], Contains("sub/part.h"));
  EXPECT_THAT(Graph.LinkedInto[Part->Output],
              Contains("<build>/sub/libpart.a"));
  EXPECT_THAT(Graph.LinkedInto["<build>/sub/libpart.a"],
              Contains("<build>/app"));
}

INSTANTIATE_TEST_SUITE_P(Generators, GeneratorTest,
                         Values("-GNinja", "-GUnix Makefiles"));

} // namespace
} // namespace impact
