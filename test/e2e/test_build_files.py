"""An edit to the build files selects by what it does, also if nothing is built."""

from fees import FeesTest, sources
from tiny import results

DATA = """
    add_executable(read read.c)
    configure_file(in.txt in.txt COPYONLY)
    add_custom_command(OUTPUT made COMMAND echo 1 > made VERBATIM)
    add_custom_target(data ALL DEPENDS made)
    add_test(NAME made COMMAND read made)
    add_test(NAME copied COMMAND read in.txt)
    add_test(NAME lacks COMMAND sh -c "! test -e libextra.so")
"""
ALL = ["copied", "fee", "lacks", "made", "other", "tax"]
COPY = "COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/fee.c"
ATTACHED = "add_custom_target(c ALL)\nadd_custom_command(TARGET c POST_BUILD"


class WithNinja(FeesTest):
    def test_each_kind_of_edit(self):
        project = self.fees(DATA, {"in.txt": "1"} | sources("toll"))
        old = project.read("CMakeLists.txt")
        for text, selected in (
            (old + "# A comment.\n", []),
            (old + "add_custom_target(docs COMMAND doxygen)\n", []),
            (old + "target_sources(fee PRIVATE toll.c)\n", []),
            (old.replace("fee tax", "fee tax toll"), ["toll"]),
            (old + "target_compile_definitions(tax PRIVATE tax=vat)\n", ["tax"]),
            (old + "target_link_options(fee_test PRIVATE -static)\n", ["fee"]),
            (old + "set_tests_properties(fee PROPERTIES WILL_FAIL 1)\n", ["fee"]),
            (old + "add_library(extra MODULE toll.c)\n", ["lacks"]),
            (old.replace("configure_file(", "message("), ["copied"]),
            (old.replace("echo 1", "echo 2"), ["made"]),
            (old.replace("data ALL", "data"), ["made"]),
            (old + f"add_custom_target(c ALL {COPY} in.txt)\n", ["copied"]),
            (old + f"add_custom_target(c ALL {COPY} other.txt)\n", []),
            (old + "add_custom_target(c ALL COMMAND sh do.sh)\n", ALL),
            (old + f"{ATTACHED} {COPY} in.txt)\n", ["copied"]),
        ):
            with self.subTest(text.removeprefix(old)):
                project.write({"CMakeLists.txt": text})
                self.assertSelects(selected, *self.in_new_folder("--no-build"))

    def test_a_generator_that_an_excluded_target_names_too(self):
        more = """
            add_custom_command(OUTPUT rate.h COMMAND echo 1 > rate.h)
            add_custom_target(generate DEPENDS rate.h)
            target_sources(tax PRIVATE rate.h)
            target_include_directories(tax PRIVATE ${CMAKE_BINARY_DIR})
        """
        tax = 'int tax(int x) { return x +\n#include "rate.h"\n; }\n'
        self.fees(more, {"tax.c": tax}).replace("CMakeLists.txt", "echo 1", "echo 2")
        for done, _ in self.both_jobs(status=1):
            self.assertEqual(results(done), (["tax"], 1))

    def test_a_target_with_a_new_name_still_makes_its_files(self):
        project = self.fees(DATA, {"in.txt": "1"})
        project.replace("CMakeLists.txt", "data ALL", "renamed ALL")
        project.replace("read.c", "'1'", "'2' - 1")
        for done, _ in self.both_jobs():
            self.assertEqual(results(done), ([], 2))

    def test_a_tool_that_the_build_no_longer_makes(self):
        tool = "add_executable(tool read.c)\n"
        script = 'add_test(NAME t COMMAND sh -c "echo 1 | ./tool /dev/stdin")\n'
        project = self.fees(tool + script)
        project.replace("CMakeLists.txt", "(tool", "(tool EXCLUDE_FROM_ALL")
        for done, _ in self.both_jobs(status=1):
            self.assertEqual(results(done), (["t"], 1))
        project.replace("CMakeLists.txt", "add_executable(tool", "message(")
        self.assertRunFails(["t"])

    def test_a_deleted_test_that_wrote_for_another(self):
        giver = "add_test(NAME give COMMAND give)\n"
        more = f"add_executable(give give.c)\n{giver}add_test(NAME t COMMAND cat gift)"
        give = '#include <stdio.h>\nint main(void) { return !fopen("gift", "w"); }\n'
        self.start(more, {"give.c": give})
        self.record("-j1")
        self.project.replace("CMakeLists.txt", giver, "")
        for done, _ in self.both_jobs(status=1):
            self.assertEqual(results(done), (["t"], 1))

    def test_a_renamed_test_gets_what_it_depends_on(self):
        more = """
            add_test(NAME give COMMAND ${CMAKE_COMMAND} -E touch gift)
            add_test(NAME take COMMAND cat gift)
            set_tests_properties(take PROPERTIES DEPENDS give)
        """
        project = self.fees(more)
        self.assertJobs([], 0, [])
        renamed = project.read("CMakeLists.txt").replace("take", "fetch")
        project.write({"CMakeLists.txt": renamed})
        for done, _ in self.both_jobs():
            self.assertEqual(results(done), ([], 2))
        self.assertRegex(project.selection()["give"][0], "^may prepare for fetch")

    def test_a_required_file_that_the_test_does_not_open(self):
        more = """
            add_library(plugin MODULE fee.c)
            set(files ${CMAKE_SOURCE_DIR}/licence libplugin.so)
            set_tests_properties(tax PROPERTIES REQUIRED_FILES "${files}")
        """
        project = self.fees(more, {"licence": "old"})
        project.write({"licence": "new"})
        self.assertJobs([], 0, [])
        project.replace("tax.c", "x + 1", "1 + x")
        for done, _ in self.both_jobs():
            self.assertEqual(results(done), ([], 1))
        project.replace("tax.c", "1 + x", "x + 1")
        (project.root / "licence").unlink()
        for done, _ in self.both_jobs(status=1):
            self.assertEqual(results(done), (["tax"], 1))
        project.write({"licence": "old"})
        project.replace("CMakeLists.txt", "plugin MODULE", "addon MODULE")
        self.assertEqual(results(self.job(status=1)), (["tax"], 1))


class WithMake(WithNinja):
    arguments = ("-GUnix Makefiles",)


class TestedBuild(FeesTest):
    def test_an_edit_that_only_the_tested_compiler_sees(self):
        project = self.fees()
        old = project.read("CMakeLists.txt")
        for line, selected in (
            ("# A comment.", []),
            ("target_link_options(fee_test PRIVATE -static)", ["fee"]),
            ("target_compile_options(tax PRIVATE -O2)", ["tax"]),
            ("add_custom_target(c ALL COMMAND sh do.sh)", ["fee", "other", "tax"]),
        ):
            with self.subTest(line):
                only = f"if(CMAKE_C_COMPILER_ID STREQUAL GNU)\n{line}\nendif()\n"
                project.write({"CMakeLists.txt": old + only})
                self.configure_own("-DCMAKE_C_COMPILER=gcc")
                self.assertSelects(selected, *self.in_new_folder("--test-dir=../own"))

    def test_a_target_that_only_clang_builds_can_be_left_out(self):
        more = """
            if(CMAKE_C_COMPILER_ID STREQUAL Clang)
              add_executable(fuzzer fuzzer.c)
            endif()
        """
        project = self.fees(more, {"fuzzer.c": "int main(void) {}\n"})
        project.replace("fee.c", "x + 1", "1 + x")
        self.assertIn("it does not compile fuzzer.c", self.job().stderr)
        self.record("--only-needed")
        project.replace("fee.c", "1 + x", "x + 1")
        done = self.job()
        self.assertNotIn("fuzzer", done.stderr)
        self.assertEqual(results(done), ([], 1))
        self.assertEqual(self.compiled("own"), ["fee", "fee_test"])

    def test_a_tested_folder_that_has_not_seen_the_edit(self):
        project = self.fees()
        self.configure_own()
        project.write({"CMakeLists.txt": project.read("CMakeLists.txt") + "# New.\n"})
        options = self.in_new_folder("--test-dir=../own")
        self.assertSelects(["fee", "other", "tax"], *options)
        self.assertIn("Ran 0 tests", project.impact("run", "--build", *options).stdout)
