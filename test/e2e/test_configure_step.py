"""A kept folder is configured as a new one would be."""

import json
import shutil
from typing import ClassVar

from project import BUILD, TOOL
from tiny import TinyTest, backdate

PROGRAM = "\nadd_executable(t t.c)\nadd_test(NAME t COMMAND t)"
RETURNS_VALUE = {"t.c": "int main(void) { return VALUE; }"}
FAILS_IF_STRICT = {"t.c": "int main(void) {\n#ifdef STRICT\nreturn 1;\n#endif\n}\n"}
OPTION = """
    option(STRICT "" OFF)
    if(STRICT)
      add_compile_definitions(STRICT)
    endif()
"""
CORPUS = """
    file(COPY cases DESTINATION .)
    add_executable(read read.c)
    add_test(NAME corpus COMMAND sh -c "for f in cases/*; do ./read $f || exit 1; done")
"""


class Inputs(TinyTest):
    def test_a_file_that_it_reads(self):
        body = "file(READ value value)\nadd_compile_definitions(VALUE=${value})"
        self.recorded(body + PROGRAM, RETURNS_VALUE | {"value": "0"}).write(
            {"value": "1"}
        )
        self.assertBreaks(["t"])

    def test_a_file_that_only_reaches_the_command_of_a_step(self):
        body = """
            file(READ value value)
            add_custom_target(data ALL COMMAND echo ${value} > data)
            add_executable(read read.c)
            add_test(NAME data COMMAND read data)
        """
        self.recorded(body, {"value": "1"}).write({"value": "2"})
        self.assertBreaks(["data"])

    def test_a_source_that_a_glob_finds(self):
        body = "file(GLOB sources src/*.c)\nadd_executable(t ${sources})\nadd_test(NAME t COMMAND t)"
        project = self.recorded(
            body, {"src/t.c": "int n; int main(void) { return n; }"}
        )
        project.write({"src/notes.txt": ""})
        self.assertEqual(project.selection("--no-build"), {})
        project.write(
            {
                "src/more.c": "extern int n; __attribute__((constructor)) void f(void) { ++n; }"
            }
        )
        self.assertBreaks(["t"])

    def test_a_file_that_is_added_to_a_copied_folder(self):
        self.recorded(CORPUS, {"cases/a": "1"}).write({"cases/b": "2"})
        self.assertBreaks(["corpus"])
        self.project.write({"cases/b": None})
        self.project.impact("run")

    def test_a_copied_file_with_its_old_size_and_time(self):
        project = self.start(CORPUS, {"cases/a": "1"})
        backdate(project, "cases/a")
        self.record()
        project.write({"cases/a": "2"})
        backdate(project, "cases/a")
        self.assertBreaks(["corpus"])

    def test_another_default_of_an_option(self):
        project = self.recorded(OPTION + PROGRAM, FAILS_IF_STRICT)
        project.replace("CMakeLists.txt", "OFF", "ON")
        self.assertBreaks(["t"])

    def test_a_header_that_a_cached_check_had_not_found(self):
        body = """
            include(CheckIncludeFile)
            set(CMAKE_REQUIRED_INCLUDES ${CMAKE_SOURCE_DIR})
            check_include_file(strict.h FOUND)
            if(FOUND)
              add_compile_definitions(STRICT)
            endif()
        """
        self.recorded(body + PROGRAM, FAILS_IF_STRICT).write({"strict.h": ""})
        self.assertBreaks(["t"])

    def test_an_output_that_it_no_longer_writes(self):
        body = """
            configure_file(data.in data)
            configure_file(data.in same.h)
            add_executable(read read.c same.h)
            add_test(NAME t COMMAND read data)
        """
        project = self.recorded(body, {"data.in": "1"})
        saved = (project.root / "build/same.h").stat().st_mtime_ns
        project.replace("CMakeLists.txt", "data.in data)", "data.in moved)")
        self.assertBreaks(["t"])
        self.assertEqual((project.root / "build/same.h").stat().st_mtime_ns, saved)

    def test_an_archive_that_is_fetched_from_the_tree(self):
        body = """
            include(FetchContent)
            FetchContent_Declare(dep URL ${CMAKE_SOURCE_DIR}/dep.tar)
            FetchContent_MakeAvailable(dep)
            include_directories(${dep_SOURCE_DIR})
        """

        def pack(value):
            self.project.write({"../dep/value.h": f"#define VALUE {value}"})
            self.project.run("tar", "-C..", "-cf", "dep.tar", "dep")

        self.start(
            body + PROGRAM, {"t.c": '#include "value.h"\n' + RETURNS_VALUE["t.c"]}
        )
        pack(0)
        self.record()
        pack(1)
        self.assertBreaks(["t"])

    def test_a_folder_that_is_fetched_from_the_tree(self):
        body = """
            include(FetchContent)
            FetchContent_Declare(dep URL ${CMAKE_SOURCE_DIR}/dep)
            FetchContent_MakeAvailable(dep)
            include_directories(${dep_SOURCE_DIR})
        """
        files = {
            "t.c": '#include "value.h"\n' + RETURNS_VALUE["t.c"],
            "dep/value.h": "#define VALUE 0",
        }
        self.recorded(body + PROGRAM, files).replace("dep/value.h", "0", "1")
        self.assertBreaks(["t"])

    def test_what_the_user_has_set_stays(self):
        project = self.start(OPTION + PROGRAM, FAILS_IF_STRICT)
        project.impact("record", "--", "-DCMAKE_C_FLAGS=-DGIVEN")
        project.run("cmake", "-DSTRICT=ON", "build")
        project.replace("CMakeLists.txt", "option(", "# Edited.\noption(")
        self.assertRunFails(["t"])
        self.assertIn("-DGIVEN", project.read("build/compile_commands.json"))

    def test_a_broken_step_is_recovered_from(self):
        project = self.recorded(OPTION + PROGRAM, FAILS_IF_STRICT)
        project.replace("CMakeLists.txt", "endif()", "endif(")
        project.impact("run", status=2)
        project.replace("CMakeLists.txt", "endif(", "endif()")
        self.assertEqual(project.selection(), {})


class Hooks(TinyTest):
    FILES = RETURNS_VALUE | {"hook.cmake": "add_compile_definitions(VALUE=0)"}

    def check(self):
        self.project.replace("t.c", "VALUE", "VALUE + 1")
        self.assertRunFails(["t"])

    def test_those_of_a_preset(self):
        for variable in ("CMAKE_PROJECT_INCLUDE", "CMAKE_PROJECT_INCLUDE_BEFORE"):
            preset = {
                "name": "dev",
                "cacheVariables": {variable: "${sourceDir}/hook.cmake"},
            }
            presets = json.dumps({"version": 3, "configurePresets": [preset]})
            project = self.start(PROGRAM, self.FILES | {"CMakePresets.json": presets})
            project.impact("record", "--", "--preset", "dev")
            self.check()

    def test_those_of_the_project(self):
        for variable in ("CMAKE_PROJECT_INCLUDE", "CMAKE_PROJECT_INCLUDE_BEFORE"):
            project = self.start(PROGRAM, self.FILES)
            line = f"set({variable} ${{CMAKE_SOURCE_DIR}}/hook.cmake)\n"
            project.replace("CMakeLists.txt", "project(", line + "project(")
            self.record()
            self.check()


class Places(TinyTest):
    FILES: ClassVar = {"t.c": "int main(void) { return 0; }"}

    def test_a_copied_checkout_is_refused(self):
        project = self.recorded(PROGRAM, self.FILES)
        self.build_clean()
        project.run("cp", "-a", ".", "../copy")
        done = project.impact("run", cwd="../copy", status=2)
        self.assertRegex(done.stderr, "cannot move; delete its CMakeCache.txt")
        options = self.in_new_folder("--test-dir=../own")
        done = project.impact("run", *options, cwd="../copy", status=2)
        self.assertIn("name a folder of this checkout", done.stderr)

    def test_a_moved_installation_mends_the_folder(self):
        project = self.start(PROGRAM, self.FILES)
        one, two = project.outside / "one", project.outside / "two"
        shutil.copytree(BUILD / "lib/clang-impact", one / "lib/clang-impact")
        (one / "bin").mkdir()
        project.run(shutil.copy(TOOL, one / "bin"), "record")
        one.rename(two)
        self.assertIn(
            "Ran 0 tests", project.run(two / "bin/clang-impact", "run").stdout
        )
        project.replace("t.c", "0", "1")
        project.run(two / "bin/clang-impact", "run", status=1)
