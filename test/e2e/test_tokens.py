"""Edits that no fingerprint shows take the Tokens or the Units floor, and say so."""

import shutil

from project import ProjectTest

LIBRARY = "inline int rate() { return 2; }\n"

FILES = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.20)
        project(fees CXX)
        enable_testing()
        add_executable(fees fees.cpp)
        target_include_directories(fees SYSTEM PRIVATE ${CMAKE_SOURCE_DIR}/../one)
        add_executable(idle idle.cpp)
        add_test(light fees)
        add_test(heavy fees heavy)
        add_test(idle idle)
        """,
    "fees.cpp": """
        #include <rate.h>
        int main(int count, char **) {
          if (count > 1) {
            int extra = rate();
            return extra - 2;
          }
          return 0;
        }
        """,
    "idle.cpp": "int main() {}\n",
}


class Floors(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.write({"../one/rate.h": LIBRARY, "../one/spare.h": "int spare();"})
        cls.project.impact("record")

    def setUp(self):
        self.project.write({"../one/rate.h": LIBRARY})

    def floors(self):
        return [floor["level"] for floor in self.project.json("select")["floors"]]

    def assertFloor(self, floor, reason, tests):
        selected = self.project.selection()
        self.assertCountEqual(selected, tests)
        for reasons in selected.values():
            self.assertIn(reason, "\n".join(reasons))
        self.assertEqual(self.floors(), [floor])

    def move_library(self, text):
        shutil.copytree(
            self.project.outside / "one",
            self.project.outside / "two",
            dirs_exist_ok=True,
        )
        self.project.write({"../two/rate.h": text})
        self.project.replace("CMakeLists.txt", "../one", "../two")

    def test_an_attribute_that_clang_ignores_changes_its_branch(self):
        self.project.replace("fees.cpp", "int extra", "[[vendor::odd]] int extra")
        self.assertFloor("tokens", "`main` (fees.cpp:2)", ["heavy"])

    def test_an_ordinary_edit_takes_no_floor(self):
        self.project.replace("fees.cpp", "extra - 2", "2 - extra")
        self.assertSelects(["heavy"])
        self.assertEqual(self.floors(), [])

    def test_a_pragma_changes_its_unit(self):
        self.project.replace("fees.cpp", "0;\n}", "0;\n}\n#pragma vendor on")
        self.assertFloor("units", "fees.cpp:9", ["light", "heavy"])

    def test_an_upgraded_header_changes_its_unit(self):
        self.project.write({"../one/rate.h": LIBRARY + "#pragma vendor on\n"})
        self.assertFloor("units", "one/rate.h", ["light", "heavy"])

    def test_a_header_may_be_upgraded_in_another_place(self):
        self.move_library(LIBRARY + "#pragma vendor on\n")
        self.assertFloor("units", "two/rate.h", ["light", "heavy"])

    def test_the_same_header_in_another_place_changes_nothing(self):
        self.move_library(LIBRARY)
        self.assertSelects([])

    def test_one_more_outside_header_changes_nothing(self):
        self.project.replace("fees.cpp", "int main", "#include <spare.h>\nint main")
        self.assertSelects([])
