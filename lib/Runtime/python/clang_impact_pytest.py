"""A plugin with which pytest lists its cases, runs some, and reports each."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import clang_impact_cases
import pytest

_wanted: set[str] = set()
_files: set[str] = set()
_reports: dict[str, list[Any]] = defaultdict(list)


def pytest_addoption(parser: Any) -> None:
    clang_impact_cases.begin_search()
    parser.addoption("--clang-impact-list", action="store_true")
    parser.addoption("--clang-impact-case", action="append", default=[])


def _is_unwanted(path: str) -> bool:
    """A case must not depend on the files of the others, so they are not read."""
    return (
        bool(_files)
        and "" not in _files
        and os.path.basename(path) not in _files | {"__init__.py"}
        and os.path.isfile(path)
    )


def pytest_configure(config: Any) -> None:
    _wanted.update(config.option.clang_impact_case)
    _files.update(os.path.basename(name.partition("::")[0]) for name in _wanted)
    config.option.collectonly |= config.option.clang_impact_list


@pytest.hookimpl(tryfirst=True)  # type: ignore[misc]
def pytest_collection(session: Any) -> None:
    words = session.config.args
    words[:] = [w for w in words if not _is_unwanted(w.partition("::")[0])] or words


def pytest_ignore_collect(collection_path: Any) -> bool | None:
    return _is_unwanted(str(collection_path)) or None


@pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
def pytest_collection_modifyitems(config: Any, items: list[Any]) -> Iterator[None]:
    yield
    if _wanted:
        items[:] = [item for item in items if item.nodeid in _wanted]
    if config.option.clang_impact_list:
        for item in items:
            clang_impact_cases.listed(item.nodeid)


def pytest_collection_finish(session: Any) -> None:
    clang_impact_cases.end_search(session.config.pluginmanager.get_plugins())


def pytest_runtest_logreport(report: Any) -> None:
    _reports[report.nodeid].append(report)


def pytest_runtest_logfinish(nodeid: str) -> None:
    reports = _reports.pop(nodeid, [])
    verdict = "passed"
    if any(report.failed for report in reports):
        verdict = "failed"
    elif any(r.skipped and not hasattr(r, "wasxfail") for r in reports):
        verdict = "skipped"
    seconds = sum(report.duration for report in reports)
    clang_impact_cases.ended(nodeid, verdict, seconds)
