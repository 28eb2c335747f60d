"""How time and memory grow with the project."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from .generator import Size, generate
from .project import TOOL, Failure, edited, output_of

LONG_DIFF = 50_000


@dataclass
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def cost_of(root: Path, jobs: int, *words: str, rounds: int = 1) -> Cost:
    """The median time, and the peak of resident memory."""
    times, peak = [], 0
    for _ in range(rounds):
        with tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                [TOOL, *words, f"-j{jobs}"],
                cwd=root,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            times.append(time.perf_counter() - start)
            peak = max(peak, usage.ru_maxrss)
            if process.returncode != 0:
                errors.seek(0)
                raise Failure(f"{words[0]} failed:\n{errors.read()[-2000:]}")
    return Cost(statistics.median(times), peak / 1024)


def long_diff(root: Path, units: list[Path]) -> int:
    """Edits a line in each method of some units. Returns the diff's length."""
    shutil.copytree(root / "src", root / "old/src")
    lines = 0
    for unit in units:
        text = unit.read_text()
        unit.write_text(text.replace("y ^= x;", "y ^= ~x;"))
        # With its context, each edit takes nine lines.
        lines += 9 * text.count("y ^= x;")
        if lines >= LONG_DIFF:
            break
    diff = output_of(["diff", "-ru", "old/src", "src"], root, (1,))
    (root / "long.diff").write_text(diff)
    return diff.count("\n")


def costs_at(size: Size, jobs: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        units = generate(root, size)
        print(
            f"{size}, {(root / 'tests.info').stat().st_size >> 20} MiB of LCOV",
            flush=True,
        )
        costs = {
            name: cost_of(root, jobs, "import", "tests.info")
            for name in ("import", "import with a warm index")
        }
        unit = units[len(units) // 2]
        with edited(unit, unit.read_bytes().replace(b"y ^= x;", b"y ^= ~x;", 1)):
            cost_of(root, jobs, "select")
            for name in "rank", "select", "rank --format=json", "rank --model=paper":
                costs[name] = cost_of(root, jobs, *name.split(), rounds=5)
        core = units[0].read_bytes().replace(b"y ^= x;", b"y ^= ~x;", 1)
        with edited(units[0], core):
            cost_of(root, jobs, "select")
            costs["rank of an edit in the core"] = cost_of(root, jobs, "rank", rounds=3)
        length = long_diff(root, units)
        cost_of(root, jobs, "select")
        costs["rank of a long diff"] = cost_of(root, jobs, "rank", "--diff=long.diff")
    for name, cost in costs.items():
        print(
            f"  {name}: {cost}; ratio to import {cost.seconds / costs['import'].seconds:.4f}"
        )
    print(f"  the long diff has {length} lines", flush=True)
    return costs


def print_growth(small: dict[str, Cost], large: dict[str, Cost], factor: int) -> None:
    for name, cost in large.items():
        slower = cost.seconds / small[name].seconds
        larger = cost.mebibytes / small[name].mebibytes
        print(
            f"{name} at {factor} times the size: time {slower:.1f} times, memory {larger:.1f} times"
        )


def growth(jobs: int, tests: int, lines: int, classes: int, factor: int) -> None:
    """import, rank and select on a generated project, and on one some times as large"""
    size = Size(tests, lines, classes)
    small, large = costs_at(size, jobs), costs_at(size.times(factor), jobs)
    print_growth(small, large, factor)
