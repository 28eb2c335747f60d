"""--version, --help, and the completions that rest on it."""

import os
import pty
import re
import select
import subprocess

from project import LLVM_MAJOR, REPOSITORY, TOOL, ProjectTest, wait_until

SCRIPTS = REPOSITORY / "tools" / "clang-impact"
# What is typed before Tab, and what then stands on the line.
COMPLETIONS = {
    "mer": "merge",
    "run --fail": "run --fail-fast",
    "findings --format sa": "findings --format sarif",
    "select --format=gt": "select --format=gtest",
    "rank --model p": "rank --model paper",
    "flags t": "flags tidy",
    "rank -p fo": "rank -p folder/",
    "rank --catalog for": "rank --catalog form.csv",
}


class Help(ProjectTest):
    files = {"folder/file": "", "form.csv": ""}  # noqa: RUF012

    def helps(self):
        commands = re.findall(
            r"(?m)^  ([a-z]+) +- ", self.project.impact("--help").stdout
        )
        self.assertIn("record", commands)
        return {name: self.project.impact(name, "--help").stdout for name in commands}

    def test_version(self):
        text = self.project.impact("--version").stdout
        self.assertRegex(text, rf"^clang-impact \d+\.\d+\.\d+ \(LLVM {LLVM_MAJOR}\.")

    def test_each_command_has_an_example(self):
        for name, text in self.helps().items():
            self.assertIn(f"Example: clang-impact {name} ", text)

    def test_the_help_names_the_formats_that_a_command_takes(self):
        for name, text in self.helps().items():
            for formats in re.findall(r"--format.*One of: (.*)", text):
                done = self.project.impact(name, "--format=none", status=2)
                self.assertIn(f"use one of {formats}\n", done.stderr)

    def complete_in(self, shell, set_up):
        """Types each line at a real prompt, and has the shell echo it."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        variables = {"PATH": f"{TOOL.parent}:{os.environ['PATH']}", "TERM": "xterm"}
        process = subprocess.Popen(
            ["setsid", "--ctty", *shell],
            cwd=self.project.root,
            env=self.project.environment
            | variables
            | {"HOME": str(self.project.outside)},
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.addCleanup(os.close, theirs)
        lines = self.project.outside / "lines"
        lines.write_text("")

        def has_lines(count):
            while select.select([ours], [], [], 0)[0]:
                os.read(ours, 1 << 16)
            return lines.read_text().count("\n") == count

        os.write(ours, f"{set_up}; echo >> {lines}\n".encode())
        for count, typed in enumerate(COMPLETIONS, 1):
            wait_until(lambda count=count: has_lines(count))
            # Ctrl-A goes to the start of the line.
            os.write(ours, f"clang-impact {typed}\t\001echo >> {lines} \n".encode())
        wait_until(lambda: has_lines(len(COMPLETIONS) + 1))
        found = [
            line.removeprefix("clang-impact ").rstrip("/")
            for line in lines.read_text().splitlines()
        ]
        self.assertEqual(found[1:], [line.rstrip("/") for line in COMPLETIONS.values()])

    def test_bash_completes(self):
        self.complete_in(["bash", "--norc", "-i"], f". {SCRIPTS}/completion.bash")

    def test_zsh_completes(self):
        self.project.run("cp", SCRIPTS / "completion.zsh", "../_clang-impact")
        set_up = "bindkey -e; fpath=(~ $fpath); autoload compinit; compinit -u"
        self.complete_in(["zsh", "-f", "-i"], set_up)
