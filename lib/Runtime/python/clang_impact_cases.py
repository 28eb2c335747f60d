"""Tells clang-impact of cases, in the lines that lib/Runner/Python.cpp reads."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterable
from typing import Any

# The runner may redirect standard output later.
_OUTPUT = os.dup(1)
_sources: set[str] = set()


def _say(text: str) -> None:
    os.write(_OUTPUT, f"\nclang-impact: {text}\n".encode(errors="surrogateescape"))


def _note_source(event: str, details: tuple[Any, ...]) -> None:
    if event == "exec":
        _sources.add(getattr(details[0], "co_filename", ""))


def begin_search() -> None:
    """From now on a file that is only looked at is no input of the case."""
    sys.addaudithook(_note_source)
    os.path.exists("/dev/null/clang-impact-searches")


def end_search(modules: Iterable[object] = ()) -> None:
    os.path.exists("/dev/null/clang-impact-runs")
    # Of a module that it has compiled before, Python does not open the source.
    for module in *sys.modules.values(), *modules:
        with contextlib.suppress(KeyError, TypeError):
            _sources.add(vars(module)["__file__"])
    for path in list(_sources):
        with contextlib.suppress(OSError, TypeError):
            os.close(os.open(path, os.O_RDONLY))


def listed(name: str) -> None:
    _say(f"case {name}")


def ended(name: str, verdict: str, seconds: float) -> None:
    _say(f"{verdict} {seconds:.6f} {name}")
