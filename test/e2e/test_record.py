"""`record`: failures, manual tests, and build systems other than CMake."""

import shop
from project import LLVM_TOOLS, ProjectTest


class Record(shop.RecordedShopTest):
    def add_script(self, name, text):
        shop.append(self.project, "CMakeLists.txt", f'add_test({name} sh -c "{text}")')

    def test_the_project_is_left_unmodified(self):
        self.project.impact("record")
        self.assertEqual(self.project.git("status", "--porcelain"), "")
        self.assertCountEqual(
            self.project.git("ls-files").split(), [*self.files, ".gitignore"]
        )

    def test_a_failure_and_a_crash_do_not_stop_it(self):
        shop.break_tax(self.project)
        self.add_script("crash", "kill -SEGV $$")
        output = self.project.impact("record", status=1).stdout
        self.assertIn("got 42, wanted 40", output)
        self.assertRegex(output, "Recorded 5 tests .*2 failed")
        self.assertSelects(["tax", "crash"])

    def test_retries_tell_flaky_from_failing(self):
        marker = self.project.outside / "tried"
        self.add_script("flaky", f"test -e {marker} || ! touch {marker}")
        self.add_script("failing", f"echo >> {marker}.count && false")
        output = self.project.impact("record", "--retries", "2", status=1).stdout
        self.assertCountEqual(
            [line.split(" (")[0] for line in output.splitlines() if line[:5].isupper()],
            ["FLAKY: flaky", "FAILED: failing"],
        )
        self.assertEqual(self.project.read("../tried.count"), "\n" * 3)
        self.assertIn("flaky", self.project.selection()["flaky"][0])

    def test_the_program_behaves_as_usual_outside(self):
        self.project.impact("select")
        (self.project.outside / "empty").mkdir()
        done = self.project.run(
            self.project.root / "build/check", "tax", cwd="../empty"
        )
        self.assertEqual((done.stdout, done.stderr), ("got 40, wanted 40\n", ""))
        self.assertEqual(list((self.project.outside / "empty").iterdir()), [])


class ManualTests(shop.RecordedShopTest):
    """TC05 asks a person which check to run, and they answer `postage`."""

    @classmethod
    def prepare(cls):
        super().prepare()
        cls.record_by_hand()

    @classmethod
    def record_by_hand(cls):
        script = "echo >> ../starts; read name; build/check $name"
        words = ["record", "--name", "TC05", "--", "sh", "-c", script]
        return cls.project.impact(*words, stdin="postage\n")

    def test_it_is_ranked_by_what_its_command_ran(self):
        shop.break_postage(self.project)
        tests = {test["name"]: test for test in self.project.json("rank")["tests"]}
        self.assertCountEqual(tests, [*shop.TESTS, "TC05"])
        self.assertTrue(tests["TC05"]["manual"])
        self.assertEqual(tests["TC05"]["explicit"], tests["postage"]["explicit"])
        self.assertSelects(["postage", "TC05"])

    def test_it_is_listed_but_never_started(self):
        starts = self.project.read("../starts")
        shop.break_postage(self.project)
        done = self.project.impact("run", "--all", "--update", status=1)
        self.assertIn("TC05", done.stdout + done.stderr)
        self.project.impact("record", status=1)
        self.assertEqual(self.project.read("../starts"), starts)

    def test_a_later_recording_keeps_it_and_its_coverage(self):
        self.project.replace("src/post.c", "int postage", "\n\nint postage")
        shop.reword_discount(self.project)
        self.project.impact("record")
        self.assertSelects([])
        shop.break_postage(self.project)
        self.assertSelects(["postage", "TC05"])

    def test_it_is_due_from_a_change_until_it_is_recorded_again(self):
        self.project.replace("src/post.c", "grams / 500", "grams / 499")
        for _ in range(2):
            self.project.impact("record")
            self.assertSelects(["TC05"])
        self.assertIn("due", self.project.selection()["TC05"][0])
        self.assertIn("got 5, wanted 5", self.record_by_hand().stdout)
        self.assertSelects([])

    def test_a_command_that_cannot_start_does_not_replace_it(self):
        done = self.project.impact("record", "--name", "TC05", "--", "./nope", status=2)
        self.assertIn("nope", done.stderr)
        self.assertEqual(self.project.baseline.read_bytes(), self.first_baseline)

    def test_it_can_be_removed_and_no_other_test_can(self):
        self.project.impact("record", "--forget", "tax", status=2)
        self.project.impact("record", "--forget", "TC05")
        names = [test["name"] for test in self.project.json("rank")["tests"]]
        self.assertCountEqual(names, shop.TESTS)

    def test_recording_it_after_a_change_leaves_the_others_selected(self):
        shop.break_tax(self.project)
        self.record_by_hand()
        self.assertSelects(["tax"])


class OtherBuildSystems(ProjectTest):
    files = shop.SOURCES | {
        "meson.build": """
            project('shop', 'c')
            shop = shared_library('shop', 'src/price.c', 'src/post.c')
            executable('check', 'test/check.c', include_directories: 'src',
              link_with: shop)
        """,
        "Makefile": """
            VPATH = ../src ../test
            CPPFLAGS = -I../src
            check: check.o price.o post.o
            price.o: rates.h
        """,
        ".clang-impact": "tests:\n"
        + "".join(
            f'  - {{name: {name}, command: ["${{build}}/check", {name}]}}\n'
            for name in shop.TESTS
        ),
    }

    def toolchain(self):
        return {
            "CC": str(LLVM_TOOLS / "clang"),
            "CFLAGS": self.project.impact("flags", "compile").stdout.strip(),
            "LDFLAGS": self.project.impact("flags", "link").stdout.strip(),
        }

    def check_cycle(self, folder, build):
        self.project.impact("record", "-p", folder)
        self.assertSelects([], "-p", folder)
        shop.break_tax(self.project)
        self.assertSelects(["tax"], "-p", folder)
        refusal = self.project.impact("record", "-p", folder, status=2)
        self.assertRegex(refusal.stderr, r"src/rates\.h is newer .*; build")
        build()
        _, cases = shop.run(self.project, "-p", folder, "--update", status=1)
        self.assertEqual(list(cases), ["tax"])

    def test_meson(self):
        def build():
            self.project.run("ninja", "-C", "build-meson", "-j2")

        self.project.run("meson", "setup", "build-meson", env=self.toolchain())
        build()
        self.check_cycle("build-meson", build)

    def test_make_with_bear(self):
        def build():
            words = ["bear", "--append", "--", "make", "-f", "../Makefile"]
            self.project.run(*words, env=self.toolchain(), cwd="build-make")

        (self.project.root / "build-make").mkdir()
        build()
        self.check_cycle("build-make", build)

    def test_a_build_command_in_the_settings(self):
        project = self.scratch(dict(self.files))
        project.environment |= self.toolchain()
        line = "mkdir -p build && cd build && bear --append -- make -f ../Makefile"
        settings = project.read(".clang-impact") + f"\nbuild: [sh, -c, '{line}']\n"
        project.write({".clang-impact": settings})
        project.impact("record")
        shop.break_tax(project)
        self.assertEqual(list(shop.run(project, status=1)[1]), ["tax"])
        project.write({"src/price.c": "not C"})
        self.assertIn("under `build`", project.impact("run", status=2).stderr)

    def test_a_build_without_the_flags_is_refused(self):
        self.project.run("meson", "setup", "build-plain")
        done = self.project.impact("record", "-p", "build-plain", status=2)
        self.assertIn("clang-impact flags compile", done.stderr)
