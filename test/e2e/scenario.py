"""Reads a scenario: a small project, one change, and the tests that must and must not run.

    why: one line
    kind: plain | gtest | catch2 | doctest   (plain if left out)
    run: a | b                               must run after the change; one of them fails
    skip: c                                  must not run
    === src/a.h
    a line in both versions
    - a line only before the change
    + a line only after it

A file exists in a version if it has a line there. The C and C++ files in src/ make the library
`product`, and test/tests.cpp the program `tests`. The section `cmake` ends the CMakeLists.txt.
In a plain scenario, each `bool test_NAME()` in test/tests.cpp is a test.

A test that starts adds its name to the file $SCENARIO_LOG, so the tool need not be trusted on
what ran. A test that a scenario adds in its `cmake` section has to do that itself.
"""

import re
from dataclasses import dataclass
from pathlib import Path

ANNOUNCE = """\
#include <stdio.h>
#include <stdlib.h>
static void announce(const char *first, const char *between = "", const char *last = "") {
  if (const char *path = getenv("SCENARIO_LOG")) {
    FILE *log = fopen(path, "a");
    fprintf(log, "%s%s%s\\n", first, between, last);
    fclose(log);
  }
}
"""

FRAMEWORK_MAINS = {
    "gtest": """\
#include <gtest/gtest.h>
class Announcer : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo &info) override {
    announce(info.test_suite_name(), ".", info.name());
  }
};
static const int installed = (testing::UnitTest::GetInstance()->listeners().Append(new Announcer), 0);
""",
    "catch2": """\
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
struct Announcer : Catch::TestEventListenerBase {
  using TestEventListenerBase::TestEventListenerBase;
  void testCaseStarting(const Catch::TestCaseInfo &info) override { announce(info.name.c_str()); }
};
CATCH_REGISTER_LISTENER(Announcer)
""",
    "doctest": """\
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
struct Announcer : doctest::IReporter {
  explicit Announcer(const doctest::ContextOptions &) {}
  void test_case_start(const doctest::TestCaseData &info) override { announce(info.m_name); }
  void log_assert(const doctest::AssertData &) override {}
  void log_message(const doctest::MessageData &) override {}
  void report_query(const doctest::QueryData &) override {}
  void subcase_end() override {}
  void subcase_start(const doctest::SubcaseSignature &) override {}
  void test_case_end(const doctest::CurrentTestCaseStats &) override {}
  void test_case_exception(const doctest::TestCaseException &) override {}
  void test_case_reenter(const doctest::TestCaseData &) override {}
  void test_case_skipped(const doctest::TestCaseData &) override {}
  void test_run_end(const doctest::TestRunStats &) override {}
  void test_run_start() override {}
};
REGISTER_LISTENER("announcer", 1, Announcer);
""",
}


def plain_main(tests: list[str]) -> list[str]:
    return [
        "#include <string.h>",
        *(f"bool test_{test}();" for test in tests),
        "int main(int, char **argv) {",
        "  announce(argv[1]);",
        *(
            f'  if (!strcmp(argv[1], "{test}"))\n    return !test_{test}();'
            for test in tests
        ),
        "  return 2;",
        "}",
    ]


def cmake_lists(kind: str, sources: list[str], commands: dict[str, str]) -> list[str]:
    lines = [
        "cmake_minimum_required(VERSION 3.20)",
        "project(scenario C CXX)",
        "set(CMAKE_CXX_STANDARD 20)",
        "enable_testing()",
        "add_library(product " + " ".join(f'"{source}"' for source in sources) + ")",
        "target_include_directories(product PUBLIC src)",
        "add_executable(tests test/main.cpp test/tests.cpp)",
        "target_link_libraries(tests product)",
    ]
    if kind == "gtest":
        lines += [
            "find_package(GTest REQUIRED)",
            "target_link_libraries(tests GTest::gtest_main)",
        ]
    return lines + [
        f"add_test(NAME {name} COMMAND {command} WORKING_DIRECTORY ${{CMAKE_SOURCE_DIR}})"
        for name, command in commands.items()
    ]


@dataclass
class Scenario:
    name: str
    kind: str
    run: set[str]
    skip: set[str]
    sections: dict[str, list[str]]

    def version(self, sign: str) -> dict[str, str]:
        """The project's files, with the marked lines that start with `sign`."""
        files = {}
        for path, lines in self.sections.items():
            own = [
                line
                for line in lines
                if line.startswith(sign) or not line.startswith(("+", "-"))
            ]
            if own:
                files[path] = [
                    line[2:] if line.startswith(sign) else line for line in own
                ]

        if self.kind == "plain":
            tests = re.findall(r"bool test_(\w+)\(", "\n".join(files["test/tests.cpp"]))
            main, commands = (
                plain_main(tests),
                {test: f"tests {test}" for test in tests},
            )
        else:
            main, commands = [FRAMEWORK_MAINS[self.kind]], {"tests": "tests"}
        sources = sorted(
            path for path in files if re.fullmatch(r"src/[^/]+\.(c|cpp)", path)
        )
        files["test/main.cpp"] = [ANNOUNCE, *main]
        files["CMakeLists.txt"] = cmake_lists(self.kind, sources, commands) + files.pop(
            "cmake", []
        )
        return {path: "\n".join(lines) + "\n" for path, lines in files.items()}

    def before(self) -> dict[str, str]:
        return self.version("-")

    def change(self) -> dict[str, str | None]:
        """The files that differ afterwards. One that is gone has None."""
        old, new = self.before(), self.version("+")
        return {
            path: new.get(path) for path in old | new if old.get(path) != new.get(path)
        }


def read_scenario(path: Path) -> Scenario:
    header: list[str] = []
    sections: dict[str, list[str]] = {}
    current = header
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("=== "):
            current = sections[line.removeprefix("=== ")] = []
        else:
            current.append(line)

    fields = dict(line.split(": ", 1) for line in header if line)
    kind = fields.pop("kind", "plain")
    run, skip = (
        set(fields.pop(key, "").split(" | ")) - {""} for key in ("run", "skip")
    )
    if (
        set(fields) != {"why"}
        or kind not in ("plain", *FRAMEWORK_MAINS)
        or not run | skip
    ):
        raise ValueError(
            f"{path} needs `why`, `run` or `skip`, a known `kind` if any, and no other field"
        )
    return Scenario(path.stem, kind, run, skip, sections)
