#include "Scripted.h"

#ifdef CATCH_THIRD
#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#else
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#endif

static void body() {
  std::string Name = Catch::getResultCapture().getCurrentTestName();
  SECTION("section") { REQUIRE(perform(Name)); }
#ifdef CATCH_THIRD
  if (Name == "skips")
    SKIP();
#endif
}

[[maybe_unused]] static const bool Registered = [] {
  for (const std::string &Name : caseNames()) {
    REGISTER_TEST_CASE(body, Name, Name.starts_with("tag") ? "[tag]" : "");
  }
  return true;
}();

TEST_CASE("hidden", "[.]") { perform("hidden"); }
