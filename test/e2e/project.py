"""A project in a temporary folder, used as a person would use it.

CLANG_IMPACT names the command, and IMPACT_LLVM_TOOLS the folder of LLVM's
programs. To run one file: `python3 -m unittest test_run.py` in this folder.
"""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import textwrap
import time
import unittest
from collections.abc import Mapping
from pathlib import Path

TOOL = Path(os.environ["CLANG_IMPACT"])
LLVM_TOOLS = Path(os.environ["IMPACT_LLVM_TOOLS"])
# Debian's newer packages have lit among the tools.
LIT = LLVM_TOOLS / "lit"
if not LIT.exists():
    LIT = LLVM_TOOLS.parent / "build/utils/lit/lit.py"
LLVM_MAJOR = LLVM_TOOLS.parent.name.removeprefix("llvm-")
# The folder that the command was built in.
BUILD = TOOL.parents[1]
REPOSITORY = Path(__file__).resolve().parents[2]


def environment():
    """The caller's, less what would change how a project is built."""
    dropped = ("CMAKE_", "CTEST_", "GIT_", "GTEST_", "LLVM_PROFILE_", "MAKE")
    flags = ("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS")
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(dropped) and name not in flags
    } | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def other_llvm(program):
    """The program of another major version of LLVM; without one, a skip."""
    for major in {"19", "22"} - {LLVM_MAJOR}:
        if found := shutil.which(f"{program}-{major}"):
            return found
    raise unittest.SkipTest(f"no {program} of another version is installed")


def set_up(path):
    """A file that utils/setup leaves in the build folder where it can."""
    if not (BUILD / path).exists() and os.environ.get("CI") != "true":
        raise unittest.SkipTest(f"utils/setup could not install {path}")
    return BUILD / path


def wait_until(condition):
    """The deadline only turns a hang into a failure."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


class Project:
    """`root` is the source root and the current folder of every command.

    Its parent, `outside`, has room for what is not part of the project.
    """

    def __init__(self, files=None):
        self.outside = Path(tempfile.mkdtemp(prefix="impact-")).resolve()
        self.root = self.outside / "project"
        self.root.mkdir()
        self.baseline = self.root / "build" / "clang-impact.db"
        self.environment = environment()
        self.write({".gitignore": "/build*/\n"} | (files or {}))

    def close(self):
        shutil.rmtree(self.outside, ignore_errors=True)

    def write(self, files):
        """Write texts by path, less their indentation. None removes a file."""
        for name, text in files.items():
            path = self.root / name
            if text is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(textwrap.dedent(text).removeprefix("\n"))

    def forget_failures(self):
        """A test that failed is selected until it passes, whatever is undone."""
        for failures in self.root.glob("*/clang-impact.d/failures"):
            failures.unlink()

    def read(self, name):
        return (self.root / name).read_text()

    def replace(self, name, old, new):
        text = self.read(name)
        assert text.count(old) == 1, f"{name} has {text.count(old)} of {old!r}"
        (self.root / name).write_text(text.replace(old, new))

    def run(self, *words, status=0, stdin="", env=None, cwd="."):
        """Run a program, which must end with `status` unless that is None."""
        command = [str(word) for word in words]
        done = subprocess.run(
            command,
            cwd=self.root / cwd,
            env=self.environment | (env or {}),
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        assert status in (None, done.returncode), (
            f"`{shlex.join(command)}` ended with {done.returncode}, not {status}:\n"
            f"{done.stdout}{done.stderr}"
        )
        return done

    def git(self, *words):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        return self.run("git", *identity, *words).stdout

    def commit(self):
        """Commit every file, in a new repository if need be. Returns the id."""
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Change")
        return self.git("rev-parse", "HEAD").strip()

    def impact(self, *words, **how):
        """Run clang-impact. Its default build folder is `build`."""
        return self.run(TOOL, *words, **how)

    def json(self, command, *words, **how):
        return json.loads(self.impact(command, "--format=json", *words, **how).stdout)

    def selection(self, *words, **how):
        """The reasons of each selected test, by its name."""
        tests = self.json("select", *words, **how)["tests"]
        return {test["name"]: test["reasons"] for test in tests}


class ProjectTest(unittest.TestCase):
    """The tests of a class share one project, which `prepare` may record.

    Each starts with the committed files and the baseline as they were then, and
    with no test that has failed.
    """

    files: Mapping[str, str] = {}
    project: Project
    first_commit: str
    first_baseline: bytes | None
    maxDiff = None

    @classmethod
    def prepare(cls):
        pass

    @classmethod
    def setUpClass(cls):
        cls.project = project = Project(dict(cls.files))
        cls.addClassCleanup(project.close)
        cls.prepare()
        cls.first_commit = project.commit()
        recorded = project.baseline.exists()
        cls.first_baseline = project.baseline.read_bytes() if recorded else None

    def tearDown(self):
        self.project.git("reset", "-q", "--hard", self.first_commit)
        self.project.git("clean", "-q", "-d", "-f")
        self.project.baseline.unlink(missing_ok=True)
        self.project.forget_failures()
        if self.first_baseline is not None:
            self.project.baseline.write_bytes(self.first_baseline)

    def scratch(self, files=None):
        """A project for this test alone."""
        project = Project(files)
        self.addCleanup(project.close)
        return project

    def assertSelects(self, names, *words, **how):
        self.assertCountEqual(self.project.selection(*words, **how), names)
