#include "clang-impact/Support/Observer.h"
#include "Testing.h"

namespace impact {
namespace {

Digest stateWith(const char *Name, const char *Value) {
  setenv(Name, Value, 1);
  Digest State = observeVariable(Name, Roots("/source", "/out"));
  unsetenv(Name);
  return State;
}

TEST(Observer, KeepsNothingOfAValueThatMayBeASecret) {
  for (const char *Name : {"API_TOKEN", "db_password", "AWS_ACCESS_KEY_ID"})
    EXPECT_EQ(stateWith(Name, "word"), FileState::Unknown) << Name;
  for (const char *Value : {"x7Qp2LmZ09aK", "postgres://me:hunter2@db/shop"})
    EXPECT_EQ(stateWith("APP_SETTING", Value), FileState::Unknown) << Value;
}

TEST(Observer, TellsPlainValuesApart) {
  EXPECT_NE(stateWith("APP_BACKEND", "sqlite"),
            stateWith("APP_BACKEND", "mysql"));
  EXPECT_NE(stateWith("APP_BACKEND", "sqlite"), FileState::Unknown);
  EXPECT_NE(stateWith("APP_BACKEND", ""), 0U);
  EXPECT_TRUE(isIdleVariable("GITHUB_RUN_ID"));
  EXPECT_FALSE(isIdleVariable("GITHUB_TOKEN"));
}

TEST(Observer, AListingLeavesOutWhatToolsKeepForThemselves) {
  ScratchFolder Root;
  Observer Files(Roots(Root.path(), Root.path("out")));
  Digest Empty = Files.listing(".");
  for (const char *File : {"__pycache__/a.pyc", ".pytest_cache/v", "out/a"})
    Root.write(File, "");
  EXPECT_EQ(Files.listing("."), Empty);
  Root.write("new", "");
  EXPECT_NE(Files.listing("."), Empty);
}

} // namespace
} // namespace impact
