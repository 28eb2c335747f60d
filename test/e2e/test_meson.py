"""Meson is driven as CMake is."""

import os
import re
import shutil

from fees import FILES
from project import ProjectTest, set_up
from tiny import READER, results

BUILD = """
    project('fees', 'c', default_options: ['c_args=-DOWN', 'werror=true'])
    fee = static_library('fee', 'fee.c')
    tax = shared_library('tax', 'tax.c', version: '1.2')
    test('fee', executable('fee_test', 'fee_test.c', link_with: fee), suite: 'slow')
    test('tax', executable('tax_test', 'tax_test.c', link_with: tax,
                           build_by_default: false))
    read = executable('read', 'read.c')
    data = custom_target(input: 'in.txt', output: 'data', command: ['cp', '@INPUT@', '@OUTPUT@'])
    test('data', read, args: data)
    test('inverted', read, args: 'absent', should_fail: true)
    more = environment()
    more.append('DEPOT', get_option('depot'))
    test('env', find_program('sh'), args: ['-c', 'test $DEPOT = far:north'], env: more)
"""


class Meson(ProjectTest):
    files = FILES | {
        "meson.build": BUILD,
        "meson_options.txt": "option('depot', type: 'string', value: 'north')\n",
        "read.c": "#ifndef OWN\n#error\n#endif\n" + READER,
        "in.txt": "1",
    }

    @classmethod
    def prepare(cls):
        cls.project.environment["DEPOT"] = "far"
        done = cls.project.impact("record")
        assert "Recorded 5 tests" in done.stdout, done.stdout
        assert "had to parse 0" in done.stderr, done.stderr

    def job(self, command, *words, **how):
        """With only the baseline, and a folder of the user's that is not built."""
        for folder in "build-own", "build-fresh":
            shutil.rmtree(self.project.root / folder, ignore_errors=True)
        self.project.run("meson", "setup", "build-own")
        where = ["-p", "build-fresh", "--test-dir", "build-own"]
        words = (*where, "--baseline", self.project.baseline, *words)
        return self.project.impact(command, *words, **how)

    def assertBreaks(self, names):
        for done in (
            self.project.impact("run", status=1),
            self.job("run", "--build", status=1),
        ):
            self.assertEqual(results(done)[0], names)
        self.project.run("meson", "test", "-C", "build-own", *names, status=1)

    def test_only_what_a_selected_test_needs_is_built(self):
        self.assertSelects([])
        self.project.replace("tax.c", "+ 1", "+ 2")
        self.assertSelects(["tax"])
        self.assertSelects([], "-L", "slow")
        targets = self.job("select", "--format=targets").stdout
        self.assertEqual(targets.split(), ["libtax.so.1.2", "tax_test"])
        self.assertEqual(results(self.job("run", "--build", status=1)), (["tax"], 1))
        self.assertFalse((self.project.root / "build-own/fee_test").exists())

    def test_generated_data(self):
        self.project.write({"in.txt": "2"})
        self.assertBreaks(["data"])

    def test_a_test_that_meson_itself_judges(self):
        self.project.replace("read.c", "!in ||", "in &&")
        self.assertBreaks(["inverted"])

    def test_edits_to_the_build_files(self):
        old = self.project.read("meson.build")
        tap = "test('tap', find_program('echo'), args: 'not ok', protocol: 'tap')\n"
        setup = "add_test_setup('s', env: ['DEPOT=near'], is_default: true)\n"
        for text, selected, failed in (
            (old + "# A comment.\n", [], []),
            (old + tap, ["tap"], ["tap"]),
            (
                old.replace("'fee.c'", "'fee.c', c_args: '-Dreturn=return-'"),
                ["fee"],
                ["fee"],
            ),
            (old.replace("['cp',", "['cp', '-n',"), ["data"], []),
            (old + setup, ["data", "env", "fee", "inverted", "tax"], ["env"]),
        ):
            with self.subTest(text.removeprefix(old)):
                self.project.write({"meson.build": text})
                self.project.forget_failures()
                self.assertSelects(selected, "--no-build")
                done = self.project.impact("run", status=int(bool(failed)))
                self.assertEqual(results(done)[0], failed)

    def test_a_new_default_holds_as_in_a_new_folder(self):
        self.project.replace("meson_options.txt", "north", "south")
        self.assertBreaks(["env"])

    def test_options_are_remembered_or_taken_from_another_folder(self):
        project = self.scratch(dict(self.files) | {"CMakeLists.txt": "not CMake"})
        project.environment["DEPOT"] = "far"
        project.run("meson", "setup", "build-own", "-Ddepot=south")
        refused = project.impact("record", "-p", "build-own", status=2)
        self.assertIn("name a new folder", refused.stderr)
        done = project.impact("record", "--like", "build-own", status=1)
        self.assertEqual(re.findall(r"FAILED: (\w+)", done.stdout), ["env"])
        project.impact("record", "--", "-Ddepot=north")
        project.write({"meson.build": project.read("meson.build") + "# More.\n"})
        self.assertEqual(results(project.impact("run")), ([], 0))

    def test_an_audit(self):
        audit = self.project.impact("audit", "--faults=1", "--in=fee.c", "-E", "inv")
        self.assertRegex(audit.stdout, r"(?i)no failure|0 missed|missed.* 0")

    def test_the_newest_meson(self):
        project = self.scratch(dict(self.files))
        newest = project.outside / "bin"
        newest.mkdir()
        (newest / "meson").symlink_to(set_up("conda-meson/bin/meson"))
        project.environment |= {
            "DEPOT": "far",
            "PATH": f"{newest}:{os.environ['PATH']}",
        }
        self.assertIn("Recorded 5 tests", project.impact("record").stdout)
        project.replace("fee.c", "+ 1", "+ 2")
        self.assertEqual(results(project.impact("run", status=1)), (["fee"], 1))
