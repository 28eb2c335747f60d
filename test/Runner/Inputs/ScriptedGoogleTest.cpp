#include "Scripted.h"
#include <gtest/gtest.h>

namespace {

class Case : public testing::Test {
public:
  explicit Case(std::string Name) : Name(std::move(Name)) {}
  void TestBody() override {
    ASSERT_TRUE(perform(Name));
    if (Name == "skips")
      GTEST_SKIP();
  }

private:
  std::string Name;
};

} // namespace

int main(int Count, char **Words) {
  for (const std::string &Name : caseNames())
    testing::RegisterTest("S", Name.c_str(), nullptr, nullptr, __FILE__, 1,
                          [&]() -> Case * { return new Case(Name); });
  if (getenv("IGNORE_ARGUMENTS"))
    Count = 1;
  testing::InitGoogleTest(&Count, Words);
  if (getenv("IGNORE_FILTER"))
    testing::GTEST_FLAG(filter) = "*";
  return RUN_ALL_TESTS();
}
