"""The processor time of each step and each test of an uninstrumented build."""

import json
import re
import resource
import shutil
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path

from .project import Words, output_of
from .timing import in_parallel


def processor_seconds(action: Callable[[], object]) -> float:
    """Of the programs that it starts, with all of their children."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    action()
    return used() - before


def output_in(command: str) -> str | None:
    outputs = re.findall(r" -o (\S+)", command)
    return outputs[-1] if outputs else None


class PlainBuild:
    """A folder for Ninja, in which GNU time notes each compilation and link."""

    def __init__(self, folder: Path, jobs: int) -> None:
        self.folder, self.jobs = folder.resolve(), jobs
        self.log = self.folder / "prices.txt"
        launcher = f"/usr/bin/time;-a;-o;{self.log};-f;%U %S %C"
        self.configure(
            *(
                f"-DCMAKE_{language}_{tool}_LAUNCHER={launcher}"
                for language in ("C", "CXX")
                for tool in ("COMPILER", "LINKER")
            )
        )

    def configure(self, *words: str) -> None:
        output_of(["cmake", *words, "."], self.folder)

    def build(self) -> None:
        output_of(["ninja", f"-j{self.jobs}"], self.folder)

    def options(self) -> list[str]:
        """What configures another folder like it, without the timing."""
        cache = (self.folder / "CMakeCache.txt").read_text()
        lines = re.findall(r"(?m)^\w+:(?:BOOL|STRING|\w*PATH|UNINITIALIZED)=.*", cache)
        return ["-GNinja", *(f"-D{x}" for x in lines if str(self.folder) not in x)]

    def steps(self, goals: Words, cold: bool) -> set[str]:
        """The outputs that a build would make now, or in an empty folder."""
        # With the real manifest, a dry run stops where CMake would check its globs.
        shutil.copy(self.folder / "build.ninja", self.folder / "dry.ninja")
        how = ["-t", "commands"] if cold else ["-f", "dry.ninja", "-n", "-v"]
        text = output_of(["ninja", *how, *goals], self.folder) if goals else ""
        return set(filter(None, map(output_in, text.splitlines())))

    def known_prices(self) -> dict[str, float]:
        """By output, the time that its step took when it last ran."""
        self.log.touch()
        return {
            output: sum(map(float, line.split()[:2]))
            for line in self.log.read_text().splitlines()
            if (output := output_in(line))
        }

    def price(self, outputs: Iterable[str]) -> float:
        """A step that has never run counts as an average one."""
        known = self.known_prices()
        average = statistics.mean(known.values())
        return sum(known.get(output, average) for output in outputs)

    def time_tests(self) -> dict[str, float]:
        """Runs each entry of CTest, and gives its time by its name."""
        listing = output_of(["ctest", "--show-only=json-v1"], self.folder)
        names = [test["name"] for test in json.loads(listing)["tests"]]

        def seconds(number: int) -> float:
            note = self.folder / f"price-{number}.txt"
            timed: Words = ["/usr/bin/time", "-q", "-o", note, "-f", "%U %S"]
            output_of(
                [*timed, "ctest", "-I", f"{number},{number}"], self.folder, (0, 8)
            )
            spent = sum(map(float, note.read_text().split()))
            note.unlink()
            return spent

        # One beyond the last runs nothing, and shows what CTest's start costs.
        *times, start = in_parallel(self.jobs, seconds, range(1, len(names) + 2))
        return {name: max(t - start, 0) for name, t in zip(names, times, strict=True)}
