"""What later releases have to keep: docs/formats.md."""

import re
import shutil

import shop
from project import REPOSITORY

# Each holds the shop and the manual test "by hand", which runs `check tax`. They
# stand for files that users have, so they are never made again.
FORMAT_1 = REPOSITORY / "test/e2e/format-1.db"
FORMAT_1_SHARDS = [REPOSITORY / f"test/e2e/format-1-shard-{n}.db" for n in (1, 2)]
FORMAT_2 = REPOSITORY / "test/e2e/format-2.db"


def members(value):
    if isinstance(value, dict):
        return set(value).union(*map(members, value.values()))
    return set().union(*map(members, value)) if isinstance(value, list) else set()


class Formats(shop.RecordedShopTest):
    def setUp(self):
        self.project.impact("record", "--name", "by hand", "--", "build/check", "tax")
        self.fresh_lines = self.project.impact("export").stdout

    def assertOpensWhole(self):
        before = self.project.baseline.read_bytes()
        self.assertEqual(self.project.impact("export").stdout, self.fresh_lines)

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
        self.assertEqual(self.project.baseline.read_bytes(), before)

        self.project.impact("run", "--update", status=1)
        shop.break_tax(self.project)
        self.assertSelects(["postage", "tax", "by hand"])

    def test_a_baseline_of_format_1_opens_whole(self):
        shutil.copy(FORMAT_1, self.project.baseline)
        self.assertOpensWhole()

    def test_shards_of_format_1_are_merged(self):
        self.project.impact("merge", *FORMAT_1_SHARDS)
        self.assertOpensWhole()

    def test_a_baseline_of_format_2_opens_whole(self):
        shutil.copy(FORMAT_2, self.project.baseline)
        self.assertOpensWhole()

    def test_a_recording_after_an_upgrade_keeps_the_manual_tests(self):
        shutil.copy(FORMAT_1, self.project.baseline)
        self.project.impact("record")
        self.assertEqual(self.project.impact("export").stdout, self.fresh_lines)
        shop.break_tax(self.project)
        self.assertSelects(["tax", "by hand"])


class Documents(shop.RecordedShopTest):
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
            if command == "rank":
                documents.append(self.project.json("select"))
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
