// GoogleTest cases of every kind. The functions with C names mark what ran.

#include <fstream>
#include <gtest/gtest.h>
#include <thread>
#include <unistd.h>

extern "C" {
int atStartUp() { return 1; }
int computedOnce() { return 2; }
int inSuiteSetUp() { return 3; }
void beforeDeath() {}
void inThread() {}
void atExit() {}
}

static const int Started = [] {
  std::ifstream("start-up.txt").get();
  if (getenv("MAKE_FILE_AT_START_UP")) {
    std::ofstream("made.txt").put('x');
    atexit([] { unlink("made.txt"); });
  }
  return atStartUp();
}();

static int cached() {
  static const int Value = computedOnce();
  EXPECT_EQ(access("made.txt", R_OK) == 0, !!getenv("MAKE_FILE_AT_START_UP"));
  return Value;
}

TEST(Cache, First) { EXPECT_EQ(cached(), 2); }
TEST(Cache, Second) { EXPECT_EQ(cached(), 2); }
TEST(Cache, DISABLED_Third) { FAIL(); }

struct Warm : testing::Test {
  static void SetUpTestSuite() {
    inSuiteSetUp();
    if (getenv("SET_UP_SLOWLY"))
      sleep(1);
  }
};
TEST_F(Warm, First) { EXPECT_EQ(Started, 1); }
TEST_F(Warm, Second) { std::thread(inThread).join(); }

TEST(Death, Forked) { EXPECT_DEATH((beforeDeath(), abort()), ""); }
TEST(Death, Executed) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_DEATH((beforeDeath(), abort()), "");
}

static pid_t Generator;

/// Runs while GoogleTest makes its parameterised cases.
static auto values() {
  std::ifstream("values.txt").get();
  Generator = getpid();
  if (getenv("MAKE_FILE_WITH_VALUES")) {
    std::ofstream("made.txt").put('x');
    atexit([] { unlink("made.txt"); });
  }
  if (getenv("START_THREAD_WITH_VALUES"))
    std::thread(inThread).join();
  atexit(atExit);
  return testing::Values(4, 5);
}

struct Valued : testing::TestWithParam<int> {};
TEST_P(Valued, IsPositive) {
  EXPECT_GT(GetParam(), 0);
  EXPECT_EQ(access("made.txt", R_OK) == 0,
            getenv("MAKE_FILE_WITH_VALUES") || getenv("MAKE_FILE_AT_START_UP"));
  EXPECT_EQ(Generator != getpid(), !!getenv("EXPECT_LATE_FORK"));
}
INSTANTIATE_TEST_SUITE_P(Small, Valued, values());

template <class T> struct Typed : testing::Test {};
TYPED_TEST_SUITE(Typed, testing::Types<char>);
TYPED_TEST(Typed, IsSmall) { EXPECT_EQ(sizeof(TypeParam), 1U); }

int main(int Count, char **Words) {
  testing::InitGoogleTest(&Count, Words);
  // While the call runs, the counters say that the second branch was taken.
  return RUN_ALL_TESTS() == 0 ? 0 : 1;
}
