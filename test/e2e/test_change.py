"""The ways to name a change: the work tree, --base and --diff."""

import shutil

import shop


class Change(shop.RecordedShopTest):
    def rank(self, *words, **how):
        return self.project.json("rank", "--no-build", "--model=paper", *words, **how)

    def executing(self, *words, **how):
        tests = self.rank(*words, **how)["tests"]
        return [test["name"] for test in tests if test["explicit"] > 0]

    def test_every_spelling_gives_the_ranking_of_the_work_tree(self):
        project = self.project
        shutil.copytree(project.root / "src", project.outside / "old/src")
        shop.reword_discount(project)
        expected = self.rank()
        self.assertEqual(self.executing(), ["discount"])

        plain = ["diff", "-ruN", "old/src", "project/src"]
        diffs = {
            "git": project.git("diff"),
            "no prefix": project.git("diff", "--no-prefix"),
            "colour": project.git("diff", "--color=always"),
            "CRLF": project.git("diff").replace("\n", "\r\n"),
            "diff -ruN": project.run(*plain, cwd="..", status=1).stdout,
        }
        project.commit()
        diffs["mail"] = project.git("format-patch", "-1", "--stdout")
        for spelling, text in diffs.items():
            with self.subTest(spelling):
                self.assertEqual(self.rank("--diff", "-", stdin=text), expected)
        project.write({"../change.patch": diffs["git"]})
        self.assertEqual(self.rank("--diff", "../change.patch"), expected)
        self.assertEqual(self.rank("--base", "HEAD~"), expected)

    def test_an_old_side_that_is_newer_than_the_baseline_is_renumbered(self):
        # This moves the edited line to where the baseline has `version`.
        self.project.replace("src/post.c", "int postage", "\n" * 6 + "int postage")
        self.project.commit()
        shop.break_postage(self.project)
        diff = self.project.git("diff")
        self.assertEqual(self.executing("--diff", "-", stdin=diff), ["postage"])
        self.assertEqual(self.executing("--base", "HEAD"), ["postage"])

    def test_a_partial_diff_orders_but_hides_no_change(self):
        shop.break_postage(self.project)
        self.project.commit()
        shop.reword_discount(self.project)
        self.assertEqual(self.executing("--base", "HEAD"), ["discount"])
        self.assertSelects(["discount", "postage"], "--base", "HEAD")

    def test_an_empty_diff_has_no_impact(self):
        tests = self.rank("--diff", "-")["tests"]
        self.assertEqual([test["impact"] for test in tests], [0] * len(shop.TESTS))

    def test_a_command_works_from_a_folder_below_the_root(self):
        shop.reword_discount(self.project)
        below = self.rank("-p", "../build", "--base", "HEAD", cwd="src")
        self.assertEqual(below, self.rank())

    def test_a_total_row_of_the_catalog_is_no_test(self):
        rows = "test,feature,run_cost\ntax,Prices,20s\nby hand,,1m\nTotal,,80s\n"
        self.project.write({"../catalog.csv": rows})
        self.assertSelects(["by hand"], "--catalog=../catalog.csv")
