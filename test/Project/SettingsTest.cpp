#include "clang-impact/Project/Settings.h"
#include "Testing.h"

using namespace testing;

namespace impact {
namespace {

Globs globsOf(std::initializer_list<StringRef> Patterns) {
  Globs Result;
  for (StringRef Pattern : Patterns)
    must(Result.add(Pattern));
  return Result;
}

TEST(GlobsTest, PathsMatchAsInGitignore) {
  struct Case {
    const char *Pattern, *Matched, *Unmatched;
  };
  for (auto [Pattern, Matched, Unmatched] : std::initializer_list<Case>{
           {"*.md", "a/b/c.md", "<build>/c.md"},
           {"src/*.c", "src/a.c", "src/b/a.c"},
           {"src/**/*.c", "src/a.c", "lib/src/a.c"},
           {"src/**.c", "src/b/c/a.c", "src/a.h"},
           {"src/**", "src/b/a.c", "src"},
           {"docs", "a/docs/b/c", "a/docs2/c"},
           {"docs/", "docs/a", "a/docs"},
           {"/a.c", "a.c", "b/a.c"},
           {"./a.{c,h}", "a.h", "b/a.h"},
           {".", "a/b", "/a/b"},
           {"<build>/gen", "<build>/gen/a.h", "gen/a.h"}}) {
    EXPECT_TRUE(globsOf({Pattern}).matches(Matched)) << Pattern;
    EXPECT_FALSE(globsOf({Pattern}).matches(Unmatched)) << Pattern;
  }
  EXPECT_FALSE(globsOf({"docs", "!*.cpp"}).matches("docs/a.cpp"));
}

TEST(GlobsTest, NamesHaveOnlyTwoWildcards) {
  NameGlobs Names;
  Names.add("a/*[x]{y}\\?");
  EXPECT_TRUE(Names.matches("a/b/c [x]{y}\\z"));
  EXPECT_FALSE(Names.matches("a/xy?"));
}

TEST(ScopeTest, DefaultsGoByName) {
  for (const char *Path :
       {"googletest/src/gtest-death-test.cc", "googlemock/src/gmock.cc",
        "googletest/include/gtest/gtest-test-part.h", "db/db_impl.cc",
        "src/Latest.cpp", "contest/a.c"})
    EXPECT_TRUE(Scope().contains(Path)) << Path;
  for (const char *Path :
       {"googletest/test/production.cc", "test/googletest-1.16.0/src/gtest.cc",
        "util/testutil.cc", "db/db_test.cc", "util/env_posix_test_helper.h",
        "third_party/a.h", "ThirdParty/a.h", "lib/googletest/a.cc",
        "src/FareTest.cpp", "src/test_lib_json/main.cpp", "unit-tests/a.c",
        "<build>/a.h", "/usr/include/a.h"})
    EXPECT_FALSE(Scope().contains(Path)) << Path;
  EXPECT_TRUE(isCFamilyFile("a/b.hpp"));
  EXPECT_FALSE(isCFamilyFile("a.c/README"));
}

class SettingsTest : public Test {
protected:
  Expected<Settings> read(StringRef Text) {
    Root.write(".clang-impact", Text);
    return readSettings({Root.path(), Root.path("out")});
  }

  ScratchFolder Root;
};

TEST_F(SettingsTest, ReadsEveryKey) {
  Settings Read = must(read(R"(
scope: {include: [src, third_party/ours], exclude: src/gen}
catalog: qa/catalog.csv
model: paper
lambda: 2.5
cmake-args: [-DA=1, "-DB=${source}/b c"]
always-run: Smoke.*
run-all-on:
  - ${source}/*.lock
ignore: ["*.md", "${build}/stamp"]
ignore-symbols: [app::version*]
retries: 2
timeout: 30
tests:
  - ${build}/unit
  - name: cli
    command: [./run.sh, --fast]
    directory: qa
    environment: {MODE: a b}
    timeout: 1.5
  - {command: [python3, x.py], environment: A=1}
)"));
  EXPECT_TRUE(Read.CodeUnderTest.contains("third_party/ours/a.c"));
  EXPECT_FALSE(Read.CodeUnderTest.contains("src/gen/a.c"));
  EXPECT_FALSE(Read.CodeUnderTest.contains("lib/a.c"));
  EXPECT_EQ(Read.Catalog, Root.path("qa/catalog.csv"));
  EXPECT_EQ(Read.Model, "paper");
  EXPECT_EQ(Read.Lambda, 2.5);
  EXPECT_THAT(Read.CMakeArgs, ElementsAre("-DA=1", "-DB=" + Root.path("b c")));
  EXPECT_TRUE(Read.AlwaysRun.matches("Smoke.Starts"));
  EXPECT_TRUE(Read.RunAllOn.matches("conan.lock"));
  EXPECT_TRUE(Read.Ignore.matches("<build>/stamp"));
  EXPECT_TRUE(Read.IgnoreSymbols.matches("app::versionString"));
  EXPECT_EQ(Read.Retries, 2u);
  EXPECT_EQ(Read.Timeout, 30);
  EXPECT_THAT(
      Read.Tests,
      ElementsAre(
          FieldsAre("unit", ElementsAre(Root.path("out/unit")),
                    Root.path("out"), IsEmpty(), std::nullopt, IsEmpty(),
                    std::nullopt),
          FieldsAre("cli", ElementsAre(Root.path("qa/run.sh"), "--fast"),
                    Root.path("qa"), ElementsAre("MODE=a b"), 1.5, _, _),
          FieldsAre("python3", ElementsAre("python3", "x.py"), _,
                    ElementsAre("A=1"), _, _, _)));
}

TEST_F(SettingsTest, TakesFilesAsEditorsSaveThem) {
  for (const char *Text :
       {"", "\uFEFF", "# Nothing.\n", "---\n...\n", "ignore:\n"})
    EXPECT_EQ(must(read(Text)).Model, "") << Text;
  for (const char *Text : {"\uFEFFretries: 1\r\nmodel: paper\r\n",
                           "---\nmodel: paper  # Why.\nlambda: auto",
                           "# caf\u00e9\nignore: [a, ]\nmodel: paper\n"})
    EXPECT_EQ(must(read(Text)).Model, "paper") << Text;
}

TEST_F(SettingsTest, NamesTheLineOfAFault) {
  for (auto [Text, Pattern] :
       std::initializer_list<std::pair<const char *, const char *>>{
           {"\nalways_run: a", "2: unknown key 'always_run'; did you mean "
                               "'always-run'"},
           {"scope:\n  folders: a", "2: .*keys here are include, exclude"},
           {"scope: src", "1: scope: expected"},
           {"model: best", "1: model: expected refined or paper, not 'best'"},
           {"lambda: -1", "1: lambda: expected"},
           {"retries: 1.5", "1: retries: expected"},
           {"timeout: 5m", "1: timeout: expected a number of seconds"},
           {"ignore: a\nignore: b", "2: 'ignore' is given twice"},
           {"ignore:\n  - a\n  - *.md", "3: .*quotes"},
           {"ignore:\n  - !a\n", "2: .*quotes"},
           {"ignore:\n  - a\n  - 'b['", "3: malformed pattern"},
           {"ignore: src\\gen", "1: .*write / between"},
           {"model: paper\nignore: [a", "2: malformed YAML"},
           {"\n# caf\xE9", "2: this is not UTF-8"},
           {"model: paper\n---\nretries: 1", "3: .*remove any ---"},
           {"cmake-args: -DA=1 -DB=2", "1: .*one word in each"},
           {"tests:\n  - name: a", "2: this test has no command"},
           {"tests:\n  - a/t\n  - b/t", "3: two tests are named 't'"}})
    EXPECT_THAT(messageOf(read(Text)),
                ContainsRegex(std::string("/.clang-impact:") + Pattern))
        << Text;
}

} // namespace
} // namespace impact
