"""Records each project in scenarios/, makes its change, and checks which tests then run.

To run one: `python3 -m unittest test_scenarios.py -k decl-constant`. See project.py for the
environment, and scenario.py for the format.

SCENARIO_FLAGS gives flags for the compiler, such as `-O2`. With those a change may break other tests
than the scenario names, so CTest alone decides what must pass and what must run.
"""

import os
import re
import shutil
import unittest
from pathlib import Path
from xml.etree import ElementTree

from project import LLVM_TOOLS, Project
from scenario import read_scenario

# CMake's findings on the compilers, and the facts of units such as a framework's main.
KEPT = (
    "build/CMakeCache.txt",
    "build/CMakeFiles/[0-9]*",
    "build/clang-impact.d/instrument.cmake",
    "build/clang-impact.d/index",
)
FLAGS = os.environ.get("SCENARIO_FLAGS", "")
VARIANT = [f"-DCMAKE_{language}_FLAGS={FLAGS}" for language in ("C", "CXX")]

# Counters make a frame larger, and these recursions fill most of their stack.
KNOWN_TO_FAIL = {
    ("-fsanitize=address", "frame-grows-by-spills"),
    ("-fsanitize=thread", "frame-grows-in-mutual-recursion"),
    ("-fsanitize=thread", "line-frame-grows-by-arguments"),
}

# How each framework names a case that has failed.
FAILED_CASE = {
    "gtest": r"^\[  FAILED  \] (\S+?)(?:, where .*)? \(\d+ ms\)$",
    "catch2": r"^-{79}\n(.+)\n(?: .*\n)*-{79}$",
    "doctest": r"^TEST CASE:  (.+)$",
}


def failures_in(report):
    return ElementTree.parse(report).findall(".//testcase[failure]")


def missing_from(tests, wanted, recorded):
    """The names in `wanted` that `select --no-build` has not given as `tests`."""
    # A program that is not built cannot name its new cases, so one row stands for them.
    if any(test["id"].endswith(" (new tests)") for test in tests):
        wanted = wanted & recorded
    return wanted - {test["name"] for test in tests}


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

    def record(self, scenario, **how):
        self.clear()
        self.project.write(scenario.before())
        # Only a framework's main is slow to compile and the same in several scenarios.
        launcher = (
            "ccache" if scenario.kind != "plain" and shutil.which("ccache") else ""
        )
        words = (f"-DCMAKE_CXX_COMPILER_LAUNCHER={launcher}", *VARIANT)
        return self.watch("record", "--", *words, **how)

    def watch(self, *words, **how):
        """The command's result, and the tests that it started."""
        self.log.write_text("")
        return self.project.impact(*words, **how), set(
            self.log.read_text().splitlines()
        )

    def check(self, scenario):
        _, recorded = self.record(scenario)
        self.assertLessEqual(
            scenario.skip, recorded, "`skip` names a test that does not exist"
        )

        self.project.write(scenario.change())
        unbuilt = self.project.json("select", "--no-build")["tests"]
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
            "missed without a build": missing_from(unbuilt, scenario.run, recorded),
            "needless": scenario.skip & ran,
        }
        if summary := "; ".join(
            f"{fault}: {sorted(names)}" for fault, names in faults.items() if names
        ):
            self.fail(summary + "\n" + self.project.impact("select").stdout)

        self.assertEqual(result.returncode, 1 if scenario.run else 0, result.stdout)
        failed = {case.get("name") for case in failures_in(report)}
        if scenario.run:
            self.assertTrue(
                failed & scenario.run,
                "no test that `run` names failed\n" + result.stdout,
            )

    def failing_under_ctest(self, scenario, folder, env=None):
        """The entries that fail, and the cases of the framework that say so."""
        report = self.project.outside / "ctest.xml"
        words = ("--output-on-failure", "--output-junit", report)
        output = self.project.run(
            "ctest", *words, cwd=folder, env=env, status=None
        ).stdout
        pattern = FAILED_CASE.get(scenario.kind)
        return (
            {entry.get("name") for entry in failures_in(report)},
            set(re.findall(pattern, output, re.MULTILINE) if pattern else ()),
        )

    def excuse(self, scenario, recording):
        """A recording may fail only where a build without our flags does."""
        project, said = self.project, recording.stdout + recording.stderr
        compilers = (
            f"-DCMAKE_C_COMPILER={LLVM_TOOLS}/clang",
            f"-DCMAKE_CXX_COMPILER={LLVM_TOOLS}/clang++",
        )
        project.run("cmake", "-GNinja", "-Bbuild-plain", *compilers, *VARIANT)
        if project.run("cmake", "--build", "build-plain", status=None).returncode:
            self.skipTest(f"it cannot be built with {FLAGS}")
        self.assertEqual(recording.returncode, 1, said)
        # Otherwise a pointer that is left on the stack hides a leak, by chance.
        exact = {"LSAN_OPTIONS": "use_stacks=0:use_registers=0"}
        entries, _ = self.failing_under_ctest(scenario, "build-plain", exact)
        failed = re.findall(r"^FAILED: ([^:\s]+)", said, re.MULTILINE)
        self.assertTrue(failed, said)
        self.assertLessEqual(set(failed), entries, said)

    def check_variant(self, scenario):
        recording, recorded = self.record(scenario, status=None)
        if recording.returncode:
            self.excuse(scenario, recording)

        self.project.write(scenario.change())
        unbuilt = self.project.json("select", "--no-build")["tests"]
        report = self.project.outside / "junit.xml"
        result, ran = self.watch("run", "--junit", report, status=None)
        self.assertIn(result.returncode, (0, 1), result.stderr)

        self.project.run("cmake", "--build", "build")
        entries, cases = self.failing_under_ctest(scenario, "build")
        said = result.stdout + result.stderr
        failed = {case.get("classname") for case in failures_in(report)}
        self.assertEqual(failed, entries, said)
        self.assertLessEqual(cases, ran, said)
        wanted = entries if scenario.kind == "plain" else cases
        self.assertFalse(missing_from(unbuilt, wanted, recorded), unbuilt)


def add_test(scenario):
    def test(self):
        (self.check_variant if FLAGS else self.check)(scenario)

    if (FLAGS, scenario.name) in KNOWN_TO_FAIL:
        unittest.expectedFailure(test)
    setattr(Scenarios, f"test_{scenario.kind}_{scenario.name}", test)


for path in (Path(__file__).parent / "scenarios").glob("*.txt"):
    add_test(read_scenario(path))
