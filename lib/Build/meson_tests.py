"""Prints the tests of a Meson folder as JSON. `meson runpython` runs it.

Meson's introspection leaves out should_fail, the default test setup, and whether
a variable is set or added to. So this reads what `meson test` itself reads.
"""

from __future__ import annotations

import json
import os
import pickle
import sys
from typing import Any

# These are read below, or have no bearing on the verdict.
UNDERSTOOD = {
    *("cmd_args", "cmd_is_built", "cmd_is_exe", "depends", "env", "exe_fname"),
    *("fname", "is_parallel", "name", "priority", "project_name", "protocol"),
    *("suite", "timeout", "verbose", "version", "workdir"),
}


def load(name: str) -> Any:
    with open(os.path.join(sys.argv[1], "meson-private", name), "rb") as file:
        return pickle.load(file)


def changes_of(env: Any, others: list[str]) -> list[str]:
    """In the form of CTest's ENVIRONMENT_MODIFICATION."""
    changes = []
    for method, name, values, separator in env.envvars:
        how = method.__name__.lstrip("_")
        if how != "set" and separator != ":":
            others.append(f"separator={separator}")
        prefix = "" if how == "set" else "path_list_"
        changes.append(f"{name}={prefix}{how}:{separator.join(values)}")
    return changes + [f"{name}=unset:" for name in getattr(env, "unset_vars", ())]


def describe(test: Any, setup: Any) -> dict[str, Any]:
    others = [
        f"{name}={value}"
        for name, value in sorted(vars(test).items())
        if value and name not in UNDERSTOOD
    ]
    if test.protocol.name not in ("EXITCODE", "GTEST"):
        others.append(f"protocol={test.protocol.name}")
    changes = changes_of(test.env, others)
    timeout, excluded = max(test.timeout or 0, 0), set()
    if setup:
        changes = changes_of(setup.env, others) + changes
        timeout *= max(setup.timeout_multiplier, 0)
        excluded.update(setup.exclude_suites)
        if setup.exe_wrapper or setup.gdb:
            others.append(f"exe_wrapper={setup.exe_wrapper}")
    suites = {part for suite in test.suite for part in (suite, *suite.split(":", 1))}
    return {
        "name": test.name,
        "project": test.project_name,
        "command": [*test.fname, *test.cmd_args],
        "folder": test.workdir,
        "changes": changes,
        "timeout": timeout,
        "serial": not test.is_parallel,
        "suites": sorted(suites),
        "disabled": bool(suites & excluded),
        "depends": test.depends,
        "others": others,
    }


def main() -> None:
    build = load("build.dat")
    setup = build.test_setups.get(build.test_setup_default_name)
    tests = load("meson_test_setup.dat")
    json.dump([describe(test, setup) for test in tests], sys.stdout)


if __name__ == "__main__":
    main()
