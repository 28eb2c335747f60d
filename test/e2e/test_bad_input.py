"""Bad input gets status 2 and one message, and leaves the baseline alone."""

import shop

COMBINED_DIFF = """
    diff --cc src/rates.h
    index 1111111,2222222..3333333
    --- a/src/rates.h
    +++ b/src/rates.h
    @@@ -1,1 -1,1 +1,1 @@@
    - enum { TaxPercent = 18 };
     -enum { TaxPercent = 19 };
    ++enum { TaxPercent = 20 };
"""


class BadInput(shop.RecordedShopTest):
    def assertRefuses(self, words, place, step):
        """The message has `place`, and after it the next `step`."""
        done = self.project.impact(*words, status=2)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, rf"(?i)\Aerror: .*{place}.*{step}.*\n\Z")
        self.assertEqual(self.project.baseline.read_bytes(), self.first_baseline)

    def refuses_database(self, place, step):
        self.project.write({"tax.info": "SF:src/price.c\nDA:5,1\nend_of_record\n"})
        other = ["-p", "other", "--baseline", self.project.baseline]
        self.assertRefuses(["coupling", "-p", "other"], place, step)
        self.assertRefuses(["import", "tax.info", *other], place, step)

    def refuses_file(self, option, text, place, step):
        self.project.write({"input.txt": text})
        for command in "rank", "run":
            self.assertRefuses([command, option, "input.txt"], place, step)

    def diff_of_an_edit(self):
        shop.reword_discount(self.project)
        return self.project.git("diff")

    def test_a_missing_database(self):
        self.refuses_database(r"other/compile_commands\.json", "-p")

    def test_a_malformed_database(self):
        self.project.write({"other/compile_commands.json": '[\n{"file": "a.c",,\n'})
        self.refuses_database(r"other/compile_commands\.json:2", "write it again")

    def test_a_folder_without_instrumentation_is_never_reconfigured(self):
        shop.configure(self.project, "build-gcc")
        folder = self.project.root / "build-gcc"

        def state():
            return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}

        before = state()
        words = ["record", "-p", "build-gcc", "--baseline", self.project.baseline]
        self.assertRefuses(words, "build-gcc .*without instrumentation", "new folder")
        self.assertEqual(state(), before)

    def test_a_truncated_diff(self):
        lines = self.diff_of_an_edit().splitlines(keepends=True)
        self.refuses_file("--diff", "".join(lines[:-2]), r"input\.txt:\d+: ", "again")

    def test_a_combined_diff(self):
        self.refuses_file(
            "--diff", COMBINED_DIFF, r"input\.txt:1: .*combined", "parent"
        )

    def test_a_diff_that_is_not_applied(self):
        diff = self.diff_of_an_edit()
        self.project.git("checkout", ".")
        self.refuses_file("--diff", diff, r"input\.txt:\d+: .*src/price\.c", "apply")

    def test_a_diff_that_does_not_fit_the_work_tree(self):
        diff = self.diff_of_an_edit()
        self.project.replace("src/price.c", "items >= 10", "items >= 11")
        self.refuses_file(
            "--diff", diff, r"input\.txt:\d+: .*src/price\.c", "check out"
        )

    def test_an_unknown_revision(self):
        self.assertRefuses(["rank", "--base", "trunk"], "'trunk'", "name one")

    def test_coverage_whose_paths_match_no_source_file(self):
        self.project.write({"tax.info": "SF:/ci/src/price.c\nDA:5,1\nend_of_record\n"})
        self.assertRefuses(["import", "tax.info"], r"tax\.info", "--remap")

    def test_truncated_coverage(self):
        self.project.write({"tax.info": "SF:src/price.c\nDA:5,1\n"})
        self.assertRefuses(["import", "tax.info"], r"tax\.info:\d", "again")

    def test_a_catalog_without_a_needed_column(self):
        self.refuses_file(
            "--catalog", "name,value\n", r"input\.txt:1: .*'test'", "give"
        )
        self.project.write({"values.csv": "test,value\ntax,2\n"})
        words = ["rank", "--by", "feature", "--catalog", "values.csv"]
        self.assertRefuses(words, r"values\.csv:1: .*'feature'", "add")

    def test_a_negative_cost(self):
        text = "test,run_cost\ntax,1\npostage,-2s\n"
        self.refuses_file("--catalog", text, r"input\.txt:3: .*negative", "0 or more")

    def test_an_unknown_setting(self):
        self.project.write({".clang-impact": "retries: 1\nalways_run: [tax]\n"})
        self.assertRefuses(["record"], r"\.clang-impact:2.*always_run", "always-run")

    def test_a_missing_baseline(self):
        self.assertRefuses(["select", "--baseline", "none.db"], r"none\.db", "record")

    def test_a_file_that_is_no_baseline_is_not_overwritten(self):
        self.project.write({"notes.txt": "Not a database.\n"})
        self.assertRefuses(
            ["record", "--baseline", "notes.txt"], r"notes\.txt", "remove"
        )
        self.assertEqual(self.project.read("notes.txt"), "Not a database.\n")

    def test_a_test_folder_without_tests(self):
        for words in ["run"], ["select", "--format", "ctest"]:
            self.assertRefuses([*words, "--test-dir", "src"], "/src", "--test-dir")

    def test_bad_usage(self):
        for words, place, step in [
            ([], "command", "--help"),
            (["rank", "--format", "dot"], "'dot'", "table, json, csv"),
            (["rank", "--lambda", "-1"], "--lambda", "auto"),
            (["rank", "--base", "HEAD", "--diff", "-"], "--diff", "only one"),
            (["gaps", "--fail-under", "101"], "--fail-under", "0 to 100"),
            (["rank", "--lamda=1"], "--lamda", "rank --help"),
            (["rank", "--remap", "/ci=."], "--remap", "--coverage"),
            (["coupling", "--", "-DX=1"], "-DX=1", "coupling --help"),
            (["explain"], "missing", "explain --help"),
            (["record", "--name", "", "--", "true"], "--name", "give"),
            (["record", "--name", "TC05"], "--name", "after --"),
        ]:
            with self.subTest(words):
                self.assertRefuses(words, place, step)
