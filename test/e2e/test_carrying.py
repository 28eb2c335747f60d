"""A test that `run --update` does not run again loses no dependency."""

from project import ProjectTest

FILES = {
    "vendor/scale.h": """
        static inline int halve(int x) { return x / 2; }
        static inline int scale(int x) { return halve(x) * 6; }
    """,
    "bonus.c": "int bonus(int x) { return x + 7; }\n",
    "check.c": """
        #include <scale.h>
        int bonus(int x);
        int main(int count, char **words) {
          if (words[1][0] == 's')
            return scale(4) != 12;
          if (words[1][0] == 'b')
            return bonus(1) != 8;
          return 0;
        }
    """,
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(Carry C)
        add_executable(check check.c bonus.c)
        target_include_directories(check SYSTEM PRIVATE vendor)
        set_source_files_properties(bonus.c PROPERTIES COMPILE_OPTIONS
          "-fno-profile-instr-generate;-fno-coverage-mapping")
        enable_testing()
        foreach(name scale bonus other)
          add_test(NAME ${name} COMMAND check ${name})
        endforeach()
    """,
}


class Carrying(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.impact("record")
        cls.project.impact("record", "--name=by hand", "--", "build/check", "scale")

    def test_a_header_stops_being_a_system_header(self):
        self.project.replace("CMakeLists.txt", " SYSTEM", "")
        self.project.impact("run", "--update")
        self.project.replace("vendor/scale.h", "x / 2", "x / 4")
        self.assertSelects(["scale", "by hand"])

    def test_a_file_gains_instrumentation(self):
        self.project.replace(
            "CMakeLists.txt", "-fno-profile-instr-generate;-fno-coverage-mapping", ""
        )
        self.project.impact("run", "--update")
        self.project.replace("bonus.c", "x + 7", "x + 9")
        selected = self.project.selection()
        self.assertIn("bonus", selected)
        self.assertNotIn("other", selected)
