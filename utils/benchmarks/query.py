"""What a query costs, beside reading the whole baseline and beside the compiler."""

import statistics
import tempfile
import time
from pathlib import Path

from .prices import processor_seconds
from .project import Project, Unit, edited, sample_of
from .scale import cost_of


def with_new_function(text: bytes) -> bytes:
    """Gives another text each time, which no cache has."""
    function = b"\n[[maybe_unused]] static long added() { return %d; }\n"
    return text + function % time.time_ns()


def costs_of_edit(project: Project, unit: Unit) -> list[float]:
    """The processor seconds of `select`, of parsing the unit and of compiling it."""
    with tempfile.TemporaryDirectory() as scratch:
        parse, compile_it = (
            processor_seconds(lambda: unit.compile("-fsyntax-only")),
            processor_seconds(lambda: unit.compile("-o", Path(scratch) / "o")),
        )
    with edited(unit.file, with_new_function(unit.file.read_bytes())):
        select = processor_seconds(lambda: project.call("select", "--no-build"))
    return [select, parse, compile_it]


def costs(project: Project, rounds: int, sample: int | None, seed: int) -> None:
    """select --no-build with no edit, and after an edit to one source file"""
    where = ["--no-build", "-p", str(project.build)]
    project.call("select", "--no-build")
    cost = cost_of(project.source, project.jobs, "select", *where, rounds=rounds)
    idle = statistics.median(
        processor_seconds(lambda: project.call("select", "--no-build"))
        for _ in range(rounds)
    )
    print(f"no edit: {cost}, and {idle:.2f} s of processor time", flush=True)

    units = [
        unit for unit in project.units() if unit.file.is_relative_to(project.source)
    ]
    to_floor, to_compiler = [], []
    for unit in sample_of(units, sample, seed):
        select, parse, compile_it = costs_of_edit(project, unit)
        to_floor.append(select / (parse + idle))
        to_compiler.append(select / compile_it)
        print(
            f"{unit.file.name}: select {select:.2f} s; -fsyntax-only {parse:.2f} s; "
            f"compiling {compile_it:.2f} s",
            flush=True,
        )
    for name, ratios in ("its parse and no edit", to_floor), ("compiling", to_compiler):
        print(
            f"ratio to {name}: median {statistics.median(ratios):.2f}, "
            f"worst {max(ratios):.2f}"
        )
