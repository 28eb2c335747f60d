"""--budget takes tests in order while they fit, and says what it left out."""

from project import ProjectTest
from tiny import READER

TESTS = ["cheap", "dear", "far", "prepare", "idle"]

FILES = {
    "CMakeLists.txt": f"""
        cmake_minimum_required(VERSION 3.20)
        project(thrift C)
        enable_testing()
        add_executable(app main.c)
        foreach(name {" ".join(TESTS)})
          add_test(NAME ${{name}} COMMAND app ${{name}})
        endforeach()
        set_tests_properties(prepare PROPERTIES FIXTURES_SETUP data)
        set_tests_properties(far PROPERTIES FIXTURES_REQUIRED data)
    """,
    "main.c": """
        int near(void) { return 1; }
        int far(void) { return 2; }

        int main(int count, char **words) {
          switch (words[1][0]) {
          case 'c':
          case 'd':
            return near() < 0;
          case 'f':
            return far() < 0;
          }
          return 0;
        }
    """,
    ".clang-impact": "catalog: costs.csv\n",
    "costs.csv": """
        test,value,run_cost,maintenance_cost
        dear,100000,50s,10s
        far,1000,15s,
        cheap,1,10s,
        prepare,0,5s,
        idle,1,10s,
    """,
}


class Budget(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.impact("record")

    def setUp(self):
        self.project.replace("main.c", "return 1;", "return 3;")
        self.project.replace("main.c", "return 2;", "return 4;")

    def admitted(self, budget, command="select"):
        tests = self.project.json(command, "--budget", budget)["tests"]
        return [test["name"] for test in tests]

    def test_a_test_that_does_not_fit_is_passed_over(self):
        self.assertEqual(self.admitted("70s"), ["dear", "cheap"])
        self.assertEqual(self.admitted("59s"), ["far", "cheap", "prepare"])
        self.assertEqual(self.admitted("0"), [])

    def test_a_test_is_admitted_only_with_its_fixtures(self):
        self.assertEqual(self.admitted("19s"), ["cheap"])

    def test_a_share_is_of_all_tests(self):
        self.assertEqual(self.admitted("20%"), ["far", "prepare"])
        self.assertCountEqual(self.admitted("100%", "rank"), TESTS)
        self.assertNotIn("idle", self.admitted("1d"))

    def test_it_names_the_tests_and_the_code_that_it_left_out(self):
        budget = self.project.json("select", "--budget", "1m")["budget"]
        self.assertEqual((budget["seconds"], budget["spent"]), (60, 60))
        self.assertEqual(budget["left_out"], ["far", "cheap", "prepare"])
        self.assertEqual(budget["untested"], ["`far` (main.c:2)"])
        table = self.project.impact("select", "--budget", "1m").stdout
        self.assertRegex(table, r"leaves out 3 tests that must run.*\n  far ")
        self.assertRegex(table, r"no admitted test:\n  `far` \(main\.c:2\)")

    def test_a_filter_leaves_out_the_same(self):
        words = ("--budget=1m", "--format=ctest", "-R", ".")
        text = self.project.impact("select", *words).stdout
        self.project.write({"../filter.txt": text})
        filter_file = self.project.outside / "filter.txt"
        listing = self.project.run("ctest", "-N", "-I", filter_file, cwd="build").stdout
        self.assertRegex(listing, r"#2: dear\s+Total Tests: 1")

    def test_what_an_update_leaves_out_stays_due(self):
        output = self.project.impact("run", "--update", "--budget", "1m").stdout
        self.assertRegex(output, "Ran 1 test ")
        self.assertSelects(["far", "cheap", "prepare"])

    def test_bad_usage(self):
        for words in (
            ["select", "--budget", "soon"],
            ["select", "--budget", "-1s"],
            ["select", "--budget", "2m%"],
            ["select", "--budget="],
            ["run", "--budget", "1m", "--all"],
            ["rank", "--budget", "1m", "--by", "feature"],
        ):
            with self.subTest(words):
                self.assertIn("--budget", self.project.impact(*words, status=2).stderr)


class Preparations(ProjectTest):
    """A test can need another one that is not its fixture."""

    def assertOnlyTogether(self, project, giver, taker):
        project.write({"../costs.csv": f"test,run_cost\n{giver},10s\n{taker},10s\n"})
        for budget, names in ("19s", []), ("20s", [giver, taker]):
            admitted = project.selection("--catalog=../costs.csv", "--budget", budget)
            self.assertCountEqual(admitted, names, budget)

    def test_a_test_is_admitted_only_with_the_writer_of_its_file(self):
        project = self.scratch(
            {
                "CMakeLists.txt": """
                    cmake_minimum_required(VERSION 3.20)
                    project(relay C)
                    enable_testing()
                    add_executable(read read.c)
                    add_test(NAME write COMMAND sh -c "echo 1 > ../../note")
                    add_test(NAME read COMMAND read ../../note)
                """,
                "read.c": READER,
            }
        )
        project.impact("record", "-j1")
        project.replace("read.c", "!= '1'", "< '1'")
        self.assertRegex(project.selection()["write"][0], "writes .*which read uses")
        self.assertOnlyTogether(project, "write", "read")

    def test_a_case_is_admitted_only_with_those_that_prepare_its_state(self):
        project = self.scratch(
            {
                "CMakeLists.txt": """
                    cmake_minimum_required(VERSION 3.20)
                    project(door CXX)
                    enable_testing()
                    find_package(GTest REQUIRED)
                    add_executable(door door.cpp)
                    target_link_libraries(door GTest::gtest_main)
                    add_test(NAME door COMMAND door)
                """,
                "door.cpp": """
                    #include <gtest/gtest.h>
                    static int Visits;
                    int visits() { return Visits + 0; }
                    TEST(Door, Enters) { Visits = 1; }
                    TEST(Door, Counts) { EXPECT_LT(visits(), 5); }
                """,
            }
        )
        project.impact("record")
        project.replace("door.cpp", "Visits + 0", "Visits + 1")
        self.assertRegex(project.selection()["Door.Enters"][0], "before Door.Counts")
        self.assertOnlyTogether(project, "Door.Enters", "Door.Counts")
