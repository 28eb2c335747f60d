"""A recording that takes a while: its progress, and what an interruption costs."""

import contextlib
import os
import pty
import signal
import subprocess
import time

import shop
from project import TOOL, wait_until

# Each notes its start. While the file `hold` exists, `second` does not end.
STEP = """
    echo "$1" >> "$2/started"
    if [ "$1" = second ]; then
      echo $$ > "$2/pid.new" && mv "$2/pid.new" "$2/pid"
      while [ -e "$2/hold" ]; do sleep 0.05; done
    fi
"""
ENTRIES = """
foreach(name first second third)
  add_test(${name} sh ${CMAKE_SOURCE_DIR}/step.sh ${name} ${CMAKE_SOURCE_DIR}/..)
endforeach()
"""


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as status:
            return status.read().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Interruption(shop.RecordedShopTest):
    def start(self, errors=subprocess.DEVNULL):
        """Start a recording, and return it when it has come to `second`."""
        project = self.project
        shop.append(project, "CMakeLists.txt", ENTRIES)
        project.write({"step.sh": STEP, "../hold": "", "../started": ""})
        pid = project.outside / "pid"
        pid.unlink(missing_ok=True)
        recording = subprocess.Popen(
            [TOOL, "record", "-j1"],
            cwd=project.root,
            env=project.environment | {"TERM": "xterm"},
            stdout=subprocess.DEVNULL,
            stderr=errors,
            process_group=0,
        )
        self.addCleanup(recording.wait)
        self.addCleanup(recording.kill)
        wait_until(lambda: pid.exists() or recording.poll() is not None)
        self.assertIsNone(recording.poll())
        return recording

    def check_resumes_after(self, number):
        recording = self.start()
        os.killpg(recording.pid, number)
        self.assertNotIn(recording.wait(), (0, 1))
        wait_until(lambda: not is_running(int(self.project.read("../pid"))))
        self.assertEqual(self.project.baseline.read_bytes(), self.first_baseline)

        self.project.write({"../hold": None})
        self.assertIn("Recorded 7 tests", self.project.impact("record", "-j1").stdout)
        started = self.project.read("../started").split()
        self.assertEqual(started, ["first", "second", "second", "third"])
        # These were recorded before the interruption.
        shop.break_tax(self.project)
        self.assertSelects(["tax"])

    def test_ctrl_c(self):
        self.check_resumes_after(signal.SIGINT)

    def test_kill(self):
        self.check_resumes_after(signal.SIGKILL)

    def progress_through(self, reader, writer):
        recording = self.start(errors=writer)
        os.close(writer)
        self.addCleanup(os.close, reader)
        # Work that takes less than a second shows no progress.
        time.sleep(1.1)
        self.project.write({"../hold": None})
        shown = b""
        # A terminal reports its end as an error.
        with contextlib.suppress(OSError):
            while part := os.read(reader, 4096):
                shown += part
        self.assertEqual(recording.wait(), 0)
        return shown.decode()

    def test_progress_is_in_plain_lines_in_a_log(self):
        shown = self.progress_through(*os.pipe())
        self.assertRegex(shown, r"(?m)^Recording \d/7, about .* left\n")
        self.assertNotRegex(shown, "[\r\033]")

    def test_progress_is_one_line_that_is_erased_on_a_terminal(self):
        shown = self.progress_through(*pty.openpty())
        self.assertRegex(shown, "Recording [0-9]/7, about [^\n]* left\r\033\\[K$")
