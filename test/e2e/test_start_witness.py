"""One test shows whether a program still starts and exits, and the rest follow if not."""

import re

from project import ProjectTest

CASES = ["Till.Opens", "Till.Adds", "Till.Closes"]

FILES = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.20)
        project(witness CXX)
        enable_testing()
        find_package(GTest REQUIRED)
        include(GoogleTest)
        add_executable(tests tests.cpp receipt.cpp)
        target_link_libraries(tests GTest::gtest_main)
        gtest_add_tests(TARGET tests)
        add_executable(tool tool.cpp)
        add_test(NAME tool COMMAND tool)
        """,
    "tests.cpp": """
        #include <gtest/gtest.h>
        TEST(Till, Opens) {}
        TEST(Till, Adds) {}
        TEST(Till, Closes) {}
        """,
    "receipt.cpp": """
        #include <string>
        constexpr int Width = 12;
        static const std::string Rule(Width - 4, '-');
        struct Roll {
          int *paper = nullptr, left = 0;
          ~Roll() { left = 0; }
        };
        static Roll roll;
        """,
    "tool.cpp": "int main() {}\n",
}


class StartWitness(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.impact("record")

    def assertOneCaseIsSelected(self):
        ((name, reasons),) = self.project.selection().items()
        self.assertIn(name, CASES)
        self.assertIn("shows whether tests still starts and exits", reasons[0])

    def assertAllCasesFail(self):
        self.assertOneCaseIsSelected()
        done = self.project.impact("run", status=1)
        self.assertIn("which selects 2 more tests", done.stderr)
        self.assertCountEqual(
            re.findall(r"^FAILED: tests::(\S+)", done.stdout, re.MULTILINE), CASES
        )
        self.assertIn("Ran 3 tests", done.stdout)
        self.assertIn("Skipped 1 test,", done.stdout)

    def test_the_rest_are_skipped_when_it_passes(self):
        self.project.replace("receipt.cpp", "Width = 12", "Width = 20")
        self.assertOneCaseIsSelected()
        self.assertIn("Ran 1 test ", self.project.impact("run").stdout)

    def test_the_rest_run_when_it_crashes_at_the_start(self):
        self.project.replace("receipt.cpp", "Width = 12", "Width = 2")
        self.assertAllCasesFail()

    def test_the_rest_run_when_it_crashes_at_the_exit(self):
        self.project.replace("receipt.cpp", "{ left = 0; }", "{ left = *paper; }")
        self.assertAllCasesFail()

    def test_fail_fast_stops_at_it(self):
        self.project.replace("receipt.cpp", "Width = 12", "Width = 2")
        done = self.project.impact("run", "--fail-fast", status=1)
        self.assertIn("Ran 1 test ", done.stdout)
