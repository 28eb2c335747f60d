"""A pull request's job: an empty machine, GCC, and last night's baseline."""

import shutil

import shop
from project import Project, ProjectTest

FILES = shop.FILES | {
    "src/post.c": """
        #include "shop.h"
        #include <carrier.h>

        int postage(int grams) {
          return BASE_RATE + grams / 500;
        }

        const char *version(void) {
        #ifdef __clang__
          return "v1, by Clang";
        #else
          return "v1, by GCC";
        #endif
        }
    """,
    "CMakeLists.txt": shop.FILES["CMakeLists.txt"]
    + """
        find_path(CARRIER carrier.h REQUIRED)
        target_include_directories(shop SYSTEM PRIVATE ${CARRIER})
        find_library(CARRIER_LIBRARY carrier REQUIRED)
        target_link_libraries(shop ${CARRIER_LIBRARY})
    """,
}


def install_carrier(project, folder, rate=3):
    """As a package manager would, outside the project."""
    project.write({folder / "include/carrier.h": f"#define BASE_RATE {rate}\n"})
    project.write({folder / "lib/libcarrier.a": "!<arch>\n"})
    project.environment["CMAKE_PREFIX_PATH"] = str(folder)


class PullRequest(ProjectTest):
    """Each test has a new shallow clone, and the nightly machine is gone."""

    @classmethod
    def prepare(cls):
        nightly = Project(FILES)
        cls.addClassCleanup(nightly.close)
        install_carrier(nightly, cls.project.outside / "packages")
        nightly.commit()
        nightly.impact("record", "--baseline", cls.project.outside / "nightly.db")
        nightly.write({"README.md": "A commit after that of the baseline.\n"})
        nightly.commit()
        cls.project.git("clone", "--bare", nightly.root, "../origin.git")
        nightly.close()

    def setUp(self):
        shared = self.project.outside
        self.job = job = self.scratch()
        job.write({".gitignore": None})
        job.git("clone", "--depth=1", f"file://{shared}/origin.git", ".")
        install_carrier(job, shared / "packages")
        self.options = ["--baseline", shutil.copy(shared / "nightly.db", job.outside)]

    def selection(self, *words):
        return self.job.selection("--no-build", *self.options, *words)

    def build_with_gcc(self):
        """Returns the options with which `run` uses that build."""
        shop.configure(self.job, "build-gcc")
        self.job.run("cmake", "--build", "build-gcc", "-j2")
        return ["--test-dir", "build-gcc", *self.options]

    def run_in_gcc_build(self, status):
        return list(shop.run(self.job, *self.build_with_gcc(), status=status)[1])

    def assertCompiledNothing(self):
        self.assertEqual(list(self.job.root.glob("build/CMakeFiles/*.dir/**/*.o")), [])

    def parsed_units(self):
        """Each leaves a file in the cache."""
        return len(list(self.job.root.glob("build/clang-impact.d/index/*")))

    def test_without_a_change_nothing_is_parsed_or_selected(self):
        self.assertEqual(self.selection(), {})
        self.assertEqual(self.parsed_units(), 0)

    def test_only_the_touched_unit_is_parsed(self):
        shop.break_tax(self.job)
        self.assertEqual(list(self.selection()), ["tax"])
        self.assertEqual(self.parsed_units(), 1)
        self.assertCompiledNothing()

    def test_the_selection_runs_in_the_users_build(self):
        shop.break_tax(self.job)
        self.assertEqual(self.run_in_gcc_build(status=1), ["tax"])
        self.assertCompiledNothing()

    def test_a_stale_build_is_refused(self):
        options = self.build_with_gcc()
        shop.break_tax(self.job)
        done = self.job.impact("run", *options, status=2)
        self.assertRegex(done.stderr, r"error: .*src/rates\.h")

    def test_cmake_arguments_reach_a_folder_that_exists(self):
        self.assertCountEqual(self.selection("--", "-DCMAKE_C_FLAGS=-O1"), shop.TESTS)
        self.assertEqual(self.selection("--", "-DCMAKE_C_FLAGS="), {})

    def test_cmake_arguments_that_the_folder_lacks_are_named(self):
        flag = "-DCMAKE_C_FLAGS=-O1"
        self.job.impact("record", "-p", "build-nightly", *self.options, "--", flag)
        done = self.job.impact("select", "--no-build", *self.options)
        self.assertRegex(done.stderr, f"warning: .* lacks .*{flag}")

    def test_the_users_build_is_no_analysis_folder(self):
        shop.configure(self.job, "build-gcc")
        done = self.job.impact("select", "-p", "build-gcc", *self.options)
        self.assertRegex(done.stderr, "warning: .*build-gcc .*--test-dir")

    def test_an_outside_package_at_another_path_is_no_change(self):
        install_carrier(self.job, self.job.outside / "elsewhere")
        self.assertEqual(self.selection(), {})

    def test_an_outside_header_with_other_content_is_a_change(self):
        install_carrier(self.job, self.project.outside / "packages", rate=4)
        # Its tokens are not compared, so its module takes the floor.
        self.assertCountEqual(
            self.selection(), ["postage", "tax", "discount", "version"]
        )

    def test_an_edit_that_only_gcc_compiles(self):
        self.job.replace("src/post.c", "v1, by GCC", "1, by GCC")
        self.assertEqual(self.run_in_gcc_build(status=1), ["version"])

    def test_an_edit_to_the_build_is_not_missed(self):
        line = "target_compile_options(shop PRIVATE $<$<C_COMPILER_ID:GNU>:-Dtax=vat>)"
        shop.append(self.job, "CMakeLists.txt", line)
        shop.configure(self.job, "build-gcc")
        self.assertIn("tax", self.selection("--test-dir", "build-gcc"))

    def test_a_revision_that_the_clone_lacks_is_explained(self):
        done = self.job.impact("select", "--base", "HEAD~", *self.options, status=2)
        self.assertRegex(done.stderr, "shallow clone .*--diff")


TWINS = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.20)
        project(twins CXX)
        enable_testing()
        add_executable(app main.cpp clock.cpp)
        foreach(name inside twin clock)
          add_test(NAME ${name} COMMAND app ${name})
        endforeach()
    """,
    "main.cpp": """
        inline int small() { return 1; }
        struct Bag { int size(); } bag;
        int Bag::size() { return 2; }

        int inside() {
        #ifndef __clang__
          return small();
        #endif
          return 1;
        }

        #ifdef __clang__
        int twin() { return 2; }
        #else
        int twin() { return bag.size(); }
        #endif

        #include "gtest/gtest.h"

        int ticks();
        int main(int, char **argv) {
          testing::start();
          switch (argv[1][0]) {
          case 'i': return inside() != 1;
          case 't': return twin() != 2;
          default: return ticks() != 3;
          }
        }
    """,
    "gtest/gtest.h": """
        namespace testing {
        void start() {
        #ifndef __clang__
          options.size();
        #endif
        }
        }
    """,
    "clock.cpp": """
        struct Clock { int size() { return 3; } };
        int ticks() { return Clock().size(); }
    """,
}


class OnlyGccCalls(ProjectTest):
    """The edited code is the same for both compilers, but only GCC's build calls it."""

    files = TWINS

    @classmethod
    def prepare(cls):
        cls.project.impact("record")
        shop.configure(cls.project, "build-gcc")

    def test_a_function_that_clang_does_not_emit(self):
        self.project.replace("main.cpp", "small() { return 1", "small() { return 0")
        self.assertSelects(["inside"], "--test-dir=build-gcc")

    def test_a_callee_of_another_definition(self):
        self.project.replace("main.cpp", "size() { return 2", "size() { return 0")
        self.assertSelects(["twin"], "--test-dir=build-gcc")

    def test_a_member_of_that_name_which_the_unit_cannot_see(self):
        self.project.replace("clock.cpp", "return 3", "return 0")
        self.assertSelects(["clock"], "--test-dir=build-gcc")
