#include "Snippets.h"
#include "llvm/Support/FileSystem.h"

using namespace impact;

static const std::string Macros = R"(
#define QUOTE2(X) #X
#define QUOTE(X) QUOTE2(X)
#define JOIN2(A, B) A##B
#define JOIN(A, B) JOIN2(A, B)
)";
static const std::string Shift = "«|\n\n»";

/// The fingerprint of a function that returns \p Value, in \p File.
static Digest valueIn(const std::string &Value, StringRef File,
                      std::vector<std::string> Flags = {}) {
  Shared<UnitFacts> U = indexSnippet(
      "const char *f() { return " + Value + "; }", File, std::move(Flags));
  return U->Symbols.front()->Pieces.front().Fingerprint;
}

TEST(Positions, ALineIsAValue) {
  for (std::string Value :
       {"__LINE__", "\"at \" QUOTE(__LINE__)", "JOIN(__LINE__, u)",
        "QUOTE(JOIN(name, __LINE__))", "__builtin_LINE()"})
    EXPECT_EQ(edited(Macros + Shift + "auto f() { return " + Value + "; }"),
              "f.0")
        << Value;
  EXPECT_EQ(edited("int f() { return «| »__builtin_COLUMN(); }"), "f.0");
  EXPECT_EQ(edited("«|enum { A = __COUNTER__ };» int B = __COUNTER__;"), "B.0");
}

TEST(Positions, AFileIsAValueWhereverTheCheckoutIs) {
  for (const char *Value : {"__FILE__", "__FILE_NAME__", "__BASE_FILE__",
                            "__builtin_FILE()", "__builtin_FILE_NAME()"}) {
    EXPECT_NE(valueIn(Value, "a.cpp"), valueIn(Value, "b.cpp")) << Value;
    EXPECT_EQ(valueIn(Value, "a.cpp"), valueIn(Value, "a.cpp")) << Value;
  }
  EXPECT_NE(valueIn("__FILE__", "a.cpp"),
            valueIn("__FILE__", "a.cpp", {"-fmacro-prefix-map=/=x"}));
}

TEST(Positions, TheClockIsExempt) {
  EXPECT_EQ(valueIn("__DATE__", "a.cpp"), valueIn("__TIME__", "a.cpp"));
}

TEST(Positions, ADefaultHasThePositionOfItsUse) {
  const std::string Declarations = R"(#include <source_location>
    using Place = std::source_location;
    int direct(Place = Place::current());
    int nested(int = direct());
    int builtin(int = __builtin_LINE());
    struct Member { Place Where = Place::current(); };
    struct Wrapper { Wrapper(int, Place = Place::current()); };
    int wrapped(Wrapper);
  )";
  for (std::string Value : {"direct()", "nested()", "builtin()", "wrapped(1)",
                            "Member{}.Where.line()", "Place::current().line()"})
    EXPECT_EQ(edited(Declarations + "int f() { return " + Value + "; }" +
                     Shift + "int g() { return " + Value + "; }"),
              "g.0")
        << Value;
  EXPECT_EQ(edited("«int g(int = __builtin_LINE());\n|\nint g(int = "
                   "__builtin_LINE());»\nint f() { return g(); }"),
            "");
}

TEST(Positions, AFunctionsNameIsAValue) {
  for (std::string Value : {"__func__", "__builtin_FUNCTION()"})
    EXPECT_EQ(edited(Macros + Shift + "auto JOIN(f, __LINE__)() { return " +
                     Value + "; }"),
              "f6.0")
        << Value;
}

TEST(Positions, WhatOnlyAFailureReportsIsExempt) {
  auto Shifted = [](const std::string &Statement) {
    return edited("#include <assert.h>\n" + Macros + Shift +
                  "void f(int A) { " + Statement + "; }");
  };
  EXPECT_EQ(Shifted("assert(A)"), "");
  EXPECT_EQ(Shifted("__assert_fail(\"\", __FILE__, __LINE__, __func__)"), "");
  EXPECT_EQ(Shifted("(void)QUOTE(assert(A))"), "");
  EXPECT_EQ(Shifted("(void)QUOTE(assert(A + «1|2»))"), "f.0");
  EXPECT_EQ(Shifted("(void)QUOTE(assert(A) + __LINE__)"), "f.0");
  EXPECT_EQ(Shifted("assert(A == __LINE__)"), "f.0");
  EXPECT_EQ(Shifted("__assert_fail(\"\", \"\", 9 / (A - __LINE__), \"\")"),
            "f.0");
}

TEST(Positions, AHeaderIsNotTrustedForItsName) {
  for (const char *File : {"include/assert.h", "gtest/gtest.h", "catch.hpp"}) {
    auto Line = [&](const std::string &Before) {
      return indexSnippet(Before + "#define HERE __LINE__\nint V = HERE;", File,
                          {"-xc++"})
          ->Symbols.front()
          ->Pieces.front()
          .Fingerprint;
    };
    EXPECT_NE(Line(""), Line("\n")) << File;
  }
}

/// Shifts \p Tests, and the function `seen` that follows them and checks its
/// own line with the macro call \p Check. Only that function may change.
static void
expectOnlyChecksToChange(const std::string &Header, const std::string &Tests,
                         const std::string &Check,
                         const std::string &Folder = "/usr/include") {
  if (!llvm::sys::fs::exists(Folder + "/" + Header))
    GTEST_SKIP() << Header << " is not installed";
  EXPECT_EQ(edited("#include <" + Header + ">\n#include <assert.h>\n" +
                       "«|\n\n\n\n\n\n\n\n\n\n»" + Tests + "\nvoid seen() { " +
                       Check + "; }",
                   {"-idirafter", Folder, "-D_GLIBCXX_ASSERTIONS"}),
            "seen.0");
}

TEST(Positions, ShiftingGoogleTestsChangesNothing) {
  expectOnlyChecksToChange("gmock/gmock.h", R"(
    struct Port { virtual ~Port(); virtual int read(int); virtual void close(); };
    struct MockPort : Port {
      MOCK_METHOD(int, read, (int), (override));
      MOCK_METHOD0(close, void());
    };
    MATCHER_P(Above, Limit, "") { return arg > Limit; }
    TEST(Plain, Case1) {
      SCOPED_TRACE("trace");
      testing::ScopedTrace Trace(__FILE__, __LINE__, "trace");
      MockPort M;
      ON_CALL(M, read).WillByDefault(testing::Return(1));
      EXPECT_CALL(M, read(Above(2))).Times(1);
      EXPECT_CALL(M, close());
      ASSERT_THAT(M.read(3), Above(0));
      EXPECT_THROW(EXPECT_NO_THROW(throw 1), int);
      EXPECT_NO_FATAL_FAILURE(ASSERT_EQ(1, 1));
      EXPECT_DEATH(assert(false), "");
      EXPECT_EXIT({ EXPECT_TRUE(true); exit(0); }, testing::ExitedWithCode(0), "");
      ADD_FAILURE_AT(__FILE__, __LINE__);
      GTEST_SKIP();
    }
    struct Valued : testing::TestWithParam<int> {};
    TEST_P(Valued, Case) { EXPECT_LT(GetParam(), 3); }
    INSTANTIATE_TEST_SUITE_P(Some, Valued, testing::Values(1, 2));
    template <class> struct Typed : testing::Test {};
    TYPED_TEST_SUITE(Typed, testing::Types<int>);
    TYPED_TEST(Typed, Case) { EXPECT_EQ(TypeParam(), 0); }
    template <class> struct Later : testing::Test {};
    TYPED_TEST_SUITE_P(Later);
    TYPED_TEST_P(Later, Case) { SUCCEED(); }
    REGISTER_TYPED_TEST_SUITE_P(Later, Case);
    INSTANTIATE_TYPED_TEST_SUITE_P(Some, Later, int);)",
                           "EXPECT_EQ(__LINE__, 5)");
}

static const std::string CatchTests = R"(
    «|TEST_CASE("added") {}»
    TEST_CASE("plain", "[tag]") {
      int N = GENERATE(1, 2);
      CAPTURE(N);
      INFO("note");
      SECTION("one") { REQUIRE(N > 0); }
      DYNAMIC_SECTION("two" << N) { CHECK_THROWS_AS(throw 1, int); }
      CHECK_NOTHROW([&] { assert(N); REQUIRE(N); }());
    }
    struct Fixture {};
    TEST_CASE_METHOD(Fixture, "method") { FAIL("no"); }
    SCENARIO("story") { GIVEN("this") { THEN("that") { SUCCEED(); } } }
    TEMPLATE_TEST_CASE("typed", "", int, char) { CHECK(TestType() == 0); })";

TEST(Positions, ShiftingCatch2TestsChangesNothing) {
  expectOnlyChecksToChange("catch2/catch.hpp", CatchTests,
                           "CHECK(__LINE__ == 5)");
}

TEST(Positions, ShiftingCatch3TestsChangesNothing) {
  expectOnlyChecksToChange("catch2/catch_all.hpp", CatchTests,
                           "CHECK(__LINE__ == 5)",
                           IMPACT_CATCH3_PREFIX "/include");
}

TEST(Positions, ShiftingDoctestsChangesNothing) {
  expectOnlyChecksToChange("doctest/doctest.h", R"(
    «|TEST_CASE("added") {}»
    TEST_SUITE("suite") {
      TEST_CASE("plain") {
        INFO("note");
        SUBCASE("one") { REQUIRE(1 > 0); }
        SUBCASE("two") { CHECK_THROWS_AS(throw 1, int); MESSAGE("text"); }
        CHECK_NOTHROW([] { assert(1); CHECK_EQ(1, 1); }());
        ADD_FAIL_AT(__FILE__, __LINE__, "no");
      }
    }
    struct Fixture {};
    TEST_CASE_FIXTURE(Fixture, "method") { FAIL("no"); }
    TEST_CASE_TEMPLATE("typed", T, int, char) { CHECK(T() == 0); })",
                           "CHECK(__LINE__ == 5)");
}

TEST(Positions, ShiftingBoostTestsChangesNothing) {
  expectOnlyChecksToChange("boost/test/unit_test.hpp", R"(
    #include <boost/test/data/test_case.hpp>
    BOOST_AUTO_TEST_SUITE(Suite)
    «|BOOST_AUTO_TEST_CASE(Added) {}»
    BOOST_AUTO_TEST_CASE(Plain) {
      BOOST_TEST_CONTEXT("note") { BOOST_TEST(1 == 1); }
      BOOST_CHECK_EQUAL(1, 1);
      BOOST_REQUIRE_THROW(throw 1, int);
      BOOST_CHECK_NO_THROW(assert(1));
      BOOST_TEST_MESSAGE("text");
    }
    struct Fixture {};
    BOOST_FIXTURE_TEST_CASE(Method, Fixture) { BOOST_FAIL("no"); }
    using Types = std::tuple<int, char>;
    BOOST_AUTO_TEST_CASE_TEMPLATE(Typed, T, Types) { BOOST_CHECK(T() == 0); }
    BOOST_DATA_TEST_CASE(Valued, boost::unit_test::data::xrange(2), N) { BOOST_CHECK(N < 2); }
    BOOST_AUTO_TEST_SUITE_END())",
                           "BOOST_CHECK_EQUAL(__LINE__, 5)");
}
