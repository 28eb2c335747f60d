"""Each case of pytest, unittest, lit or a project's own harness is a test."""

import re
import sys
from collections.abc import Mapping

from project import LIT
from tiny import TinyTest, results

APP = """
    #include <stdio.h>
    #include <string.h>
    int fee(void) { return 0; }
    int tax(void) { return 0; }
    int setup(void) { return 0; }
    int main(int count, char **words) {
      if (!strcmp(words[1], "--list"))
        return puts("fee\\ntax") < 0;
      if (!strcmp(words[1], "setup"))
        return setup();
      return !strcmp(words[1], "fee") ? fee() : tax();
    }
"""
SUITE = """
    add_executable(app app.c)
    add_library(rates SHARED rates.c)
    add_executable(idle read.c)
    add_test(NAME suite COMMAND %s WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}/qa)
    set_tests_properties(suite PROPERTIES ENVIRONMENT BIN=${CMAKE_BINARY_DIR})
"""
FILES = {
    "app.c": APP,
    "rates.c": "int rate(void) { return 1; }\n",
    ".gitignore": "/build/\n__pycache__/\n",
    "qa/helpers.py": """
        import ctypes, os, subprocess
        def app(word): subprocess.run([os.environ["BIN"] + "/app", word], check=True)
        def rates(): return ctypes.CDLL(os.environ["BIN"] + "/librates.so")
    """,
}


class RunnerTest(TinyTest):
    def suite(self, command, files):
        return self.recorded(SUITE % command, FILES | dict(files))

    def cases(self):
        tests = self.project.json("rank")["tests"]
        return sorted(test["name"] for test in tests if test["name"] != "other")

    def failures(self, *words):
        """The cases that fail, and how many tests run."""
        output = self.project.impact("run", *words, status=1).stdout
        failed = re.findall(r"(?m)^FAILED: \w+::(.*) \([\d.]+ m?s\)$", output)
        self.project.forget_failures()
        return sorted(failed), int(re.findall(r"Ran (\d+) test", output)[-1])

    def assertBreaksOnly(self, function, names):
        """In the recorded folder, and in a pull request's job."""
        old = self.project.read("app.c")
        start = f"{function}(void) {{ return "
        self.project.replace("app.c", start + "0", start + "1")
        self.assertSelects(names)
        self.assertEqual(self.failures(), (names, len(names)))
        self.assertEqual(self.failures("--all")[0], names)
        self.project.run("rm", "-rf", "../own")
        self.project.run("cmake", "-B../own", *self.arguments)
        job = self.in_new_folder("--test-dir=../own", "--build")
        self.assertEqual(self.failures(*job), (names, len(names)))
        self.assertFalse((self.project.outside / "own/idle").exists())
        self.project.write({"app.c": old})

    def filtered(self, form, *command):
        """What the runner prints when it is given the filter."""
        text = self.project.impact("select", "--format", form).stdout
        self.project.write({"../chosen.py": text})
        env = {"BIN": str(self.project.root / "build"), "PYTHONPATH": "../.."}
        words = [text.strip() if word is None else word for word in command]
        done = self.project.run(sys.executable, *words, cwd="qa", env=env, status=None)
        return done.stdout + done.stderr


class Pytest(RunnerTest):
    tests: Mapping[str, str] = {
        "qa/conftest.py": """
            import helpers, pytest
            @pytest.fixture(scope="session")
            def books(): helpers.app("setup")
        """,
        "qa/test_cli.py": """
            import helpers, pytest
            def test_fee(tmp_path): helpers.app("fee")
            @pytest.mark.parametrize("word", ["tax", "a b::c"])
            def test_fee_not(word, books): helpers.app(word)
        """,
        "qa/test_lib.py": """
            import helpers, pytest
            def test_rate(): assert helpers.rates().rate() == 1
            @pytest.mark.xfail
            def test_known(): assert False
            def test_left_out(): assert False
        """,
    }

    def test_programs_libraries_fixtures_and_files(self):
        project = self.suite(f'{sys.executable} -m pytest -q -k "not left"', self.tests)
        taxed = [f"test_cli.py::test_fee_not[{word}]" for word in ("a b::c", "tax")]
        in_lib = ["test_lib.py::test_known", "test_lib.py::test_rate"]
        self.assertEqual(self.cases(), ["test_cli.py::test_fee", *taxed, *in_lib])
        self.assertBreaksOnly("fee", ["test_cli.py::test_fee"])
        self.assertBreaksOnly("setup", taxed)

        project.replace("rates.c", "1", "2")
        self.assertEqual(self.failures(), (["test_lib.py::test_rate"], 1))
        project.replace("rates.c", "2", "1")
        project.replace("qa/helpers.py", "check=True", "check=1")
        self.assertEqual(len(project.selection()), 5)
        project.replace("qa/helpers.py", "check=1", "check=True")
        project.replace("qa/test_lib.py", "def test_left_out", "def test_new")
        self.assertSelects([*in_lib, "test_lib.py::test_new"])
        self.assertIn("suite", project.selection("--no-build"))

        output = self.filtered("pytest", "-m", "pytest", "-p", "chosen")
        self.assertIn("1 failed, 1 passed, 3 deselected, 1 xfailed", output)

    def test_the_time_of_a_case_is_the_one_that_pytest_gives(self):
        slow_start = """
            import pytest, sys, time
            if "test_b" in str(sys.argv): time.sleep(0.5)
            @pytest.hookimpl(hookwrapper=True)
            def pytest_runtest_makereport(): (yield).get_result().duration = 0.001
        """
        cases = "def test_a(): pass\ndef test_b(): pass\n"
        self.suite("pytest-3", {"qa/conftest.py": slow_start, "qa/test_it.py": cases})
        tests = self.project.json("rank")["tests"]
        seconds = [round(t["seconds"], 4) for t in tests if t["entry"] == "suite"]
        self.assertEqual(seconds, [0.003, 0.003])

    def test_a_conftest_that_another_has_displaced(self):
        more = {"qa/sub/conftest.py": "", "qa/sub/test_sub.py": "def test_it(): pass"}
        project = self.suite('pytest-3 -k "not left"', {**self.tests, **more})
        project.replace("qa/conftest.py", 'helpers.app("setup")', "assert False")
        self.assertEqual(len(self.failures()[0]), 2)

    def test_a_suite_with_a_set_up_is_one_test(self):
        body = SUITE % "pytest-3 test_cli.py"
        body += "    set_tests_properties(suite PROPERTIES DEPENDS other)"
        self.recorded(body, FILES | dict(self.tests))
        self.assertEqual(self.cases(), ["suite"])

    def test_a_file_that_cannot_be_collected_fails(self):
        project = self.suite("pytest-3 test_cli.py", self.tests)
        self.assertEqual(len(self.cases()), 3)
        project.replace("qa/test_cli.py", "import helpers", "import missing")
        self.assertRunFails(["suite"])

    def test_cases_that_need_one_another_are_one_test(self):
        tests = "seen = []\ndef test_a(): seen.append(1)\ndef test_b(): assert seen\n"
        self.suite("pytest-3", {"qa/test_all.py": tests})
        self.assertEqual(self.cases(), ["suite"])


class Unittest(RunnerTest):
    tests: Mapping[str, str] = {
        "qa/test_cli.py": """
            import helpers, unittest
            class Fee(unittest.TestCase):
                def test_it(self):
                    with self.subTest(): helpers.app("fee")
            class Tax(unittest.TestCase):
                @classmethod
                def setUpClass(cls): helpers.app("setup")
                def test_it(self): helpers.app("tax")
            if __name__ == "__main__":
                unittest.main()
        """,
        "qa/test_lib.py": """
            import helpers, unittest
            class Rate(unittest.TestCase):
                def test_it(self): self.assertEqual(helpers.rates().rate(), 1)
        """,
    }

    def test_discovery(self):
        project = self.suite(f"{sys.executable} -B -m unittest discover", self.tests)
        self.assertEqual(len(self.cases()), 3)
        self.assertBreaksOnly("fee", ["test_cli.Fee.test_it"])
        project.replace("qa/test_lib.py", ", 1)", ", 2)")
        self.assertEqual(self.failures(), (["test_lib.Rate.test_it"], 1))
        output = self.filtered("unittest", "../../chosen.py", "discover")
        self.assertRegex(output, r"(?s)Ran 1 test .*failures=1")

    def test_a_script(self):
        self.suite(f"{sys.executable} test_cli.py -v", self.tests)
        self.assertBreaksOnly("setup", ["__main__.Tax.test_it"])


class Lit(RunnerTest):
    tests: Mapping[str, str] = {
        "qa/lit.cfg.py": """
            import lit.formats, os
            config.name, config.suffixes = "qa", [".test"]
            config.test_format = lit.formats.ShTest()
            config.test_exec_root = os.environ["BIN"] + "/qa"
            config.substitutions.append(("%app", os.environ["BIN"] + "/app"))
        """,
        "qa/fee.test": "RUN: %app fee\n",
        "qa/more/tax+1.test": "RUN: %app tax\n",
        "qa/known.test": "XFAIL: *\nRUN: false\n",
    }

    def test_each_file(self):
        project = self.suite(f"{sys.executable} {LIT} -sv .", self.tests)
        self.assertEqual(len(self.cases()), 3)
        self.assertBreaksOnly("tax", ["qa :: more/tax+1.test"])
        project.write({"qa/known.test": "RUN: false\n"})
        self.assertEqual(self.failures(), (["qa :: known.test"], 1))
        output = self.filtered("lit", LIT, ".", None)
        self.assertIn("Testing: 1 of 3 tests", output)

    def test_a_shard_is_one_test(self):
        shard = "--num-shards 2 --run-shard 1"
        self.suite(f"{sys.executable} {LIT} {shard} .", self.tests)
        self.assertEqual(self.cases(), ["suite"])


class OwnHarness(RunnerTest):
    settings = """
        tests:
          - name: app
            list: ["${build}/app", --list]
            command: ["${build}/app", "${case}"]
    """

    def test_its_cases(self):
        body = "add_executable(app app.c)\nadd_executable(idle read.c)"
        project = self.recorded(body, {"app.c": APP, ".clang-impact": self.settings})
        self.assertEqual(self.cases(), ["fee", "tax"])
        self.assertBreaksOnly("fee", ["fee"])
        project.replace("app.c", r"fee\ntax", r"fee\ntax\ntoll")
        self.assertSelects(["toll"])
        for listing in 'puts("") < 0', "1":
            project.write({"app.c": re.sub(r"puts.*< 0", listing, APP)})
            self.assertRunFails(["app"])

    def test_a_row_of_its_table_selects_only_its_case(self):
        source = """
            #include <stdio.h>
            #include <string.h>
            static int good(void) { return 0; }
            static int bad(void) { return 1; }
            static const struct row { const char *name; int (*run)(void); } rows[] = {
              {"fee", good},
              {"tax", good},
            };
            int main(int count, char **words) {
              LOOP {
                if (!strcmp(words[1], "--list") && *row.name != '_') puts(row.name);
                if (!strcmp(words[1], row.name)) return row.run();
              }
              return count > 2 ? bad() : 0;
            }
        """
        by_size = "for (int i = 0; i < sizeof rows / sizeof *rows; ++i)"
        for name, text in (
            ("app.c", source.replace("LOOP", by_size).replace("row.", "rows[i].")),
            ("app.cpp", source.replace("LOOP", "for (auto &row : rows)")),
        ):
            files = {name: text, ".clang-impact": self.settings}
            body = f"add_executable(app {name})"
            project = self.recorded(body, files, languages="C CXX")
            for rows, selected in (
                ('{"toll", bad}, {"tax", good},', ["toll"]),
                ('{"tax", bad},', ["tax"]),
                ("", []),
                ('{"_helper", bad}, {"tax", good},', ["fee", "tax"]),
                ('{"tax", good}, {"fee", good},', ["fee", "tax"]),
            ):
                with self.subTest(name + rows):
                    project.write({name: text.replace('{"tax", good},', rows)})
                    self.assertSelects(selected)
            grown = text.replace('{"tax"', '{"toll", good}, {"tax"')
            project.write({name: grown.replace(".run();", ".run() * 1;")})
            self.assertSelects(["fee", "tax", "toll"])

    def test_a_case_that_looks_at_the_other_rows(self):
        source = """
            #include <stdio.h>
            #include <string.h>
            int good(void) { return 0; }
            int few(void);
            struct { const char *name; int (*run)(void); } rows[] = {
              {"fee", good}, {"few", few}, {0}};
            int few(void) { return rows[2].name != 0; }
            int main(int count, char **words) {
              for (int i = 0; rows[i].name; ++i)
                if (*words[1] == '-') puts(rows[i].name);
                else if (!strcmp(words[1], rows[i].name)) return rows[i].run();
            }
        """
        files = {"app.c": source, ".clang-impact": self.settings}
        project = self.recorded("add_executable(app app.c)", files)
        project.replace("app.c", "{0}", '{"tax", good}, {0}')
        self.assertEqual(self.failures(), (["few"], 2))

    def test_the_program_that_lists_is_built_too(self):
        settings = self.settings.replace('app", --list', 'lister", --list')
        body = "add_executable(app app.c)\nadd_executable(lister list.c)"
        files = {"app.c": APP, "list.c": APP, ".clang-impact": settings}
        project = self.recorded(body, files)
        project.write({"list.c": '#include "more.h"\n' + APP, "more.h": ""})
        project.replace("list.c", r"fee\ntax", r"fee\ntax\ntoll")
        self.assertEqual(results(project.impact("run")), ([], 1))

    def test_a_list_needs_a_place_for_the_case(self):
        project = self.start("", {".clang-impact": self.settings})
        project.replace(".clang-impact", "${case}", "all")
        self.assertIn("give both or neither", self.record(status=2).stderr)
