"""A chain of `run --update` gives the blocks of a fresh recording.

IMPACT_UPDATE_SEEDS=N runs N chains.
"""

import os
import re
import unittest

from project import Project
from random_program import RandomProgram, RandomPrograms

SEEDS = range(int(os.environ.get("IMPACT_UPDATE_SEEDS", "2")))
PROBES = 6


class Chain:
    """A generated project whose baseline follows its edits."""

    def __init__(self, program):
        self.program = program
        self.files = self.program.files()
        self.project = Project(self.files)
        self.fresh = ["--baseline", self.project.outside / "fresh.db"]
        self.ran = self.carried = 0

    def save(self):
        """Write only what differs, so that the rest is not compiled again."""
        old, self.files = self.files, self.program.files()
        names = [n for n in old | self.files if old.get(n) != self.files.get(n)]
        self.project.write({name: self.files.get(name) for name in names})

    def update(self):
        """Returns the number of tests that ran."""
        self.save()
        output = self.project.impact("run", "--update").stdout
        ran = int(re.findall(r"Ran (\d+) test", output)[0])
        self.ran += ran
        self.carried += len(self.program.tests) - ran
        return ran

    def lines(self, *baseline):
        """By test and file, the lines that it executed."""
        lines: dict[str, dict[str, list[int]]] = {}
        for line in self.project.impact("export", *baseline).stdout.splitlines():
            tag, _, value = line.partition(":")
            if tag == "TN":
                test = lines.setdefault(value, {})
            elif tag == "SF":
                file = os.path.basename(value)
            elif tag == "DA" and not value.endswith(",0"):
                test.setdefault(file, []).append(int(value.split(",")[0]))
        return lines

    def selected(self, *baseline):
        return set(self.project.selection("--no-build", *baseline))


class UpdateTest(unittest.TestCase):
    maxDiff = None

    def assertLikeFresh(self, chain, after, *folder):
        chain.project.impact("record", *chain.fresh, *folder)
        fresh = chain.lines(*chain.fresh)
        self.assertCountEqual(fresh, chain.program.tests)
        self.assertEqual(chain.lines(), fresh, f"after {after}")

    def follow(self, chain):
        program = chain.program
        chain.project.impact("record")
        # A later run of a test would hide a mistake, so look after every edit.
        for edit in program.edits():
            getattr(program, edit)()
            chain.update()
            self.assertLikeFresh(chain, edit)
        self.assertGreater(chain.ran, 0)
        self.assertGreater(chain.carried, chain.ran)

        # Blocks that shared a line show once each has its own.
        for function in program.functions:
            function.on_one_line = False
        self.assertEqual(chain.update(), 0)
        self.assertLikeFresh(chain, "the last edit", "-p", "build-fresh")

    def probe(self, chain):
        """Lines do not tell instantiations apart, but a selection does."""
        numbered = [s for s in chain.program.statements() if "#" in s.form]
        selections = []
        for statement in chain.program.random.sample(numbered, PROBES):
            statement.number += 1
            chain.save()
            selections.append(chain.selected())
            self.assertEqual(selections[-1], chain.selected(*chain.fresh))
            statement.number -= 1
        self.assertTrue(any(selections))

    def test_chains_of_edits(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                chain = Chain(RandomProgram(seed))
                self.addCleanup(chain.project.close)
                self.follow(chain)
                self.probe(chain)

    def test_chains_of_edits_to_one_of_several_programs(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                several = RandomPrograms(seed)
                chain = Chain(several)
                self.addCleanup(chain.project.close)
                chain.project.impact("record")
                for edit in several.programs[0].edits():
                    getattr(several.random.choice(several.programs), edit)()
                    chain.update()
                    self.assertLikeFresh(chain, edit)
                self.probe(chain)
