"""Starts unittest so that it lists its cases, or runs some and reports each.

usage: python -m clang_impact_unittest [OPTION...] (-m unittest | SCRIPT) [WORD...]
"""

from __future__ import annotations

import os
import runpy
import sys
import time
import unittest
from collections.abc import Iterator
from typing import Any

import clang_impact_cases


def cases_of(test: Any) -> Iterator[Any]:
    if isinstance(test, unittest.TestSuite):
        for part in test:
            yield from cases_of(part)
    else:
        yield test


def prune(suite: Any, wanted: set[str]) -> Any:
    """In place, since a suite of the project's own may set something up."""
    if isinstance(suite, unittest.TestSuite):
        suite._tests = [prune(part, wanted) for part in suite]
        return suite
    return suite if suite.id() in wanted else unittest.TestSuite()


class Stopwatch:
    """A case is timed from the end of the last, so the set-up of its class counts."""

    start = 0.0

    def lap(self) -> float:
        before, self.start = self.start, time.monotonic()
        return self.start - before


def report_each(waiting: dict[int, Any], watch: Stopwatch) -> None:
    call = unittest.TestCase.__call__

    def counts(result: Any) -> tuple[int, int]:
        bad = result.failures + result.errors + result.unexpectedSuccesses
        return len(bad), len(result.skipped)

    def reporting(case: Any, result: Any = None) -> Any:
        if waiting.pop(id(case), None) is None:
            return call(case, result)
        failed, skipped = counts(result)
        returned = call(case, result)
        verdict = "skipped" if counts(result)[1] > skipped else "passed"
        verdict = "failed" if counts(result)[0] > failed else verdict
        clang_impact_cases.ended(case.id(), verdict, watch.lap())
        return returned

    unittest.TestCase.__call__ = reporting  # type: ignore[assignment]


def steer(lists: bool, wanted: set[str]) -> None:
    run_tests = unittest.TestProgram.runTests
    waiting: dict[int, Any] = {}
    watch = Stopwatch()
    report_each(waiting, watch)

    def steered(program: Any) -> None:
        clang_impact_cases.end_search()
        if wanted:
            program.test = prune(program.test, wanted)
        if lists:
            for case in cases_of(program.test):
                clang_impact_cases.listed(case.id())
            if program.exit:
                sys.exit(0)
            program.test = unittest.TestSuite()
        waiting.update((id(case), case) for case in cases_of(program.test))
        watch.lap()
        try:
            run_tests(program)
        finally:
            # The set-up of their class or module has skipped them.
            result = getattr(program, "result", None)
            if result and result.skipped and result.wasSuccessful():
                for case in waiting.values():
                    clang_impact_cases.ended(case.id(), "skipped", 0)
            waiting.clear()

    unittest.TestProgram.runTests = steered  # type: ignore[assignment]


def discover_only(wanted: set[str]) -> None:
    """A case must not depend on the files of the others, so they are not read."""
    modules = {part for name in wanted for part in name.split(".")}
    matches = unittest.TestLoader._match_path

    def narrowed(loader: Any, path: str, full_path: str, pattern: str) -> bool:
        is_wanted = os.path.splitext(path)[0] in modules
        return is_wanted and matches(loader, path, full_path, pattern)

    unittest.TestLoader._match_path = narrowed  # type: ignore[assignment]


def main() -> None:
    words, lists, wanted = sys.argv[1:], False, set()
    while words[0].startswith("--clang-impact-"):
        option, _, name = words.pop(0).partition("=")
        if option == "--clang-impact-list":
            lists = True
        else:
            wanted.add(name)
    steer(lists, wanted)
    if wanted:
        discover_only(wanted)
    if words[0] == "-m":
        sys.argv = words[1:]
        clang_impact_cases.begin_search()
        runpy.run_module("unittest", run_name="__main__", alter_sys=True)
    else:
        sys.argv = words
        sys.path[0] = os.path.dirname(os.path.realpath(words[0]))
        runpy.run_path(words[0], run_name="__main__")


if __name__ == "__main__":
    main()
