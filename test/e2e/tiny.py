"""Projects of a few lines, for which a clean build and CTest tell the truth."""

import os
import re
import shutil
import textwrap

from project import ProjectTest

# It passes while the first character of the file that it is given is 1.
READER = """
    #include <stdio.h>
    int main(int count, char **words) {
      FILE *in = fopen(words[1], "r");
      return !in || fgetc(in) != '1';
    }
"""


def lists(body, languages="C", version="3.20"):
    """A CMakeLists.txt with `body`, and a test `other` that depends on nothing."""
    return (
        f"cmake_minimum_required(VERSION {version})\n"
        f"project(tiny {languages})\n"
        "enable_testing()\n"
        f"{textwrap.dedent(body)}\n"
        "add_test(NAME other COMMAND true)\n"
    )


def backdate(project, name):
    """As `mv`, `cp -p` and `tar` leave a file."""
    os.utime(project.root / name, (1e9, 1e9))


def results(done):
    """The tests that `run` reported as failed, and how many it ran."""
    failed = re.findall(r"(?m)^(?:FAILED|NOT RUN): (\w+)(?: |$)", done.stdout)
    return sorted(failed), int(re.findall(r"Ran (\d+) test", done.stdout)[0])


class TinyTest(ProjectTest):
    """`self.project` is new for each test."""

    # For CMake, in every folder.
    arguments: tuple[str, ...] = ("-GNinja",)

    def start(self, body, files=None, env=None, **how):
        files = {"CMakeLists.txt": lists(body, **how), "read.c": READER} | (files or {})
        self.project = self.scratch(files)
        self.project.environment |= env or {}
        return self.project

    def record(self, *words, **how):
        return self.project.impact("record", *words, "--", *self.arguments, **how)

    def recorded(self, body, files=None, **how):
        project = self.start(body, files, **how)
        self.record()
        self.assertEqual(project.selection(), {})
        return project

    def tearDown(self):
        pass

    def build_clean(self, *options):
        """Build `../own` from nothing, as a pull request's job does."""
        shutil.rmtree(self.project.outside / "own", ignore_errors=True)
        self.project.run("cmake", "-S.", "-B../own", *self.arguments, *options)
        self.project.run("cmake", "--build", "../own")

    def in_new_folder(self, *words):
        """The options for a command in a job that has only the baseline."""
        shutil.rmtree(self.project.outside / "fresh", ignore_errors=True)
        baseline = ["--baseline", self.project.baseline]
        return ["-p", "../fresh", *baseline, *words, "--", *self.arguments]

    def assertRunFails(self, names, *words, ran=None):
        done = self.project.impact("run", *words, status=1)
        self.assertEqual(results(done), (sorted(names), ran or len(names)), done.stdout)

    def assertBreaks(self, names, ran=None):
        """They fail in a clean build, and in each way of using clang-impact."""
        self.build_clean()
        self.project.run("ctest", "--test-dir", "../own", status=8)
        unbuilt = self.project.selection(*self.in_new_folder("--no-build"))
        self.assertLessEqual(set(names), set(unbuilt))
        tested = self.project.impact(
            "run", *self.in_new_folder("--test-dir=../own"), status=1
        )
        self.assertEqual(results(tested)[0], sorted(names))
        self.assertRunFails(names, ran=ran)
