"""The time of the analysis against that of the compiler."""

import itertools
import shutil
import statistics
import tempfile
from pathlib import Path

from .project import Failure, Project, Unit, edited, sample_of
from .timing import in_parallel, print_ratio, side_by_side


def index(project: Project, rounds: int) -> None:
    """a cold index against -fsyntax-only"""

    def cold_index() -> None:
        shutil.rmtree(project.build / "clang-impact.d/index", ignore_errors=True)
        project.call("coupling", "--no-build")

    units = project.units()
    ours, theirs = side_by_side(
        rounds,
        cold_index,
        lambda: in_parallel(project.jobs, lambda u: u.compile("-fsyntax-only"), units),
    )
    print_ratio(f"cold index of {len(units)} units", ours, "-fsyntax-only", theirs)


def plugin(project: Project, rounds: int) -> None:
    """compiling every unit with the plugin, against without"""

    def both_ways(unit: Unit) -> list[float]:
        return side_by_side(
            rounds,
            lambda: unit.compile("-o", unit.output, *unit.plugin),
            lambda: unit.compile("-o", unit.output),
        )

    units = project.units()
    if not any(unit.plugin for unit in units):
        raise Failure(f"{project.build} does not use the plugin")
    ours, theirs = map(
        sum, zip(*in_parallel(project.jobs, both_ways, units), strict=True)
    )
    print_ratio(
        f"compiling {len(units)} units with the plugin", ours, "without", theirs
    )


def time_edit(project: Project, unit: Unit, rounds: int) -> list[float]:
    text, numbers = unit.file.read_bytes(), itertools.count()

    def select_after_edit() -> None:
        # A new text each time, which the cache does not have.
        with edited(unit.file, text + b"\nint added = %d;\n" % next(numbers)):
            project.call("select", "--no-build")

    with tempfile.TemporaryDirectory() as scratch:
        return side_by_side(
            rounds, select_after_edit, lambda: unit.compile("-o", Path(scratch) / "o")
        )


def select(project: Project, rounds: int, sample: int | None, seed: int) -> None:
    """select --no-build after an edit to one source file, against compiling it"""
    in_scope = {file for lines in project.coverage().values() for file in lines}
    units = [unit for unit in project.units() if str(unit.file.resolve()) in in_scope]
    times = []
    for unit in sample_of(units, sample, seed):
        ours, theirs = time_edit(project, unit, rounds)
        print_ratio(f"select after {unit.file.name}", ours, "compiling it", theirs)
        times.append((ours, theirs))
    ratios = [ours / theirs for ours, theirs in times]
    print(f"median ratio {statistics.median(ratios):.2f}, worst {max(ratios):.2f}")
    ours, theirs = map(sum, zip(*times, strict=True))
    print_ratio("all selections", ours, "all compilations", theirs)
