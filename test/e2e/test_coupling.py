"""`coupling` with nothing but the databases that build systems write."""

import json

import shop
from project import LLVM_TOOLS, ProjectTest

COMPILERS = {
    "gcc": {"CC": "gcc", "CXX": "g++"},
    "clang": {"CC": f"{LLVM_TOOLS}/clang", "CXX": f"{LLVM_TOOLS}/clang++"},
}

# GCC's flags, and a unit that is a client of another class in each of two builds.
FILES = {
    "include/fare.h": """
        #pragma once
        struct Tax { static int on(int net); };
        struct Fare { virtual int price() { return Tax::on(100); } };
        struct ChildFare : Fare { int price() override { return Fare::price() / 2; } };
        struct Seat { int Row; };
    """,
    "include/precompiled.h": """
        #include "fare.h"
    """,
    "src/booking.cpp": """
        #include "fare.h"
        struct Booking {
        #ifdef SEATED
          int row(Seat &seat) { return seat.Row; }
        #else
          int total(Fare &fare) { return fare.price(); }
        #endif
        };
    """,
    "src/legacy.c": """
        struct Ticket { int class; };
    """,
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(Fares C CXX)
        include_directories(include)
        add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fconserve-stack>)
        add_library(plain src/booking.cpp)
        target_precompile_headers(plain PRIVATE include/precompiled.h)
        add_library(seated src/booking.cpp src/legacy.c)
        target_compile_definitions(seated PRIVATE SEATED)
    """,
    "meson.build": """
        project('fares', 'c', 'cpp')
        static_library('plain', 'src/booking.cpp', include_directories: 'include',
          cpp_pch: 'include/precompiled.h')
        static_library('seated', 'src/booking.cpp', 'src/legacy.c',
          include_directories: 'include', cpp_args: '-DSEATED')
    """,
    "flags.rsp": "-Iinclude -DSEATED",
    "Makefile": """
        all:
        \t$(CXX) -Iinclude -c src/booking.cpp -o $(OUT)/plain.o
        \t$(CXX) @flags.rsp -c src/booking.cpp -o $(OUT)/seated.o
        \tcd src && $(CC) -c legacy.c -o ../$(OUT)/legacy.o
    """,
}

# The Descendents, clients and suppliers of each class.
GRAPH = {
    "Booking": ([], [], ["Fare", "Seat"]),
    "ChildFare": (["Fare"], [], []),
    "Fare": (["ChildFare"], ["Booking"], ["Tax"]),
    "Seat": ([], ["Booking"], []),
    "Tax": ([], ["Fare"], []),
    "Ticket": ([], [], []),
}
COF = 3 / (6 * 6 - 6 - 2)


def graph_of(report):
    return {
        item["name"]: (item["descendents"], item["clients"], item["suppliers"])
        for item in report["classes"]
    }


class Coupling(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        shop.configure(cls.project, "build")

    def check_with_each_compiler(self, system, write_database):
        for name, compilers in COMPILERS.items():
            with self.subTest(name):
                folder = f"build-{system}-{name}"
                write_database(folder, compilers)
                done = self.project.impact("coupling", "-p", folder, "--format=json")
                report = json.loads(done.stdout)
                self.assertNotIn("warning", done.stderr)
                self.assertEqual(graph_of(report), GRAPH)
                self.assertAlmostEqual(report["cof"], COF)
                self.assertEqual(report["incomplete"], [])

    def test_cmake(self):
        def write_database(folder, compilers):
            options = [f"-DCMAKE_C_COMPILER={compilers['CC']}"]
            options += [f"-DCMAKE_CXX_COMPILER={compilers['CXX']}"]
            shop.configure(self.project, folder, *options)

        self.check_with_each_compiler("cmake", write_database)

    def test_meson_with_a_launcher(self):
        def write_database(folder, compilers):
            launched = {name: f"ccache {path}" for name, path in compilers.items()}
            launched["CCACHE_DIR"] = str(self.project.outside / "ccache")
            self.project.run("meson", "setup", folder, env=launched)

        self.check_with_each_compiler("meson", write_database)

    def test_bear(self):
        def write_database(folder, compilers):
            (self.project.root / folder).mkdir()
            output = ["--output", f"{folder}/compile_commands.json"]
            make = ["make", f"OUT={folder}"]
            self.project.run("bear", *output, "--", *make, env=compilers)

        self.check_with_each_compiler("bear", write_database)

    def test_the_table_has_each_class_with_its_place(self):
        table = self.project.impact("coupling").stdout
        self.assertIn(f"6 classes, COF {COF:.4f}", table)
        self.assertRegex(
            table,
            r"\nFare +\(include/fare\.h:3\)\n +descendents +ChildFare\n"
            r" +clients +Booking\n +suppliers +Tax\n",
        )

    def test_graphviz_reads_the_edges(self):
        text = self.project.impact("coupling", "--format", "dot").stdout
        done = self.project.run("dot", "-Tdot_json", stdin=text)
        self.assertEqual(done.stderr, "")
        drawn = json.loads(done.stdout)
        labels = [node["label"] for node in drawn["objects"]]
        self.assertCountEqual(
            [f"{labels[e['tail']]} {labels[e['head']]}" for e in drawn["edges"]],
            ["Booking Fare", "Booking Seat", "Fare Tax", "ChildFare Fare"],
        )

    def test_a_second_call_follows_an_edit_to_a_header(self):
        self.assertEqual(graph_of(self.project.json("coupling")), GRAPH)
        self.project.replace("include/fare.h", "Tax::on(100)", "100")
        self.assertEqual(graph_of(self.project.json("coupling"))["Tax"], ([], [], []))

    def test_a_unit_that_does_not_parse_leaves_the_result_incomplete(self):
        self.project.replace("src/booking.cpp", "seat.Row", "seat.Column")
        # The second call may come from the cache, and must warn all the same.
        for form in "table", "dot":
            done = self.project.impact("coupling", "--format", form)
            self.assertRegex(done.stderr, r"warning: .*src/booking\.cpp:4:.*Column")
            self.assertRegex(done.stdout, "(?i)incomplete")
        report = self.project.json("coupling")
        self.assertEqual(report["incomplete"], ["src/booking.cpp"])

    def test_nothing_is_built_in_the_users_folder(self):
        self.project.impact("coupling")
        self.assertEqual(list((self.project.root / "build").rglob("*.o")), [])
