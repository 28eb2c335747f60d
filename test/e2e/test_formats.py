"""What later releases have to keep: docs/formats.md."""

import re
import shutil

import shop
from project import REPOSITORY

# The shop and the manual test "by hand", which runs `check tax`. A release has
# written it, so it is never made again.
FORMAT_1 = REPOSITORY / "test/e2e/format-1.db"


def members(value):
    if isinstance(value, dict):
        return set(value).union(*map(members, value.values()))
    return set().union(*map(members, value)) if isinstance(value, list) else set()


class Formats(shop.RecordedShopTest):
    def test_a_baseline_of_format_1_opens_whole(self):
        self.project.impact("record", "--name", "by hand", "--", "build/check", "tax")
        fresh = self.project.impact("export").stdout
        shutil.copy(FORMAT_1, self.project.baseline)
        self.assertEqual(self.project.impact("export").stdout, fresh)

        shop.break_postage(self.project)
        tests = {
            test["name"]: test
            for test in self.project.json("rank", "--model=paper")["tests"]
        }
        self.assertCountEqual(tests, [*shop.TESTS, "by hand"])
        self.assertEqual(
            [name for name in tests if tests[name]["explicit"] > 0], ["postage"]
        )
        self.assertTrue(tests["postage"]["selected"] and tests["by hand"]["manual"])
        self.assertTrue(all(0 < test["seconds"] < 1 for test in tests.values()))

        self.project.impact("run", "--update", status=1)
        shop.break_tax(self.project)
        self.assertSelects(["postage", "tax", "by hand"])

    def test_the_json_has_the_members_that_are_documented(self):
        sections = (REPOSITORY / "docs/formats.md").read_text().split("\n### ")
        self.project.write({"tests.csv": "test,feature\n*,all\n"})
        self.project.replace(
            "src/shop.h", "int tax", "struct Till { int sum; };\nint tax"
        )
        shop.reword_discount(self.project)
        for command, variants in {
            "rank": [["--budget=1s"], ["--by=feature", "--catalog=tests.csv"]],
            "gaps": [["--no-build"]],
            "coupling": [["--no-build"]],
            "audit": [["--faults=1"]],
        }.items():
            documents = [self.project.json(command, *words) for words in variants]
            section = next(each for each in sections if each.startswith(f"`{command}`"))
            rows = re.findall(r"(?m)^\| (`.*?) \|(.*)", section.partition("\n## ")[0])
            listed = {
                name for first, _ in rows for name in re.findall(r"[a-z_]+", first)
            }
            named = listed | set(re.findall(r"`([a-z_]+)`", section))
            with self.subTest(command):
                self.assertEqual(documents[0]["schema"], 1)
                self.assertLessEqual(listed, members(documents))
                self.assertLessEqual(members(documents) - {"schema"}, named)
