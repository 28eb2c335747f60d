// What the index takes from the registrations of the real frameworks.

#include "Snippets.h"

using namespace testing;

namespace impact {
namespace {

std::vector<const Symbol *> registrationsOf(const UnitFacts &Unit) {
  std::vector<const Symbol *> Found;
  for (const Shared<Symbol> &S : Unit.Symbols)
    if (S->Purpose == Role::Registration)
      Found.push_back(S.get());
  return Found;
}

std::vector<std::string> namesIn(const UnitFacts &Unit) {
  std::vector<std::string> Names;
  for (const Symbol *S : registrationsOf(Unit))
    Names.push_back(S->TestNames);
  return Names;
}

const Symbol &named(const UnitFacts &Unit, StringRef Name) {
  for (const Shared<Symbol> &S : Unit.Symbols)
    if (S->Name == Name)
      return *S;
  throw std::runtime_error("no symbol " + Name.str());
}

TEST(Registrations, GoogleTestNamesComeFromTheCalls) {
  Shared<UnitFacts> Unit = indexSnippet(R"(
    #include <gtest/gtest.h>
    #define FOR_SIZES(suite) INSTANTIATE_TEST_SUITE_P(All, suite, testing::Values(1))
    struct Box : testing::TestWithParam<int> {};
    TEST(Plain, One) {}
    TEST_P(Box, Fits) {}
    FOR_SIZES(Box);
    int sample();
    INSTANTIATE_TEST_SUITE_P(, Box, testing::Values(sample()));
    template <class T> struct Wide : testing::Test {};
    TYPED_TEST_SUITE(Wide, int);
    TYPED_TEST(Wide, Holds) {}
    template <class T> struct Late : testing::Test {};
    TYPED_TEST_SUITE_P(Late);
    TYPED_TEST_P(Late, Holds) {}
    REGISTER_TYPED_TEST_SUITE_P(Late, Holds);
    INSTANTIATE_TYPED_TEST_SUITE_P(My, Late, int);)");
  ASSERT_THAT(namesIn(*Unit),
              ElementsAre("Plain\\.One", "{,*/}Box\\.Fits/*", "All/Box\\.*",
                          "Box\\.*", "Wide/*\\.Holds", "*/Late/*.Holds",
                          "*/Late/*", "My/Late/*"));
  std::vector<const Symbol *> All = registrationsOf(*Unit);
  EXPECT_EQ(All[2]->TestPrefix, "All/Box.");
  EXPECT_EQ(All[1]->TestFixture, All[2]->TestFixture);
  EXPECT_NE(All[0]->TestFixture, All[1]->TestFixture);
  for (const Symbol *S : All)
    EXPECT_EQ(S->TestEffects != 0, S == All[3]) << S->TestNames;
}

TEST(Registrations, OnlyStartUpCodeIsUncounted) {
  Shared<UnitFacts> Unit = indexSnippet(R"(
    #include <gtest/gtest.h>
    #define EMPTY_TEST(name) TEST(Own, name) { SUCCEED(); }
    EMPTY_TEST(One)
    struct Box : testing::TestWithParam<int> {};
    TEST_P(Box, Fits) {})");
  const Symbol &Body = named(*Unit, "Own_One_Test::TestBody");
  EXPECT_FALSE(Body.Uncounted);
  EXPECT_THAT(registrationsOf(*Unit)[0]->TestBodies, ElementsAre(Body.Key));
  EXPECT_TRUE(named(*Unit, "Box_Fits_Test::AddToRegistry").Uncounted);
}

#if __has_include(<catch2/catch.hpp>)
TEST(Registrations, Catch2NamesAreLiteralsOrUnknown) {
  Shared<UnitFacts> Unit = indexSnippet(R"(
    #include <catch2/catch.hpp>
    const char *name();
    struct Fixture {};
    TEST_CASE("a [b]", "[tag]") {}
    TEST_CASE_METHOD(Fixture, "method") {}
    TEMPLATE_TEST_CASE("typed", "", int, long) {}
    TEST_CASE() {}
    TEST_CASE(name()) {})");
  ASSERT_THAT(namesIn(*Unit),
              ElementsAre("a \\[b\\]", "method", "typed - *", "*", "*"));
  for (const Symbol *S : ArrayRef(registrationsOf(*Unit)).drop_back().vec())
    EXPECT_EQ(S->TestEffects, 0U) << S->TestNames;
}
#endif

#if __has_include(<doctest/doctest.h>)
TEST(Registrations, DoctestNamesLeaveOutSuitesAndDecorators) {
  Shared<UnitFacts> Unit = indexSnippet(R"(
    #include <doctest/doctest.h>
    TEST_SUITE("block") { TEST_CASE("a" * doctest::may_fail()) {} }
    TEST_SUITE_BEGIN("closed");
    TEST_CASE_TEMPLATE("typed", T, int, long) {}
    TEST_SUITE_END();)");
  // The first is the header's own, which clears the suite.
  EXPECT_THAT(namesIn(*Unit), ElementsAre("", "a", "", "typed<*", ""));
  EXPECT_THAT(registrationsOf(*Unit), Each(Field(&Symbol::TestEffects, 0)));
}
#endif

#if __has_include(<boost/test/unit_test.hpp>)
TEST(Registrations, BoostNamesHaveTheOpenSuites) {
  Shared<UnitFacts> Unit = indexSnippet(R"(
    #include <boost/test/unit_test.hpp>
    BOOST_AUTO_TEST_SUITE(outer)
    BOOST_AUTO_TEST_SUITE(inner, *boost::unit_test::label("slow"))
    BOOST_AUTO_TEST_CASE(one) {}
    BOOST_AUTO_TEST_SUITE_END()
    BOOST_AUTO_TEST_CASE_TEMPLATE(typed, T, std::tuple<int>) {}
    BOOST_AUTO_TEST_SUITE_END()
    BOOST_AUTO_TEST_CASE(top) {})");
  EXPECT_THAT(namesIn(*Unit),
              ElementsAre("", "outer/inner/*", "outer/inner/one", "",
                          "outer/typed<*", "", "top"));
  EXPECT_THAT(registrationsOf(*Unit), Each(Field(&Symbol::TestEffects, 0)));
}
#endif

} // namespace
} // namespace impact
