"""Which GoogleTest programs fork after they have made their cases."""

from project import ProjectTest

# A case writes a file whose name says where its value was made.
CASES = """
    #include <fstream>
    #include <gtest/gtest.h>
    #include <unistd.h>
    struct P : testing::TestWithParam<int> {};
    TEST_P(P, A) {
      std::string name = program_invocation_short_name;
      std::ofstream(name + (GetParam() == getpid() ? ".early" : ".late"),
                    std::ios::app) << "x";
    }
    INSTANTIATE_TEST_SUITE_P(R, P, testing::Values(getpid(), getpid()));
"""
# These declare what they use, since GoogleTest's header takes long to compile.
FILTER = """
    #include <string>
    namespace testing { extern std::string FLAGS_gtest_filter; }
    bool asks() { return testing::FLAGS_gtest_filter.empty(); }
"""
COMMAND = """
    #include <string>
    #include <vector>
    namespace testing::internal { std::vector<std::string> GetArgvs(); }
    bool asks() { return testing::internal::GetArgvs().empty(); }
"""


def main(first=""):
    return f"""
        #include <gtest/gtest.h>
        char **kept;
        int main(int count, char **words) {{
          {first}
          testing::InitGoogleTest(&count, words);
          return RUN_ALL_TESTS();
        }}
    """


FILES = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.20)
        project(p CXX)
        set(CMAKE_CXX_STANDARD 17)
        enable_testing()
        find_package(GTest REQUIRED)
        add_library(cases OBJECT cases_test.cpp)
        function(program name)
          add_executable(${name} $<TARGET_OBJECTS:cases> ${ARGN})
          target_link_libraries(${name} GTest::gtest_main)
          foreach(case 0 1)
            add_test(NAME ${name}${case}
              COMMAND ${name} --gtest_filter=R/P.A/${case})
          endforeach()
        endfunction()
        program(stock)
        program(gold)
        target_link_options(gold PRIVATE -fuse-ld=gold)
        program(lld)
        target_link_options(lld PRIVATE -fuse-ld=lld -Wl,--gc-sections)
        foreach(name own keeps branches filter command)
          program(${name} ${name}.cpp)
        endforeach()
    """,
    "cases_test.cpp": CASES,
    "own.cpp": main(),
    "keeps.cpp": main("kept = words;"),
    "branches.cpp": main("if (count > 1 && words[1][15] == 'X') return 0;"),
    "filter.cpp": FILTER,
    "command.cpp": COMMAND,
}


class LateFork(ProjectTest):
    files = FILES

    def late_programs(self):
        build = self.project.root / "build"
        for mark in [*build.glob("*.early"), *build.glob("*.late")]:
            mark.unlink()
        self.assertIn("Recorded 16 tests", self.project.impact("record", "-j1").stdout)
        marks = [*build.glob("*.early"), *build.glob("*.late")]
        self.assertEqual([mark.read_text() for mark in marks], ["xx"] * 8)
        return [mark.stem for mark in marks if mark.suffix == ".late"]

    def test_only_those_in_which_nothing_else_sees_the_filter(self):
        self.assertCountEqual(self.late_programs(), ["stock", "gold", "lld", "own"])

    def test_none_if_a_library_that_any_may_load_sees_it(self):
        text = self.project.read("CMakeLists.txt")
        plugin = "add_library(plugin MODULE filter.cpp)\n"
        self.project.write({"CMakeLists.txt": text + plugin})
        self.assertEqual(self.late_programs(), [])
