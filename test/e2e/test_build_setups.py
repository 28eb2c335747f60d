"""`record` in the ways that teams set up CMake, and with the compiler plugin."""

import json
import sqlite3
from contextlib import closing

import booking
import shop
from project import BUILD, ProjectTest, other_llvm

GCC_TOOLCHAIN = "set(CMAKE_C_COMPILER gcc)\nset(CMAKE_CXX_COMPILER g++)\n"


def stored_index(baseline):
    with closing(sqlite3.connect(baseline)) as database:
        return [
            database.execute(f"SELECT data FROM {table}").fetchall()
            for (table,) in database.execute(
                "SELECT name FROM sqlite_schema"
                " WHERE name = 'units' OR name LIKE 'facts%' ORDER BY name"
            ).fetchall()
        ]


class Setups(ProjectTest):
    def record(self, *arguments, parsed=0, files=None):
        """Record a new shop, and check that an edit then fails the one test."""
        project = self.scratch(shop.FILES | (files or {}))
        project.environment["CCACHE_DIR"] = str(project.outside / "ccache")
        done = project.impact("record", "--", *arguments)
        self.assertIn(f"had to parse {parsed}.", done.stderr)
        shop.break_tax(project)
        self.assertEqual(list(project.selection("--no-build")), ["tax"])
        self.assertEqual(list(shop.run(project, status=1)[1]), ["tax"])
        return project

    def test_makefiles(self):
        self.record("-G", "Unix Makefiles")

    def test_a_unity_build(self):
        self.record("-DCMAKE_UNITY_BUILD=ON")

    def test_a_prefix_map(self):
        line = "add_compile_options(-ffile-prefix-map=${CMAKE_SOURCE_DIR}=.)\n"
        lists = shop.FILES["CMakeLists.txt"].replace(
            "add_library", line + "add_library"
        )
        self.record(files={"CMakeLists.txt": lists})

    def test_a_precompiled_header(self):
        line = "target_precompile_headers(shop PRIVATE src/shop.h)\n"
        self.record(
            parsed=2, files={"CMakeLists.txt": shop.FILES["CMakeLists.txt"] + line}
        )

    def test_several_configurations(self):
        several = ["-G", "Ninja Multi-Config"]
        project = self.record(*several, "-DCMAKE_BUILD_TYPE=RelWithDebInfo")
        self.assertTrue((project.root / "build/RelWithDebInfo/check").exists())
        project.run("cmake", "-B", "build-own", *several)
        project.run("cmake", "--build", "build-own", "--config", "RelWithDebInfo")
        self.assertEqual(
            list(shop.run(project, "--test-dir=build-own", status=1)[1]), ["tax"]
        )

    def test_the_default_configuration_of_a_folder_is_the_one_that_runs(self):
        several = ["-G", "Ninja Multi-Config"]
        project = self.record(
            *several, "-DCMAKE_CROSS_CONFIGS=all", "-DCMAKE_DEFAULT_CONFIGS=Release"
        )
        project.run(
            "cmake", "-B", "build-own", *several, "-DCMAKE_DEFAULT_BUILD_TYPE=Debug"
        )
        project.run("cmake", "--build", "build-own")
        done = project.impact("run", "--test-dir=build-own", status=1)
        self.assertIn("configuration Debug", done.stderr)
        self.assertIn("FAILED: tax", done.stdout)
        done = project.impact(
            "run", "--test-dir=build-own", "--config=Release", status=1
        )
        self.assertIn("NOT RUN: tax", done.stdout)

    def test_a_project_that_names_its_configurations(self):
        text = shop.FILES["CMakeLists.txt"].replace(
            "add_library", "set(CMAKE_CONFIGURATION_TYPES Debug Release)\nadd_library"
        )
        files = {
            "CMakeLists.txt": text + "add_subdirectory(more)\n",
            "more/CMakeLists.txt": "",
        }
        self.record("-G", "Ninja Multi-Config", files=files)

    def test_a_preset_that_names_gcc_and_a_folder(self):
        preset = {
            "name": "dev",
            "binaryDir": "${sourceDir}/out",
            "cacheVariables": {
                "CMAKE_C_COMPILER": "gcc",
                "CMAKE_C_FLAGS": "-DFROM_PRESET",
            },
        }
        files = {
            "CMakePresets.json": json.dumps(
                {"version": 3, "configurePresets": [preset]}
            ),
            "src/rates.h": "#ifdef FROM_PRESET\nenum { TaxPercent = 20 };\n#endif\n",
        }
        project = self.record("--preset", "dev", files=files)
        project.impact("record", "--", "--preset=dev", "-DOTHER=1", status=1)
        self.assertFalse((project.root / "out").exists())

    def test_a_toolchain_file(self):
        files = {"tools.cmake": 'set(CMAKE_C_FLAGS_INIT "-O1")\n'}
        project = self.record("--toolchain", "tools.cmake", files=files)
        self.assertIn("-O1", project.read("build/compile_commands.json"))

    def test_a_toolchain_file_that_pins_gcc_is_explained_before_any_build(self):
        project = self.scratch(shop.FILES | {"conan_toolchain.cmake": GCC_TOOLCHAIN})
        done = project.impact(
            "record", "--", "--toolchain=conan_toolchain.cmake", status=2
        )
        said = " ".join(done.stderr.split())
        self.assertRegex(
            said, "names Clang or no compiler, in place of .*conan_toolchain"
        )
        self.assertEqual(list(project.root.glob("build/CMakeFiles/*.dir/**/*.o")), [])
        self.assertIn("Recorded 4 tests", project.impact("record").stdout)

    def test_ccache_hits_are_parsed(self):
        launcher = "-DCMAKE_C_COMPILER_LAUNCHER=ccache"
        project = self.record(launcher)
        project.impact("record", status=1)
        by_compiler = stored_index(project.baseline)
        project.run("rm", "-r", "build")
        done = project.impact("record", "--", launcher, status=1)
        self.assertNotIn("had to parse 0", done.stderr)
        self.assertEqual(stored_index(project.baseline), by_compiler)

    def test_facts_of_other_flags_are_not_taken(self):
        project = self.scratch(
            shop.FILES | {"src/rates.h": "enum { TaxPercent = RATE };\n"}
        )
        project.impact("record", "--", "-DCMAKE_C_FLAGS=-DRATE=20")
        project.run("cmake", "--build", "build", "--clean-first")
        self.assertEqual(
            list(project.selection("--no-build", "--", "-DCMAKE_C_FLAGS=-DRATE=21")),
            ["tax"],
        )

    def test_another_version_of_clang_is_parsed(self):
        self.record(f"-DCMAKE_C_COMPILER={other_llvm('clang')}", parsed=3)

    def test_the_plugin_in_another_version_of_clang_says_so(self):
        plugin = f"-fplugin={BUILD}/lib/clang-impact/clang-impact-plugin.so"
        done = self.project.run(
            other_llvm("clang"), plugin, "-fsyntax-only", "-xc", "-"
        )
        self.assertRegex(done.stderr, r"warning: .* not loaded: it is for LLVM \d+")

    def test_the_plugin_and_the_parse_give_the_same_index(self):
        project = self.scratch()
        booking.copy_to(project)
        self.assertIn("had to parse 0.", project.impact("record").stderr)
        by_compiler = stored_index(project.baseline)
        project.run("rm", "-r", "build")
        done = project.impact("record", "--", "-DCLANG_IMPACT_PLUGIN=OFF")
        self.assertIn("had to parse 6.", done.stderr)
        self.assertEqual(stored_index(project.baseline), by_compiler)
