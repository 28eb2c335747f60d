"""The clang-tidy checks, and the same findings from the command."""

import json
import re

import jsonschema  # type: ignore[import]
from project import LLVM_TOOLS, ProjectTest, other_llvm, set_up

CONFIG = """
    Checks: '-*,impact-*'
    HeaderFilterRegex: '.*'
    CheckOptions:
      impact-high-coupling.MaxSuppliers: 2
"""
FILES = {
    ".clang-tidy": CONFIG,
    "src/parts.h": """
        struct Wheel { int turn(); };
        struct Brake { int hold(); };
        struct Horn { int honk(); };
        struct Car {
          int drive();
          int stop();
          int greet();
        };
    """,
    "src/parts.cpp": """
        #include "parts.h"
        int Wheel::turn() {
          return 1;
        }
        int Brake::hold() { return 2; }
        int Horn::honk() {
          return 3;
        }
        int Car::greet() { return Horn().honk(); }
    """,
    "src/car, v2.cpp": """
        #include "parts.h"
        int Car::drive() { return Wheel().turn(); }
        int Car::stop() { return Brake().hold() + Wheel().turn(); }
    """,
    "test/main.cpp": """
        #include "parts.h"
        int main(int, char **argv) {
          return !(*argv[1] == 'd' ? Car().drive() : *argv[1] == 's' ? Car().stop() : 1);
        }
    """,
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(Cars CXX)
        add_executable(cars src/parts.cpp "src/car, v2.cpp" test/main.cpp)
        target_include_directories(cars PRIVATE src)
        enable_testing()
        add_test(drive cars drive)
        add_test("stop 100% [now]" cars stop)
        add_test(idle cars idle)
    """,
}
# In the order for code hosts, which show only the first few.
EXPECTED = [
    ("src/parts.cpp", 7, "impact-untested-change"),
    ("src/parts.cpp", 3, "impact-wide-change"),
    ("src/parts.h", 4, "impact-high-coupling"),
]


def diagnostics(output):
    return re.findall(r"(?m)^(?:/.*: )?(?:warning|error|note): .*", output)


class Checks(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.impact("record")

    def setUp(self):
        self.load = self.project.impact("flags", "tidy").stdout.strip()
        self.project.replace("src/parts.cpp", "return 1", "return 4")
        self.project.replace("src/parts.cpp", "return 3", "return 5")
        (self.project.root / "build/clang-impact.findings").unlink(missing_ok=True)

    def findings(self, *words):
        return self.project.impact("findings", "--max-suppliers=2", *words).stdout

    def tidy(self, *words, status=0):
        sources = ["src/parts.cpp", "src/car, v2.cpp"]
        command = [LLVM_TOOLS / "clang-tidy", self.load, "-p", "build", *sources]
        return diagnostics(self.project.run(*command, *words, status=status).stdout)

    def test_the_checks_and_the_command_agree(self):
        lines = diagnostics(self.findings())
        self.assertEqual(self.tidy(), lines)
        self.assertEqual(
            [
                line.removeprefix(f"{self.project.root}/src/")
                for line in lines
                if "warning" in line
            ],
            [
                (
                    "parts.cpp:3:3: warning: this change reaches 2 of 3 tests (67%), "
                    "more than 50% [impact-wide-change]"
                ),
                (
                    "parts.cpp:7:3: warning: no recorded test executes this change "
                    "[impact-untested-change]"
                ),
                (
                    "parts.h:4:1: warning: 'Car' is a client of 3 classes, more than 2 "
                    "[impact-high-coupling]"
                ),
            ],
        )
        best = max(self.project.json("rank")["tests"], key=lambda test: test["impact"])
        self.assertIn(
            f"it bears on {best['name']}: impact {best['impact']:.3g}", lines[1]
        )

    def test_options_come_from_the_configuration(self):
        self.findings("--findings-file", "out/my.findings")
        options = "      impact-wide-change.MaxShare: 70\n      FindingsFile: out/my.findings\n"
        self.project.write({".clang-tidy": CONFIG.replace(": 2", ": 3") + options})
        (line,) = self.tidy()
        self.assertIn("impact-untested-change", line)

    def test_nolint_silences_both(self):
        self.project.replace(
            "src/parts.cpp", "return 5;", "return 5; // NOLINT(impact-un*)"
        )
        self.project.replace("src/parts.cpp", "return 4;", "return 4; // NOLINT(other)")
        self.project.replace(
            "src/parts.h", "struct Car", "// NOLINTNEXTLINE\nstruct Car"
        )
        lines = diagnostics(self.findings())
        self.assertEqual(self.tidy(), lines)
        self.assertEqual(
            re.findall(r"\[impact.*", "\n".join(lines)), ["[impact-wide-change]"]
        )
        self.project.replace("src/parts.cpp", "#include", "// NOLINTBEGIN\n#include")
        self.project.replace("src/parts.cpp", "int Brake", "// NOLINTEND\nint Brake")
        self.assertEqual((self.findings(), self.tidy()), ("", []))

    def test_untested_lines_next_to_a_tested_one(self):
        self.project.replace("src/parts.cpp", "return 2", "return 6")
        self.project.replace("src/parts.cpp", "honk() {\n", "honk() { int loud = 0;\n")
        hunks = self.project.json("gaps")["hunks"][1:]
        self.assertEqual(
            [(hunk["first"], hunk["last"], hunk["verdict"]) for hunk in hunks],
            [(5, 5, "executed"), (6, 7, "no-test")],
        )
        lines = diagnostics(self.findings())
        self.assertRegex(
            "\n".join(lines), "parts.cpp:6:1: .* executes this change of 2 lines"
        )
        self.assertEqual(self.tidy(), lines)

    def test_a_source_that_the_build_makes_is_not_stale(self):
        self.findings()
        self.project.write({"build/_deps/made.cpp": "", "src/new.cpp": ""})
        command = [LLVM_TOOLS / "clang-tidy", self.load]
        done = self.project.run(
            *command, "../_deps/made.cpp", "--", cwd="build/CMakeFiles"
        )
        self.assertEqual(diagnostics(done.stdout), [])
        done = self.project.run(*command, "../src/new.cpp", "--", cwd="build")
        self.assertIn("it does not know src/new.cpp", done.stdout)

    def test_a_baseline_that_is_named_must_exist(self):
        done = self.project.impact("findings", "--baseline=typo.db", status=2)
        self.assertIn("there is no baseline", done.stderr)

    def test_warnings_as_errors(self):
        self.findings()
        lines = self.tidy("-warnings-as-errors=impact-untested-change", status=1)
        self.assertEqual(sum(": error: no recorded test" in line for line in lines), 1)

    def test_a_missing_file_gives_one_diagnostic(self):
        (line,) = self.tidy()
        self.assertRegex(line, "no findings file .*`clang-impact findings`")

    def test_a_stale_file_gives_one_diagnostic(self):
        self.findings()
        self.project.replace("src/parts.h", "struct Horn", "// Loud.\nstruct Horn")
        (line,) = self.tidy()
        self.assertIn("is stale: src/parts.h has changed", line)

    def test_a_damaged_file_gives_one_diagnostic(self):
        self.project.write({"build/clang-impact.findings": "{}"})
        (line,) = self.tidy()
        self.assertIn("is damaged", line)

    def test_without_the_file_coupling_is_that_of_the_unit(self):
        self.project.write({".clang-tidy": CONFIG.replace(": 2", ": 1")})
        warning, note = self.tidy("-checks=-impact-*-change")
        self.assertIn("'Car' is a client of 2 classes", warning)
        self.assertIn("it uses Brake, Wheel", note)

    def test_without_a_baseline_coupling_is_that_of_the_program(self):
        self.project.baseline.unlink()
        self.assertIn("client of 3 classes", self.findings())
        lines = self.tidy()
        self.assertEqual(sum("without a baseline" in line for line in lines), 1)
        self.assertEqual(sum("client of 3 classes" in line for line in lines), 1)

    def test_run_clang_tidy(self):
        self.findings()
        binary = f"-clang-tidy-binary={LLVM_TOOLS}/clang-tidy"
        done = self.project.run(
            LLVM_TOOLS / "run-clang-tidy", binary, self.load, "-p", "build"
        )
        for _, _, check in EXPECTED:
            self.assertIn(f"[{check}]", done.stdout)

    def test_cmake_runs_them_in_the_users_build_alone(self):
        tidy = f"{LLVM_TOOLS}/clang-tidy;{self.load};-warnings-as-errors=*"
        line = f'set(CMAKE_CXX_CLANG_TIDY "{tidy}")\nadd_executable'
        self.project.replace("CMakeLists.txt", "add_executable", line)
        self.findings("--findings-file", "build-gcc/clang-impact.findings")
        self.project.run("cmake", "-B", "build-gcc", "-DCMAKE_CXX_COMPILER=g++")
        done = self.project.run("cmake", "--build", "build-gcc", status=2)
        self.assertIn("error: no recorded test executes", done.stdout + done.stderr)

    def test_another_version_of_clang_tidy_says_so(self):
        done = self.project.run(
            other_llvm("clang-tidy"), self.load, "-list-checks", status=1
        )
        self.assertRegex(done.stderr, r"plugin is not loaded: it is for LLVM \d+")

    def test_sarif(self):
        log = json.loads(self.findings("--format=sarif"))
        found = []
        for result in log["runs"][0]["results"]:
            place = result["locations"][0]["physicalLocation"]
            line = place["region"]["startLine"]
            found.append((place["artifactLocation"]["uri"], line, result["ruleId"]))
        self.assertEqual(found, EXPECTED)
        schema = set_up("sarif/package/lib/schemas/sarif-2.1.0-rtm.5.json")
        jsonschema.validate(log, json.loads(schema.read_text()))

    def test_github(self):
        text = self.findings("--format=github")
        found = re.findall(
            r"(?m)^::warning file=(.*?),line=(\d+),.*?title=(.*?)::", text
        )
        self.assertEqual(
            [(file, int(line), check) for file, line, check in found], EXPECTED
        )
        self.assertIn("%0Ait bears on stop 100%25 [now]", text)

    def test_gitlab(self):
        issues = json.loads(self.findings("--format=gitlab"))
        found = [
            (
                each["location"]["path"],
                each["location"]["lines"]["begin"],
                each["check_name"],
            )
            for each in issues
        ]
        self.assertEqual(found, EXPECTED)
        self.assertEqual(len({each["fingerprint"] for each in issues}), 3)

    def test_markdown(self):
        text = self.findings("--format=markdown")
        self.assertIn("**2 of 3 tests must run", text)
        for file, line, check in EXPECTED:
            self.assertIn(f"| ` {file}:{line} ` | {check} |", text)

    def test_hosts_get_escaped_paths_from_the_top_of_the_repository(self):
        project = self.scratch({f"my lib/{name}": text for name, text in FILES.items()})
        project.commit()
        project.impact("record", cwd="my lib")
        project.replace("my lib/src/car, v2.cpp", "return Wheel", "return 1 * Wheel")
        for kind, path in (
            ("github", "file=my lib/src/car%2C v2.cpp,"),
            ("sarif", '"my%20lib/src/car%2C%20v2.cpp"'),
        ):
            done = project.impact(
                "findings", "--max-share=0", "--format", kind, cwd="my lib"
            )
            self.assertIn(path, done.stdout)
