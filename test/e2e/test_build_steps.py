"""The verdict of `run` is that of a clean build, whatever a step reads unannounced."""

from tiny import TinyTest, backdate, lists

COPIED_AFTER_LINK = """
    add_executable(read read.c)
    add_custom_command(TARGET read POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_SOURCE_DIR}/data data)
    add_test(NAME a COMMAND read data/a)
    add_test(NAME b COMMAND read data/b)
"""
DATA = {"data/a": "1", "data/b": "1"}

GENERATED_HEADER = """
    add_custom_command(OUTPUT ${FOLDER}/limit.h DEPENDS make.sh
      COMMAND sh ${CMAKE_SOURCE_DIR}/make.sh ${CMAKE_SOURCE_DIR} > ${FOLDER}/limit.h)
    add_executable(limit limit.c ${FOLDER}/limit.h)
    target_include_directories(limit PRIVATE ${FOLDER})
    add_test(NAME limit COMMAND limit)
"""
GENERATOR = {
    "make.sh": '. "$1/common.sh"; echo "#define LIMIT $LIMIT"',
    "common.sh": "LIMIT=10",
    "limit.c": '#include "limit.h"\nint main(void) { return LIMIT != 10; }\n',
}

ONE_PROGRAM = "add_executable(t t.c)\nadd_test(NAME t COMMAND t)"


class WithNinja(TinyTest):
    def test_data_that_is_copied_after_the_link(self):
        self.recorded(COPIED_AFTER_LINK, DATA).write({"data/a": "2"})
        self.assertEqual(list(self.project.selection("--no-build")), ["a"])
        self.assertBreaks(["a"])

    def test_copied_data_that_is_gone(self):
        self.recorded(COPIED_AFTER_LINK, DATA).write({"data/b": None})
        self.assertBreaks(["b"])

    def test_a_step_that_is_gone_leaves_no_output(self):
        project = self.recorded(COPIED_AFTER_LINK, DATA)
        project.replace("CMakeLists.txt", "/data data)", "/data moved)")
        self.assertBreaks(["a", "b"])

    def test_an_input_that_a_generator_does_not_declare(self):
        body = "set(FOLDER ${CMAKE_BINARY_DIR})" + GENERATED_HEADER
        self.recorded(body, GENERATOR).write({"common.sh": "LIMIT=20"})
        backdate(self.project, "common.sh")
        self.assertEqual(list(self.project.selection("--no-build")), ["limit"])
        self.assertBreaks(["limit"])

    def test_a_generator_that_writes_into_the_source_tree(self):
        body = "set(FOLDER ${CMAKE_SOURCE_DIR})" + GENERATED_HEADER
        self.recorded(body, GENERATOR).write({"common.sh": "LIMIT=20"})
        self.assertEqual(list(self.project.selection("--no-build")), ["limit"])
        self.assertRunFails(["limit"])

    def test_an_external_project(self):
        body = """
            include(ExternalProject)
            ExternalProject_Add(dep SOURCE_DIR ${CMAKE_SOURCE_DIR}/dep BINARY_DIR dep
              INSTALL_COMMAND "" BUILD_BYPRODUCTS dep/libdep.a)
            add_executable(t t.c)
            add_dependencies(t dep)
            target_link_libraries(t ${CMAKE_BINARY_DIR}/dep/libdep.a)
            add_test(NAME t COMMAND t)
        """
        files = {
            "dep/CMakeLists.txt": lists("add_library(dep dep.c more.c)"),
            "dep/dep.c": "int dep(void) { return 0; }",
            "dep/more.c": "int more;",
            "t.c": "int dep(void); int main(void) { return dep(); }",
        }
        self.recorded(body, files).replace("dep/dep.c", "0", "1")
        self.assertBreaks(["t"])

    def test_an_edit_that_arrives_with_an_old_time(self):
        project = self.recorded(ONE_PROGRAM, {"t.c": "int main(void) { return 0; }"})
        project.replace("t.c", "0", "1")
        backdate(project, "t.c")
        self.assertRunFails(["t"], "--update")
        project.replace("t.c", "1", "0")
        backdate(project, "t.c")
        project.impact("run")

    def test_an_object_that_someone_else_compiled(self):
        project = self.recorded(ONE_PROGRAM, {"t.c": "int main(void) { return 0; }"})
        project.replace("t.c", "0", "1")
        project.run("cmake", "--build", "build")
        project.replace("t.c", "1", "0")
        backdate(project, "t.c")
        project.impact("run", "--all")

    def test_nothing_is_built_twice(self):
        body = "set(FOLDER ${CMAKE_BINARY_DIR})" + GENERATED_HEADER + COPIED_AFTER_LINK
        project = self.recorded(body, GENERATOR | DATA)
        project.write({"README": "Nothing reads this."})
        done = project.impact("run")
        self.assertNotRegex(done.stderr, "Configuring|Building|Generating|Linking")
        self.assertIn("Ran 0 tests", done.stdout)

    def test_programs_that_are_left_out_of_all(self):
        body = """
            add_executable(named EXCLUDE_FROM_ALL t.c)
            add_test(NAME named COMMAND named)
            add_executable(started EXCLUDE_FROM_ALL t.c)
            add_test(NAME started COMMAND sh -c ./started)
            add_custom_target(check COMMAND ${CMAKE_CTEST_COMMAND} DEPENDS started)
            add_executable(unfinished EXCLUDE_FROM_ALL unfinished.c)
        """
        files = {
            "t.c": "int main(void) { return 0; }",
            "unfinished.c": "int main(void);",
        }
        self.recorded(body, files).replace("t.c", "0", "1")
        self.assertRunFails(["named", "started"])

    def test_a_file_that_a_step_puts_into_the_program(self):
        body = """
            add_executable(t t.c)
            add_custom_command(TARGET t POST_BUILD COMMAND objcopy
              --update-section .stamp=${CMAKE_SOURCE_DIR}/stamp $<TARGET_FILE:t>)
            add_test(NAME t COMMAND t)
        """
        source = """
            __attribute__((section(".stamp"))) volatile const char stamp[1] = "-";
            int main(void) { return stamp[0] != '1'; }
        """
        self.recorded(body, {"t.c": source, "stamp": "1"}).write({"stamp": "2"})
        self.assertBreaks(["t"])

    def test_an_output_that_a_generator_no_longer_writes(self):
        body = """
            add_custom_command(OUTPUT made DEPENDS names
              COMMAND sh ${CMAKE_SOURCE_DIR}/make.sh < ${CMAKE_SOURCE_DIR}/names)
            add_executable(read read.c made)
            add_test(NAME b COMMAND read b)
        """
        script = "while read name; do echo 1 > $name; done; touch made"
        self.recorded(body, {"make.sh": script, "names": "a\nb\n"}).write(
            {"names": "a\n"}
        )
        self.assertBreaks(["b"])

    def test_a_step_that_lists_a_copied_folder(self):
        body = """
            file(COPY parts DESTINATION .)
            add_custom_command(OUTPUT whole COMMAND sh -c "cat parts/* > whole" VERBATIM)
            add_executable(read read.c whole)
            add_test(NAME whole COMMAND read whole)
        """
        self.recorded(body, {"parts/b": "1"}).write({"parts/a": "2"})
        self.assertBreaks(["whole"])

    def test_a_target_that_leaves_all(self):
        body = """
            add_custom_target(data ALL COMMAND echo 1 > made)
            add_executable(read read.c)
            add_test(NAME t COMMAND read made)
        """
        self.recorded(body).replace("CMakeLists.txt", " ALL", "")
        self.assertBreaks(["t"])

    def test_a_source_that_comes_out_the_same_keeps_its_time(self):
        body = """
            add_custom_command(OUTPUT ${CMAKE_SOURCE_DIR}/limit.h
              DEPENDS make.sh
              COMMAND sh ${CMAKE_SOURCE_DIR}/make.sh ${CMAKE_SOURCE_DIR} > new.h
              COMMAND ${CMAKE_COMMAND} -E copy_if_different new.h ${CMAKE_SOURCE_DIR}/limit.h)
            add_executable(limit limit.c limit.h)
            add_test(NAME limit COMMAND limit)
        """
        project = self.start(body, GENERATOR | {"limit.h": "#define LIMIT 10\n"})
        backdate(project, "limit.h")
        self.record()
        saved = (project.root / "limit.h").stat().st_mtime_ns
        project.write({"common.sh": "LIMIT=10 # The same."})
        self.assertNotIn("warning", project.impact("run").stderr)
        self.assertEqual((project.root / "limit.h").stat().st_mtime_ns, saved)
        project.write({"common.sh": "LIMIT=20"})
        self.assertEqual(list(project.selection("--no-build")), ["limit"])
        self.assertRunFails(["limit"])


class WithMake(WithNinja):
    arguments = ("-GUnix Makefiles",)
