"""Recording against a process, llvm-profdata and llvm-cov for each test.

It knows the cases of GoogleTest and Catch2.
"""

import functools
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .prices import processor_seconds
from .project import Lines, Project, key_of, output_of, read_lcov, sample_of
from .timing import in_parallel, print_ratio, seconds_of


@dataclass
class Case:
    test: Any
    command: list[str]
    directory: Path
    lcov: Path


@functools.cache
def is_googletest(program: str) -> bool:
    return b"GTEST_TOTAL_SHARDS" in Path(program).read_bytes()


def find_cases(project: Project, scratch: Path) -> list[Case]:
    listing = output_of(["ctest", "--show-only=json-v1"], project.build)
    entries = {entry["name"]: entry for entry in json.loads(listing)["tests"]}
    cases = []
    tests = sorted(project.ranking()["tests"], key=lambda test: str(test["id"]))
    for number, test in enumerate(tests):
        entry = entries[test["id"].removesuffix("::" + test["name"])]
        command = list(entry["command"])
        if test["id"] != entry["name"]:
            command.append(
                "--gtest_filter=" + test["name"]
                if is_googletest(command[0])
                else re.sub(r"([,\[\]\\])", r"\\\1", test["name"])
            )
        properties = {item["name"]: item["value"] for item in entry["properties"]}
        directory = Path(properties["WORKING_DIRECTORY"])
        cases.append(Case(test, command, directory, scratch / f"{number}.info"))
    return cases


def follow_recipe(case: Case, llvm: Path, libraries: list[Path]) -> None:
    with tempfile.TemporaryDirectory(dir=case.lcov.parent) as name:
        folder = Path(name)
        subprocess.run(
            case.command,
            cwd=case.directory,
            env=os.environ | {"LLVM_PROFILE_FILE": f"{folder}/%p-%m.profraw"},
            capture_output=True,
            check=False,
        )
        raw = list(folder.iterdir())
        if not raw:
            case.lcov.touch()
            return
        output_of([llvm / "llvm-profdata", "merge", "-sparse", *raw, "-o=p"], folder)
        objects = [f"-object={file}" for file in [case.command[0], *libraries]]
        export = [f"{llvm}/llvm-cov", "export", "-format=lcov", "-instr-profile=p"]
        with case.lcov.open("wb") as out:
            subprocess.run(
                export + objects,
                cwd=folder,
                stdout=out,
                stderr=subprocess.DEVNULL,
                check=True,
            )


def surplus(one: Lines, other: Lines, files: set[str]) -> list[str]:
    return [
        f"{os.path.basename(file)}:{line}"
        for file in sorted(files)
        for line in sorted(one.get(file, set()) - other.get(file, set()))
    ]


def compare_lines(project: Project, cases: list[Case]) -> None:
    coverage = project.coverage()
    in_scope = {file for lines in coverage.values() for file in lines}
    equal = 0
    for case in cases:
        ours = coverage[key_of(case.test, coverage)]
        theirs = read_lcov(case.lcov.read_text(errors="replace"))
        more, fewer = surplus(ours, theirs, in_scope), surplus(theirs, ours, in_scope)
        if more or fewer:
            print(
                f"{case.test['name']}: {len(more)} more lines {more[:4]}, "
                f"{len(fewer)} fewer {fewer[:4]}"
            )
        else:
            equal += 1
    print(f"{equal} of {len(cases)} tests have exactly llvm-cov's lines")


def times_of(action: Callable[[], object]) -> tuple[float, float]:
    """On the clock, and of the processor, which a busy machine disturbs less."""
    spent = []
    return seconds_of(lambda: spent.append(processor_seconds(action))), spent[0]


def compare(project: Project, sample: int | None, seed: int) -> None:
    """record against llvm-profdata and llvm-cov for each test: time and lines"""
    llvm = Path(project.cache_entry("CMAKE_CXX_COMPILER")).resolve().parent
    libraries = [
        file
        for file in project.build.rglob("lib*.so*")
        if not file.is_symlink() and b"__llvm_covmap" in file.read_bytes()
    ]
    with tempfile.TemporaryDirectory() as scratch:
        every = find_cases(project, Path(scratch))
        cases = sample_of(every, sample, seed)
        ours = times_of(lambda: project.call("record", "--no-build"))
        theirs = times_of(
            lambda: in_parallel(
                project.jobs, lambda case: follow_recipe(case, llvm, libraries), cases
            )
        )
        compare_lines(project, cases)
    if len(cases) == len(every):
        print_ratio("the recipe", theirs[0], "record", ours[0])
        print_ratio("its processor time", theirs[1], "record's", ours[1])
    size = (project.build / "clang-impact.db").stat().st_size
    print(f"the baseline has {size / 1e6:.1f} MB")
