"""`run` builds what its tests need, and checks that the rest would still build."""

from fees import FILES, FeesTest, sources
from project import LLVM_MAJOR
from tiny import results

LOADER = """
    #include <dlfcn.h>
    #include <stdio.h>
    int main(void) {
      void *plugin = dlopen("./libplugin.so", RTLD_NOW);
      FILE *data = fopen("data.txt", "r");
      return !plugin || !data || ((int (*)(void))dlsym(plugin, "get"))() != 1;
    }
"""
HELPERS = """
    add_library(plugin MODULE plugin.c)
    add_custom_command(OUTPUT data.txt COMMAND echo 1 > data.txt)
    add_custom_target(data ALL DEPENDS data.txt)
    add_executable(tool tool.c)
    add_executable(loader loader.c)
    target_link_libraries(loader ${CMAKE_DL_LIBS})
    add_test(NAME loader COMMAND loader)
    add_test(NAME script COMMAND sh ${CMAKE_SOURCE_DIR}/script.sh)
"""
HELPER_FILES = {
    "plugin.c": "int get(void) { return 1; }\n",
    "tool.c": "int main(void) { return 0; }\n",
    "loader.c": LOADER,
    "script.sh": "./tool\n",
}
SCRIPT = "add_test(NAME script COMMAND sh ${CMAKE_SOURCE_DIR}/script.sh)\n"
OWN_CLANG = f"-DCMAKE_C_COMPILER=clang-{LLVM_MAJOR}"
IDLE_TOOL = {
    "tool.c": '#include "all.h"\nint one = One;\nint main(void) { return 0; }\n',
    "script.sh": "true\n",
}


class WithNinja(FeesTest):
    def targets(self):
        options = self.in_new_folder("--format=targets")
        return self.project.impact("select", *options).stdout.split()

    def test_only_the_program_of_a_selected_test(self):
        self.fees().replace("fee.c", "+ 1", "+ 2")
        self.assertEqual(self.targets(), ["fee_test"])
        self.assertEqual(self.compiled("fresh"), [])
        (test,) = self.project.json("select", "--no-build")["tests"]
        self.assertEqual(test["program"], "<build>/fee_test")
        self.assertEqual(test["targets"], ["fee_test"])
        self.assertJobs(["fee"], 1, ["fee", "fee_test"])

    def test_plugins_data_and_tools_as_they_were_used(self):
        project = self.fees(HELPERS, HELPER_FILES)
        project.replace("loader.c", "!= 1", "!= 2 - 1")
        project.write({"script.sh": "./tool || exit 1\n"})
        self.assertEqual(self.targets(), ["data", "loader", "plugin", "tool"])
        self.assertJobs([], 2, ["loader", "plugin", "tool"])

    def test_a_test_that_turns_to_something_unbuilt_runs_again(self):
        project = self.fees(HELPERS, HELPER_FILES)
        project.write({"script.sh": "./tool && ./tax_test && grep 1 data.txt\n"})
        for done, _ in self.both_jobs():
            self.assertEqual(results(done), ([], 1))
            self.assertIn("will run again with it: tax_test", done.stderr)

    def test_a_stale_program_does_not_let_a_test_pass(self):
        project = self.fees("add_executable(tool tool.c)\n" + SCRIPT, IDLE_TOOL)
        project.write({"script.sh": "./tool\n"})
        project.replace("tool.c", "return 0", "return 1")
        self.assertRunFails(["script"])

    def test_nor_one_that_reads_what_that_test_wrote(self):
        more = "add_executable(tool tool.c)\n" + SCRIPT
        more += "add_test(NAME after COMMAND grep 0 status)\n"
        self.start(more, FILES | IDLE_TOOL | {"script.sh": "echo 0 > status\n"})
        self.record("-j1")
        self.project.write({"script.sh": "./tool; echo $? > status\n"})
        self.project.replace("tool.c", "return 0", "return 1")
        self.assertRunFails(["after"], ran=2)

    def test_a_new_file_in_a_folder_that_the_build_copies(self):
        more = """
            add_custom_target(data ALL COMMAND ${CMAKE_COMMAND} -E copy_directory
              ${CMAKE_SOURCE_DIR}/cases cases)
            add_test(NAME t COMMAND sh -c "! ls cases | grep bad")
        """
        self.fees(more, {"cases/good": ""}).write({"cases/bad": ""})
        self.assertJobs(["t"], 1, [])
        self.assertRunFails(["t"])

    def test_a_target_that_must_not_compile_is_left_to_its_test(self):
        more = "add_executable(bad EXCLUDE_FROM_ALL bad.c)\n" + SCRIPT
        project = self.fees(more, {"bad.c": "not C\n", "script.sh": "! test -e bad\n"})
        project.write({"script.sh": "ls; ! test -e bad\n"})
        for done, _ in self.both_jobs():
            self.assertEqual(results(done), ([], 1))

    def test_a_step_that_no_test_needs_and_that_now_fails(self):
        more = """
            add_custom_command(OUTPUT words DEPENDS words.txt
              COMMAND grep good ${CMAKE_SOURCE_DIR}/words.txt > words)
            add_custom_target(translate ALL DEPENDS words)
        """
        project = self.fees(more, {"words.txt": "good\n"})
        project.write({"words.txt": "very good\n"})
        self.assertJobs([], 0, [])
        project.write({"words.txt": "bad\n"})
        self.assertBuildFails("the build failed")

    def test_a_body_that_compiles_only_in_the_headers_own_source(self):
        files = {
            "tax.h": "struct T;\nstatic inline int get(struct T *t) { return 1; }\n",
            "tax.c": 'struct T { int m; };\n#include "tax.h"\n'
            "int tax(int x) { return x + 1; }\n",
            "tax_test.c": '#include "tax.h"\n' + sources("tax")["tax_test.c"],
        }
        self.fees(files=files).replace("tax.h", "return 1", "return t->m")
        self.assertBuildFails("struct T")

    def test_a_flag_that_brings_a_warning_that_is_an_error(self):
        self.arguments += (OWN_CLANG,)
        strict = "target_compile_options(tax PRIVATE -Werror)\n"
        project = self.fees(strict, {"tax.c": FILES["tax.c"] + 'char *p = "x";\n'})
        project.replace("CMakeLists.txt", "-Werror", "-Werror -Wwrite-strings")
        self.assertBuildFails("-Werror")

    def test_a_unit_that_no_longer_compiles(self):
        project = self.fees("add_executable(tool tool.c)\n" + SCRIPT, IDLE_TOOL)
        project.write({"all.h": "enum { Two = 2 };\n"})
        self.assertBuildFails(r"(?s)tool\.c.*One.*the build failed")

    def test_a_warning_that_is_an_error(self):
        self.arguments += (OWN_CLANG,)
        strict = "target_compile_options(tax PRIVATE -Wall -Werror)\n"
        project = self.fees(strict)
        for text in "static int unused;\n", "/* /* */\n":
            project.write({"tax.c": sources("tax")["tax.c"] + text})
            self.assertBuildFails("-Werror")

    def test_a_program_that_no_longer_links(self):
        more = "add_executable(tool tool.c spare.c)\n" + SCRIPT
        files = IDLE_TOOL | {
            "tool.c": "int spare(void), v;\nint main(void) { return spare(); }\n",
            "spare.c": "int spare(void) { return 0; }\n",
        }
        project = self.fees(more, files)
        for text in "int other;\n", files["spare.c"] + "int v = 1;\n":
            project.write({"spare.c": text})
            self.assertBuildFails("undefined|multiple def|duplicate")

    def test_a_new_program_and_its_test(self):
        project = self.fees(files=sources("toll"))
        project.replace("CMakeLists.txt", "fee tax", "fee tax toll")
        project.replace("toll.c", "+ 1", "+ 2")
        self.assertJobs(["toll"], 1, ["toll", "toll_test"])

    def test_the_output_of_a_command_that_is_gone(self):
        line = "add_custom_target(c ALL COMMAND ${CMAKE_COMMAND} -E touch made)\n"
        project = self.fees(line + "add_test(NAME t COMMAND cat made)\n")
        project.replace("CMakeLists.txt", line, "")
        self.assertRunFails(["t"])

    def test_a_generator_whose_output_is_the_same(self):
        more = """
            add_custom_command(OUTPUT rate.h DEPENDS rate.txt VERBATIM
              COMMAND sed s/,.*// ${CMAKE_SOURCE_DIR}/rate.txt > rate.h)
            target_sources(tax PRIVATE rate.h)
            target_include_directories(tax PRIVATE ${CMAKE_BINARY_DIR})
        """
        tax = '#include "rate.h"\nint tax(int x) { return x + RATE; }\n'
        project = self.fees(more, {"rate.txt": "#define RATE 1,a\n", "tax.c": tax})
        project.write({"rate.txt": "#define RATE 1,b\n"})
        done = project.impact("run", *self.in_new_folder())
        self.assertEqual((results(done), self.compiled("fresh")), (([], 0), ["tax"]))
        project.write({"rate.txt": "#define RATE 2,b\n"})
        self.assertJobs(["tax"], 1, ["tax", "tax_test"])

    def test_a_generator_that_reads_outside_the_project(self):
        project = self.start("")
        rate = project.outside / "elsewhere" / "rate"
        project.write({rate: "1"})
        body = f"""
            add_custom_target(data ALL COMMAND cat {rate} > rate.txt)
            add_executable(read read.c)
            add_test(NAME t COMMAND read rate.txt)
        """
        project.write({"CMakeLists.txt": project.read("CMakeLists.txt") + body})
        self.record()
        project.write({rate: "2"})
        self.assertRunFails(["t"])


class WithMake(FeesTest):
    arguments = ("-GUnix Makefiles",)
    targets = WithNinja.targets
    test_programs = WithNinja.test_only_the_program_of_a_selected_test
    test_helpers = WithNinja.test_plugins_data_and_tools_as_they_were_used
    test_checks = WithNinja.test_a_unit_that_no_longer_compiles


class Commands(FeesTest):
    def test_cases_that_are_discovered_after_the_build(self):
        body = """
            find_package(GTest REQUIRED)
            include(GoogleTest)
            foreach(name a b)
              add_executable(${name} ${name}.cpp)
              target_link_libraries(${name} GTest::gtest_main)
              gtest_discover_tests(${name})
            endforeach()
        """
        files = {
            f"{name}.cpp": f"#include <gtest/gtest.h>\nTEST({name}, Old) {{}}\n"
            for name in "ab"
        }
        project = self.start(body, files, languages="CXX")
        self.record()
        self.price(parse=0.1, step=1, test=1)
        project.write({"a.cpp": files["a.cpp"] + "TEST(a, New) { FAIL(); }\n"})
        done = self.job(status=1)
        self.assertRegex(done.stdout, r"(?s)FAILED: a::a\.New.*Ran 1 test.*Skipped 3")
        self.assertEqual(self.compiled("own"), ["a"])

        project.write(files)
        project.replace("CMakeLists.txt", "s(${name})", "s(${name} EXTRA_ARGS -x)")
        unbuilt = project.selection(*self.in_new_folder("--no-build"))
        self.assertCountEqual(unbuilt, ["a.Old", "b.Old"])

    def test_cases_that_are_made_from_what_was_not_built(self):
        body = """
            find_package(GTest REQUIRED)
            add_custom_target(data ALL COMMAND ${CMAKE_COMMAND} -E touch made)
            add_executable(a a.cpp)
            target_link_libraries(a GTest::gtest_main)
            add_test(NAME a COMMAND a)
        """
        old = "#include <gtest/gtest.h>\n#include <unistd.h>\nTEST(a, Old) {}\n"
        project = self.start(body, {"a.cpp": old}, languages="CXX")
        self.record()
        new = """
            struct New : testing::TestWithParam<int> {};
            TEST_P(New, Fails) { EXPECT_EQ(GetParam(), 0); }
            INSTANTIATE_TEST_SUITE_P(, New, testing::Range(0, 2 + access("made", 0)));
        """
        project.write({"a.cpp": old + new})
        self.assertRegex(self.job(status=1).stdout, r"FAILED: a::New\.Fails/1")

    def test_an_entry_that_becomes_one_test_once_all_is_built(self):
        body = """
            find_package(GTest REQUIRED)
            add_custom_target(data ALL COMMAND ${CMAKE_COMMAND} -E touch made)
            add_executable(a a.cpp)
            target_link_libraries(a GTest::gtest_main)
            add_test(NAME core::unit COMMAND a)
        """
        old = "#include <gtest/gtest.h>\n#include <unistd.h>\nTEST(a, Old) {}\n"
        project = self.start(body, {"a.cpp": old}, languages="CXX")
        self.record()
        new = 'static int ends = access("made", 0) ? 0 : (_exit(1), 1);\n'
        project.write({"a.cpp": old + new})
        self.assertIn("FAILED: core::unit", self.job(status=1).stdout)

    def test_the_targets_can_be_built_by_hand(self):
        project = self.fees()
        project.replace("fee.c", "+ 1", "+ 2")
        self.configure_own()
        options = self.in_new_folder("--test-dir=../own")
        refused = project.impact("run", *options, status=2)
        self.assertRegex(refused.stderr, "fee needs fee_test in .*give --build")
        project.run("cmake", "--build", "../own", "--target", "fee_test")
        self.assertRunFails(["fee"], *options)

    def test_build_needs_a_configured_folder_of_the_user(self):
        project = self.fees()
        done = project.impact("run", "--build", status=2)
        self.assertIn("--test-dir", done.stderr)
        (project.outside / "own").mkdir()
        done = project.impact("run", "--build", "--test-dir=../own", status=2)
        self.assertIn("is not configured; run `cmake -B ../own`", done.stderr)

    def test_the_closing_lines(self):
        self.fees().replace("fee.c", "x + 1", "1 + x")
        self.price(parse=0.1, step=0.25, test=100)
        *_, parts, whole = self.job().stdout.splitlines()
        self.assertRegex(parts, r"^Build: .* of .*\. Analysis: .*\. Tests: .* of .*\.$")
        self.assertRegex(whole, "than building and running everything")

    def test_a_saving_that_rests_on_recorded_times_alone_is_a_bound(self):
        self.fees()
        self.price(parse=0.1, step=100, test=100)
        self.assertRegex(self.job().stdout, r"of work, up to .* less than building")

    def test_record_leaves_out_what_is_never_built(self):
        more = "add_executable(broken EXCLUDE_FROM_ALL broken.c)\n"
        project = self.start(more, {"broken.c": "not C\n"})
        self.assertIn("Indexed 0 units", self.record().stderr)
        self.assertEqual(project.json("select")["incomplete"], [])

    def test_record_only_what_the_tests_need(self):
        more = """
            add_executable(tool tool.c)
            add_executable(example read.c)
        """
        project = self.fees(more + SCRIPT, IDLE_TOOL | {"script.sh": "./tool\n"})
        done = project.impact("record", "--only-needed", "-p", "../fresh")
        self.assertIn("The tests look for tool", done.stderr)
        self.assertIn("Recorded 4 tests", done.stdout)
        built = ["fee", "fee_test", "tax", "tax_test", "tool"]
        self.assertEqual(self.compiled("fresh"), built)
        again = project.impact("record", "--only-needed")
        self.assertIn("The tests look for tool", again.stderr)
        project.replace("tool.c", "return 0", "return 1")
        self.assertRunFails(["script"], "-p", "../fresh", "--update")
        self.assertEqual(self.compiled("fresh"), built)
        project.replace("CMakeLists.txt", "COMMAND true", "COMMAND example none")
        self.assertRunFails(["other", "script"], "-p", "../fresh", "--update")
        self.assertIn("read", self.compiled("fresh"))

    def test_a_file_of_the_user_that_a_test_adds_to_stays(self):
        body = """
            add_executable(read read.c)
            add_test(NAME t COMMAND sh -c "echo >> log && echo >> new")
        """
        project = self.start(body)
        project.write({"build/log": "mine\n"})
        self.record()
        self.record()
        self.assertEqual(project.read("build/log"), "mine\n\n\n")
        self.assertEqual(project.read("build/new"), "\n")
