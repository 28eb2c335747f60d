"""How a query grows with a generated project that is built and recorded."""

import itertools
import statistics
import tempfile
from pathlib import Path

from .generator import Size, generate_programs
from .project import edited
from .scale import Cost, cost_of, print_growth


def costs_in(root: Path, size: Size, jobs: int, rounds: int) -> dict[str, Cost]:
    units = generate_programs(root, size)
    select = ["select", "-p", "build", "--no-build"]
    costs = {
        "record, with the build": cost_of(root, jobs, "record", "-p", "build"),
        "select, no edit": cost_of(root, jobs, *select, rounds=rounds),
    }
    unit, numbers = units[len(units) // 2], itertools.count(1)

    def after_new_edit() -> list[Cost]:
        """The first `select` parses the unit, and the second finds it in the cache."""
        line = b"y ^= x + %d;" % next(numbers)
        with edited(unit, unit.read_bytes().replace(b"y ^= x;", line, 1)):
            return [cost_of(root, jobs, *select) for _ in range(2)]

    columns = zip(*(after_new_edit() for _ in range(rounds)), strict=True)
    for name, column in zip(("one edit", "parsed before"), columns, strict=True):
        costs[f"select, {name}"] = Cost(
            statistics.median(cost.seconds for cost in column),
            max(cost.mebibytes for cost in column),
        )
    print(size, *(f"  {name}: {cost}" for name, cost in costs.items()), sep="\n")
    return costs


def growth(
    jobs: int, rounds: int, tests: int, lines: int, classes: int, factor: int
) -> None:
    """select in a generated project of many programs, and in one some times smaller"""
    size, costs = Size(tests, lines, classes), []
    for each in size.times(1 / factor), size:
        with tempfile.TemporaryDirectory() as folder:
            costs.append(costs_in(Path(folder), each, jobs, rounds))
    print_growth(costs[0], costs[1], factor)
