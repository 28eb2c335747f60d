"""An edit to the build files selects by what it does, also if nothing is built."""

from fees import FeesTest, sources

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
        ):
            with self.subTest(text.removeprefix(old)):
                project.write({"CMakeLists.txt": text})
                self.assertSelects(selected, *self.in_new_folder("--no-build"))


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

    def test_a_tested_folder_that_has_not_seen_the_edit(self):
        project = self.fees()
        self.configure_own()
        project.write({"CMakeLists.txt": project.read("CMakeLists.txt") + "# New.\n"})
        options = self.in_new_folder("--test-dir=../own")
        self.assertSelects(["fee", "other", "tax"], *options)
        self.assertIn("Ran 0 tests", project.impact("run", "--build", *options).stdout)
