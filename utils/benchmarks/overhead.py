"""What the counters cost an optimised program, where they cost most."""

import functools
import shlex
import tempfile
from pathlib import Path

from .project import TOOL, output_of
from .timing import print_ratio, side_by_side

# The same work for any number of threads: three tiny calls and a branch, which
# are inlined into a loop.
SOURCE = """#include <cstdlib>
#include <thread>
#include <vector>
struct Item {
  unsigned value = rand();
  unsigned get() const { return value; }
};
static unsigned mix(unsigned a, unsigned b) { return a * 31 + b; }
static unsigned shrink(unsigned a) {
  if (a > 1000000)
    return a >> 3;
  return a;
}
volatile unsigned sink;
static void work(const std::vector<Item> &items, unsigned rounds) {
  unsigned sum = 0;
  for (unsigned round = 0; round != rounds; ++round)
    for (const Item &item : items)
      sum += shrink(mix(item.get(), round));
  sink = sum;
}
int main(int, char **words) {
  std::vector<Item> items(1000);
  std::vector<std::thread> threads(atoi(words[1]));
  for (std::thread &each : threads)
    each = std::thread([&] { work(items, 400000 / threads.size()); });
  for (std::thread &each : threads)
    each.join();
}
"""


def compare(compiler: str, rounds: int) -> None:
    """an instrumented -O2 program of tiny calls against a plain one, in 1 and 4 threads"""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "t.cpp").write_text(SOURCE)
        ours = [
            flag
            for kind in ("compile", "link")
            for flag in shlex.split(output_of([TOOL, "flags", kind], root))
        ]
        ways: dict[str, list[str]] = {
            "plain": [],
            "ours": ours,
            "Clang's own": ["-fprofile-instr-generate", "-fcoverage-mapping"],
        }
        # They lose lines, so they only show what a cheaper counter would gain.
        single = "-enable-single-byte-coverage"
        probe = [compiler, "-fsyntax-only", "-xc", "/dev/null", "-mllvm"]
        if single[1:] in output_of([*probe, "--help-list-hidden"], root):
            ways["single bytes"] = [*ways["Clang's own"], "-mllvm", single]
        for name, flags in ways.items():
            output_of([compiler, "-O2", "-pthread", "t.cpp", *flags, "-o", name], root)
        for threads in "1", "4":
            plain, *others = side_by_side(
                rounds,
                *(
                    functools.partial(output_of, [root / n, threads], root)
                    for n in ways
                ),
            )
            for name, seconds in zip(list(ways)[1:], others, strict=True):
                print_ratio(f"threads {threads}, {name}", seconds, "plain", plain)
