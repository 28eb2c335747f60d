"""The project that is measured, and the programs that are run on it."""

import json
import os
import random
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Words = Sequence[str | Path]
# The lines that were executed, by the real path of their file.
Lines = dict[str, set[int]]

ROOT = Path(__file__).resolve().parent.parent.parent
TOOL = Path(os.environ.get("CLANG_IMPACT") or ROOT / "build/bin/clang-impact")


class Failure(Exception):
    """The measurement could not be taken."""


def output_of(words: Words, folder: Path, allowed: Sequence[int] = (0,)) -> str:
    done = subprocess.run(
        words, cwd=folder, capture_output=True, errors="replace", check=False
    )
    if done.returncode not in allowed:
        raise Failure(f"{shlex.join(map(str, words))} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def sample_of(items: Sequence[T], count: int | None, seed: int) -> list[T]:
    if count is None or count >= len(items):
        return list(items)
    return random.Random(seed).sample(items, count)


def read_lcov(text: str) -> Lines:
    lines: Lines = {}
    for line in text.splitlines():
        if line.startswith("SF:"):
            executed = lines.setdefault(os.path.realpath(line[3:]), set())
        elif line.startswith("DA:") and not line.endswith(",0"):
            executed.add(int(line[3:].partition(",")[0]))
    return lines


@contextmanager
def edited(file: Path, text: bytes) -> Iterator[None]:
    """Puts the file back with its time, so that nothing is rebuilt."""
    original, status = file.read_bytes(), file.stat()
    try:
        file.write_bytes(text)
        yield
    finally:
        file.write_bytes(original)
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


@dataclass
class Unit:
    file: Path
    directory: Path
    # Without the output and our plugin.
    command: list[str]
    output: str
    plugin: list[str]

    def compile(self, *flags: str | Path) -> None:
        output_of([*self.command, *flags], self.directory)


class Project:
    def __init__(self, build: Path, jobs: int) -> None:
        self.build, self.jobs = build, jobs
        self.source = Path(self.cache_entry("CMAKE_HOME_DIRECTORY"))

    def cache_entry(self, name: str) -> str:
        for line in (self.build / "CMakeCache.txt").read_text().splitlines():
            if line.startswith(name + ":"):
                return line.partition("=")[2]
        raise Failure(f"{self.build}/CMakeCache.txt has no {name}")

    def call(self, command: str, *words: str | Path) -> str:
        """A test that fails is a result like any other."""
        where: Words = ["-p", self.build, f"-j{self.jobs}"]
        return output_of([TOOL, command, *where, *words], self.source, (0, 1))

    def ranking(self, *words: str) -> Any:
        return json.loads(self.call("rank", "--format", "json", *words))

    def units(self) -> list[Unit]:
        units = []
        for entry in json.loads((self.build / "compile_commands.json").read_text()):
            command = shlex.split(entry["command"])
            at = command.index("-o")
            output = command.pop(at + 1)
            plugin = [word for word in command if word.endswith("impact-plugin.so")]
            command = [word for word in command if word not in ("-o", *plugin)]
            file, directory = Path(entry["file"]), Path(entry["directory"])
            units.append(Unit(file, directory, command, output, plugin))
        return units

    def coverage(self) -> dict[str, Lines]:
        """By the name of each test, or by its id if another has that name."""
        tests = {}
        for section in ("\n" + self.call("export")).split('\n#test-name:"')[1:]:
            escaped, _, text = section.partition('"\n')
            name = escaped.replace("\\\\", "\\5C").replace("\\", "\\x")
            raw = name.encode().decode("unicode_escape").encode("latin-1")
            tests[raw.decode(errors="replace")] = read_lcov(text)
        return tests


def key_of(test: Any, coverage: dict[str, Lines]) -> str:
    """What Project.coverage() calls a test of the ranking."""
    return str(test["id"] if test["id"] in coverage else test["name"])


def selected_share(ranking: Any) -> float:
    tests = ranking["tests"]
    selected = sum(test["seconds"] for test in tests if test["selected"])
    return float(selected / sum(test["seconds"] for test in tests))


def print_floors(rankings: Sequence[Any], noun: str) -> None:
    """Says for how many of the changes each floor was taken."""
    taken = Counter(
        level
        for ranking in rankings
        for level in {floor["level"] for floor in ranking["floors"]}
    )
    counts = ", ".join(f"{level} for {count}" for level, count in taken.most_common())
    print(f"floors taken in {len(rankings)} {noun}: {counts or 'none'}")
