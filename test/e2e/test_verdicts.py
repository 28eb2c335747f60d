"""Where clang-impact stands in for CTest, it gives CTest's verdicts."""

import json
import os
import re

from fees import FeesTest
from project import LLVM_MAJOR, TOOL, set_up
from tiny import TinyTest, results

CUSTOM = "configure_file(custom.cmake CTestCustom.cmake COPYONLY)\n"
MAIN = {"t.c": "int main(void) { return 0; }"}
PRINTS = "add_test(NAME t COMMAND printenv DEPOT)\nadd_executable(read read.c)\n"


class Scripts(TinyTest):
    def test_variables_and_output_of_the_custom_script(self):
        custom = "execute_process(COMMAND echo {)\nset(ENV{DEPOT} north)\n"
        project = self.recorded(CUSTOM + PRINTS, {"custom.cmake": custom})
        project.replace("custom.cmake", "set(ENV{DEPOT} north)", "")
        self.assertBreaks(["t"], ran=2)

    def test_commands_around_all_tests(self):
        custom = """
            set(CTEST_CUSTOM_PRE_TEST "sh -c \\"echo 1 > first\\"" "cp first second")
            set(CTEST_CUSTOM_POST_TEST "rm first second")
        """
        body = "add_executable(read read.c)\nadd_test(NAME t COMMAND read second)\n"
        project = self.recorded(CUSTOM + body, {"custom.cmake": custom})
        self.assertFalse((project.root / "build/first").exists())
        project.replace("custom.cmake", "echo 1", "echo 2")
        self.assertRunFails(["t"], "-E", "TEST", ran=5)

    def test_a_path_that_is_added_to_is_the_same_for_any_caller(self):
        custom = 'set(ENV{DEPOT} "north:$ENV{DEPOT}")\n'
        self.start(CUSTOM + PRINTS, {"custom.cmake": custom}, env={"DEPOT": "x"})
        self.record()
        self.assertSelects([], env={"DEPOT": "y"})

    def test_the_environment_and_the_filter_of_a_preset(self):
        presets = {
            "version": 3,
            "configurePresets": [
                {"name": "dev", "binaryDir": "own", "environment": {"DEPOT": "north"}}
            ],
            "testPresets": [
                {"name": name, "configurePreset": "dev", "filter": {"exclude": less}}
                for name, less in (("dev", {"name": "bad"}), ("few", {"name": "^[bo]"}))
            ],
        }
        body = PRINTS + "add_test(NAME bad COMMAND false)\n"
        project = self.start(body, {"CMakePresets.json": json.dumps(presets)})
        project.write({"own/CTestTestfile.cmake": "add_test(stale false)\n"})
        for cmake in "/usr/bin", set_up("conda/bin"):
            with self.subTest(cmake):
                project.environment["PATH"] = f"{cmake}:{os.environ['PATH']}"
                folder = f"../{len(str(cmake))}"
                done = project.impact("record", "-p", folder, "--", "--preset", "dev")
                self.assertIn("Recorded 2 tests", done.stdout)
        project.write({".clang-impact": "test-preset: few\n"})
        self.assertIn("Recorded 1 test ", project.impact("record", "-p", folder).stdout)

    def test_a_configuration_that_is_not_there(self):
        self.arguments = ("-GNinja Multi-Config",)
        project = self.recorded("add_executable(read read.c)")
        self.build_clean()
        words = ("run", "--test-dir=../own", "--config")
        project.impact(*words, "debug")
        self.assertIn("Debug;Release", project.impact(*words, "Debgu", status=2).stderr)


class Presets(TinyTest):
    arguments = ("--preset", "dev")

    def with_preset(self, body, fields, files=None):
        """The fields are inherited from an included file, ahead of others."""
        other = {"timeout": 900, "repeat": {"mode": "until-fail", "count": 1}}
        inner = [
            {"name": "first", "hidden": True, "inherits": "root"},
            {"name": "root", "hidden": True, **fields},
            {"name": "second", "hidden": True, "execution": other},
        ]
        parents = ["first", "second"] if "execution" in fields else "first"
        outer = {
            "version": 4,
            "include": ["ci/presets.json"],
            "configurePresets": [{"name": "dev", "binaryDir": "own"}],
            "testPresets": [
                {"name": "dev", "configurePreset": "dev", "inherits": parents}
            ],
        }
        presets = {
            "CMakePresets.json": json.dumps(outer),
            "ci/presets.json": json.dumps({"version": 4, "testPresets": inner}),
        }
        return self.start(
            "add_executable(read read.c)\n" + body, presets | (files or {})
        )

    def assertFailing(self, names):
        """Under CTest and under `record`."""
        self.project.run("cmake", *self.arguments)
        output = self.project.run("ctest", *self.arguments, status=None).stdout
        self.assertCountEqual(re.findall(r"(?m)^\s+\d+ - (\w+) \(", output), names)
        output = self.record(status=1 if names else 0).stdout
        self.assertCountEqual(
            re.findall(r"(?m)^(?!FLAKY)[A-Z ]+: (\w+) \(", output), names
        )

    def test_each_source_of_the_default_time_limit(self):
        body = """
            add_test(NAME hangs COMMAND sleep 60)
            add_test(NAME apart COMMAND sleep 60)
            set_tests_properties(apart PROPERTIES TIMEOUT_AFTER_MATCH "900;never")
            add_test(NAME own COMMAND sleep 2.5)
            set_tests_properties(own PROPERTIES TIMEOUT 900)
        """
        dart = "set(DART_TESTING_TIMEOUT 2 CACHE STRING -)\ninclude(CTest)\n"
        for start, fields in (
            ("", {"execution": {"timeout": 2, "jobs": 4}}),
            ("include(CTest)\n", {"overwriteConfigurationFile": ["TimeOut=2"]}),
            (dart, {}),
        ):
            with self.subTest(fields):
                self.with_preset(start + body, fields)
                self.assertFailing(["hangs", "apart"])

    def test_an_included_file_that_macros_name(self):
        body = "add_test(NAME hangs COMMAND sleep 60)"
        project = self.with_preset(body, {"execution": {"timeout": 2}})
        project.replace("CMakePresets.json", '"version": 4', '"version": 9')
        project.replace("CMakePresets.json", '"ci/', '"${sourceDir}/$penv{PLACE}/')
        path = f"{set_up('conda/bin')}:{os.environ['PATH']}"
        project.environment |= {"PATH": path, "PLACE": "ci"}
        self.assertFailing(["hangs"])

    def test_another_time_limit_selects(self):
        project = self.with_preset("", {"execution": {"timeout": 77}})
        self.record()
        project.replace("ci/presets.json", "77", "66")
        self.assertSelects(["other"])

    def test_repeats(self):
        body = """
            foreach(way rises falls)
              add_test(NAME ${way} COMMAND sh ${CMAKE_SOURCE_DIR}/${way}.sh)
            endforeach()
        """
        files = {"rises.sh": "! mkdir risen", "falls.sh": "mkdir fallen"}
        for mode, failing in ("until-pass", []), ("until-fail", ["rises", "falls"]):
            with self.subTest(mode):
                repeat = {"mode": mode, "count": 2}
                self.with_preset(body, {"execution": {"repeat": repeat}}, files)
                self.assertFailing(failing)

    def test_a_filter_by_number_and_an_entry_that_ctest_runs(self):
        body = """
            add_test(NAME bad COMMAND false)
            add_test(NAME apart COMMAND true)
            set_tests_properties(apart PROPERTIES TIMEOUT_AFTER_MATCH "900;never")
        """
        self.with_preset(body, {"filter": {"include": {"index": {"start": 2}}}})
        self.assertFailing([])


class Properties(TinyTest):
    def test_a_pattern_in_the_middle_of_long_output(self):
        body = """
            add_executable(read read.c)
            add_test(NAME t COMMAND sh ${CMAKE_SOURCE_DIR}/long.sh)
            set_tests_properties(t PROPERTIES FAIL_REGULAR_EXPRESSION ERROR)
        """
        half = "printf %035000000d 0\n"
        self.start(body, {"long.sh": f"{half}echo ERROR\n{half}"})
        self.assertIn("FAILED: t", self.record(status=1).stdout)

    def test_those_that_only_ctest_understands(self):
        body = """
            add_executable(read read.c)
            set(CTEST_RESOURCE_SPEC_FILE ${CMAKE_SOURCE_DIR}/resources.json)
            add_test(NAME slot COMMAND printenv CTEST_RESOURCE_GROUP_0_GPUS)
            set_tests_properties(slot PROPERTIES RESOURCE_GROUPS gpus:1)
            add_test(NAME slow COMMAND sh -c
              "echo go; $<TARGET_FILE:read> pause || exec sleep 60")
            set_tests_properties(slow PROPERTIES TIMEOUT_AFTER_MATCH "3;go"
              WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
        """
        resources = {
            "version": {"major": 1, "minor": 0},
            "local": [{"gpus": [{"id": "0"}]}],
        }
        files = {"resources.json": json.dumps(resources), "pause": "1"}
        self.recorded(body, files).replace("read.c", "'1'", "'2'")
        self.assertRunFails(["slow"])


class Limits(TinyTest):
    def passes(self, source, *flags):
        self.arguments = ("-GNinja", f"-DCMAKE_C_FLAGS={' '.join(flags)}")
        body = "add_executable(t t.c)\nadd_test(NAME t COMMAND t)"
        return self.recorded(body, {"t.c": source})

    def test_threads_that_count_side_by_side(self):
        source = """
            #include <pthread.h>
            static void *work(void *p) { return p; }
            int main(void) {
              pthread_t a, b;
              pthread_create(&a, 0, work, 0), pthread_create(&b, 0, work, 0);
              pthread_join(a, 0), pthread_join(b, 0);
            }
        """
        project = self.passes(source, "-fsanitize=thread")
        project.replace("t.c", "{ return p; }", "{ static int n; return ++n, p; }")
        self.assertIn("data race", project.impact("run", status=1).stdout)

    def test_a_test_that_lowers_its_own_limits(self):
        source = """
            #include <stdio.h>
            #include <stdlib.h>
            #include <sys/resource.h>
            #include <sys/wait.h>
            #include <unistd.h>
            int main(void) {
              setrlimit(RLIMIT_AS, &(struct rlimit){20 << 20, 20 << 20});
              setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
              char name[32];
              for (int i = 0; i < 9000; ++i)
                sprintf(name, "UNSET_%d", i), getenv(name);
              if (!fork()) _exit(!malloc(1 << 20) || getenv("LAST"));
              int status;
              return wait(&status) < 0 || status;
            }
        """
        self.passes(source)
        self.assertSelects(["t"], env={"LAST": "1"})

    def test_a_limit_of_the_caller(self):
        project = self.start("add_executable(t t.c)\nadd_test(t t)", MAIN)
        project.run("prlimit", "--fsize=20000000", TOOL, "record")
        self.assertSelects([])

    def test_a_warning_of_a_compiler_that_the_user_did_not_choose(self):
        body = """
            add_compile_options(-Wall -Werror)
            add_executable(t t.c)
            add_executable(bad EXCLUDE_FROM_ALL t.c)
            add_test(NAME t COMMAND ${CMAKE_COMMAND} --build . --target bad)
            set_tests_properties(t PROPERTIES WILL_FAIL ON)
        """
        project = self.start(body, {"t.c": "int main(int x, char **y) { x = x; }"})
        self.assertIn("had to parse 0", self.record().stderr)
        named = ("-p", "../named", "--", f"-DCMAKE_C_COMPILER=clang-{LLVM_MAJOR}")
        self.assertIn("-Werror", project.impact("record", *named, status=2).stderr)

    def test_a_clang_whose_coverage_cannot_be_read(self):
        body = "set(CMAKE_C_COMPILER_VERSION 24.1.0)\nadd_executable(read read.c)"
        self.start(body)
        done = self.record(status=2)
        self.assertRegex(done.stderr, r"Clang\s+14\s+to\s+23")
        self.assertNotIn("Building", done.stderr)


class Narrowing(FeesTest):
    def setUp(self):
        more = """
            set_tests_properties(fee PROPERTIES LABELS "slow;money")
            set_tests_properties(tax PROPERTIES LABELS money FIXTURES_REQUIRED books)
            add_test(NAME open COMMAND true)
            set_tests_properties(open PROPERTIES FIXTURES_SETUP books)
        """
        self.fees(more)

    def ctest_runs(self, *words):
        listing = self.project.run("ctest", "-N", *words, cwd="build").stdout
        return re.findall(r"Test +#\d+: (\w+)", listing)

    def test_each_option_leaves_what_it_does_for_ctest(self):
        for words in (
            ["-L", "slow"],
            ["-L", "mon", "-L", "^s"],
            ["-LE", "slow"],
            ["-LE", "slow", "-LE", "money"],
            ["-R", "^t|e$"],
            ["-E", "^o", "-LE", "slow"],
            ["-E", "^o", "-R", "t"],
        ):
            for building in "-j2", "--no-build":
                with self.subTest([*words, building]):
                    tests = self.project.json("rank", *words, building)["tests"]
                    names = [test["name"] for test in tests]
                    self.assertCountEqual(names, self.ctest_runs(*words))
        for words, message in (["-R", "none"], "leave none"), (["-L", "("], "regular"):
            self.assertIn(message, self.project.impact("run", *words, status=2).stderr)

    def test_what_a_recording_left_out_runs(self):
        self.assertIn("Recorded 3 tests", self.record("-LE", "slow").stdout)
        self.assertSelects(["fee"])
        self.assertSelects(["fee"], "--no-build")
        self.project.replace("fee.c", "+ 1", "+ 2")
        self.assertEqual(results(self.project.impact("run", "-LE", "slow")), ([], 0))
        self.assertRunFails(["fee"], "-L", "slow")

    def test_a_filter_never_leaves_out_a_selected_test(self):
        self.project.replace("tax.c", "+ 1", "+ 2")

        def saved(*words):
            self.project.write(
                {"../filter": self.project.impact("select", *words).stdout}
            )
            return self.project.outside / "filter"

        for words in ["-LE", "slow"], ["-E", "fee"], ["-R", "."]:
            self.assertIn("tax", self.ctest_runs("-I", saved("--format=ctest"), *words))
            exact = saved("--format=ctest", *words)
            self.assertCountEqual(self.ctest_runs("-I", exact, *words), ["open", "tax"])

        names = saved("--format=ctest-exclude")
        words = ["-N", "--test-dir", "build", "--exclude-from-file", names]
        listing = self.project.run(set_up("conda/bin/ctest"), *words).stdout
        self.assertCountEqual(re.findall(r"#\d+: (\w+)", listing), ["open", "tax"])

        first = "add_test(NAME nightly CONFIGURATIONS Night COMMAND true)\nforeach"
        self.project.replace("CMakeLists.txt", "\nforeach", "\n" + first)
        self.assertIn("tax", self.ctest_runs("-I", saved("--format=ctest"), "-CNight"))


class WrongTurns(FeesTest):
    def test_the_folder_that_has_been_recorded_is_named(self):
        project = self.start("add_executable(read read.c)")
        self.record("-p", "build-impact")
        for words in ["run"], ["gaps", "-p", "build-impcat"]:
            done = project.impact(*words, status=2)
            self.assertIn("give -p build-impact", done.stderr)

    def test_gaps_takes_a_tested_folder(self):
        self.fees().replace("fee.c", "+ 1", "+ 2")
        self.configure_own()
        done = self.project.impact("gaps", *self.in_new_folder("--test-dir=../own"))
        self.assertIn("fee.c:2: executed by 1 test", done.stdout)

    def test_data_that_nests_too_deeply(self):
        project = self.fees()
        deep = "[" * 200_000
        for name, text in (
            (".clang-impact", f"ignore: {deep}"),
            (".clang-impact", f"model: a\nmodel: b\nignore: {deep}"),
            (".clang-impact", "- " * 200_000),
            ("../db/compile_commands.json", deep),
        ):
            project.write({".clang-impact": "", name: text})
            done = project.impact("coupling", "-p", "../db", status=2)
            self.assertRegex(done.stderr, "nests too deeply|given twice")
