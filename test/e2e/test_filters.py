"""What `select` prints for other runners, given to them in a GCC build."""

import csv
import io
import re

import shop
from project import ProjectTest

# Only GCC compiles the last case, so the baseline does not know it.
CASES = """
    #include <cstdio>
    extern "C" {
    #include "shop.h"
    }
    CASE(Tax) { std::puts("ran tax"); tax(1); }
    CASE(Discount) { std::puts("ran discount"); discount(1); }
    #ifndef __clang__
    CASE(Unknown) { std::puts("ran unknown"); }
    #endif
"""

FILES = shop.FILES | {
    "test/cases.h": CASES,
    "test/gtest.cpp": """
        #include <gtest/gtest.h>
        #define CASE(name) TEST(Shop, name)
        #include "cases.h"
    """,
    "test/catch2.cpp": """
        #include <catch2/catch.hpp>
        #define CASE(name) TEST_CASE(#name ", by Catch2")
        #include "cases.h"
    """,
    "test/doctest.cpp": """
        #include <doctest/doctest.h>
        #define CASE(name) TEST_CASE(#name ", by doctest")
        #include "cases.h"
    """,
    "CMakeLists.txt": shop.FILES["CMakeLists.txt"]
    + """
        enable_language(CXX)
        find_package(GTest REQUIRED)
        foreach(name gtest catch2 doctest)
          add_executable(${name} test/${name}.cpp)
          target_link_libraries(${name} shop)
          add_test(NAME ${name} COMMAND ${name})
        endforeach()
        target_link_libraries(gtest GTest::gtest_main)
        target_link_libraries(catch2 Catch2WithMain)
        target_link_libraries(doctest ${CMAKE_SOURCE_DIR}/../doctest.o)
    """,
    # Both builds link one object, as this is the slowest unit by far.
    "../doctest.cpp": """
        #define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
        #include <doctest/doctest.h>
    """,
}


class Filters(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.run("g++", "-c", "doctest.cpp", cwd="..")
        cls.project.impact("record")
        shop.configure(cls.project, "build-gcc")
        cls.project.run("cmake", "--build", "build-gcc", "-j2")

    def printed(self, form, *words):
        return self.project.impact("select", "--format", form, *words).stdout

    def saved(self, form, *words):
        path = self.project.outside / "filter.txt"
        path.write_text(self.printed(form, *words))
        return path

    def check_frameworks(self, expected):
        arguments = {
            "gtest": lambda: [f"--gtest_flagfile={self.saved('gtest')}"],
            "catch2": lambda: ["--input-file", self.saved("catch2")],
            "doctest": lambda: [self.printed("doctest").rstrip("\n")],
        }
        for name, words in arguments.items():
            with self.subTest(name):
                output = self.project.run(f"build-gcc/{name}", *words()).stdout
                self.assertCountEqual(re.findall(r"(?m)^ran (\w+)", output), expected)

    def ctest_runs(self, folder, *words):
        numbers = self.saved("ctest", "-R", ".", *words)
        output = self.project.run("ctest", "-I", numbers, cwd=folder).stdout
        return re.findall(r"Test +#\d+: (\w+)", output)

    def test_frameworks_run_the_selected_and_the_unknown(self):
        shop.reword_discount(self.project)
        self.check_frameworks(["discount", "unknown"])

    def test_an_empty_selection_leaves_frameworks_only_the_unknown(self):
        self.check_frameworks(["unknown"])

    def test_ctest_runs_the_entries_of_the_selected(self):
        shop.break_tax(self.project)
        self.project.replace("test/check.c", "tax(200), 40", "tax(200), 42")
        self.assertEqual(
            self.ctest_runs("build"), ["tax", "gtest", "catch2", "doctest"]
        )

    def test_an_empty_selection_leaves_ctest_nothing(self):
        self.assertEqual(self.ctest_runs("build"), [])

    def test_ctest_runs_the_entries_that_have_an_unknown_case(self):
        ran = self.ctest_runs("build-gcc", "--test-dir", "build-gcc")
        self.assertEqual(ran, ["gtest", "catch2", "doctest"])

    def test_the_lists_have_the_same_tests_in_one_order(self):
        shop.reword_discount(self.project)
        names = self.printed("names").splitlines()
        self.assertCountEqual(
            names,
            [
                "discount",
                "Shop.Discount",
                "Discount, by Catch2",
                "Discount, by doctest",
            ],
        )
        self.assertEqual(list(self.project.selection()), names)
        rows = csv.DictReader(io.StringIO(self.printed("csv")))
        self.assertEqual([row["test"] for row in rows], names)
        table = self.printed("table")
        self.assertEqual(re.findall(r"(?m)^(\S.*)  \(.*s\)$", table), names)
        self.assertEqual(table.count("runs `discount` (src/price.c:"), len(names))
