"""Cases of real frameworks that share a process, a suite or a discovery."""

import re
import unittest
from pathlib import Path

from project import ProjectTest

START = """
cmake_minimum_required(VERSION 3.20)
project(cases CXX)
enable_testing()
add_executable(tests tests.cpp)
"""
GOOGLE_TEST = """
find_package(GTest REQUIRED)
include(GoogleTest)
target_link_libraries(tests GTest::gtest_main)
"""
ENTRY = "add_test(NAME all COMMAND tests)\n"
SLOPPY = {"SLOPPY": "1"}

MONEY = {
    "CMakeLists.txt": START + GOOGLE_TEST + ENTRY,
    "tests.cpp": """
        #include <gtest/gtest.h>
        #include <cstdlib>
        int digits = 2;
        TEST(Money, Rounds) { if (getenv("SLOPPY")) digits = 0; }
        TEST(Money, Prints) { EXPECT_EQ(digits, 2); }
        """,
}
ROWS = {
    "CMakeLists.txt": START
    + GOOGLE_TEST
    + "gtest_discover_tests(tests TEST_PREFIX unit.)\n",
    "tests.cpp": """
        #include <gtest/gtest.h>
        TEST(Sum, Old) {}
        struct Rows : testing::TestWithParam<int> {};
        TEST_P(Rows, Exist) {}
        INSTANTIATE_TEST_SUITE_P(Few, Rows, testing::Values(1));
        """,
}
SUITES = {
    "CMakeLists.txt": START
    + """
    find_package(Boost CONFIG REQUIRED COMPONENTS unit_test_framework)
    target_link_libraries(tests Boost::unit_test_framework)
    """
    + ENTRY,
    "tests.cpp": """
        #define BOOST_TEST_MODULE tests
        #include <boost/test/unit_test.hpp>
        namespace ut = boost::unit_test;
        BOOST_AUTO_TEST_SUITE(near, *ut::tolerance(0.1))
        BOOST_AUTO_TEST_CASE(sum) { BOOST_TEST(1.0 == 1.01); }
        BOOST_AUTO_TEST_SUITE_END()
        BOOST_AUTO_TEST_SUITE(known)
        BOOST_TEST_DECORATOR(*ut::expected_failures(1))
        BOOST_AUTO_TEST_CASE(bug) { BOOST_TEST(1 == 2); }
        BOOST_AUTO_TEST_SUITE_END()
        BOOST_AUTO_TEST_CASE(last) { BOOST_TEST(true); }
        """,
}


def failures(output):
    return re.findall(r"^FAILED: (\S+)", output, re.MULTILINE)


class Recorded(ProjectTest):
    @classmethod
    def prepare(cls):
        cls.project.impact("record")


class SharedProcess(Recorded):
    files = MONEY

    def test_all_passes_when_ctest_does(self):
        self.assertIn("Ran 2 tests", self.project.impact("run", "--all").stdout)

    def test_all_fails_when_ctest_does(self):
        self.project.run("ctest", cwd="build", env=SLOPPY, status=8)
        done = self.project.impact("run", "--all", env=SLOPPY, status=1)
        self.assertEqual(failures(done.stdout), ["all::Money.Prints"])
        self.assertIn("failed after other cases", done.stdout)

    def test_cases_that_share_state_stay_in_one_shard(self):
        self.project.replace("tests.cpp", 'getenv("SLOPPY")', "true")
        outputs = [
            self.project.impact("run", "--shard", f"{number}/2", status=None).stdout
            for number in (2, 1)
        ]
        self.assertIn("all::Money.Prints", failures("".join(outputs)))
        self.assertTrue(any("has 2 tests" in output for output in outputs))

    def test_a_recording_fails_and_so_does_the_next_run(self):
        done = self.project.impact("record", env=SLOPPY, status=1)
        self.assertEqual(failures(done.stdout), ["all::Money.Prints"])
        self.project.impact("run", env=SLOPPY, status=1)


class Discovered(Recorded):
    files = ROWS

    def assertUnbuiltSelects(self, names):
        for folder in ("build", "build-fresh"):
            with self.subTest(folder):
                words = ["-p", folder, "--baseline", self.project.baseline]
                self.assertSelects(names, "--no-build", *words)

    def test_nothing_stands_for_no_change(self):
        self.assertUnbuiltSelects([])

    def test_the_program_stands_for_a_new_case(self):
        self.project.replace("tests.cpp", "struct", "TEST(Sum, New) {}\nstruct")
        self.assertUnbuiltSelects(["tests"])
        # The new case will shift CTest's numbers.
        done = self.project.impact("select", "--no-build", "--format=ctest")
        self.assertEqual(done.stdout, "1,,1\n")

    def test_the_program_stands_for_a_new_value(self):
        self.project.replace("tests.cpp", "Values(1)", "Values(1, 2)")
        self.assertUnbuiltSelects(["tests", "Few/Rows.Exist/0"])

    def test_a_new_program_stands_for_its_cases(self):
        more = """
            add_executable(more more.cpp)
            target_link_libraries(more GTest::gtest_main)
            gtest_discover_tests(more)
            """
        project = self.project
        project.write(
            {
                "CMakeLists.txt": project.read("CMakeLists.txt") + more,
                "more.cpp": "#include <gtest/gtest.h>\nTEST(More, New) {}\n",
            }
        )
        words = ["-p", "build-more", "--baseline", project.baseline]
        self.assertIn("more", project.selection("--no-build", *words))


@unittest.skipUnless(Path("/usr/include/boost/test").exists(), "no Boost.Test")
class BoostSuites(Recorded):
    files = SUITES

    def assertRuns(self, selected, failed):
        self.assertSelects(selected)
        done = self.project.impact("run", status=1 if failed else 0)
        self.assertEqual(failures(done.stdout), failed)

    def test_a_new_case_selects_no_namesake_of_another_suite(self):
        last = "BOOST_AUTO_TEST_CASE(last)"
        self.project.replace("tests.cpp", last, "BOOST_AUTO_TEST_CASE(sum) {}\n" + last)
        self.assertRuns(["sum"], [])

    def test_a_decorator_of_a_suite_selects_its_cases(self):
        self.project.replace("tests.cpp", ", *ut::tolerance(0.1)", "")
        self.assertRuns(["near/sum"], ["all::near/sum"])

    def test_a_new_case_takes_the_decorator_of_an_old_one(self):
        bug = "BOOST_AUTO_TEST_CASE(bug)"
        self.project.replace("tests.cpp", bug, "BOOST_AUTO_TEST_CASE(new_) {}\n" + bug)
        self.assertRuns(["known/new_", "known/bug"], ["all::known/bug"])

    def test_a_dependency_that_is_not_there_stops_the_program(self):
        self.project.replace("tests.cpp", "(last)", '(last, *ut::depends_on("gone"))')
        self.project.impact("run", status=1)
