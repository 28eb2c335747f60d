"""`run`, and the settings that widen or narrow what it runs."""

import re

import shop


def failures(output):
    """They are shown as they come, and so tell the order in which tests ran."""
    return re.findall(r"(?m)^FAILED: (\w+)", output)


class Run(shop.RecordedShopTest):
    def test_nothing_runs_without_a_change(self):
        output, cases = shop.run(self.project)
        self.assertEqual(cases, {})
        self.assertIn("Skipped 4 tests", output)

    def test_it_builds_and_shows_a_failure_with_its_output(self):
        shop.break_tax(self.project)
        output, cases = shop.run(self.project, status=1)
        self.assertRegex(output, r"FAILED: tax \(.*\)\ngot 42, wanted 40\n")
        self.assertRegex(output, r"Skipped 3 tests, saving .*s of .*s\.\nBuild: ")
        self.assertEqual(list(cases), ["tax"])
        self.assertIn("got 42, wanted 40", cases["tax"].findtext("failure"))
        self.assertEqual(self.project.baseline.read_bytes(), self.first_baseline)

    def test_tests_run_in_the_order_of_select(self):
        shop.break_postage(self.project)
        shop.break_tax(self.project)
        for first, second in ("postage", "tax"), ("tax", "postage"):
            self.project.write({"values.csv": f"test,value\n{first},1e6\n"})
            options = ["--catalog", "values.csv", "-j1"]
            output = self.project.impact("run", *options, status=1).stdout
            self.assertEqual(list(self.project.selection(*options)), [first, second])
            self.assertEqual(failures(output), [first, second])

    def test_fail_fast_stops_at_the_first_failure(self):
        shop.break_tax(self.project)
        shop.break_postage(self.project)
        output, cases = shop.run(self.project, "-j1", "--fail-fast", status=1)
        self.assertEqual(len(cases), 1)
        self.assertEqual(failures(output), list(cases))

    def test_all_runs_every_test(self):
        shop.break_postage(self.project)
        output, cases = shop.run(self.project, "--all", status=1)
        self.assertCountEqual(cases, shop.TESTS)
        self.assertIn("missed no failure", output)

    def test_all_reports_the_failure_that_ignore_hides(self):
        self.project.write({".clang-impact": "ignore: [src/rates.h]"})
        shop.break_tax(self.project)
        shop.break_postage(self.project)
        self.assertSelects(["postage"])
        output = self.project.impact("run", "--all", "-j1", status=1).stdout
        self.assertEqual(failures(output), ["postage", "tax"])
        self.assertIn("MISSED: tax", output)
        self.assertIn("missed 1 failure", output)

    def test_a_new_test_runs(self):
        shop.append(self.project, "CMakeLists.txt", "add_test(new check tax)")
        _, cases = shop.run(self.project)
        self.assertEqual(list(cases), ["new"])

    def test_a_failed_test_is_selected_until_it_passes(self):
        shop.break_tax(self.project)
        self.project.impact("run", "--update", status=1)
        self.assertEqual(
            self.project.selection(), {"tax": ["did not pass when it was recorded"]}
        )
        self.project.replace("test/check.c", "40", "42")
        self.project.impact("run", "--update")
        self.assertSelects([])

    def test_a_failed_build_runs_nothing(self):
        self.project.replace("src/post.c", "3 + grams", "3 + ounces")
        done = self.project.impact("run", status=2)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"(?s)post\.c:4:.*\nerror: the build failed")

    def test_always_run(self):
        self.project.write({".clang-impact": 'always-run: ["ver*"]'})
        (reason,) = self.project.selection()["version"]
        self.assertIn("always-run", reason)
        self.assertEqual(list(shop.run(self.project)[1]), ["version"])

    def test_run_all_on_selects_all_and_names_the_cause(self):
        self.project.write({".clang-impact": 'run-all-on: ["*.lock"]'})
        self.assertSelects([])
        self.project.write({"deps/conan.lock": "zlib/1.3"})
        self.assertSelects(shop.TESTS)
        self.assertIn("4 tests: deps/conan.lock", self.project.impact("run").stdout)

    def test_ignore_symbols_hides_only_the_stamp(self):
        self.project.replace("src/post.c", '"v1"', '"v2"')
        shop.break_postage(self.project)
        self.assertSelects(["version", "postage"])
        self.project.write({".clang-impact": "ignore-symbols: [Stamp]"})
        self.assertSelects(["postage"])
