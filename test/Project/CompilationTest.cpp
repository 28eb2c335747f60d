#include "clang-impact/Project/Compilation.h"
#include "Testing.h"
#include "clang-impact/Support/Program.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace testing;

namespace impact {
namespace {

class CompilationTest : public Test {
protected:
  Expected<std::vector<CompileCommand>> read(StringRef Database) {
    Root.write("build/compile_commands.json", Database);
    return readCompileCommands(Paths);
  }

  CompileCommand command(StringRef Line, StringRef File = "../a.cpp",
                         StringRef Directory = "build") {
    llvm::json::Value Database = llvm::json::Array{
        llvm::json::Object{{"directory", Root.path(Directory)},
                           {"file", File},
                           {"command", Line}}};
    return must(read(llvm::formatv("{0}", Database).str())).at(0);
  }

  /// What Clang says about the unit.
  static std::string parse(const CompileCommand &Unit) {
    std::vector<std::string> Words = Unit.Arguments;
    Words[0] = llvmTool(Words[0]);
    Words.insert(Words.begin() + 1,
                 {"-fsyntax-only", "-working-directory", Unit.Directory});
    return must(runProgram(Words)).Errors;
  }

  /// A project whose unit compiles only with its precompiled header.
  void writePrecompiledProject() {
    Root.write("pch/all.hh", "struct Forced {};\n");
    Root.write("a.cpp", "Forced F;\nint main() {}\n");
  }

  void expectOneUnitThatParses() {
    std::vector<CompileCommand> Units = must(readCompileCommands(Paths));
    ASSERT_THAT(Units, ElementsAre(Field(&CompileCommand::File, "a.cpp")));
    EXPECT_EQ(parse(Units[0]), "");
  }

  ScratchFolder Root;
  Roots Paths{Root.path(), Root.path("build")};
};

TEST_F(CompilationTest, KeepsADigestOfDebugFlags) {
  Digest Plain = command("absent -c ../a.cpp").OtherFlags;
  EXPECT_EQ(command("absent -MD -MF a.d -o b.o -c ../a.cpp").OtherFlags, Plain);
  EXPECT_NE(command("absent -g -c ../a.cpp").OtherFlags, Plain);
  EXPECT_NE(command("absent -fdebug-prefix-map=/a=b -c ../a.cpp").OtherFlags,
            Plain);
}

TEST_F(CompilationTest, FindsTheFoldersThatAreCompiledFromOutside) {
  auto AnnexesOf = [&](const std::string &File, const std::string &Flags = "") {
    command("absent " + Flags + " -c " + File, File);
    return findAnnexes(Roots(Root.path("app"), Root.path("build"))).annexes();
  };
  Root.write("app/a.c", "");
  Root.write("lib/src/b.c", "");
  EXPECT_THAT(AnnexesOf("../app/a.c", "-I../api"), IsEmpty());
  EXPECT_THAT(
      AnnexesOf("../lib/src/b.c", "-I../api -I/usr/include -isystem ../sdk"),
      ElementsAre("../api", "../lib"));
  EXPECT_THAT(AnnexesOf("/usr/src/absent/b.c"),
              ElementsAre("<root>/usr/src/absent"));
  EXPECT_THAT(AnnexesOf("/b.c"), ElementsAre("<root>/b.c"));
  EXPECT_THAT(AnnexesOf("/home/someone/b.c"),
              ElementsAre("<root>/home/someone/b.c"));
}

TEST_F(CompilationTest, SortsFlagsByWhatTheyBearOn) {
  CompileCommand Unit = command(
      "ccache /absent/clang++ -DA=1 -I../inc -O2 -g -gdwarf-4 -Wall -Werror "
      "-pedantic -std=c++20 -fcolor-diagnostics -ffile-prefix-map=/a=b -pipe "
      "-fprofile-instr-generate -fcoverage-mapping -Xclang -mllvm -Xclang "
      "-runtime-counter-relocation -mllvm -inline-threshold=9 -Wp,-DB,-MD,x.d "
      "-fprofile-use=" +
      Root.path("p") + " -MD -MT a.o -MF a.d -o obj/a.o -c ../a.cpp");
  EXPECT_EQ(Unit.File, "a.cpp");
  EXPECT_EQ(Unit.Output, "<build>/obj/a.o");
  EXPECT_EQ(Unit.Compiler, "clang++");
  EXPECT_THAT(Unit.Arguments,
              ElementsAre("clang++", "-DA=1", "-I../inc", "-O2", "-std=c++20",
                          "-ffile-prefix-map=/a=b", "-DB", "-Wno-everything",
                          EndsWith("/a.cpp")));
  EXPECT_THAT(Unit.CodeFlags,
              ElementsAre("-O2", "-std=c++20", "-mllvm", "-inline-threshold=9",
                          "-fprofile-use=<source>/p"));
}

TEST_F(CompilationTest, PassesOverALauncherWithOptions) {
  CompileCommand Unit =
      command("/usr/bin/time -a -o log /absent/g++ -O2 -o a.o -c ../a.cpp");
  EXPECT_EQ(Unit.Compiler, "g++");
  EXPECT_EQ(Unit.Output, "<build>/a.o");
  EXPECT_THAT(Unit.CodeFlags, ElementsAre("-O2"));
  EXPECT_EQ(command("env X=1 icpx -isystem /opt/gcc-12 -c ../a.cpp").Compiler,
            "icpx");
}

TEST_F(CompilationTest, ParsesWhatOnlyGCCAccepts) {
  Root.write("a.cpp", "int I = 1;\nchar Narrowed{I};\n");
  CompileCommand Unit = command(
      "env LC_ALL=C g++ -fmodules-ts -fmodule-mapper=a.modmap -fconcepts "
      "-fdeps-format=p1689r5 -fno-gnu-unique -flto=4 -fsanitize=bounds-strict "
      "-mtune=intel -Wlogical-op -fdiagnostics-format=json -fmax-errors=3 "
      "--param max-inline-insns-auto=9 -specs=/absent -fplugin=absent.so "
      "-dumpbase a -fexec-charset=latin1 -fpermissive -x c++ -c ../a.cpp");
  EXPECT_EQ(parse(Unit), "");
  EXPECT_THAT(Unit.Compiler, MatchesRegex("gcc [0-9.]+"));
  EXPECT_THAT(Unit.CodeFlags, IsSupersetOf({"-fno-gnu-unique", "-flto=4"}));
  EXPECT_THAT(Unit.CodeFlags, Not(Contains(HasSubstr("modmap"))));
}

TEST_F(CompilationTest, KeepsTheCompilersDefaults) {
  EXPECT_THAT(command("/absent/g++-9 -c ../a.cpp").Arguments,
              Contains("-std=gnu++14"));
  EXPECT_THAT(command("/absent/gcc-15 -c a.c", "a.c").Arguments,
              IsSupersetOf({"clang", "-std=gnu23"}));
  EXPECT_THAT(command("/absent/g++-12 -c a.c", "a.c").Arguments,
              IsSupersetOf({"clang++", "-std=gnu++17"}));
  EXPECT_THAT(command("/absent/arm-none-eabi-gcc -c a.c", "a.c").Arguments,
              Contains("--target=arm-none-eabi"));
}

TEST_F(CompilationTest, QuotesAsAShellDoes) {
  EXPECT_THAT(command(R"(absent '-DA="\n"' -DB="\"x y\"" -DC=\"z\" ../a.cpp)")
                  .Arguments,
              IsSupersetOf({R"(-DA="\n")", R"(-DB="x y")", R"(-DC="z")"}));
}

TEST_F(CompilationTest, ExpandsResponseFiles) {
  Root.write("build/outer.rsp", "-DA @inner.rsp\r\n");
  Root.write("build/inner.rsp", "\"-Ia b\"");
  EXPECT_THAT(command("absent @outer.rsp @a.o.modmap -c ../a.cpp").Arguments,
              ElementsAre("clang", "-DA", "-Ia b", _, _));
}

TEST_F(CompilationTest, AssemblyHasOnlyCodeFlags) {
  CompileCommand Unit = command("absent -DA -g -c ../a.S", "../a.S");
  EXPECT_FALSE(Unit.IsCFamily);
  EXPECT_THAT(Unit.CodeFlags, ElementsAre("-DA"));
  EXPECT_EQ(Unit.Output, "<build>/a.o");
}

TEST_F(CompilationTest, SurvivesAMissingDirectory) {
  Root.write("inc/a.h", "");
  Root.write("a.cpp", "#include <a.h>\n");
  CompileCommand Unit = command("absent -I ../../inc -c ../../a.cpp",
                                "../../a.cpp", "build/gone");
  EXPECT_EQ(Unit.File, "a.cpp");
  EXPECT_EQ(parse(Unit), "");
}

TEST_F(CompilationTest, PassesOverAStrayPrecompiledHeader) {
  writePrecompiledProject();
  Root.write("pch/all.hh.pch", "stale");
  EXPECT_EQ(parse(command("absent -include ../pch/all.hh -c ../a.cpp")), "");
}

TEST_F(CompilationTest, OnlyExactDuplicatesAreOne) {
  EXPECT_THAT(must(read("\xEF\xBB\xBF"
                        R"([
    {"file": "a.c", "arguments": ["absent", "-c", "a.c"]},
    {"file": "a.c", "directory": ".", "command": "absent -DB -c a.c"},
    {"file": "a.c", "command": "absent -cc1 a.c"},
    {"file": "a.c", "command": "absent -c a.c"}])")),
              SizeIs(2));
}

TEST_F(CompilationTest, NamesTheLineOfAFault) {
  EXPECT_THAT(messageOf(readCompileCommands(Paths)),
              HasSubstr("compile_commands.json does not exist"));
  const char *Good = "[\n{\"file\": \"a\\\",[\", \"command\": \"absent\"},\n\n";
  for (const auto &[Text, Message] :
       std::vector<std::pair<std::string, std::string>>{
           {"", ":1: the file is empty"},
           {"[]", ":1: no source file"},
           {"{}", ":1: expected an array"},
           {Good + std::string("{\"fi"), ":4: malformed JSON"},
           {Good + std::string("7]"), ":4: expected object"},
           {Good + std::string(R"({"file": "b"}])"),
            ":4: the entry has neither"},
           {Good + std::string(R"({"file": "b", "command": "cc @x"}])"),
            ":4: the response file"}})
    EXPECT_THAT(messageOf(read(Text)), HasSubstr(".json" + Message));
}

class BuildSystemTest : public CompilationTest,
                        public WithParamInterface<std::string> {};

TEST_P(BuildSystemTest, CMakeWithAPrecompiledHeader) {
  writePrecompiledProject();
  Root.write("CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.16)\n"
             "project(p CXX)\nadd_executable(a a.cpp)\n"
             "target_precompile_headers(a PRIVATE pch/all.hh)");
  mustRun({"cmake", "-GNinja", "-S", Root.path(), "-B", Paths.build(),
           "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
           "-DCMAKE_CXX_COMPILER=" + GetParam()});
  expectOneUnitThatParses();
}

TEST_P(BuildSystemTest, MesonWithAPrecompiledHeader) {
  writePrecompiledProject();
  Root.write("meson.build", "project('p', 'cpp')\n"
                            "executable('a', 'a.cpp', cpp_pch: 'pch/all.hh')");
  mustRun({"env", "CXX=" + GetParam(), "meson", "setup", Paths.build(),
           Root.path()});
  expectOneUnitThatParses();
}

TEST_P(BuildSystemTest, Bear) {
  writePrecompiledProject();
  must(llvm::errorCodeToError(llvm::sys::fs::create_directory(Paths.build())));
  mustRun({"env", "-C", Paths.build(), "bear", "--", GetParam(), "-include",
           "../pch/all.hh", "../a.cpp", "-o", "a", "-lm"});
  expectOneUnitThatParses();
}

INSTANTIATE_TEST_SUITE_P(Compilers, BuildSystemTest,
                         Values("g++", llvmTool("clang++")));

} // namespace
} // namespace impact
