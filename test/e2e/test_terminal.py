"""Tables, colour and progress as a person sees them."""

import contextlib
import os
import pty
import subprocess

import shop
from project import TOOL

LONG = "A_test_with_a_very_long_name_that_cannot_fit_beside_its_numbers_\u00e9\u00e9\u00e9_in_a_row_"
ENTRIES = f"""
foreach(number RANGE 1 30)
  add_test({LONG}${{number}} check tax)
endforeach()
"""


class Terminal(shop.RecordedShopTest):
    files = shop.FILES | {"CMakeLists.txt": shop.FILES["CMakeLists.txt"] + ENTRIES}

    def on_terminal(self, *words, **variables):
        reader, writer = pty.openpty()
        self.addCleanup(os.close, reader)
        usual = {
            name: value
            for name, value in self.project.environment.items()
            if name != "NO_COLOR"
        }
        with subprocess.Popen(
            [TOOL, *words],
            cwd=self.project.root,
            env=usual | {"TERM": "xterm"} | variables,
            stdout=writer,
            stderr=writer,
        ):
            os.close(writer)
            shown = b""
            # A terminal reports its end as an error.
            with contextlib.suppress(OSError):
                while part := os.read(reader, 4096):
                    shown += part
        return shown.decode()

    def test_results_lead_with_the_answer_and_fit(self):
        self.project.write({".clang-impact": "catalog: costs.csv"})
        self.project.write({"costs.csv": "test,run_cost\n*,1\n"})
        self.project.replace("src/price.c", "net * TaxPercent", "TaxPercent * net")
        for words in (
            ["rank"],
            ["rank", "--model=paper"],
            ["select"],
            ["run", "--budget=20%"],
        ):
            with self.subTest(words):
                lines = self.project.impact(*words).stdout.splitlines()
                self.assertRegex(lines[0], "^31 of 34 tests must run")
                self.assertLessEqual(max(map(len, lines)), 80)
                self.assertRegex(
                    "\n".join(lines), r"\.\.\. and \d+ more; (--limit 0|`select)"
                )
        self.assertEqual(
            self.project.impact("rank", "--limit=0").stdout.count(LONG), 30
        )

    def test_colour_is_for_terminals_that_want_it(self):
        shop.break_postage(self.project)
        self.assertNotIn(
            "\033", self.project.impact("run", status=1, env={"TERM": "xterm"}).stdout
        )
        self.assertRegex(self.on_terminal("run"), "\033\\[[0-9;]*31mFAILED")
        self.assertNotRegex(self.on_terminal("run", NO_COLOR="1"), "\033\\[[0-9;]*m")

    def test_a_step_that_reports_nothing_shows_progress(self):
        shop.append(self.project, "CMakeLists.txt", "add_test(slow sleep 2)")
        self.assertRegex(self.on_terminal("run"), r"Running, [0-9.]+ s so far")
