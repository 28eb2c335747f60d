#include "Scripted.h"

#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

static void body() {
  REQUIRE(perform(doctest::getContextOptions()->currentTest->m_name));
}

[[maybe_unused]] static const bool Registered = [] {
  unsigned Line = 0;
  for (const std::string &Name : caseNames())
    doctest::detail::regTest(
        doctest::detail::TestCase(
            body, __FILE__, ++Line,
            doctest_detail_test_suite_ns::getCurrentTestSuite()) *
        Name.c_str());
  return true;
}();
