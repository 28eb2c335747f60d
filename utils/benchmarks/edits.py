"""How much of the suite is selected by one-line edits inside function bodies."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .project import Project, edited, key_of, print_floors, sample_of, selected_share

# Each changes what the line does. The first that applies and compiles is taken.
MUTATIONS = [
    (rb"\b(if|while) \((.*)\)( \{)?$", rb"\1 (!(\2))\3"),
    (rb" == ", rb" != "),
    (rb" != ", rb" == "),
    (rb" && ", rb" || "),
    (rb" \|\| ", rb" && "),
    (rb"\btrue\b", rb"false"),
    (rb"\bfalse\b", rb"true"),
    (rb"(?<![\w.'\\])(\d+)(?![\w.'])", rb"(\1 + 1)"),
    (rb"^(\s*)([^\s/}].*;)$", rb"\1__builtin_trap(); \2"),
    (rb"\{$", rb"{ __builtin_trap();"),
]


def mutants(file: Path, number: int) -> Iterator[bytes]:
    lines = file.read_bytes().splitlines(keepends=True)
    line = lines[number - 1].rstrip()
    # A comment is no code, and the rest of a statement cannot start a new one.
    code = line.partition(b"//")[0].rstrip()
    if code.count(b"(") < code.count(b")"):
        return
    for pattern, replacement in MUTATIONS:
        changed = re.sub(pattern, replacement, code, count=1)
        if changed != code:
            yield b"".join([*lines[: number - 1], changed, b"\n", *lines[number:]])


def rank_mutant(project: Project, file: Path, number: int) -> Any:
    for text in mutants(file, number):
        with edited(file, text):
            ranking = project.ranking("--no-build")
        if not ranking["incomplete"]:
            return ranking
    return None


def share(project: Project, edits: int, seed: int) -> None:
    """the share of suite time selected by edits to executed lines"""
    coverage, tests = project.coverage(), project.ranking()["tests"]
    whole = sum(test["seconds"] for test in tests)
    by_line: dict[tuple[Path, int], float] = defaultdict(float)
    for test in tests:
        for name, numbers in coverage[key_of(test, coverage)].items():
            file = Path(name)
            for number in numbers:
                by_line[file, number] += test["seconds"] / whole

    editable = [place for place in sorted(by_line) if any(mutants(*place))]
    ours, theirs, rankings = [], [], []
    for file, number in sample_of(editable, edits, seed):
        if ranking := rank_mutant(project, file, number):
            rankings.append(ranking)
            selected = selected_share(ranking)
            ours.append(selected)
            theirs.append(by_line[file, number])
            print(
                f"{file.name}:{number}: {selected:.1%}; by line {theirs[-1]:.1%}",
                flush=True,
            )
    print(
        f"{len(ours)} edits select {statistics.mean(ours):.1%} of the suite's time; "
        f"the tests that execute their lines take {statistics.mean(theirs):.1%}"
    )
    print_floors(rankings, "edits")
    everywhere = statistics.mean(by_line[place] for place in editable)
    print(f"over all {len(editable)} such lines, those tests take {everywhere:.1%}")
