"""The scripts of the example workflows, run as their engines would run them."""

import json
import os
import shutil
import unittest

import shop
import yaml  # type: ignore[import]
from project import REPOSITORY, TOOL, Project, set_up

EXAMPLES = REPOSITORY / "examples" / "ci"


class Workflow:
    """Each job has a new clone. The test does the caches and the artifacts."""

    def script(self, job):
        raise NotImplementedError

    def setUp(self):
        self.origin = Project(shop.FILES)
        self.addCleanup(self.origin.close)  # type: ignore[attr-defined]
        self.base = self.origin.commit()
        self.kept = self.origin.outside / "kept"
        self.kept.mkdir()

    def job(self, name, keep=None, status=0, shard=1):
        clone = self.origin.outside / "clone"
        shutil.rmtree(clone, ignore_errors=True)
        self.origin.git("clone", "-q", ".", clone)
        shutil.copytree(self.kept, clone, dirs_exist_ok=True)
        variables = {
            "PATH": f"{TOOL.parent}:{os.environ['PATH']}",
            "GITHUB_STEP_SUMMARY": "summary.md",
        }
        for names, value in (
            (("SHARD", "CI_NODE_INDEX"), shard),
            (("SHARDS", "CI_NODE_TOTAL"), 2),
            (("BASE", "CI_MERGE_REQUEST_DIFF_BASE_SHA"), self.base),
        ):
            variables |= dict.fromkeys(names, str(value))
        done = self.origin.run(
            "bash", "-ec", self.script(name), cwd=clone, env=variables, status=status
        )
        if keep:
            (self.kept / keep).parent.mkdir(exist_ok=True)
            shutil.copy(clone / keep, self.kept / keep)
        return done.stdout

    def test_everything_runs_without_a_baseline(self):
        assert "0 tests failed out of 4" in self.job("test")

    def test_a_damaged_baseline_counts_as_none(self):
        self.origin.write(
            {self.kept / name: "?" for name in ("main.db", "earlier/main.db")}
        )
        assert "0 tests failed out of 4" in self.job("test")
        assert "Recorded 2 tests" in self.job("record")

    def test_a_failed_recording_still_gives_a_baseline(self):
        shop.break_postage(self.origin)
        self.base = self.origin.commit()
        outputs = [
            self.job("record", f"shards/{shard}.db", None, shard) for shard in (1, 2)
        ]
        assert sum("; 1 failed" in output for output in outputs) == 1
        self.job("merge", "main.db")
        shop.reword_discount(self.origin)
        self.origin.commit()
        output = self.job("test", status=1)
        assert "2 of 4 tests must run" in output and "FAILED: postage" in output
        self.job("review", "impact.html")
        assert "discount" in (self.kept / "impact.html").read_text()


class GitHub(Workflow, unittest.TestCase):
    def script(self, job):
        steps = yaml.safe_load((EXAMPLES / "github.yml").read_text())["jobs"][job][
            "steps"
        ]
        wanted = ("Record", "Merge", "Test", "Review")
        return "\n".join(step["run"] for step in steps if step.get("name") in wanted)

    def test_actionlint_accepts_it(self):
        done = self.origin.run(set_up("conda/bin/actionlint"), EXAMPLES / "github.yml")
        self.assertEqual(done.stdout, "")


class GitLab(Workflow, unittest.TestCase):
    def script(self, job):
        return "\n".join(
            yaml.safe_load((EXAMPLES / "gitlab.yml").read_text())[job]["script"]
        )

    def test_both_branches_report_for_the_widget(self):
        jobs = yaml.safe_load((EXAMPLES / "gitlab.yml").read_text())
        self.assertEqual(jobs["review-main"]["rules"], jobs["merge"]["rules"])
        self.assertEqual(
            jobs["review-main"]["artifacts"]["reports"],
            jobs["review"]["artifacts"]["reports"],
        )
        self.origin.impact("record", "--baseline", self.kept / "main.db")

        def checks(job):
            self.job(job, "findings.json")
            issues = json.loads((self.kept / "findings.json").read_text())
            return [issue["check_name"] for issue in issues]

        self.assertEqual(checks("review-main"), [])
        self.origin.replace("src/price.c", "return 25", "return 30")
        self.origin.commit()
        self.assertEqual(checks("review"), ["impact-untested-change"])
