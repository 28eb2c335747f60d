"""A pull request's whole job, beside the plain one and the included-files method.

That method builds and runs each test program that is made from a changed file.
"""

import json
import os
import shutil
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .prices import PlainBuild, processor_seconds
from .project import TOOL, Failure, Project, Words, output_of

CODE = (".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".inc", ".ipp")


@dataclass
class Row:
    """Processor seconds."""

    analysis: float
    ours: float
    included: float
    plain: float

    def __str__(self) -> str:
        return (
            f"plain {self.plain:6.1f} s; included files {self.included:6.1f} s; "
            f"ours {self.ours:6.1f} s, with {self.analysis:5.1f} s of analysis"
        )


def print_sums(title: str, rows: list[Row]) -> None:
    plain = sum(row.plain for row in rows)
    ratios = [row.ours / row.plain for row in rows]
    print(
        f"{title}, {len(rows)} commits: ours is "
        f"{sum(row.ours for row in rows) / plain:.3f} of the plain job's {plain:.0f} s "
        f"(median {statistics.median(ratios):.3f}, worst {max(ratios):.2f}), and "
        f"the included-files method {sum(row.included for row in rows) / plain:.3f}"
    )


class Bench:
    def __init__(self, project: Project, plain: Path, scratch: Path) -> None:
        self.project, self.scratch = project, scratch
        if self.git("status", "--porcelain", "--untracked-files=no"):
            raise Failure(f"{project.source} has edits; commit them or put them away")
        self.plain = PlainBuild(plain, project.jobs)
        self.cold = scratch / "cold"

    def git(self, *words: str, allowed: tuple[int, ...] = (0,)) -> str:
        return output_of(["git", *words], self.project.source, allowed).strip()

    def configure_cold(self) -> float:
        shutil.rmtree(self.cold, ignore_errors=True)
        words = ["cmake", "-B", str(self.cold), *self.plain.options()]
        return processor_seconds(lambda: output_of(words, self.project.source))

    def job(self, command: str, tested: Path, *words: str) -> tuple[str, float]:
        """Runs with nothing but the baseline, as on a new machine."""
        analysed = self.scratch / "analysed"
        shutil.rmtree(analysed, ignore_errors=True)
        where: Words = [
            *("-p", analysed, "--like", self.cold, "--test-dir", tested),
            *("--baseline", self.project.build / "clang-impact.db"),
            f"-j{self.project.jobs}",
        ]
        printed = []
        seconds = processor_seconds(
            lambda: printed.append(
                output_of([TOOL, command, *where, *words], self.project.source, (0, 1))
            )
        )
        return printed[0], seconds

    def touched(self, suite: list[Any], stale: set[str]) -> tuple[list[str], set[str]]:
        """The programs and the entries that go by included files. An entry that
        starts no program of the build runs if anything is compiled."""
        programs, entries = set(), set()
        for test in suite:
            program = test["program"].removeprefix("<build>/")
            if program in stale:
                programs.add(program)
            if program in stale or (stale and program == test["program"]):
                entries.add(test["entry"])
        return sorted(programs), entries


def follow(project: Project, plain: Path, commits: int) -> None:
    """run --build for real on the last commits, with the objects of the one before"""
    with tempfile.TemporaryDirectory() as scratch:
        bench, rows = Bench(project, plain, Path(scratch)), []
        home = bench.git("branch", "--show-current") or bench.git("rev-parse", "HEAD")
        later = bench.git("rev-list", "--first-parent", "--reverse", f"-{commits}", "@")
        bench.git("checkout", "--quiet", "--detach", f"HEAD~{commits}")
        bench.plain.build()
        for number, commit in enumerate(later.split()):
            project.call(*(["run", "--update"] if number else ["record"]))
            suite = project.ranking("--no-build")["tests"]
            bench.git("checkout", "--quiet", "--detach", commit)
            bench.configure_cold()
            configuring = processor_seconds(
                lambda: output_of(["ninja", "build.ninja"], bench.plain.folder)
            )
            stale = bench.plain.steps(["all"], cold=False)
            programs, entries = bench.touched(suite, stale)
            included = bench.plain.steps(programs, cold=False)

            _, ours = bench.job("run", bench.plain.folder, "--build")
            # Each step runs once, and its time counts for every job that needs it.
            built = stale - bench.plain.steps(["all"], cold=False)
            bench.plain.build()
            tests = bench.plain.time_tests()
            rows.append(
                Row(
                    ours - bench.plain.price(built),
                    configuring + ours,
                    configuring
                    + bench.plain.price(included)
                    + sum(tests.get(entry, 0) for entry in entries),
                    configuring + bench.plain.price(stale) + sum(tests.values()),
                )
            )
            line = str(rows[-1]).replace("analysis", "analysis and tests")
            print(f"{commit[:8]}  {line}", flush=True)
        bench.git("checkout", "--quiet", home)
    print_sums("With the objects of the commit before", rows)


@contextmanager
def applied(bench: Bench, commit: str) -> Iterator[bool]:
    """Applies a commit alone, or undoes it if the checkout has it. Says whether
    that works and changes code. Files get their times back, so nothing is rebuilt."""
    source = bench.project.source
    names = bench.git("diff", "--name-only", "--no-renames", f"{commit}^", commit)
    files = [source / name for name in names.splitlines()]
    times = {file: file.stat() for file in files if file.exists()}
    is_past = not bench.git("rev-list", f"HEAD..{commit}")
    bench.git("revert" if is_past else "cherry-pick", "-n", commit, allowed=(0, 1))
    fits = not bench.git("diff", "--name-only", "--diff-filter=U")
    configures = fits and any(file.suffix not in CODE for file in files)
    try:
        if configures:
            bench.plain.configure()
        yield fits and any(file.suffix in CODE for file in files)
    finally:
        bench.git("reset", "--quiet", "--hard")
        for file, status in times.items():
            os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
        bench.git("update-index", "-q", "--refresh")
        if configures:
            bench.plain.configure()


def price_jobs(bench: Bench, suite: list[Any], tests: dict[str, float]) -> list[Row]:
    """With no objects, and with the old ones. The analysis runs once, for the
    former. A case takes its recorded share of its entry's time."""
    configuring = bench.configure_cold()
    printed, analysis = bench.job("select", bench.cold, "--quick", "--format=json")
    chosen = json.loads(printed)
    whole: dict[str, float] = defaultdict(float)
    for test in suite:
        whole[test["entry"]] += test["seconds"]
    share: dict[str, float] = defaultdict(float)
    for test in chosen["tests"]:
        is_new = test["id"].endswith(" (new tests)")
        share[test["entry"]] += test["seconds"] / max(whole[test["entry"]], 1e-9)
        share[test["entry"]] += is_new
    running = sum(tests.get(entry, 0) * min(x, 1) for entry, x in share.items())

    programs, entries = bench.touched(suite, bench.plain.steps(["all"], cold=False))
    goals = chosen["targets"] + chosen["checks"]

    def building(goals: list[str], cold: bool) -> float:
        return cold * configuring + bench.plain.price(bench.plain.steps(goals, cold))

    return [
        Row(
            analysis,
            analysis + building(goals, cold) + running,
            building(programs, cold) + sum(tests.get(entry, 0) for entry in entries),
            building(["all"], cold) + sum(tests.values()),
        )
        for cold in (True, False)
    ]


def run_for_real(bench: Bench, priced: Row) -> str:
    """Runs a job with no objects, and compares it with its price. A shared
    machine changes its pace, so the job's own steps are timed to measure that."""
    spent = bench.configure_cold()
    timed = PlainBuild(bench.cold, bench.project.jobs)
    spent += bench.job("run", bench.cold, "--build")[1]
    steps = timed.known_prices()
    pace = sum(steps.values()) / bench.plain.price(steps) if steps else 1
    expected = priced.analysis + (priced.ours - priced.analysis) * pace
    return (
        f"no objects, for real: ours {spent:.1f} s, with steps at {pace:.2f} times "
        f"their price. That is {spent / expected:.2f} of the job's price at this pace."
    )


def alone(
    project: Project, plain: Path, revisions: list[str], commits: int, real: int
) -> None:
    """apply commits alone to one baseline, and price their jobs from measured steps"""
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(project, plain, Path(scratch))
        bench.plain.build()
        kept = bench.plain.folder / "test-prices.json"
        if not kept.exists():
            kept.write_text(json.dumps(bench.plain.time_tests()))
        tests = json.loads(kept.read_text())
        suite = project.ranking("--no-build")["tests"]
        cold: list[Row] = []
        warm: list[Row] = []
        for commit in bench.git("rev-list", "--no-merges", *revisions).split():
            with applied(bench, commit) as counts:
                if not counts:
                    continue
                for title, rows, row in zip(
                    ("no objects ", "old objects"),
                    (cold, warm),
                    price_jobs(bench, suite, tests),
                    strict=True,
                ):
                    rows.append(row)
                    print(f"{commit[:8]}  {title}  {row}", flush=True)
                if len(cold) <= real:
                    print(f"{commit[:8]}  {run_for_real(bench, cold[-1])}", flush=True)
            if len(cold) == commits:
                break
    print_sums("With no objects", cold)
    print_sums("With the objects of the commit before", warm)
