// What GCC compiles of a text, and Clang does not.

#include "clang-impact/Index/Divergence.h"
#include "Snippets.h"

using namespace testing;

namespace impact {
namespace {

/// \p Code has a @ where the versions have 1 and 2.
Divergence diverge(const std::string &Code, StringRef Compiler = "g++",
                   std::vector<std::string> Flags = {}) {
  ScratchFolder Root;
  Roots Paths(Root.path(), Root.path("out"));
  Root.write("out/empty", "");
  CompileCommand Command = commandFor(Paths, "a.cpp");
  RecordingConsole Log;
  std::vector<Shared<UnitFacts>> Versions;
  std::map<std::string, std::string> OldTexts;
  for (char Digit : {'1', '2'}) {
    std::string Text = Code;
    std::ranges::replace(Text, '@', Digit);
    Root.write("a.cpp", Text);
    OldTexts.try_emplace("a.cpp", Text);
    Versions.push_back(buildIndex(Command, Paths, {.Cache = false}, Log)[0]);
  }
  Command.Program = Compiler;
  Command.CodeFlags = std::move(Flags);
  std::vector<std::string> Changed = {"a.cpp"};
  DivergenceQuestion Unit{Command, *Versions[0], *Versions[1]};
  Divergence Found =
      findDivergences(Unit, {Paths, Paths, OldTexts, Changed}, Log)[0];
  EXPECT_THAT(Log.Warnings, IsEmpty());
  return Found;
}

/// The lines of the texts that differ between the versions.
std::vector<uint32_t> editedLines(const Divergence &Found) {
  std::vector<uint32_t> Lines;
  for (const DivergentText &Text : Found.Is)
    if (std::ranges::find(Found.Was, Text.Content, &DivergentText::Content) ==
        Found.Was.end())
      Lines.push_back(Text.Line);
  return Lines;
}

bool counts(const std::string &Directives, StringRef Compiler = "g++",
            std::vector<std::string> Flags = {}) {
  return !editedLines(diverge("#include <vector>\nint f() {\n" + Directives +
                                  "\n return @;\n#endif\n return 0; }",
                              Compiler, std::move(Flags)))
              .empty();
}

TEST(Divergence, SkippedTextCountsExactlyWhenTheOtherBuildCompilesIt) {
  for (const char *Dead :
       {"#if 0", "#  ifdef _WIN32 // Windows", "#ifdef _AIX", "#ifdef OPTION",
        "#if defined(_MSC_VER) && (_MSC_VER < 1910)", "#ifndef _WIN32\n#else",
        "#ifdef __linux__\n#elif defined(_WIN32)", "#if __GNUC__ < 4",
        "#if !__has_builtin(__builtin_expect)"})
    EXPECT_FALSE(counts(Dead)) << Dead;
  for (const char *Alive :
       {"#ifndef __clang__", "#if __GNUC__ > \\\n 4", "#ifdef __clang__\n#else",
        "#if defined(_WIN32) || !defined __clang_major__",
        "#if !__has_builtin(__builtin_assume)",
        "#if __has_cpp_attribute(gnu::noipa)",
        "#define HAS(x) __has_attribute(x)\n#if HAS(scalar_storage_order)"})
    EXPECT_TRUE(counts(Alive)) << Alive;
}

TEST(Divergence, FlagsDefineMacrosToo) {
  EXPECT_FALSE(counts("#ifdef __OPTIMIZE__"));
  EXPECT_TRUE(counts("#ifdef __OPTIMIZE__", "g++", {"-O2"}));
  EXPECT_TRUE(counts("#if __has_feature(address_sanitizer)",
                     llvmTool("clang++"), {"-fsanitize=address"}));
}

TEST(Divergence, TextBelongsToTheFunctionAroundIt) {
  Divergence Found =
      diverge("int f() {\n#ifndef __clang__\n return @;\n#endif\n"
              " return 0; }\n"
              "int g() {\n#ifndef __clang__\n // @\n#endif\n"
              " return 0; }");
  EXPECT_THAT(editedLines(Found), ElementsAre(3));
  EXPECT_THAT(Found.Is,
              ElementsAre(Field(&DivergentText::Functions, SizeIs(1))));
}

TEST(Divergence, WhatItNamesCountsAtAnyDepth) {
  for (const char *Named :
       {"#define N @", "#define M @\n#define N M", "enum { O, N = @ };",
        "template <class T> int g() { return @; }\n#define N g<int>()",
        "inline int g(){return @;} inline int h(){return g();}\n#define N h()",
        "namespace n { struct S { char B[@]; }; }\n#define N sizeof(n::S)",
        "typedef struct { char Bytes[@]; } S;\n#define N sizeof(S)",
        "#define Q(x)\nQ(1) struct S { char B[@]; };\n#define N sizeof(S)",
        "#define G 0\n#undef G\ninline int G() { return @; }\n#define N G()",
        "struct S { S() : A{0}, B(@) {} int A, B; };\n#define N S().B"})
    EXPECT_THAT(editedLines(diverge(std::string(Named) +
                                    "\nint f() {\n#ifndef __clang__\n return N;"
                                    "\n#endif\n return 0; }")),
                SizeIs(1))
        << Named;
  EXPECT_THAT(editedLines(diverge("inline int unrelated() { return @; }\n"
                                  "int f() {\n#ifndef __clang__\n return 1;"
                                  "\n#endif\n return 0; }")),
              IsEmpty());
}

TEST(Divergence, AMacroDoesNotLeadToTheDeclarationsThatFollowItsUses) {
  for (const char *Following :
       {"struct S { char B[@]; };", "inline int g() { return @; }"})
    EXPECT_THAT(editedLines(diverge(
                    "#define QUIET(x)\n#ifndef __clang__\n"
                    "#define QUIET_HERE() QUIET(1)\n#endif\nQUIET(2)\n" +
                    std::string(Following))),
                IsEmpty())
        << Following;
}

TEST(Divergence, WhereAFieldAnAttributeOrAPragmaIsCounts) {
  for (const char *Code :
       {"#ifndef __clang__\nstruct S {\n#if @ == 1\nint A; int B;\n#else\n"
        "int B; int A;\n#endif\n};\n#endif",
        "#ifdef __clang__\n#define ODD\n#else\n#define ODD "
        "[[gnu::packed]]\n#endif\n"
        "struct\n#if @ == 2\nODD\n#endif\nS { int A; };",
        "#if @ == 1\nint f();\n#endif\n#ifndef __clang__\n#pragma GCC "
        "optimize(2)\n"
        "#endif\n#if @ == 2\nint f();\n#endif"})
    EXPECT_THAT(editedLines(diverge(Code)), Not(IsEmpty())) << Code;
}

TEST(Divergence, APragmaCountsUnlessItOnlyReports) {
  EXPECT_THAT(
      editedLines(diverge("#ifndef __clang__\n#pragma GCC optimize(@)\n"
                          "#pragma GCC diagnostic ignored \"-W@\"\n#endif")),
      ElementsAre(2));
}

} // namespace
} // namespace impact
