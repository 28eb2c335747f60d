"""A kill, or a full disk, at each write of the commands that make a baseline."""

import itertools
import shutil
import signal

import shop
from project import BUILD


class Sabotaged(shop.RecordedShopTest):
    """The old baseline is from before an edit, and a later edit follows."""

    def sabotage(self, *command):
        project = self.project
        before = project.baseline.read_bytes()
        for how, status in ("kill", -signal.SIGKILL), ("fill", 2):
            for point in itertools.count(1):
                project.baseline.write_bytes(before)
                # The journal of the last round stays. The cache is written again.
                shutil.rmtree(
                    project.root / "build/clang-impact.d/index", ignore_errors=True
                )
                variables = {
                    "LD_PRELOAD": str(BUILD / "test/e2e/libSaboteur.so"),
                    "SABOTAGE": how,
                    "SABOTAGE_AT": str(point),
                }
                done = project.impact(*command, "-j1", env=variables, status=None)
                with self.subTest(how=how, point=point, errors=done.stderr):
                    self.check(done, status, project.baseline.read_bytes() == before)
                if "SABOTAGED" not in done.stderr:
                    break
            self.assertGreater(point, 4)

    def check(self, done, failure, is_old):
        self.assertIn(done.returncode, (0, failure))
        if done.returncode == 2:
            self.assertRegex(done.stderr, "error: .*(No space left|disk is full)")
            self.assertTrue(is_old)
        self.assertFalse(done.returncode == 0 and is_old)
        text = self.project.read("src/post.c")
        shop.break_postage(self.project)
        selected = self.project.selection("--no-build")
        self.project.write({"src/post.c": text})
        self.assertCountEqual(
            selected, ["postage", "discount"] if is_old else ["postage"]
        )

    def setUp(self):
        shop.reword_discount(self.project)


class Kills(Sabotaged):
    def test_record(self):
        self.sabotage("record")

    def test_run_update(self):
        self.sabotage("run", "--update")

    def test_import(self):
        self.project.write({"../tests.info": self.project.impact("export").stdout})
        self.sabotage("import", "../tests.info")

    def test_merge(self):
        for number in 1, 2:
            self.project.impact(
                "record", f"--shard={number}/2", f"--baseline={number}.db"
            )
        self.sabotage("merge", "1.db", "2.db")


class KillsOfAnAmendment(Sabotaged):
    """A second program, which no edit concerns, is copied as it is stored."""

    files = shop.FILES | {
        "apart.c": "int main(void) { return 0; }\n",
        "CMakeLists.txt": shop.FILES["CMakeLists.txt"]
        + """
        add_executable(apart apart.c)
        add_test(NAME apart COMMAND apart)
        """,
    }

    def test_run_update(self):
        self.sabotage("run", "--update")
