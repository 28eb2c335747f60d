"""Code that the build compiles from outside the source root is the project's."""

import shutil

from project import ProjectTest


def files(extra):
    """The folder `extra` holds a library, and need not move with the checkout."""
    return {
        "app/CMakeLists.txt": f"""
            cmake_minimum_required(VERSION 3.20)
            project(app C)
            enable_testing()
            add_subdirectory(../units units)
            add_subdirectory({extra} extra)
            add_executable(host host.c ../loose/zero.c)
            target_link_libraries(host extra)
            foreach(name inches feet label)
              add_test(NAME ${{name}} COMMAND host $<TARGET_FILE:units> ${{name}})
            endforeach()
        """,
        "app/host.c": """
            #include <dlfcn.h>
            int zero(void), one(void);
            int main(int count, char **words) {
              int (*check)(void) = dlsym(dlopen(words[1], RTLD_NOW), words[2]);
              return check() ? zero() : one();
            }
        """,
        "loose/zero.c": "int zero(void) { return 0; }\n",
        "units/CMakeLists.txt": """
            add_library(units MODULE src/units.c)
            target_include_directories(units PRIVATE api)
            target_compile_definitions(units PRIVATE "HOME=\\"${CMAKE_CURRENT_SOURCE_DIR}\\"")
        """,
        "units/api/units.h": "int inches(void), feet(void), label(void);\n",
        "units/label.txt": "m\n",
        "units/src/units.c": """
            #include "units.h"
            #include <stdio.h>
            int inches(void) { return 254; }
            int feet(void) { return 3048; }
            int label(void) { return fgetc(fopen(HOME "/label.txt", "r")) == 'm'; }
        """,
    }


class Annexes(ProjectTest):
    @classmethod
    def prepare(cls):
        cls.project.write(
            files(cls.project.outside / ".cache/extra")
            | {
                ".gitignore": "build/\n",
                "../.cache/extra/CMakeLists.txt": "add_library(extra one.c)\n",
                "../.cache/extra/one.c": "int one(void) { return 1; }\n",
            }
        )
        cls.project.impact("record", cwd="app")

    def test_an_edit_selects_the_tests_that_ran_it(self):
        self.project.replace("units/src/units.c", "254", "0")
        for words in ("--no-build",), ():
            reasons = self.project.selection(*words, cwd="app")
            self.assertEqual(list(reasons), ["inches"])
            self.assertIn("../units/src/units.c:3", reasons["inches"][0])

    def test_data_is_traced(self):
        self.project.write({"units/label.txt": "km\n"})
        self.assertSelects(["label"], cwd="app")

    def test_the_checkout_can_move(self):
        moved = self.scratch(files(self.project.outside / ".cache/extra"))
        baseline = shutil.copy(
            self.project.root / "app/build/clang-impact.db", moved.outside
        )
        self.assertEqual(moved.selection("--baseline", baseline, cwd="app"), {})
        moved.replace("units/src/units.c", "3048", "0")
        reasons = moved.selection("--baseline", baseline, cwd="app")
        self.assertEqual(list(reasons), ["feet"])
