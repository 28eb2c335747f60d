"""Recording and running against plain CTest."""

from pathlib import Path

from .project import Project, output_of
from .timing import print_ratio, side_by_side


def ctest(project: Project, plain: Path) -> None:
    # With status 8, a test has failed.
    output_of(["ctest", f"-j{project.jobs}"], plain, (0, 8))


def record(project: Project, plain: Path, rounds: int) -> None:
    """record, with the build and the index up to date, against plain ctest"""
    project.call("coupling")
    ours, theirs = side_by_side(
        rounds,
        lambda: print(project.call("record", "--no-build").splitlines()[-2]),
        lambda: ctest(project, plain),
    )
    print_ratio("record", ours, "ctest", theirs)


def run(project: Project, plain: Path, rounds: int) -> None:
    """run --all in an uninstrumented build, against ctest there"""
    project.call("coupling")
    whole, analysis, theirs = side_by_side(
        rounds,
        lambda: project.call("run", "--all", "--test-dir", plain.resolve()),
        lambda: project.call("select", "--no-build"),
        lambda: ctest(project, plain),
    )
    print_ratio("run --all", whole, "ctest", theirs)
    print_ratio("run --all less the analysis", whole - analysis, "ctest", theirs)
