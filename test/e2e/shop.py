"""A tiny C project that builds in a moment. Each test runs one function."""

import xml.etree.ElementTree as XML

from project import ProjectTest

TESTS = ["tax", "discount", "postage", "version"]

SOURCES = {
    "src/rates.h": """
        enum { TaxPercent = 20 };
    """,
    "src/shop.h": """
        int tax(int net);
        int discount(int items);
        int postage(int grams);
        const char *version(void);
    """,
    "src/price.c": """
        #include "rates.h"
        #include "shop.h"

        int tax(int net) {
          return net * TaxPercent / 100;
        }

        int discount(int items) {
          if (items > 100) {
            return 25;
          }
          return items > 9 ? 10 : 0;
        }
    """,
    "src/post.c": """
        #include "shop.h"

        int postage(int grams) {
          return 3 + grams / 500;
        }

        static const char Stamp[] = "v1";

        const char *version(void) {
          return Stamp;
        }
    """,
    "test/check.c": """
        #include "shop.h"
        #include <stdio.h>
        #include <string.h>

        static int expect(int got, int wanted) {
          printf("got %d, wanted %d\\n", got, wanted);
          return got != wanted;
        }

        int main(int count, char **words) {
          if (!strcmp(words[1], "tax"))
            return expect(tax(200), 40);
          if (!strcmp(words[1], "discount"))
            return expect(discount(10), 10);
          if (!strcmp(words[1], "postage"))
            return expect(postage(1000), 5);
          return expect(version()[0], 'v');
        }
    """,
}

FILES = SOURCES | {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(Shop C)
        add_library(shop src/price.c src/post.c)
        target_include_directories(shop PUBLIC src)
        add_executable(check test/check.c)
        target_link_libraries(check shop)
        enable_testing()
        foreach(name tax discount postage version)
          add_test(NAME ${name} COMMAND check ${name})
        endforeach()
    """,
}


def break_tax(project):
    project.replace("src/rates.h", "20", "21")


def break_postage(project):
    project.replace("src/post.c", "3 + grams", "4 + grams")


def reword_discount(project):
    """A change that one test executes, and still passes."""
    project.replace("src/price.c", "items > 9", "items >= 10")


def append(project, name, text):
    (project.root / name).write_text(project.read(name) + text + "\n")


def configure(project, folder, *options):
    """An ordinary build folder, with GCC unless an option says otherwise."""
    usual = ["-GNinja", "-DCMAKE_C_COMPILER=gcc", "-DCMAKE_CXX_COMPILER=g++"]
    usual.append("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    project.run("cmake", "-B", folder, *usual, *options)


def run(project, *words, **how):
    """Returns the output of `run`, and its JUnit cases by name."""
    report = project.outside / "junit.xml"
    done = project.impact("run", "--junit", report, *words, **how)
    cases = XML.parse(report).iter("testcase")
    return done.stdout, {case.get("name"): case for case in cases}


class RecordedShopTest(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.impact("record")
