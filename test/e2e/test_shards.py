"""Recording and running on several machines, which are checkouts here."""

import re

import shop
from project import TOOL, ProjectTest

FILES = shop.FILES | {
    "test/cases.cpp": """
        #include <cstdlib>
        #include <gtest/gtest.h>
        extern "C" {
        #include "shop.h"
        }
        TEST(Cases, Tax) { EXPECT_EQ(tax(100), 20); }
        TEST(Cases, Bulk) { EXPECT_EQ(discount(101), 25); }
        TEST(Cases, Child) { EXPECT_EQ(std::system("./helper"), 0); }
        TEST(Cases, Letter) { EXPECT_EQ(postage(1), 3); }
    """,
    "test/chain.cpp": """
        #include <gtest/gtest.h>
        static bool ready;
        TEST(Chain, First) { ready = true; }
        TEST(Chain, Second) { EXPECT_TRUE(ready); }
        TEST(Chain, Third) {}
    """,
    "test/helper.c": """
        #include "shop.h"
        #include "where.h"
        int main(void) { return version()[0] != 'v' || !*Where; }
    """,
    "test/where.h.in": 'static const char *Where = "@CMAKE_SOURCE_DIR@";\n',
    "CMakeLists.txt": shop.FILES["CMakeLists.txt"]
    + """
        enable_language(CXX)
        find_package(GTest REQUIRED)
        configure_file(test/where.h.in where.h)
        add_executable(helper test/helper.c)
        target_include_directories(helper PRIVATE ${CMAKE_BINARY_DIR})
        target_link_libraries(helper shop)
        foreach(name cases chain)
          add_executable(${name} test/${name}.cpp)
          target_link_libraries(${name} shop GTest::gtest_main)
          add_test(NAME ${name} COMMAND ${name})
        endforeach()
        add_test(NAME make COMMAND touch made)
        add_test(NAME use COMMAND cat made)
        set_tests_properties(make PROPERTIES FIXTURES_SETUP made)
        set_tests_properties(use PROPERTIES FIXTURES_REQUIRED made)
    """,
}


class Sharded(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        project = cls.project
        project.commit()
        project.impact("record")
        for number in "123":
            project.git("clone", "-q", ".", f"../{number}")
        cls.on_each("record --baseline ../{}.db")

    @classmethod
    def on_each(cls, command):
        job = f"cd ../{{}} && '{TOOL}' {command} -j1 --shard {{}}/3"
        home = {"PARALLEL_HOME": str(cls.project.outside)}
        return cls.project.run("parallel", "-j2", job, ":::", *"123", env=home).stdout

    def merge(self, *numbers, status=0):
        shards = [f"../{number}.db" for number in numbers]
        return self.project.impact(
            "merge", "--baseline", "../all.db", *shards, status=status
        )

    def test_the_merged_baseline_equals_an_unsharded_one(self):
        self.assertIn("Merged 11 tests from 3 shards", self.merge(3, 1, 2).stdout)
        merged = ["--baseline", "../all.db"]
        self.assertEqual(
            self.project.impact("export", *merged).stdout,
            self.project.impact("export").stdout,
        )
        self.assertEqual(self.project.selection(*merged), {})
        self.project.replace("src/post.c", '"v1"', '"v2"')
        self.project.replace("src/price.c", "return 25", "return 26")
        self.assertSelects(["version", "Cases.Child", "Cases.Bulk"], *merged)
        self.project.write({"costs.csv": "test,run_cost\n*,1\n"})
        rankings = [
            self.project.json("rank", "--catalog", "costs.csv", *words)
            for words in (merged, ["--baseline", "build/clang-impact.db"])
        ]
        self.assertEqual(*rankings)

    def test_every_test_runs_in_exactly_one_shard(self):
        output = self.on_each(
            f"run --all --baseline {self.project.baseline} --junit ../{{}}.xml"
        )
        self.assertEqual(len(set(re.findall(r"of division (\w+)", output))), 1)
        names = [
            re.findall(
                r'<testcase .* name="(.*?)"', self.project.read(f"../{number}.xml")
            )
            for number in "123"
        ]
        whole = [test["name"] for test in self.project.json("rank")["tests"]]
        self.assertCountEqual([name for some in names for name in some], whole)
        self.assertTrue(any({"make", "use"} <= set(some) for some in names))

    def test_missing_shards_are_named(self):
        self.assertIn("missing 2 shards: 1/3, 3/3", self.merge(2, status=2).stderr)

    def test_a_shard_given_twice_is_refused(self):
        self.assertIn("both shard 1", self.merge(1, 2, 1, status=2).stderr)

    def test_a_shard_is_no_baseline(self):
        done = self.project.impact("select", "--baseline", "../1.db", status=2)
        self.assertIn("only shard 1 of 3", done.stderr)


class Division(shop.RecordedShopTest):
    def record(self, shard, name, *words):
        return self.project.impact(
            "record", "--shard", shard, "--baseline", name, *words
        )

    def refusal(self, *shards):
        return self.project.impact("merge", *shards, status=2).stderr

    def test_shards_are_balanced_by_recorded_time(self):
        shop.append(self.project, "CMakeLists.txt", "add_test(slow sleep 1)")
        self.project.impact("record")
        # Each replaces the one before, and still divides as the first did.
        self.assertIn(
            "Recorded 1 test ", self.record("1/2", self.project.baseline).stdout
        )
        self.assertIn(
            "Recorded 4 tests", self.record("2/2", self.project.baseline).stdout
        )

    def test_the_selection_is_balanced_by_cost(self):
        self.project.write({"costs.csv": "test,run_cost\n*,1\ntax,3\n"})
        self.project.write({".clang-impact": "catalog: costs.csv\nalways-run: ['*']"})
        self.assertEqual(list(shop.run(self.project, "--shard=1/2")[1]), ["tax"])
        self.assertCountEqual(shop.run(self.project, "--shard=2/2")[1], shop.TESTS[1:])

    def test_a_shard_may_be_empty(self):
        self.assertIn("Recorded 0 tests", self.record("9/9", "9.db").stdout)
        self.assertIn("Ran 0 tests", self.project.impact("run", "--shard=2/2").stdout)

    def test_shards_of_different_sources_are_refused(self):
        self.record("1/2", "1.db")
        shop.reword_discount(self.project)
        self.record("2/2", "2.db")
        self.assertRegex(self.refusal("1.db", "2.db"), "different sources: src/price.c")
        self.assertEqual(self.project.baseline.read_bytes(), self.first_baseline)

    def test_shards_with_different_data_are_refused(self):
        lines = [f"add_test(read{n} cat ${{CMAKE_SOURCE_DIR}}/data)" for n in (1, 2)]
        shop.append(self.project, "CMakeLists.txt", "\n".join(lines))
        for name in "data", "lock":
            self.project.write(
                {".clang-impact": "run-all-on: lock", "data": "", "lock": ""}
            )
            self.record("1/2", f"{name}1.db")
            self.project.write({name: "changed"})
            self.record("2/2", f"{name}2.db")
            self.assertIn(f"{name} differs", self.refusal(f"{name}1.db", f"{name}2.db"))

    def test_shards_with_different_flags_are_refused(self):
        self.record("1/2", "1.db")
        self.record("2/2", "2.db", "-p", "build-2", "--", "-DCMAKE_C_FLAGS=-O1")
        self.assertRegex(self.refusal("1.db", "2.db"), "different sources: .*-O1")

    def test_shards_from_different_baselines_are_refused(self):
        self.record("1/2", "1.db")
        self.record("2/2", self.project.baseline)
        self.assertIn(
            "divide the suite differently", self.refusal("1.db", self.project.baseline)
        )

    def test_a_whole_baseline_is_no_shard(self):
        self.assertIn("is a whole baseline", self.refusal(self.project.baseline))

    def test_manual_tests_survive_or_stop_the_merge(self):
        self.project.impact("record", "--name", "by hand", "--", "build/check", "tax")
        self.record("1/1", "fresh.db")
        self.assertIn("by hand", self.refusal("fresh.db"))
        self.project.run("cp", self.project.baseline, "kept.db")
        self.record("1/1", "kept.db")
        self.project.impact("merge", "kept.db")
        shop.break_tax(self.project)
        self.assertSelects(["tax", "by hand"])

    def test_a_malformed_shard_is_refused(self):
        for text in "0/2", "3/2", "1", "a/b", "", "1/99999999999":
            done = self.project.impact("run", "--shard", text, status=2)
            self.assertIn("give K/N", done.stderr)
