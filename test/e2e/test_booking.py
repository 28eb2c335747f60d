"""The example ranks as its README says."""

import csv
import io
import statistics

from booking import EXAMPLE, record_and_patch
from project import ProjectTest


def suites(tests):
    return {test["name"].split(".")[0] for test in tests}


class Booking(ProjectTest):
    @classmethod
    def prepare(cls):
        record_and_patch(cls.project)

    def rank(self, *words):
        return self.project.json("rank", *words)

    def test_it_has_the_size_of_the_papers_experiment(self):
        self.assertEqual(len(self.project.json("coupling")["classes"]), 11)
        self.assertEqual(len(self.rank()["tests"]), 16)

    def test_the_ranking_has_four_groups(self):
        for weight in "10", "auto":
            with self.subTest(weight):
                tests = self.rank("--model", "paper", "--lambda", weight)["tests"]
                self.assertEqual(suites(tests[:4]), {"Baggage", "Fare"})
                self.assertEqual(suites(tests[4:7]), {"Booking", "Loyalty"})
                self.assertEqual(suites(tests[7:8]), {"CheckIn"})
                executing = [test["explicit"] > 0 for test in tests]
                self.assertEqual(executing, [True] * 7 + [False] * 9)
                self.assertEqual([test["selected"] for test in tests], executing)
                self.assertGreater(tests[7]["cof"], max(t["cof"] for t in tests[8:]))

    def test_the_refined_order_starts_with_a_test_of_both_changes(self):
        tests = self.rank()["tests"]
        self.assertEqual([test["selected"] for test in tests], [True] * 7 + [False] * 9)
        self.assertEqual((suites(tests[:1]), tests[0]["explicit"]), ({"Booking"}, 1))

    def test_the_patch_gives_the_ranking_of_the_work_tree(self):
        self.assertEqual(self.rank("--diff", EXAMPLE / "change.patch"), self.rank())

    def test_lambda_weighs_the_explicit_level(self):
        for test in self.rank("--lambda", "2.5")["tests"]:
            expected = 2.5 * test["explicit"] + test["implicit"]
            self.assertAlmostEqual(test["impact"], expected)

    def test_lambda_is_by_default_the_papers_rule(self):
        ranking = self.rank("--model", "paper")
        explicit = statistics.mean(test["explicit"] for test in ranking["tests"])
        implicit = statistics.mean(test["implicit"] for test in ranking["tests"])
        self.assertAlmostEqual(ranking["lambda"] * explicit, 10 * implicit)

    def test_a_flag_overrides_the_settings(self):
        self.project.write({".clang-impact": "lambda: 3"})
        self.assertEqual(self.rank()["lambda"], 3)
        self.assertEqual(self.rank("--lambda", "4")["lambda"], 4)

    def test_a_catalog_gives_values_and_costs(self):
        rows = "test,value,run_cost,maintenance_cost\n*,1,1d,\nSeats.*,7,2m,30s\n"
        self.project.write({"other.csv": rows})
        first = self.rank("--catalog", "other.csv", "--model", "paper")["tests"][0]
        self.assertEqual(suites([first]), {"Seats"})
        self.assertAlmostEqual(first["priority"], 7 * first["impact"] / 150)

    def test_features_are_ranked_with_their_tests(self):
        ranking = self.rank("--by", "feature", "--model", "paper")
        features = ranking["features"]
        names = [feature["name"] for feature in features]
        self.assertCountEqual(names[:2], ["Baggage", "Fares"])
        self.assertCountEqual(names[2:4], ["Booking", "Loyalty"])
        self.assertCountEqual(
            [test for feature in features for test in feature["tests"]],
            [test["id"] for test in ranking["tests"]],
        )

    def test_the_table_and_csv_agree_with_json(self):
        for by in "test", "feature":
            with self.subTest(by):
                items = self.rank("--by", by)[f"{by}s"]
                table = self.project.impact("rank", "--by", by).stdout.splitlines()
                text = self.project.impact("rank", "--by", by, "--format", "csv").stdout
                rows = csv.DictReader(io.StringIO(text))
                lines = table[-len(items) :]
                for item, row, line in zip(items, rows, lines, strict=True):
                    self.assertEqual(row[by], item["name"])
                    self.assertTrue(line.endswith(f" {item['name']}"), line)
                    for level in "explicit", "cof", "implicit", "impact", "priority":
                        self.assertAlmostEqual(float(row[level]), item[level], 12)

    def test_the_selected_tests_pass(self):
        output = self.project.impact("run").stdout
        self.assertRegex(output, "Ran 7 tests .* none failed")
