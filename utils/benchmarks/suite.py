"""Recording and running against plain CTest."""

import tempfile
from pathlib import Path

from .project import TOOL, Project, output_of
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


def tracing(project: Project, rounds: int) -> None:
    """record in a new folder, against the same where the kernel refuses to trace"""

    def record_anew(*launcher: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            where = ["-p", folder, "--like", str(project.build), f"-j{project.jobs}"]
            output_of([*launcher, TOOL, "record", *where], project.source, (0, 1))

    refuser = TOOL.parent.parent / "test/e2e/NoSeccomp"
    ours, theirs = side_by_side(rounds, record_anew, lambda: record_anew(refuser))
    print_ratio("traced", ours, "untraced", theirs)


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
