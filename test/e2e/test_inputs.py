"""What a test takes from outside its code."""

import os

from project import BUILD
from tiny import TinyTest, lists, results

PROGRAM = "add_executable(t t.c)\nadd_test(NAME t COMMAND t)"
ASKS = """
    #include <stdlib.h>
    int main(void) { getenv("HOSTNAME"); return *getenv("%s") != 's'; }
"""


class Files(TinyTest):
    def test_a_module_that_python_only_looks_at(self):
        body = "add_executable(read read.c)\nadd_test(NAME t COMMAND python3 ${CMAKE_SOURCE_DIR}/t.py)"
        files = {
            "t.py": "import expected; assert expected.N == 3",
            "expected.py": "N = 3",
        }
        project = self.start(body, files, env={"PYTHONDONTWRITEBYTECODE": ""})
        os.utime(project.root / "expected.py", (1e9, 1e9))
        self.record()
        self.record()
        self.assertTrue((project.root / "__pycache__").exists())
        project.write({"expected.py": "N = 4"})
        self.assertRunFails(["t"])

    def test_a_nested_build_that_was_up_to_date(self):
        body = """
            add_executable(read read.c)
            add_library(checks OBJECT EXCLUDE_FROM_ALL checks.c)
            add_test(NAME t COMMAND ${CMAKE_COMMAND} --build . --target checks)
        """
        files = {
            "size.h": "enum { Size = 4 };",
            "checks.c": '#include "size.h"\nint a[5 - Size];',
        }
        self.start(body, files)
        for _ in range(3):
            self.record()
        self.assertEqual(self.project.selection(), {})
        self.project.replace("size.h", "4", "8")
        self.assertRunFails(["t"])

    def test_a_file_that_libc_opens(self):
        def zone(offset):
            counts = b"\0" * 32 + b"\0\0\0\1\0\0\0\4"
            data = b"TZif" + counts + offset.to_bytes(4, "big") + b"\0\0OFF\0"
            (self.project.root / "Office").write_bytes(data)

        body = (
            PROGRAM
            + "\nset_property(TEST t PROPERTY ENVIRONMENT TZDIR=${CMAKE_SOURCE_DIR} TZ=Office)"
        )
        source = "#include <time.h>\nint main(void) { time_t t = 0; return localtime(&t)->tm_hour != 1; }"
        self.start(body, {"t.c": source})
        zone(3600)
        self.record()
        zone(7200)
        self.assertBreaks(["t"])

    def test_data_above_the_source_root_moves_with_the_repository(self):
        body = "add_executable(read ../read.c)\nadd_test(NAME t COMMAND read ${CMAKE_SOURCE_DIR}/../data)"
        project = self.start("", {"cpp/CMakeLists.txt": lists(body), "data": "1"})
        project.commit()
        options = ["--source-root=cpp", "--baseline", project.outside / "main.db"]
        self.record(*options)
        project.git("clone", ".", "../clone")
        self.assertEqual(project.selection(*options, cwd="../clone"), {})
        project.write({"../clone/data": "2"})
        self.assertEqual(list(project.selection(*options, cwd="../clone")), ["t"])

    def test_data_and_programs_outside_the_project(self):
        body = 'add_executable(read read.c)\nadd_test(NAME t COMMAND sh -c "./read $(where)")'
        tools = self.scratch(
            {"bin/where": "#!/bin/sh\necho ${0%/*}/data", "bin/data": "1"}
        )
        (tools.root / "bin/where").chmod(0o755)
        self.recorded(body, env={"PATH": f"{tools.root}/bin:{os.environ['PATH']}"})
        tools.write({"bin/data": "2"})
        self.assertEqual(list(self.project.selection()), ["t"])
        tools.write({"bin/data": "1", "new/where": "#!/bin/sh\necho absent"})
        (tools.root / "new/where").chmod(0o755)
        path = f"{tools.root}/new:{self.project.environment['PATH']}"
        self.assertEqual(list(self.project.selection(env={"PATH": path})), ["t"])

    def test_the_working_folder_and_the_folder_of_an_output(self):
        body = """
            add_executable(read read.c)
            add_test(NAME inside COMMAND true WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}/scratch)
            add_test(NAME writes COMMAND sh -c "echo > ${CMAKE_SOURCE_DIR}/scratch/out")
        """
        project = self.recorded(body, {"scratch/.gitkeep": ""})
        project.run("mv", "scratch", "tmp")
        self.assertRunFails(["inside", "writes"])

    def test_a_file_that_is_larger_than_memory(self):
        body = "add_executable(read read.c)\nadd_test(NAME t COMMAND cmp -n1 ../big /dev/zero)"
        project = self.start(body)
        project.run("truncate", "-s", "3G", "big")
        limited = ["prlimit", "--as=2000000000", BUILD / "bin/clang-impact"]
        project.run(*limited, "record", "-j1")
        with open(project.root / "big", "r+b") as big:
            big.write(b"x")
        project.run(*limited, "run", "-j1", status=1)

    def test_a_file_that_is_handed_over_without_a_word(self):
        elsewhere = self.scratch().root / "handed"
        body = f"""
            add_executable(read read.c)
            add_test(NAME write COMMAND sh -c "sleep 0.2; cp ../value {elsewhere}")
            add_test(NAME t COMMAND read {elsewhere})
        """
        project = self.start(body, {"value": "1"})
        self.record("-j1")
        elsewhere.unlink()
        self.assertEqual(project.selection(), {})
        project.replace("read.c", "!in ||", "in == 0 ||")
        self.assertEqual(results(project.impact("run", "-j2")), ([], 2))
        project.write({"value": "2"})
        self.assertRunFails(["t"], "-j2", ran=2)

    def test_an_old_file_does_not_stand_in_for_one_that_is_handed_over(self):
        body = """
            add_executable(read read.c)
            add_test(NAME write COMMAND sh -c "echo 1 > handed")
            add_test(NAME t COMMAND read handed)
        """
        for old, new in (("> handed", "> other"), ("add_test(NAME write", "#")):
            self.start(body)
            self.record("-j1")
            self.project.replace("CMakeLists.txt", old, new)
            self.assertIn("FAILED: t", self.project.impact("run", status=1).stdout)

    def test_an_old_output_does_not_stand_in_for_a_tests_own(self):
        body = "add_executable(read read.c)\nadd_test(NAME t COMMAND sh ../t.sh)"
        project = self.recorded(
            body, {"t.sh": "mkdir -p out; echo 1 > out/a; ./read out/a"}
        )
        project.replace("t.sh", "> out/a", "> out/b")
        self.assertRunFails(["t"])

    def test_a_snapshot_that_the_recording_made(self):
        script = "test -f ../snapshot || echo 1 > ../snapshot; ./read ../snapshot"
        body = "add_executable(read read.c)\nadd_test(NAME t COMMAND sh ../t.sh)"
        self.recorded(body, {"t.sh": script}).write({"snapshot": "2"})
        self.assertRunFails(["t"])

    def test_what_is_staged_for_a_test_that_asks_git(self):
        body = 'add_executable(read read.c)\nadd_test(NAME t COMMAND sh -c "! git -C .. ls-files | grep bad")'
        project = self.start(body, {"bad": "", ".gitignore": "/build\nbad\n"})
        project.commit()
        self.record()
        self.assertEqual(project.selection(), {})
        project.git("add", "-f", "bad")
        self.assertRunFails(["t"])


class Variables(TinyTest):
    def test_one_that_the_code_asks_for(self):
        env = {"APP_BACKEND": "sqlite", "HOSTNAME": "one"}
        project = self.recorded(PROGRAM, {"t.c": ASKS % "APP_BACKEND"}, env=env)
        self.assertEqual(project.selection(env={"HOSTNAME": "two", "UNUSED": "1"}), {})
        self.assertEqual(
            project.selection(env={"APP_BACKEND": "postgres"}),
            {"t": ["reads the variable APP_BACKEND, which changed"]},
        )

    def test_a_secret_leaves_no_trace(self):
        project = self.start(PROGRAM, {"t.c": ASKS % "APP_TOKEN"})
        self.record(env={"APP_TOKEN": "s3cret"})
        (reason,) = project.selection(env={"APP_TOKEN": "s3cret"})["t"]
        self.assertIn("may hold a secret", reason)


class Unseen(TinyTest):
    BODY = """
        add_executable(t t.c)
        add_test(NAME a COMMAND t)
        add_test(NAME b COMMAND t more)
    """
    SOURCE = """
        #include <sys/syscall.h>
        #include <unistd.h>
        int more(void) { return 0; }
        int main(int count, char **words) {
          char options[256] = {0};
          syscall(SYS_io_uring_setup, 1, options);
          if (count > 1)
            return more();
        }
    """

    def test_an_io_uring_takes_the_floor_for_data_alone(self):
        project = self.recorded(self.BODY, {"t.c": self.SOURCE})
        project.replace("t.c", "return 0", "return 1")
        self.assertEqual(list(project.selection()), ["b"])
        project.write({"data": ""})
        self.assertCountEqual(project.selection(), ["a", "b"])

    def test_a_sandbox_without_seccomp(self):
        project = self.start(self.BODY, {"t.c": self.SOURCE, "data": "1"})

        def confined(*words, **how):
            tool = [BUILD / "test/e2e/NoSeccomp", BUILD / "bin/clang-impact"]
            return project.run(*tool, *words, **how)

        self.assertEqual(confined("record").stderr.count("cannot be traced"), 1)
        self.assertEqual(results(confined("run")), ([], 0))
        project.replace("t.c", "return 0", "return 1")
        os.utime(project.root / "t.c", (1e9, 1e9))
        # `other` runs none of the code, and may read any file.
        self.assertEqual(results(confined("run", status=1)), (["b"], 2))
        project.write({"data": "2"})
        self.assertEqual(results(confined("run", status=1)), (["b"], 3))
