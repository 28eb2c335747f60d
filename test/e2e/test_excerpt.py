"""A query reads only the code of the programs that a change concerns."""

import sqlite3
from contextlib import closing

from fees import FeesTest
from tiny import TinyTest

CASES = """
    #include <fstream>
    #include <gtest/gtest.h>
    static char Seen = '1';
    TEST(S, Writes) { std::ifstream(DATA) >> Seen; }
    TEST(S, Reads) { EXPECT_EQ(Seen, '1'); }
    TEST(S, Apart) {}
"""


def lose_symbols(project):
    with closing(sqlite3.connect(project.baseline)) as database, database:
        database.execute("DELETE FROM facts_3")


class Unread(FeesTest):
    def test_symbols_are_read_only_for_a_change_to_code(self):
        lose_symbols(self.fees(files={"README": "Fees"}))
        self.project.write({"README": "Fees and taxes"})
        self.assertSelects([])
        self.project.replace("fee.c", "+ 1", "+ 2")
        for words in ["select"], ["run"], ["run", "--update"]:
            done = self.project.impact(*words, status=2)
            self.assertRegex(done.stderr, "is damaged .*record again")

    def test_a_unit_that_lacks_its_symbols_is_never_cached(self):
        project = self.fees()
        whole = project.baseline.read_bytes()
        lose_symbols(project)
        project.impact("select", "--no-build", "--", "-DCMAKE_C_FLAGS=-g", status=2)
        project.baseline.write_bytes(whole)
        project.replace("fee.c", "+ 1", "+ 2")
        self.assertSelects(["fee"], "--no-build")

    def test_a_member_that_a_program_comes_to_take(self):
        more = """
            add_library(spare spare.c)
            target_link_libraries(tax_test spare)
        """
        files = {
            "spare.c": "int spare(void) { return 0; }\n",
            "tax_test.c": '#include <stdlib.h>\nint main(void) { return atoi("0"); }\n',
        }
        self.fees(more, files)
        self.project.write({"spare.c": "int atoi(const char *text) { return 1; }\n"})
        self.assertBreaks(["tax"])


class Members(TinyTest):
    def test_one_that_is_taken_only_for_a_template(self):
        body = """
            add_library(box box.cpp)
            foreach(name named stripped)
              add_executable(${name} t.cpp)
              target_link_libraries(${name} box)
              add_test(NAME ${name} COMMAND ${name})
            endforeach()
            target_link_options(stripped PRIVATE -Wl,-x)
        """
        files = {
            "box.h": "template <class T> T get();\n",
            "box.cpp": "template <class T> T get() { return 41; }\n"
            "int instantiate() { return get<int>(); }\n",
            "t.cpp": '#include "box.h"\nint main() { return get<int>() != 41; }\n',
        }
        self.recorded(body, files, languages="CXX").replace("box.cpp", "41", "42")
        self.assertBreaks(["named", "stripped"])

    def test_a_namesake_in_a_program_that_is_not_read(self):
        body = """
            add_executable(p p.c a/util.c b/util.c)
            add_executable(q q.c a/util.c)
            add_test(NAME p COMMAND p)
            add_test(NAME q COMMAND q)
        """
        files = {
            f"{name}/util.c": "static int helper(void) { return 0; }\n"
            f"int {name}(void) {{ return helper(); }}\n"
            for name in "ab"
        } | {
            f"{program}.c": f"int {name}(void);\nint main(void) {{ return {name}(); }}\n"
            for program, name in (("p", "b"), ("q", "a"))
        }
        project = self.recorded(body, files)
        project.replace("CMakeLists.txt", "p.c a/util.c", "p.c")
        project.impact("run", "--update")
        project.replace("b/util.c", "return 0", "return 1")
        self.assertIn("p", project.selection("--no-build"))
        self.assertIn("FAILED: p", project.impact("run", status=1).stdout)


class SharedState(TinyTest):
    def test_a_program_is_read_once_one_of_its_cases_is_selected(self):
        body = """
            find_package(GTest REQUIRED)
            add_executable(t t.cpp)
            target_compile_definitions(t PRIVATE DATA="${CMAKE_SOURCE_DIR}/data")
            target_link_libraries(t GTest::gtest_main)
            add_test(NAME t COMMAND t)
        """
        self.recorded(body, {"t.cpp": CASES, "data": "1"}, languages="CXX")
        self.project.write({"data": "2"})
        self.assertSelects(["S.Writes", "S.Reads"], "--no-build")
        self.assertIn("FAILED: t::S.Reads", self.project.impact("run", status=1).stdout)

    def test_a_variable_that_cases_of_two_programs_write_is_named_once(self):
        body = """
            find_package(GTest REQUIRED)
            add_compile_definitions(DATA="${CMAKE_SOURCE_DIR}/data")
            foreach(name t u)
              add_executable(${name} ${name}.cpp seen.cpp)
              target_link_libraries(${name} GTest::gtest_main)
              add_test(NAME ${name} COMMAND ${name})
            endforeach()
        """
        cases = CASES.replace("static char Seen = '1'", "extern char Seen")
        files = {"t.cpp": cases, "u.cpp": cases.replace("Writes", "Fills")}
        files |= {"seen.cpp": "char Seen = '1';\n", "data": "1"}
        self.recorded(body, files, languages="CXX").write({"data": "2"})
        summary = self.project.impact("select", "--no-build").stdout
        self.assertEqual(summary.count("the state in"), 1, summary)
        self.assertIn("2 tests: the state in `Seen`", summary)
