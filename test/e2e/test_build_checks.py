"""`run` fails where a link or a step that no test needs would fail the build."""

from fees import FeesTest

LIBRARY = """
    add_library(rates SHARED rates.c)
    add_executable(demo demo.c)
    target_link_libraries(demo rates)
"""
LIBRARY_FILES = {
    "rates.c": "int rate(void) { return 0; }\nint other(void) { return 0; }\n",
    "demo.c": "int rate(void);\nint main(void) { return rate(); }\n",
}


class Links(FeesTest):
    def test_a_shared_library_that_needs_what_nothing_defines(self):
        project = self.fees(LIBRARY, LIBRARY_FILES)
        project.replace("rates.c", "rate(void) { return 0", "rate(void) { return 1")
        self.assertJobs([], 0, ["rates"])
        text = "int lost(void);\nint rate(void) { return lost(); }\n"
        project.write({"rates.c": text})
        self.assertBuildFails("undefined.*lost")

    def test_a_name_that_a_version_script_hides(self):
        flag = "-Wl,--version-script=${CMAKE_SOURCE_DIR}/rates.map"
        more = f"{LIBRARY}target_link_options(rates PRIVATE {flag})\n"
        script = {"rates.map": "{ global: other; rate; local: *; };\n"}
        self.fees(more, LIBRARY_FILES | script).replace("rates.map", " rate;", "")
        self.assertBuildFails("undefined.*rate")

    def test_a_flag_that_takes_a_name_from_an_object(self):
        more = """
            enable_language(CXX)
            add_library(base base.cpp)
            add_executable(demo demo.cpp)
            target_link_libraries(demo base)
        """
        base = "struct Base { virtual int get(); };\n"
        files = {
            "base.cpp": base + "int Base::get() { return 0; }\n",
            "demo.cpp": base + "struct D : Base {} d;\nint main() { return 0; }\n",
        }
        project = self.fees(more, files)
        flag = "target_compile_options(base PRIVATE -fno-rtti)\n"
        project.write({"CMakeLists.txt": project.read("CMakeLists.txt") + flag})
        self.assertBuildFails("undefined.*typeinfo")

    def test_code_that_a_shared_library_cannot_hold(self):
        more = LIBRARY + """
            add_library(count STATIC count.c)
            target_link_libraries(rates PRIVATE count)
        """
        files = LIBRARY_FILES | {
            "rates.c": "int count(void);\nint rate(void) { return count(); }\n",
            "count.c": "int calls;\nint count(void) { return 0; }\n",
        }
        self.fees(more, files).replace("count.c", "return 0", "return calls")
        self.assertIn("-fPIC", self.job(status=2).stderr)


class Steps(FeesTest):
    def test_a_copied_file_that_is_gone(self):
        more = """
            add_custom_command(TARGET tax_test POST_BUILD COMMAND ${CMAKE_COMMAND}
              -E copy ${CMAKE_SOURCE_DIR}/app.cfg app.cfg)
        """
        project = self.fees(more, {"app.cfg": "old\n"})
        project.write({"app.cfg": "new\n"})
        self.assertJobs([], 0, [])
        (project.root / "app.cfg").unlink()
        self.assertBuildFails("app.cfg")

    def test_a_copied_folder_that_is_gone(self):
        more = """
            add_custom_target(assets ALL COMMAND ${CMAKE_COMMAND}
              -E copy_directory ${CMAKE_SOURCE_DIR}/art art)
        """
        project = self.fees(more, {"art/logo": "logo\n"})
        (project.root / "art").rename(project.root / "pictures")
        self.assertBuildFails("Error copying directory")

    def test_a_generator_of_the_project_that_now_fails(self):
        more = """
            add_executable(gen gen.c)
            add_custom_command(OUTPUT table COMMAND gen > table DEPENDS gen)
            add_custom_target(tables ALL DEPENDS table)
        """
        project = self.fees(more, {"gen.c": "int main(void) { return 0; }\n"})
        project.replace("gen.c", "return 0", "return 1")
        self.assertBuildFails("the build failed")

    def test_a_step_that_fails_on_the_output_of_another(self):
        more = """
            add_custom_command(OUTPUT sorted DEPENDS words.txt
              COMMAND sort ${CMAKE_SOURCE_DIR}/words.txt > sorted)
            add_custom_target(sort ALL DEPENDS sorted)
            add_custom_target(spell ALL COMMAND grep good sorted > spelled)
            add_dependencies(spell sort)
        """
        self.fees(more, {"words.txt": "good\n"}).write({"words.txt": "bad\n"})
        self.assertBuildFails("the build failed")

    def test_a_step_after_a_link_does_not_build_its_program(self):
        more = """
            add_custom_command(TARGET tax_test POST_BUILD COMMAND tax_test > cases)
        """
        tax = "int tax(int x) { return x + 1; }\nint idle(void) { return 0; }\n"
        self.fees(more, {"tax.c": tax}).replace("tax.c", "return 0", "return 1")
        self.assertJobs([], 0, ["tax"])

    def test_a_declared_input_that_is_gone(self):
        more = """
            add_custom_command(OUTPUT stamp COMMAND touch stamp DEPENDS notes.txt)
            add_custom_target(stamps ALL DEPENDS stamp)
            add_custom_command(TARGET tax_test POST_BUILD COMMAND touch linked)
        """
        project = self.fees(more, {"notes.txt": "notes\n"})
        self.assertJobs([], 0, [])
        (project.root / "notes.txt").unlink()
        self.assertBuildFails("notes.txt")


class StepsWithMake(Steps):
    arguments = ("-GUnix Makefiles",)
