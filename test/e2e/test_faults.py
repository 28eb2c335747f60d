"""Damage, commands that meet, edits at a bad time, and input that is not to be trusted."""

import sqlite3
import subprocess
from contextlib import closing

import shop
from project import BUILD, TOOL, wait_until

READERS = [
    ["select"],
    ["run"],
    ["run", "--update"],
    ["record"],
    ["export"],
    ["findings"],
]


class Damage(shop.RecordedShopTest):
    def assertRefused(self, message):
        before = self.project.baseline.read_bytes()
        for words in READERS:
            done = self.project.impact(*words, status=2)
            self.assertRegex(done.stderr, message)
            self.assertEqual(
                (done.stdout, self.project.baseline.read_bytes()), ("", before)
            )

    def alter(self, statement):
        with closing(sqlite3.connect(self.project.baseline)) as database, database:
            database.execute(statement)

    def test_a_truncated_baseline(self):
        self.project.baseline.write_bytes(self.project.baseline.read_bytes()[:-5000])
        self.assertRefused("is damaged .*record again")

    def test_a_corrupt_baseline(self):
        self.alter(
            "UPDATE tests SET data = substr(data, 1, 40) || 'x' || substr(data, 42)"
        )
        self.assertRefused("is damaged .*checksum.*record again")

    def test_a_newer_baseline(self):
        self.alter("PRAGMA user_version = 3")
        self.assertRefused("has format 3.*upgrade clang-impact")

    def test_a_damaged_work_folder_is_rebuilt(self):
        shop.break_tax(self.project)
        self.project.impact("run", status=1)
        work = self.project.root / "build/clang-impact.d"
        for cut in slice(0, 0), slice(0, -3), slice(None, None, -1):
            for file in *work.glob("index/*"), work / "roots":
                file.write_bytes(file.read_bytes()[cut])
            self.assertSelects(["tax"])

    def test_a_damaged_list_of_failures_selects_every_test_once(self):
        shop.break_tax(self.project)
        self.project.impact("run", status=1)
        failures = self.project.root / "build/clang-impact.d/failures"
        for cut in slice(0, 0), slice(0, -3), slice(None, None, -1):
            failures.write_bytes(failures.read_bytes()[cut])
            selected = self.project.selection()
            self.assertEqual(len(selected), 4)
            self.assertIn("failures cannot be read", selected["version"][0])
            self.project.impact("run", status=1)
            self.assertSelects(["tax"])


class Meetings(shop.RecordedShopTest):
    def start(self, project, *words):
        process = subprocess.Popen(
            [TOOL, *words],
            cwd=project.root,
            env=project.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def test_commands_at_once_in_a_new_folder(self):
        project = self.scratch(shop.FILES)
        for process in [self.start(project, "record") for _ in range(3)]:
            self.assertIn("Recorded 4 tests", process.communicate()[0])
        shop.reword_discount(project)
        for process in [self.start(project, *words) for words in READERS]:
            errors = process.communicate()[1]
            self.assertEqual(process.returncode, 0, errors)
        shop.break_tax(project)
        self.assertEqual(list(project.selection()), ["tax"])

    def test_the_second_waits_and_loses_nothing(self):
        hold = "touch ../started; while [ ! -e ../go ]; do sleep 0.05; done; build/check tax"
        first = self.start(
            self.project, "record", "--name=first", "--", "sh", "-c", hold
        )
        wait_until((self.project.outside / "started").exists)
        second = self.start(
            self.project, "record", "--name=second", "--", "build/check", "tax"
        )
        self.assertIn("Waiting for another clang-impact", second.stderr.readline())
        self.project.write({"../go": ""})
        self.assertEqual((first.wait(), second.wait()), (0, 0))
        shop.break_tax(self.project)
        self.assertSelects(["tax", "first", "second"])

    def test_a_command_can_start_while_a_result_is_read(self):
        rows = "".join(f"unrecorded {number},1\n" for number in range(2000))
        self.project.write({"many.csv": f"test,value\n{rows}"})
        first = self.start(self.project, "rank", "--catalog=many.csv", "--format=json")
        first.stdout.readline()
        second = self.start(self.project, "explain", "tax")
        self.assertEqual(second.stderr.readline(), "")

    def test_an_edit_while_the_tests_run(self):
        edit = "add_test(edit sed -i s/20/21/ ${CMAKE_SOURCE_DIR}/src/rates.h)"
        shop.append(self.project, "CMakeLists.txt", edit)
        self.assertIn(
            "src/rates.h was edited during the recording",
            self.project.impact("record").stderr,
        )
        self.assertIn("tax", self.project.selection())

    def test_an_edit_while_its_unit_is_compiled(self):
        # The header is saved after the compiler has read it, and before the
        # object is written.
        launcher = """
            "$@" || exit
            case "$*" in *price.c)
              grep -q 21 ../src/rates.h && exit
              sed -i s/20/21/ ../src/rates.h; sleep 0.05; touch CMakeFiles/shop.dir/src/price.c.o
            esac
        """
        project = self.scratch(shop.FILES | {"../launch": launcher})
        option = f"-DCMAKE_C_COMPILER_LAUNCHER=sh;{project.outside}/launch"
        self.assertIn(
            "FAILED: tax", project.impact("record", "--", option, status=1).stdout
        )


class Distrust(shop.RecordedShopTest):
    def test_a_baseline_is_only_data(self):
        bait = self.project.outside / "bait"
        text = f"#!/bin/sh\ntouch {bait}.ran\n"
        self.project.write({bait: text})
        bait.chmod(0o755)
        self.project.run(BUILD / "test/e2e/Forger", self.project.baseline, bait)
        forged = self.project.baseline.read_bytes()
        shop.reword_discount(self.project)
        fresh = ["-p", "build-new", "--baseline", str(self.project.baseline)]
        for words in (
            *READERS,
            ["run", "--all"],
            ["select", "--no-build", *fresh],
            ["run", *fresh],
        ):
            self.project.baseline.write_bytes(forged)
            self.assertIn(self.project.impact(*words, status=None).returncode, (0, 2))
        self.assertEqual(bait.read_text(), text)
        self.assertEqual(list(self.project.outside.glob("bait.*")), [])
        self.assertEqual(list(self.project.outside.rglob("planted")), [])

    def test_a_diff_cannot_leave_the_source_root(self):
        self.project.write({"../secret.c": "two\n"})
        for name in (
            "../secret.c",
            "src/../../secret.c",
            self.project.outside / "secret.c",
        ):
            diff = f"--- {name}\n+++ {name}\n@@ -1 +1 @@\n-one\n+two\n"
            done = self.project.impact("rank", "--diff=-", stdin=diff, status=2)
            self.assertIn("outside the source root", done.stderr)

    def test_no_text_passes_through_a_shell(self):
        text = "a`touch ran`$(touch ran)&touch ran"
        settings = (
            f'tests: [{{name: "{text}", command: ["${{build}}/check", "{text}"]}}]'
        )
        self.project.write(
            {".clang-impact": settings, f"{text}.csv": "test,value\n*,2\n"}
        )
        self.project.impact("record", "--baseline", text)
        self.project.impact(
            "record",
            "--baseline",
            text,
            "--name",
            f"{text}!",
            "--",
            "build/check",
            text,
        )
        self.project.replace("src/post.c", '"v1"', '"v2"')
        words = ["--baseline", text, "--catalog", f"{text}.csv"]
        self.assertCountEqual(shop.run(self.project, *words)[1], ["version", text])
        self.project.impact("report", *words, "-o", f"{text}.html")
        self.project.impact("rank", *words, "--base", text, status=2)
        self.assertEqual(list(self.project.outside.rglob("ran")), [])

    def test_input_over_a_limit_is_refused(self):
        self.project.write(
            {
                "long.diff": "diff --git " + "a " * 10_000,
                "deep.json": '{"data":' + "[" * 100_000,
                "wide.csv": "test,value" + "," * 20_000,
                "far.info": "SF:src/post.c\nDA:4000000000,1\nend_of_record\n",
            }
        )
        for words, message in (
            (["rank", "--diff=/dev/zero"], "limit of 256 MiB"),
            (["rank", "--diff=long.diff"], "limit of 16384 bytes"),
            (["rank", "--catalog=/dev/zero"], "limit of 64 MiB"),
            (["rank", "--catalog=wide.csv"], "limit of 16384 columns"),
            (["import", "deep.json"], "limit of 64 levels"),
            (["import", "far.info"], "DA:4000000000"),
            (["import", "/dev/zero"], "is a device"),
        ):
            self.assertIn(message, self.project.impact(*words, status=2).stderr)
