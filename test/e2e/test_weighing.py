"""`run` parses a unit only if that can save more than it costs."""

from fees import FeesTest
from tiny import results


class Weighing(FeesTest):
    def edit_header(self, parse, step, test):
        self.fees().write({"all.h": "enum { One = 1, Two };\nint other(void);\n"})
        self.price(parse, step, test)

    def test_a_comment_is_neither_parsed_nor_compiled(self):
        self.fees().write({"all.h": "// Numbers.\nenum {\n  One = 1\n};\n"})
        self.assertJobs([], 0, [])
        self.assertEqual(self.parses(), 0)
        self.project.impact("select", *self.in_new_folder("--no-build"))
        self.assertEqual(self.parses(), 0)

    def test_a_quick_parse_is_always_made(self):
        self.edit_header(parse=0.4, step=0.001, test=0.001)
        self.assertEqual((results(self.job()), self.parses()), (([], 0), 4))

    def test_a_slow_parse_is_made_for_slow_tests_or_a_slow_build(self):
        self.edit_header(parse=10, step=1, test=100)
        self.assertEqual((results(self.job()), self.parses()), (([], 0), 4))
        self.price(parse=10, step=100, test=1)
        self.assertEqual((results(self.job()), self.parses()), (([], 0), 4))

    def test_otherwise_the_floor_is_taken(self):
        self.edit_header(parse=10, step=1, test=1)
        done = self.job()
        self.assertEqual((results(done), self.parses()), (([], 2), 0))
        self.assertRegex(done.stdout, "not worth a parse(?s:.*)give --exact")
        self.assertEqual(results(self.job("--exact")), ([], 0))
        self.assertSelects([], *self.in_new_folder("--no-build"))
        self.assertSelects(["fee", "tax"], *self.in_new_folder("--quick"))

    def test_a_program_with_edited_code_is_not_parsed_to_spare_its_build(self):
        self.edit_header(parse=10, step=30, test=1)
        self.assertEqual((results(self.job()), self.parses()), (([], 0), 4))
        self.project.replace("fee_test.c", "(1) != 2", "(2) != 3")
        self.assertEqual((results(self.job()), self.parses()), (([], 1), 2))

    def test_parsing_ends_once_the_program_must_be_built(self):
        more = "target_sources(fee_test PRIVATE a.c b.c c.c)"
        self.fees(more, {f"{name}.c": '#include "all.h"\n' for name in "abc"})
        self.project.write({"all.h": "enum { One = 1, Two };\n"})
        self.project.replace("fee.c", "x + 1", "1 + x")
        self.price(parse=10, step=100, test=1)
        self.assertEqual((results(self.job("-j1")), self.parses()), (([], 1), 3))

    def test_the_plugin_lifts_the_floor_for_nothing(self):
        self.edit_header(parse=10, step=1, test=1)
        done = self.project.impact("run", *self.in_new_folder())
        self.assertEqual(results(done), ([], 0))
        self.assertNotIn("Parsing", done.stderr)

    def test_sure_tests_start_while_the_rest_is_decided(self):
        self.edit_header(parse=100, step=1, test=1000)
        self.project.replace("CMakeLists.txt", "COMMAND true", "COMMAND true 1")
        self.project.write({".clang-impact": "always-run: [fee]\n"})
        self.project.replace("fee.c", "+ 1", "+ 2")
        for done, _ in self.both_jobs("-j1", status=1):
            self.assertEqual(results(done), (["fee"], 2))
            self.assertLess(done.stdout.index("FAILED"), done.stdout.index("must run"))
        done = self.job("-j1", "--fail-fast", status=1)
        self.assertIn("Stopped at a failure, before all tests", done.stdout)

    def test_no_unit_is_parsed_for_a_warning_flag(self):
        body = """
            add_executable(t t.cpp t.c)
            target_compile_options(t PRIVATE -Wno-deprecated -Wwrite-strings)
        """
        main = "#ifdef __DEPRECATED\n#error\n#endif\nint main() {}\n"
        self.start(body, {"t.cpp": main, "t.c": "int c;\n"}, languages="C CXX")
        self.assertIn("Indexed 2 units, and had to parse 0", self.record().stderr)
        self.project.write({"t.cpp": main + "int more;\n"})
        self.assertEqual(self.project.json("select", "--no-build")["incomplete"], [])
