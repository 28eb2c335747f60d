"""A project of any size with its per-test coverage, the same for each seed.

It is in layers. A component has 20 classes in four units, and each class calls
some in its own component and in popular lower ones. A test follows those calls
from one class, so tests of one component overlap much, and all run the lowest.

It comes in two forms. One has light headers and made-up LCOV, so that it can be
very large. The other has shared templates, and a library and a GoogleTest
program for each component.
"""

import json
import random
from dataclasses import astuple, dataclass, field
from pathlib import Path

CLASSES_IN_UNIT, UNITS_IN_COMPONENT = 5, 4
CLASSES_IN_COMPONENT = CLASSES_IN_UNIT * UNITS_IN_COMPONENT
# The lines of a class that are not in the body of a method, and those of one.
CLASS_LINES, METHOD_LINES = 6, 12
CLASSES_IN_TEST = 24
# Each class has a `Seen<Class>`, which in the heavy form instantiates library code.
LIGHT = """#pragma once
#include <vector>
template <class> using Seen = std::vector<int>;
"""
HEAVY = """#pragma once
#include <algorithm>
#include <map>
#include <string>
#include <vector>
template <class T> class Seen {
public:
  int size() {
    Names[0].push_back("first");
    if (Owners.empty())
      Owners.push_back(nullptr);
    return std::count(Owners.begin(), Owners.end(), nullptr) + Names.size();
  }

private:
  std::map<int, std::vector<std::string>> Names;
  std::vector<T *> Owners;
};
"""


@dataclass
class Size:
    tests: int = 10_000
    lines: int = 200_000
    classes: int = 2_000

    def times(self, factor: float) -> "Size":
        return Size(*(round(count * factor) for count in astuple(self)))


@dataclass
class Class:
    number: int
    base: int | None
    callees: list[int]
    # The LCOV records of some ways to run it.
    runs: list[str] = field(default_factory=list)


def stem_of(unit: int) -> str:
    return f"part{unit // UNITS_IN_COMPONENT}/unit{unit}"


def design(count: int, dice: random.Random) -> list[Class]:
    classes = [Class(0, None, [])]
    for number in range(1, count):
        first = number - number % CLASSES_IN_COMPONENT
        near = [dice.randrange(first, number) for _ in range(2) if number > first]
        # Low numbers are the popular ones.
        far = [int(number ** dice.random()) - 1 for _ in range(2)]
        base = near[0] if near and number % 5 == 4 else None
        classes.append(Class(number, base, near + far))
    return classes


def declaration(own: Class, methods: int) -> list[str]:
    base = "" if own.base is None else f" : public C{own.base}"
    names = [f"  int m{method}(int x);" for method in range(methods)]
    head = [f"class C{own.number}{base} {{", "public:"]
    return [*head, *names, "private:", f"  Seen<C{own.number}> seen;", "};", ""]


def definition(own: Class, method: int) -> list[str]:
    callee = own.callees[method % len(own.callees)] if own.callees else None
    call = "y" if callee is None else f"C{callee}().m{method}(y)"
    return [
        f"int C{own.number}::m{method}(int x) {{",
        f"  int y = x * {method + 3} + {own.number};",
        "  if (y % 2) {",
        "    y += seen.size();",
        "    y ^= x;",
        "  } else {",
        "    y -= x / 3;",
        "  }",
        f"  return {call};",
        "}",
        "",
    ]


def record(file: Path, starts: list[int], dice: random.Random) -> str:
    """Some of the methods, each by one branch or both."""
    lines = []
    for start in sorted(dice.sample(starts, max(1, len(starts) * 2 // 3))):
        branch = dice.choice([(3, 4), (5, 6, 7), (3, 4, 5, 6, 7)])
        lines += [start + offset for offset in (0, 1, 2, *branch, 8, 9)]
    return f"SF:{file}\n" + "".join(f"DA:{n},1\n" for n in lines) + "end_of_record\n"


def write_unit(root: Path, own: list[Class], methods: int, dice: random.Random) -> Path:
    def includes(numbers: list[int]) -> list[str]:
        units = {number // CLASSES_IN_UNIT for number in numbers}
        return [f'#include "{stem_of(unit)}.h"' for unit in sorted(units)]

    file = root / "src" / f"{stem_of(own[0].number // CLASSES_IN_UNIT)}.cpp"
    file.parent.mkdir(parents=True, exist_ok=True)
    bases = [c.base for c in own if c.base is not None and c.base < own[0].number]
    header = ["#pragma once", '#include "seen.h"', *includes(bases)]
    source = includes([number for c in own for number in (c.number, *c.callees)])
    for each in own:
        header += declaration(each, methods)
        starts = []
        for method in range(methods):
            starts.append(len(source) + 1)
            source += definition(each, method)
        each.runs = [record(file, starts, dice) for _ in range(8)]
    file.with_suffix(".h").write_text("\n".join(header))
    file.write_text("\n".join(source))
    return file


def write_coverage(
    file: Path, classes: list[Class], tests: int, dice: random.Random
) -> None:
    with file.open("w") as out:
        for test in range(tests):
            subject = test * len(classes) // tests
            ran = {subject: None, 0: None}
            for _ in range(4 * CLASSES_IN_TEST):
                callees = classes[dice.choice(list(ran))].callees
                if callees and len(ran) < CLASSES_IN_TEST:
                    ran[dice.choice(callees)] = None
            out.write(f"TN:C{subject}Test_Case{test}\n")
            out.writelines(dice.choice(classes[number].runs) for number in sorted(ran))


def methods_in(size: Size) -> int:
    return max(1, round((size.lines / size.classes - CLASS_LINES) / METHOD_LINES))


def write_sources(
    root: Path, size: Size, shared: str, dice: random.Random
) -> tuple[list[Class], list[Path]]:
    classes, methods = design(size.classes, dice), methods_in(size)
    files = [
        write_unit(root, classes[first : first + CLASSES_IN_UNIT], methods, dice)
        for first in range(0, len(classes), CLASSES_IN_UNIT)
    ]
    (root / "src/seen.h").write_text(shared)
    return classes, files


def cases_of(own: list[Class], size: Size) -> str:
    """A parameterised test for each class, whose cases call its methods in turn."""
    methods, each = methods_in(size), max(1, size.tests // size.classes)
    units = sorted({c.number // CLASSES_IN_UNIT for c in own})
    lines = [f'#include "{stem_of(unit)}.h"' for unit in units]
    lines += ["#include <gtest/gtest.h>", "struct P : testing::TestWithParam<int> {};"]
    for name in (f"C{c.number}" for c in own):
        table = ", ".join(f"&{name}::m{method}" for method in range(methods))
        lines += [
            f"TEST_P(P, {name}) {{",
            f"  int ({name}::*all[])(int) = {{{table}}};",
            f"  ({name}().*all[GetParam() % {methods}])(GetParam());",
            "}",
        ]
    lines.append(f"INSTANTIATE_TEST_SUITE_P(All, P, testing::Range(0, {each}));")
    return "\n".join(lines) + "\n"


def generate_programs(root: Path, size: Size, seed: int = 1) -> list[Path]:
    """Writes a CMake project in the heavy form. Returns the libraries' units."""
    classes, files = write_sources(root, size, HEAVY, random.Random(seed))
    (root / "test").mkdir()
    script = [
        "cmake_minimum_required(VERSION 3.20)\nproject(generated CXX)",
        "enable_testing()\nfind_package(GTest REQUIRED)",
        "include_directories(src)\nadd_compile_options(-fwrapv)",
    ]
    for number, first in enumerate(range(0, len(classes), CLASSES_IN_COMPONENT)):
        own, name = classes[first : first + CLASSES_IN_COMPONENT], f"part{number}"
        (root / f"test/{name}.cpp").write_text(cases_of(own, size))
        used = {callee // CLASSES_IN_COMPONENT for c in own for callee in c.callees}
        units = [f"src/{name}/{file.name}" for file in files if file.parent.name == name]
        script += [
            f"add_library({name} STATIC {' '.join(units)})",
            *(f"target_link_libraries({name} part{n})" for n in sorted(used - {number})),
            f"add_executable({name}_test test/{name}.cpp)",
            f"target_link_libraries({name}_test {name} GTest::gtest_main)",
            f"add_test(NAME {name} COMMAND {name}_test)",
        ]
    (root / "CMakeLists.txt").write_text("\n".join(script) + "\n")
    return files


def generate(root: Path, size: Size, seed: int = 1) -> list[Path]:
    """Writes src, build/compile_commands.json and tests.info. Returns the units."""
    dice = random.Random(seed)
    classes, files = write_sources(root, size, LIGHT, dice)
    entries = [
        {
            "directory": str(root / "build"),
            "file": str(file),
            "arguments": ["clang++", "-std=c++17", f"-I{root}/src", "-c", str(file)],
        }
        for file in files
    ]
    (root / "build").mkdir(exist_ok=True)
    (root / "build/compile_commands.json").write_text(json.dumps(entries))
    write_coverage(root / "tests.info", classes, size.tests, dice)
    return files
