"""Records each project in scenarios/, makes its change, and checks which tests then run.

To run one: `python3 -m unittest test_scenarios.py -k decl-constant`. See project.py for the
environment, and scenario.py for the format.
"""

import os
import shutil
import unittest
from pathlib import Path
from xml.etree import ElementTree

from project import Project
from scenario import read_scenario

# CMake's findings on the compilers, and the facts of units such as a framework's main.
KEPT = (
    "build/CMakeCache.txt",
    "build/CMakeFiles/[0-9]*",
    "build/clang-impact.d/instrument.cmake",
    "build/clang-impact.d/index",
)


class Scenarios(unittest.TestCase):
    project: Project
    log: Path

    @classmethod
    def setUpClass(cls):
        # All scenarios use the same folder, since its path is part of ccache's key.
        cls.project = Project()
        cls.addClassCleanup(cls.project.close)
        cls.log = cls.project.outside / "started"
        cls.project.environment |= {
            "SCENARIO_LOG": str(cls.log),
            "CCACHE_DIR": str(cls.project.outside / "ccache"),
        }

    def clear(self):
        """Empty the project, but for what is slow to make and checked before it is used again."""
        root, old = self.project.root, self.project.outside / "old"
        root.rename(old)
        for pattern in KEPT:
            for kept in old.glob(pattern):
                os.renames(kept, root / kept.relative_to(old))
        shutil.rmtree(old)

    def record(self, scenario):
        self.clear()
        self.project.write(scenario.before())
        # Only a framework's main is slow to compile and the same in several scenarios.
        launcher = (
            "ccache" if scenario.kind != "plain" and shutil.which("ccache") else ""
        )
        return self.watch("record", "--", f"-DCMAKE_CXX_COMPILER_LAUNCHER={launcher}")[
            1
        ]

    def watch(self, *words, **how):
        """The command's result, and the tests that it started."""
        self.log.write_text("")
        return self.project.impact(*words, **how), set(
            self.log.read_text().splitlines()
        )

    def missed_without_build(self, wanted, recorded):
        tests = self.project.json("select", "--no-build")["tests"]
        # A program that is not built cannot name its new cases, so one row stands for them.
        if any(test["id"].endswith(" (new tests)") for test in tests):
            wanted = wanted & recorded
        return wanted - {test["name"] for test in tests}

    def check(self, scenario):
        recorded = self.record(scenario)
        self.assertLessEqual(
            scenario.skip, recorded, "`skip` names a test that does not exist"
        )

        self.project.write(scenario.change())
        unbuilt = self.missed_without_build(scenario.run, recorded)
        report = self.project.outside / "junit.xml"
        result, ran = self.watch("run", "--junit", report, status=None)
        self.assertIn(result.returncode, (0, 1), result.stderr)

        # That has built only what its tests need.
        self.project.run("cmake", "--build", "build")
        whole = self.project.run(
            "ctest", "--output-on-failure", cwd="build", status=None
        )
        self.assertEqual(
            whole.returncode != 0,
            bool(scenario.run),
            "the change must break a test if and only if `run` names one\n"
            + whole.stdout,
        )

        faults = {
            "missed": scenario.run - ran,
            "missed without a build": unbuilt,
            "needless": scenario.skip & ran,
        }
        if summary := "; ".join(
            f"{fault}: {sorted(names)}" for fault, names in faults.items() if names
        ):
            self.fail(summary + "\n" + self.project.impact("select").stdout)

        self.assertEqual(result.returncode, 1 if scenario.run else 0, result.stdout)
        failed = {
            case.get("name")
            for case in ElementTree.parse(report).iterfind(".//testcase[failure]")
        }
        if scenario.run:
            self.assertTrue(
                failed & scenario.run,
                "no test that `run` names failed\n" + result.stdout,
            )


def add_test(scenario):
    setattr(
        Scenarios,
        f"test_{scenario.kind}_{scenario.name}",
        lambda self: self.check(scenario),
    )


for path in (Path(__file__).parent / "scenarios").glob("*.txt"):
    add_test(read_scenario(path))
