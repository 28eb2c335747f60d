#include "Scripted.h"

#define BOOST_TEST_DYN_LINK
#include <boost/test/unit_test.hpp>

namespace ut = boost::unit_test;

static bool addCases() {
  ut::test_suite *Suite = BOOST_TEST_SUITE("S");
  for (const std::string &Name : caseNames())
    Suite->add(ut::make_test_case([&] { BOOST_REQUIRE(perform(Name)); }, Name,
                                  __FILE__, 1));
  ut::framework::master_test_suite().add(Suite);
  return true;
}

int main(int Count, char **Words) {
  return ut::unit_test_main(addCases, Count, Words);
}
