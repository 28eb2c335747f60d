"""A small C++ program that a seed generates and then edits.

A test calls one function with one number, and always passes. A function calls
only older ones, so nothing recurses.
"""

import itertools
import random
from dataclasses import dataclass, field

# `@` is a nested block, `#` a number and `$` a function. `~` is where a line
# may break, which gives each block a line of its own.
SIMPLE = [
    "x = x * 3 + #;",
    "x += Rate + #;",
    "x ^= Table[x % 3] + #;",
    "x = CLAMP(x, #);",
    "x = x & 1 ~? x + # ~: x / 2;",
    "x += x % 2 ~&& x % 3 ~? # ~: 1;",
    "if (x % 5 == #) ~return x;",
]
CALLS = ["x += $(x % 8);", "if (x % 2) ~x = $(x + #);", "if ($(#) % 2) ~++x;"]
NESTED = [
    "if (x % 3 == # % 3) {@}",
    "if (x & #) {@} ~else {@}",
    "if (sizeof(T) == 1) {@}",
    "for (unsigned i = 0; ~i < x % 3; ~++i) {@ if (x % 4 == #) ~break;~}",
    "switch (x % 4) {~case 0: @ break; ~case 1: @ ~default: ~x += #;~}",
    "try {~if (x % 3 == 1) ~throw x; @} ~catch (unsigned) {@}",
    "x = [](unsigned x) {@ return x + #; ~}(x);",
]
IN_HEADER = {
    "inline": "inline",
    "template": "template <class T>",
}

MAIN = """
    #include <dlfcn.h>
    #include <stdlib.h>

    int main(int, char **words) {
      void *found = dlsym(RTLD_DEFAULT, words[1]);
      reinterpret_cast<unsigned (*)(unsigned)>(found)(atoi(words[2]));
    }
"""


@dataclass(eq=False)
class Statement:
    form: str
    number: int
    blocks: list[list["Statement"]] = field(default_factory=list)
    callee: "Function | None" = None
    argument: str = ""

    def text(self) -> str:
        text = self.form.replace("#", str(self.number))
        if self.callee:
            is_template = self.callee.kind == "template"
            name = self.callee.name + (f"<{self.argument}>" if is_template else "")
            text = text.replace("$", name)
        for block in self.blocks:
            text = text.replace("@", block_text(block), 1)
        return text


def block_text(block: list[Statement]) -> str:
    return "".join(f"~{statement.text()}" for statement in block) + "~"


def blocks_in(block: list[Statement]) -> list[list[Statement]]:
    inner = [child for statement in block for child in statement.blocks]
    return [block, *(found for child in inner for found in blocks_in(child))]


@dataclass(eq=False)
class Function:
    name: str
    kind: str
    file: str
    place: float
    body: list[Statement] = field(default_factory=list)
    on_one_line: bool = False
    comment_lines: int = 0

    def head(self) -> str:
        prefix = IN_HEADER.get(self.kind, 'extern "C"')
        return f"{prefix} unsigned {self.name}(unsigned x)"

    def text(self) -> str:
        code = f"{self.head()} {{{block_text(self.body)}return x;~}}\n"
        code = code.replace("~", " " if self.on_one_line else "\n")
        return "// A remark.\n" * self.comment_lines + code


class RandomProgram:
    def __init__(self, seed: int, name: str = "check") -> None:
        self.name = name
        self.random = random.Random(seed)
        self.serial = itertools.count()
        self.sources = ["src/a.cpp", "src/b.cpp"]
        self.functions: list[Function] = []
        self.tests: dict[str, tuple[Function, int]] = {}
        self.constants = {"Rate": 2, "Entry": 3, "Floor": 4}
        for kind in [*IN_HEADER, *["plain"] * 4]:
            self.add_function(kind)

    def files(self) -> dict[str, str]:
        rate, entry, floor = self.constants.values()
        texts = {name: '#include "shared.h"\n' for name in self.sources}
        texts["src/shared.h"] = (
            f"#define CLAMP(x, n) ((x) % 8 < {floor} ? (n) : (x))\n"
            f"constexpr unsigned Rate = {rate};\n"
            f"const unsigned Table[] = {{1, {entry}, 2}};\n"
            "using T = unsigned;\n"
        ) + "".join(f"{function.head()};\n" for function in self.functions)
        for function in sorted(self.functions, key=lambda f: f.place):
            texts[function.file] += function.text()
        texts["test/main.cpp"] = MAIN
        texts["CMakeLists.txt"] = (
            "cmake_minimum_required(VERSION 3.22)\nproject(Random CXX)\n"
            f"add_executable({self.name} test/main.cpp {' '.join(self.sources)})\n"
            f"set_target_properties({self.name} PROPERTIES ENABLE_EXPORTS ON)\n"
            f"target_link_libraries({self.name} ${{CMAKE_DL_LIBS}})\nenable_testing()\n"
        ) + "".join(
            f"add_test(NAME {name} COMMAND {self.name} {function.name} {number})\n"
            for name, (function, number) in self.tests.items()
        )
        return texts

    def edits(self) -> list[str]:
        """The names of the methods that edit, once each in a random order."""
        names = [name for name in vars(RandomProgram) if name.startswith("edit_")]
        return self.random.sample(names, len(names))

    def statement(self, owner: Function, depth: int) -> Statement:
        older = self.functions[: self.functions.index(owner)]
        forms = SIMPLE + (CALLS * 2 if older else []) + (NESTED if depth else [])
        made = Statement(self.random.choice(forms), self.random.randrange(5))
        if "$" in made.form:
            made.callee = self.random.choice(older)
            made.argument = self.random.choice(["char", "long"])
        for _ in range(made.form.count("@")):
            made.blocks.append([self.statement(owner, depth - 1)])
        return made

    def any_block(self) -> tuple[Function, list[Statement]]:
        owner = self.random.choice(self.functions)
        return owner, self.random.choice(blocks_in(owner.body))

    def statements(self) -> list[Statement]:
        blocks = [block for f in self.functions for block in blocks_in(f.body)]
        return [statement for block in blocks for statement in block]

    def plain(self) -> list[Function]:
        return [f for f in self.functions if f.kind == "plain"]

    def add_function(self, kind: str) -> Function:
        file = self.random.choice(self.sources) if kind == "plain" else "src/shared.h"
        made = Function(f"f{next(self.serial)}", kind, file, self.random.random())
        made.on_one_line = self.random.random() < 0.3
        self.functions.append(made)
        made.body = [self.statement(made, depth=2) for _ in range(3)]
        for _ in range(3 if kind == "plain" else 0):
            self.add_test(made)
        return made

    def add_test(self, function: Function) -> None:
        name = f"{self.name}{next(self.serial)}"
        self.tests[name] = (function, self.random.randrange(30))

    def edit_number(self) -> None:
        numbered = [s for s in self.statements() if "#" in s.form]
        self.random.choice(numbered).number += 1

    def edit_new_statement(self) -> None:
        owner, block = self.any_block()
        block.insert(self.random.randint(0, len(block)), self.statement(owner, 1))

    def edit_new_branch(self) -> None:
        """Deep in a function, where few tests go but many see its shape change."""
        owner = self.random.choice(self.functions)
        block = blocks_in(owner.body)[-1]
        block[:] = [Statement(NESTED[0], self.random.randrange(3), [block[:]])]

    def edit_deleted_statement(self) -> None:
        _, block = self.any_block()
        if block:
            block.remove(self.random.choice(block))

    def edit_comments(self) -> None:
        for function in self.functions:
            function.comment_lines = self.random.randrange(4)

    def edit_layout(self) -> None:
        for function in self.random.sample(self.functions, 3):
            function.on_one_line = not function.on_one_line

    def edit_moved_functions(self) -> None:
        self.random.choice(self.plain()).file = self.random.choice(self.sources)
        for function in self.functions:
            function.place = self.random.random()

    def edit_new_function(self) -> None:
        self.add_function("plain")

    def edit_deleted_function(self) -> None:
        gone = self.random.choice(self.plain())
        self.functions.remove(gone)
        self.tests = {n: test for n, test in self.tests.items() if test[0] is not gone}
        for function in self.functions:
            for block in blocks_in(function.body):
                block[:] = [s for s in block if s.callee is not gone]

    def edit_new_test(self) -> None:
        self.add_test(self.random.choice(self.plain()))

    def edit_deleted_test(self) -> None:
        del self.tests[self.random.choice(list(self.tests))]

    def edit_new_file(self) -> None:
        self.sources.append(f"src/s{next(self.serial)}.cpp")
        self.random.choice(self.plain()).file = self.sources[-1]

    def edit_deleted_file(self) -> None:
        gone = self.sources.pop(self.random.randrange(len(self.sources)))
        for function in self.functions:
            if function.file == gone:
                function.file = self.random.choice(self.sources)

    def edit_constant(self) -> None:
        self.constants[self.random.choice(list(self.constants))] += 1

    def edit_instantiation(self) -> None:
        template = next(f for f in self.functions if f.kind == "template")
        block = self.random.choice(blocks_in(self.random.choice(self.plain()).body))
        argument = self.random.choice(["char", "short", "int"])
        block.append(Statement(CALLS[0], 0, callee=template, argument=argument))


class RandomPrograms:
    """Three programs in folders of their own, whose files and functions are namesakes."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.programs = [RandomProgram(seed, name) for name in ("one", "two", "three")]

    @property
    def tests(self) -> list[str]:
        return [name for program in self.programs for name in program.tests]

    def statements(self) -> list[Statement]:
        return [s for program in self.programs for s in program.statements()]

    def files(self) -> dict[str, str]:
        texts = {
            f"{program.name}/{name}": text
            for program in self.programs
            for name, text in program.files().items()
        }
        texts["CMakeLists.txt"] = (
            "cmake_minimum_required(VERSION 3.22)\nproject(Random CXX)\n"
            "enable_testing()\n"
        ) + "".join(f"add_subdirectory({each.name})\n" for each in self.programs)
        return texts
