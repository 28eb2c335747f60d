"""`explain` and `gaps`: what a change reaches, from both ends."""

import re

import shop


class Explain(shop.RecordedShopTest):
    def test_a_selected_test_has_its_chain_with_places(self):
        shop.break_tax(self.project)
        self.assertRegex(
            self.project.impact("explain", "tax").stdout,
            r"^tax must run.*\n +runs `tax` \(src/price\.c:4\), which uses "
            r"`TaxPercent` \(src/rates\.h:1\), which changed\n",
        )

    def test_a_skipped_test_has_why_that_is_safe(self):
        shop.break_tax(self.project)
        output = self.project.impact("explain", "postage").stdout
        self.assertRegex(output, r"^postage can be skipped\.\n")
        self.assertRegex(output, r"No block that it entered in 3 functions changed")

    def test_the_score_is_that_of_rank(self):
        shop.reword_discount(self.project)
        levels = ["explicit", "implicit", "impact", "priority"]
        for model, parts in ("refined", levels), ("paper", [*levels, "cof"]):
            first = self.project.json("rank", "--model", model)["tests"][0]
            done = self.project.impact("explain", first["name"], "--model", model)
            self.assertIn("number 1 of 4", done.stdout)
            for level in parts:
                (shown,) = re.findall(rf"(?im)^  {level} +(\S+)", done.stdout)
                self.assertEqual(shown, f"{first[level]:.4g}")

    def test_a_rule_that_takes_more_than_the_edit_is_named(self):
        project = self.scratch(
            {
                "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\n"
                "project(wide CXX)\nenable_testing()\nadd_executable(check a.cpp)\n"
                "target_compile_options(check PRIVATE -fopenmp-simd)\n"
                "add_test(check check)\n",
                "a.cpp": "struct Meter { /*slot*/ virtual int read() { return 0; } };\n"
                "void frame(int n) { if (n) { char text[1]; } }\n"
                "void rare(int k) {\n#pragma omp simd linear(k)\n"
                "  for (int i = 0; i < 2; ++i) ++k;\n}\n"
                "int main() { frame(0); rare(0); void *meter = new Meter;\n"
                "  return static_cast<Meter *>(meter)->read(); }\n",
            }
        )
        project.impact("record")
        project.replace("a.cpp", "/*slot*/", "virtual void reset() {}")
        project.replace("a.cpp", "text[1]", "text[999]")
        output = project.impact("explain", "check").stdout
        self.assertRegex(output, r"`frame`.*whose stack frame may have grown")
        self.assertRegex(output, r"`Meter`.*has moved to another slot")
        self.assertRegex(output, r"`rare`.*not understood \(OMPClause\)")

    def test_a_misspelt_name_gets_the_nearest(self):
        done = self.project.impact("explain", "postgae", status=2)
        self.assertIn("'postage'", done.stderr)


class Gaps(shop.RecordedShopTest):
    def verdicts(self, *words):
        hunks = self.project.json("gaps", *words)["hunks"]
        return {
            f"{hunk['file']}:{hunk['first']}": (hunk["verdict"], hunk["tests"])
            for hunk in hunks
        }

    def make_four_hunks(self):
        shop.break_tax(self.project)
        shop.reword_discount(self.project)
        self.project.replace("src/price.c", "return 25", "return 30")
        self.project.replace("src/post.c", "/ 500;", "/ 500; // In euros.")

    def test_a_new_prototype_is_not_blamed_for_a_new_layout(self):
        rates = "struct Rates {\n  int tax;\n};\nenum { TaxPercent = 20 };\n"
        project = self.scratch(shop.FILES | {"src/rates.h": rates})
        body = "struct Rates r;\n  r.tax = TaxPercent;\n  return net * r.tax"
        project.replace("src/price.c", "return net * TaxPercent", body)
        project.impact("record")
        project.replace("src/rates.h", "  int tax;", "  int duty;\n  int tax;")
        shop.append(project, "src/shop.h", "int duty(int net);")
        hunks = project.json("gaps")["hunks"]
        self.assertEqual([hunk["verdict"] for hunk in hunks], ["reached", "no-effect"])

    def test_each_hunk_has_a_verdict(self):
        self.make_four_hunks()
        self.assertEqual(
            self.verdicts(),
            {
                "src/post.c:4": ("no-effect", []),
                "src/price.c:10": ("no-test", []),
                "src/price.c:12": ("executed", ["discount"]),
                "src/rates.h:1": ("reached", ["tax"]),
            },
        )
        self.assertEqual(
            self.project.impact("gaps").stdout.splitlines()[1:],
            [
                "src/post.c:4: no effect",
                "src/price.c:10: no test",
                "src/price.c:12: executed by 1 test",
                "src/rates.h:1: reached through a declaration by 1 test",
            ],
        )

    def test_a_hunk_in_a_unit_that_does_not_parse_is_not_analysable(self):
        self.project.replace("src/post.c", "3 + grams", "3 + ounces")
        self.assertEqual(
            self.verdicts("--no-build"), {"src/post.c:4": ("not-analysable", [])}
        )

    def test_a_change_that_the_baseline_has_is_judged_by_its_new_coverage(self):
        shop.reword_discount(self.project)
        self.project.replace("src/price.c", "return 25", "return 30")
        self.project.impact("run", "--update")
        self.assertEqual(
            self.verdicts("--base", "HEAD"),
            {
                "src/price.c:10": ("no-test", []),
                "src/price.c:12": ("executed", ["discount"]),
            },
        )

    def test_new_code_is_judged_alike_once_the_baseline_has_it(self):
        self.make_four_hunks()
        before = self.verdicts("--base", "HEAD")
        self.project.impact("run", "--update", status=1)
        self.assertEqual(self.verdicts("--base", "HEAD"), before)

    def test_a_new_function_is_executed_once_the_baseline_has_it(self):
        helper = "static int base(void) { return 3; }\n\nint postage("
        self.project.replace("src/post.c", "int postage(", helper)
        self.project.replace("src/post.c", "3 + grams", "base() + grams")
        self.assertEqual(self.verdicts()["src/post.c:3"], ("reached", ["postage"]))
        self.project.impact("run", "--update")
        self.assertEqual(
            self.verdicts("--base", "HEAD")["src/post.c:3"], ("executed", ["postage"])
        )

    def test_unused_code_needs_a_test_when_it_comes_and_none_when_it_goes(self):
        original = self.project.read("src/post.c")
        shop.append(self.project, "src/post.c", "int unused(void) { return 1; }")
        self.assertEqual(list(self.verdicts().values()), [("no-test", [])])
        self.project.impact("run", "--update")
        recorded = self.verdicts("--base", "HEAD")
        self.assertEqual(list(recorded.values()), [("no-test", [])])
        self.project.write({"src/post.c": original})
        self.assertEqual(list(self.verdicts().values()), [("no-effect", [])])

    def test_fail_under_counts_the_hunks_with_an_effect(self):
        self.make_four_hunks()
        passed = self.project.impact("gaps", "--fail-under", "66")
        missed = self.project.impact("gaps", "--fail-under", "67", status=1)
        self.assertIn("2 of 3 hunks", passed.stdout)
        self.assertEqual(missed.stdout, passed.stdout)
        self.assertIn("--fail-under", missed.stderr)

    def test_no_change_passes_any_gate(self):
        gaps = self.project.json("gaps", "--fail-under", "100")
        self.assertEqual(gaps["hunks"], [])
