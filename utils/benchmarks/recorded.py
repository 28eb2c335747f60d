"""How the cost of `record` grows, on projects that are made for the purpose."""

import os
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .prices import processor_seconds
from .project import TOOL, output_of
from .scale import cost_of

HEAD = """cmake_minimum_required(VERSION 3.20)
project(p C CXX)
enable_testing()
find_package(GTest REQUIRED)
"""
# One build serves each size, since the number of cases comes from a variable.
CASES = """#include <gtest/gtest.h>
struct P : testing::TestWithParam<int> {};
TEST_P(P, A) { EXPECT_GE(work(GetParam()), 0); }
INSTANTIATE_TEST_SUITE_P(R, P, testing::Range(0, atoi(getenv("CASES"))));
"""
# Each instance has two branches, and a case enters a quarter of the instances.
TEMPLATES = """#include <utility>
template <int N> int step(int x) {
  if (x % (N % 7 + 2))
    return x % 5;
  return N % 3;
}
template <int First, int... N> int steps(int x, std::integer_sequence<int, N...>) {
  int (*all[])(int) = {step<First + N>...};
  int sum = 0;
  for (unsigned at = 0, dice = x; at != sizeof...(N); ++at)
    if ((dice = dice * 69069 + 1) >> 30 == 0)
      sum += all[at](x);
  return sum;
}
"""
INSTANCES, PROGRAMS = 8000, 8
CHILDREN = """#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
int main(void) {
  long peak = 0;
  for (int left = atoi(getenv("CASES")); left; --left) {
    if (!fork())
      _exit(0);
    wait(NULL);
    struct stat log = {0};
    stat(getenv("CLANG_IMPACT_LOG"), &log);
    peak = log.st_blocks > peak ? log.st_blocks : peak;
  }
  fprintf(fopen("peak.txt", "w"), "%ld", peak * 512);
}
"""


def program(name: str, sources: str, libraries: str = "GTest::gtest_main") -> str:
    return (
        f"add_executable({name} {sources})\n"
        f"target_link_libraries({name} {libraries})\n"
        f"add_test(NAME {name} COMMAND {name})\n"
    )


@contextmanager
def built(files: dict[str, str], jobs: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for name, text in files.items():
            (root / name).write_text(text)
        os.environ["CASES"] = "1"
        try:
            output_of([TOOL, "record", "-p", "build", f"-j{jobs}"], root)
            yield root
        finally:
            del os.environ["CASES"]


def record_words(root: Path, cases: int) -> list[str]:
    os.environ["CASES"] = str(cases)
    (root / "build/clang-impact.db").unlink(missing_ok=True)
    return ["record", "-p", "build", "--no-build"]


def cost_of_some(root: Path, cases: int, recorded: int) -> float:
    shard = f"--shard=1/{cases // recorded}"
    words = [*record_words(root, cases), "-j1", shard]
    return processor_seconds(lambda: output_of([TOOL, *words], root))


def parameterised(jobs: int, rounds: int, factor: int) -> None:
    """record of some cases, in a program with some times as many parameterised ones"""
    files = {
        "CMakeLists.txt": HEAD + program("t", "t_test.cpp"),
        "t_test.cpp": "int work(int x) { return x; }\n" + CASES,
    }
    sizes, few, many = (500, 500 * factor), 100, 250
    with built(files, jobs) as root:
        shapes = [(size, count) for size in sizes for count in (few, many)]
        times = [
            [cost_of_some(root, *shape) for shape in shapes] for _ in range(rounds)
        ]
    cost = {
        shape: statistics.median(row[at] for row in times)
        for at, shape in enumerate(shapes)
    }
    whole = [cost[size, few] for size in sizes]
    further = [(cost[size, many] - cost[size, few]) / (many - few) for size in sizes]
    for what, (small, large) in {
        f"recording {few} cases": whole,
        "each further case": further,
    }.items():
        print(
            f"{what}, in processor time: {1000 * small:.1f} ms of {sizes[0]}, "
            f"{1000 * large:.1f} ms of {sizes[1]}; ratio {large / small:.2f}"
        )


def with_tests(jobs: int, tests: int, factor: int) -> None:
    sequence = f"std::make_integer_sequence<int, {INSTANCES // 2}>()"
    files = {
        "CMakeLists.txt": HEAD
        + "add_library(shared STATIC shared.cpp)\n"
        + "add_library(cases OBJECT cases_test.cpp)\n"
        + "".join(
            program(f"t{n}", "$<TARGET_OBJECTS:cases>", "shared GTest::gtest_main")
            for n in range(PROGRAMS)
        ),
        "templates.h": TEMPLATES,
        "shared.cpp": '#include "templates.h"\nint work(int x) {\n'
        f"  return steps<0>(x, {sequence}) + steps<{INSTANCES // 2}>(x, {sequence});\n}}\n",
        "cases_test.cpp": "int work(int);\n" + CASES,
    }
    sizes = [max(1, count // PROGRAMS) for count in (tests // factor, tests)]
    with built(files, jobs) as root:
        small, large = (cost_of(root, jobs, *record_words(root, n)) for n in sizes)
    fewer, more = (size * PROGRAMS for size in sizes)
    print(
        f"{fewer} tests in {PROGRAMS} programs: {small}; {more} tests: {large}; "
        f"time {large.seconds / small.seconds:.1f} times, "
        f"memory {large.mebibytes / small.mebibytes:.2f} times, which is "
        f"{1024 * (large.mebibytes - small.mebibytes) / (more - fewer):.1f} KiB a test",
        flush=True,
    )


def with_children(jobs: int, factor: int) -> None:
    branches = "".join(f"  if (x == {n}) y += {n};\n" for n in range(20_000))
    files = {
        "CMakeLists.txt": HEAD + program("t", "t_test.c wide.c", ""),
        "t_test.c": CHILDREN,
        "wide.c": f"int wide(int x) {{\n  int y = 0;\n{branches}  return y;\n}}\n",
    }
    peaks = []
    with built(files, jobs) as root:
        for children in 500, 500 * factor:
            cost = cost_of(root, jobs, *record_words(root, children))
            peaks.append(int((root / "build/peak.txt").read_text()) / 2**20)
            print(f"{children} children: {cost}, and {peaks[-1]:.1f} MiB shared")
    print(f"shared memory: ratio {peaks[1] / peaks[0]:.2f}")


def growth(jobs: int, tests: int, factor: int) -> None:
    """record's time and memory, with some times as many tests or child processes"""
    with_tests(jobs, tests, factor)
    with_children(jobs, factor)
