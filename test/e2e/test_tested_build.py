"""The build that --test-dir names is read, and not taken for the recorded one."""

import sys

from project import LIT, LLVM_TOOLS
from tiny import TinyTest, backdate, lists, results

TWO_PROGRAMS = """
    foreach(name t u)
      add_executable(${name} ${name}.c)
      add_test(NAME ${name} COMMAND ${name})
    endforeach()
"""
PASSES = "int main(void) { return 0; }\n"
GCC = "-DCMAKE_C_COMPILER=gcc"
OWN = "--test-dir=../own"


class TestedBuildTest(TinyTest):
    def recorded_with(self, source, body=TWO_PROGRAMS, files=None):
        return self.recorded(body, {"t.c": source, "u.c": PASSES} | (files or {}))

    def run_in(self, *options, status=1):
        self.build_clean(*options)
        return self.project.impact("run", *self.in_new_folder(OWN), status=status)


class OtherConfiguration(TestedBuildTest):
    ASSERTS = "#include <assert.h>\nint main(int n, char **w) { assert(n > 0); }"
    CHOICE = (
        """
        option(WITH_EPOLL "" OFF)
        add_library(wait $<IF:$<BOOL:${WITH_EPOLL}>,epoll.c,poll.c>)
    """
        + TWO_PROGRAMS
        + "target_link_libraries(t wait)"
    )
    WAITS = dict.fromkeys(("poll.c", "epoll.c"), "int waited(void) { return 0; }")
    CALLS = "int waited(void); int main(void) { return waited(); }"

    def test_another_build_type(self):
        settings = {".clang-impact": "cmake-args: [-DCMAKE_BUILD_TYPE=Release]"}
        project = self.recorded_with(self.ASSERTS, files=settings)
        self.assertEqual(
            results(self.run_in("-DCMAKE_BUILD_TYPE=Debug", status=0)), ([], 0)
        )
        project.replace("t.c", "n > 0", "n > 1")
        done = self.run_in("-DCMAKE_BUILD_TYPE=Debug")
        self.assertEqual(results(done), (["t"], 1))
        self.assertRegex(done.stderr, "another value for CMAKE_BUILD_TYPE.*--like")

    def test_other_sources(self):
        self.recorded_with(self.CALLS, self.CHOICE, self.WAITS).replace(
            "epoll.c", "0", "1"
        )
        self.assertEqual(results(self.run_in("-DWITH_EPOLL=ON")), (["t"], 1))

    def test_a_flag_that_alters_what_the_code_does(self):
        self.recorded_with("int main(void) { if ((char)200 > 0) return 0; }")
        self.project.replace("t.c", "return 0", "return 1")
        self.assertEqual(
            results(self.run_in("-DCMAKE_C_FLAGS=-funsigned-char")), (["t"], 1)
        )

    def test_a_precompiled_header(self):
        body = TWO_PROGRAMS + "target_precompile_headers(t PRIVATE check.h)"
        header = (
            "#include <assert.h>\nstatic inline void check(int n) { assert(n > 0); }"
        )
        files = {
            "check.h": header,
            ".clang-impact": "cmake-args: [-DCMAKE_BUILD_TYPE=Release]",
        }
        self.recorded_with("int main(void) { check(1); }", body, files)
        self.project.replace("check.h", "n > 0", "n > 1")
        self.assertEqual(results(self.run_in(GCC)), (["t"], 1))

    def test_other_definitions(self):
        self.recorded_with("int main(void) {\n#ifdef EXTRA\nreturn 0;\n#endif\n}\n")
        self.project.replace("t.c", "0", "1")
        done = self.run_in("-DCMAKE_C_FLAGS=-DEXTRA")
        self.assertEqual(results(done), (["t"], 1))
        self.assertIn("with -DEXTRA", done.stderr)

    def test_like_makes_them_agree(self):
        project = self.start(
            self.CHOICE, self.WAITS | {"t.c": self.CALLS, "u.c": PASSES}
        )
        options = [GCC, "-DWITH_EPOLL=ON", "-DCMAKE_BUILD_TYPE=Debug"]
        self.build_clean(*options)
        recorded = self.project.impact("record", "--like", "../own")
        self.assertNotIn("CMake Warning", recorded.stderr)
        project.write({"epoll.c": project.read("epoll.c") + "// A comment.\n"})
        done = self.run_in(*options, status=0)
        self.assertEqual(results(done), ([], 0))
        self.assertNotIn("warning", done.stderr)


class OtherConfigurationWithMake(OtherConfiguration):
    arguments = ("-GUnix Makefiles",)


class OtherCompiler(TestedBuildTest):
    BRANCHES = """
        int lowest(int x) { return x & 1; }
        int portable(int x) { return x ? lowest(x) + portable(x >> 1) : 0; }
        int count(int x) {
        #ifdef __clang__
          return __builtin_popcount(x);
        #elif defined(_AIX)
          return popcount4(x);
        #else
          return portable(x);
        #endif
        }
        int main(void) { return count(7) != 3; }
    """

    def test_code_two_calls_below_its_branch(self):
        self.recorded_with(self.BRANCHES).replace("t.c", "x & 1", "x & 2")
        self.assertEqual(self.project.selection(), {})
        self.assertEqual(results(self.run_in(GCC)), (["t"], 1))

    def test_its_branch_is_named_by_its_line(self):
        self.recorded_with(self.BRANCHES).replace(
            "t.c", "portable(x);", "portable(x - 1);"
        )
        self.build_clean(GCC)
        (reason,) = self.project.selection(*self.in_new_folder(OWN))["t"]
        self.assertIn("at t.c:9 changed", reason)

    def test_a_branch_that_neither_compiles(self):
        self.recorded_with(self.BRANCHES).replace("t.c", "popcount4", "popcount8")
        self.assertEqual(self.project.selection(), {})
        self.assertEqual(results(self.run_in(GCC, status=0)), ([], 0))

    def test_a_header_that_only_it_includes(self):
        source = '#ifdef __clang__\n#include "clang.h"\n#else\n#include "gcc.h"\n#endif\nint main(void) { return N; }'
        self.recorded_with(
            source, files=dict.fromkeys(("gcc.h", "clang.h"), "enum { N = 0 };")
        )
        self.build_clean(GCC)
        self.project.replace("gcc.h", "0", "1")
        self.assertIn(
            "gcc.h is newer", self.project.impact("run", OWN, status=2).stderr
        )
        self.assertEqual(results(self.run_in(GCC)), (["t"], 1))

    def test_text_that_means_something_else_to_it(self):
        def either(clang, gcc):
            return f"#ifdef __clang__\n{clang}\n#else\n{gcc}\n#endif\n"

        checked = "int valid(void) { return @; }\n"
        sources = {
            "an argument that only its macro keeps": checked
            + either("#define CHECK(x)", "#define CHECK(x) if (!(x)) return 1")
            + "int main(void) { CHECK(valid()); }",
            "a constant": checked
            + either("#define FAST 1", "#define FAST 0")
            + "int main(void) { if (FAST) return 0; return !valid(); }",
            "a macro of the compiler": checked
            + "int main(void) { if (__GNUC__ < 5) return 0; return !valid(); }",
            "a branch that another branch calls": "int valid(void) {\n"
            + either("return 1;", "return @;")
            + "}\nint main(void) {\n"
            + either("return 0;", "return !valid();")
            + "}",
        }
        for name, source in sources.items():
            with self.subTest(name):
                self.recorded_with(source.replace("@", "1"))
                self.project.write({"t.c": source.replace("@", "0")})
                self.assertEqual(results(self.run_in(GCC)), (["t"], 1))

    def test_a_method_of_the_class_that_its_alias_names(self):
        source = """
            struct Fast { static int zero() { return 0; } };
            struct Portable { static int zero() { return 2 - 2; } };
            #ifdef __clang__
            using Backend = Fast;
            #else
            using Backend = Portable;
            #endif
            template <class T> int use() { return T::zero(); }
            int main() { return use<Backend>(); }
        """
        body = "add_executable(t t.cpp)\nadd_test(NAME t COMMAND t)"
        self.recorded(body, {"t.cpp": source}, languages="CXX").replace(
            "t.cpp", "- 2", "- 1"
        )
        self.assertEqual(results(self.run_in("-DCMAKE_CXX_COMPILER=g++")), (["t"], 1))

    def test_files_that_only_its_build_and_its_branch_read(self):
        source = """
            #include <stdio.h>
            #ifdef __clang__
            #define GOLDEN "../project/clang.txt"
            #else
            #define GOLDEN "../project/gcc.txt"
            #endif
            int main(void) { return (char)200 == 200 || fgetc(fopen(GOLDEN, "r")) != '1'; }
        """
        body = "include(${CMAKE_C_COMPILER_ID}.cmake)" + TWO_PROGRAMS
        body += "set_property(TEST t PROPERTY WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})"
        files = {"Clang.cmake": "", "GNU.cmake": "", "clang.txt": "1", "gcc.txt": "1"}
        project = self.recorded_with(source, body, files)
        project.write({"gcc.txt": "2", "README": ""})
        self.assertEqual(results(self.run_in(GCC)), (["t"], 1))
        project.write(
            {"gcc.txt": "1", "GNU.cmake": "add_compile_options(-funsigned-char)"}
        )
        self.assertIn("GNU.cmake is newer", project.impact("run", OWN, status=2).stderr)
        self.assertEqual(results(self.run_in(GCC))[0], ["t"])

    def test_an_attribute_and_a_pragma_that_clang_ignores(self):
        source = "union Word { int all; char bytes[4]; };\nint main(void) { union Word w = {1}; return !w.bytes[0]; }\n"
        project = self.recorded_with(source)
        for edit in (
            'union __attribute__((scalar_storage_order("big-endian"))) Word {',
            "#pragma scalar_storage_order big-endian\nunion Word {",
        ):
            project.write({"t.c": source.replace("union Word {", edit)})
            self.assertEqual(results(self.run_in(GCC)), (["t"], 1))


class StaleBuild(TestedBuildTest):
    def refusal(self, *words):
        return self.project.impact("run", *words, status=2).stderr

    def test_one_from_before_the_edit(self):
        project = self.recorded_with(PASSES)
        self.build_clean()
        project.replace("t.c", "0", "1")
        self.assertRegex(self.refusal(OWN), r"t\.c is newer than .*--assume-fresh")
        self.assertRegex(self.refusal("--no-build"), r"t\.c is newer than")
        project.impact("record", "--no-build", status=2)
        backdate(project, "t.c")
        self.assertIn("though it has an older time", self.refusal(OWN))

    def test_artifacts_with_any_times(self):
        project = self.recorded_with(PASSES)
        project.replace("t.c", "0", "1")
        self.build_clean()
        project.run("touch", "t.c")
        self.refusal(OWN)
        self.assertRunFails(["t"], OWN, "--assume-fresh")

    def test_a_generator_that_has_not_run_and_a_glob_that_is_old(self):
        body = """
            add_custom_command(OUTPUT made COMMAND tr a 1 < ${CMAKE_SOURCE_DIR}/data > made)
            file(GLOB sources *.c)
            add_executable(read ${sources} made)
            add_test(NAME t COMMAND read made)
        """
        project = self.recorded(body, {"data": "a"})
        self.build_clean()
        for name in ("data", "new.c"):
            project.write({name: "int b;"})
            project.run("cmake", "--build", "../own")
            self.assertIn(f"{name} is newer", self.refusal(OWN))

    def test_a_copy_that_the_build_did_not_renew(self):
        body = "file(COPY data DESTINATION .)\nadd_executable(read read.c)\nadd_test(NAME t COMMAND read data)"
        project = self.recorded(body, {"data": "1"})
        self.build_clean()
        project.write({"data": "2"})
        project.run("cmake", "--build", "../own")
        self.assertIn("is a copy of an earlier data", self.refusal(OWN))


class FreshClone(TinyTest):
    def test_runners_and_nested_builds_select_nothing(self):
        body = f"""
            add_executable(read read.c)
            add_test(NAME pytest COMMAND {sys.executable} -m pytest ${{CMAKE_SOURCE_DIR}}/py)
            configure_file(lit/site.in lit/lit.site.cfg.py)
            add_test(NAME lit COMMAND {sys.executable} {LIT} lit)
            add_test(NAME nested COMMAND ${{CMAKE_CTEST_COMMAND}} --build-and-test
              ${{CMAKE_SOURCE_DIR}}/user user --build-generator Ninja --test-command user)
        """
        files = {
            "data": "1",
            "py/test_read.py": """
                import pathlib, subprocess
                def test_read(tmp_path):
                    data = pathlib.Path(__file__).parents[1] / "data"
                    (tmp_path / "copy").write_text(data.read_text())
                    subprocess.check_call(["./read", tmp_path / "copy"])
            """,
            "lit/site.in": """
                import lit.formats
                config.test_format = lit.formats.ShTest()
                config.suffixes = [".test"]
                config.test_source_root = "@CMAKE_SOURCE_DIR@/lit"
                config.test_exec_root = "@CMAKE_BINARY_DIR@/lit"
            """,
            "lit/a.test": "RUN: echo 1 > %t && ../read %t\n",
            "user/CMakeLists.txt": lists("add_executable(user user.c)"),
            "user/user.c": PASSES,
        }
        project = self.start(body, files, env={"PYTHONDONTWRITEBYTECODE": ""})
        project.commit()
        self.record()
        project.git("clone", ".", "../clone")
        project.run("cmake", "-S../clone", "-B../clone/build-gcc", "-GNinja", GCC)
        project.run("cmake", "--build", "../clone/build-gcc")
        options = ["--test-dir=build-gcc", "--baseline", project.baseline]
        self.assertEqual(project.selection(*options, cwd="../clone"), {})
        project.write(
            {
                "../clone/user/user.c": "!",
                "../clone/lit/b.test": "",
                "../clone/data": "2",
            }
        )
        cases = [
            "<unnamed> :: a.test",
            "<unnamed> :: b.test",
            "py/test_read.py::test_read",
        ]
        self.assertCountEqual(
            project.selection(*options, cwd="../clone"), [*cases, "nested"]
        )

    def test_one_clang_has_several_paths(self):
        body = "add_test(NAME nested COMMAND echo -DCC=${CMAKE_C_COMPILER})"
        project = self.start(body + "\nadd_executable(t t.c)", {"t.c": PASSES})
        self.record()
        (project.outside / "clang-99").symlink_to(LLVM_TOOLS / "clang")
        for folder, compiler, selected in (
            ("../same", project.outside / "clang-99", []),
            ("../other", "gcc", ["nested"]),
        ):
            project.run("cmake", "-S.", "-B", folder, f"-DCMAKE_C_COMPILER={compiler}")
            self.assertSelects(selected, "--test-dir", folder)
