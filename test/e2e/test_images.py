"""A test that reads a module as a file depends on all that the module is made from."""

import shutil

import shop
from project import ProjectTest
from tiny import TinyTest

FILES = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.20)
        project(images C)
        enable_testing()
        add_library(toll toll.c)
        add_executable(reader reader.c)
        target_link_libraries(reader toll)
        add_executable(idle idle.c)
        add_test(NAME by-path COMMAND reader $<TARGET_FILE:reader>)
        add_test(NAME by-proc COMMAND reader /proc/self/exe)
        add_test(NAME other-file COMMAND reader /dev/null)
        add_test(NAME idle COMMAND idle)
    """,
    "toll.c": "int toll(void) { return 0; }\n",
    "reader.c": """
        #include <stdio.h>
        int toll(void);
        int main(int count, char **words) { return !fopen(words[1], "r") + toll(); }
    """,
    "idle.c": "int main(void) { return 0; }\n",
}


class Images(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.impact("record")

    def test_a_comment_concerns_only_the_readers(self):
        shop.append(self.project, "toll.c", "/* Free for now. */")
        self.assertSelects(["by-path", "by-proc"], "--no-build")
        self.assertSelects(["by-path", "by-proc"])

    def test_another_module_concerns_no_reader(self):
        self.project.replace("idle.c", "0", "1")
        self.assertSelects(["idle"], "--no-build")

    def test_another_checkout_is_no_change(self):
        moved = self.scratch(self.files)
        baseline = shutil.copy(self.project.baseline, moved.outside)
        self.assertEqual(moved.selection("--baseline", baseline), {})


class SharedState(TinyTest):
    def test_only_other_code_lets_a_reader_disturb_later_cases(self):
        body = """
            find_package(GTest REQUIRED)
            add_executable(t t.cpp toll.cpp)
            target_link_libraries(t GTest::gtest_main)
            add_test(NAME t COMMAND t)
        """
        cases = """
            #include <gtest/gtest.h>
            int toll(), size;
            TEST(S, Reads) { size = fgetc(fopen("/proc/self/exe", "r")); }
            TEST(S, Later) { EXPECT_LT(size, 256); }
            TEST(S, Toll) { toll(); }
        """
        files = {"t.cpp": cases, "toll.cpp": "int toll() { return 0; }\n"}
        project = self.recorded(body, files, languages="CXX")
        shop.append(project, "toll.cpp", "// Free for now.")
        self.assertSelects(["S.Reads"])
        project.replace("toll.cpp", "0", "1")
        self.assertSelects(["S.Reads", "S.Later", "S.Toll"])
