"""The verdict on each changed line of a function, a declaration or a directive."""

import shop
from review import ReviewTest

PRICE, POST = "src/price.c", "src/post.c"
FILES = shop.FILES | {
    "src/rates.h": """
        enum { TaxPercent = 20 };
        #define STEP 500
        int spare(void);
        #define SPARE 7
    """,
    POST: """
        #include "rates.h"
        #include "shop.h"

        static int zone(int grams) {
          switch (grams) {
          case 1:
            return 8;
          case 1000:
            return 3;
          }
          return 0;
        }

        int postage(int grams) {
          if (grams < 0)
            goto refused;
          return zone(grams) + grams / STEP;
        refused:
          return -1;
        }

        int spare(void) { return SPARE; }

        const char *version(void) {
          if (!TaxPercent) return "none";
        #ifdef BETA
          puts("beta");
          puts("again");
        #endif
          return "v1";
        }
    """,
}


class Functions(ReviewTest):
    files = FILES

    def test_an_uncalled_function_below_a_tested_edit(self):
        self.project.replace(
            PRICE,
            "/ 100;\n}",
            "/ 100 + 0; }\n\nint late(int x) {\n  // Nine.\n  return x * 9;\n}",
        )
        self.assertEqual(
            self.untested(),
            [f"{PRICE}:7:1: warning: no recorded test executes this change of 3 lines"],
        )
        gate = self.project.impact("gaps", "--fail-under=100", status=1)
        self.assertEqual(
            gate.stdout.splitlines()[1:],
            [
                f"{PRICE}:5: executed by 1 test",
                f"{PRICE}:7: no test",
                f"{PRICE}:9: no test",
            ],
        )
        self.assertAlways(
            [
                ("return net * TaxPercent / 100 + 0; }", "executed: tax"),
                ("", "no-effect"),
                ("int late(int x) {", "no-test"),
                ("// Nine.", "no-effect"),
                ("return x * 9;", "no-test"),
            ]
        )

    def test_an_uncalled_function_above_a_tested_edit(self):
        new = "int early(int net) {\n  return net;\n}\nint tax(int net) { net += 0;"
        self.project.replace(PRICE, "int tax(int net) {", new)
        self.assertAlways(
            [
                ("int early(int net) {", "no-test"),
                ("return net;", "no-test"),
                ("}", "no-test"),
                ("int tax(int net) { net += 0;", "executed: tax"),
            ]
        )

    def test_a_hunk_is_split_where_its_tests_differ(self):
        old = "/ 100;\n}\n\nint discount(int items) {"
        self.project.replace(
            PRICE, old, "/ 100 + 0; }\nint discount(int items) { items += 0;"
        )
        self.assertAlways(
            [
                ("return net * TaxPercent / 100 + 0; }", "executed: tax"),
                ("int discount(int items) { items += 0;", "executed: discount"),
            ]
        )

    def test_a_new_branch_may_be_reached_until_it_is_recorded(self):
        new = "  if (net < 0) {\n    return 0;\n  }\n  net += 0;\n  return net"
        self.project.replace(PRICE, "  return net", new)
        self.assertLines(
            [
                ("if (net < 0) {", "executed: tax"),
                ("return 0;", "reached branch: tax"),
                ("}", "reached branch: tax"),
                ("net += 0;", "reached branch: tax"),
            ]
        )
        self.assertIn(
            "may be reached by 1 test, through a new or changed branch",
            self.project.impact("gaps", "--fail-under=100").stdout,
        )
        self.assertRecordedLines(
            [
                ("if (net < 0) {", "executed: tax"),
                ("return 0;", "no-test"),
                ("}", "no-test"),
                ("net += 0;", "executed: tax"),
            ]
        )
        self.project.impact("gaps", "--base=HEAD", "--fail-under=100", status=1)

    def test_a_never_entered_return_below_an_edited_condition(self):
        self.project.replace(PRICE, "100) {\n    return 25", "200) {\n    return 30")
        condition = ("if (items > 200) {", "executed: discount")
        self.assertLines([condition, ("return 30;", "no-test branch")])
        self.assertRecordedLines([condition, ("return 30;", "no-test")])

    def test_an_entered_branch_below_an_edited_label(self):
        self.project.replace(POST, "1000:\n    return 3", "2000:\n    return 4")
        self.assertEqual(self.lines()[1], ("return 4;", "reached branch: postage"))

    def test_a_label_alone_has_an_effect(self):
        self.project.replace(POST, "case 1:", "case 2:")
        self.assertLines([("case 2:", "no-test branch")])
        first = self.project.json("rank")["tests"][0]
        self.assertEqual((first["name"], first["explicit"]), ("postage", 1))

    def test_a_further_label_of_a_branch_that_no_test_entered(self):
        self.project.replace(POST, "  case 1:", "  case 2:\n  case 1:")
        self.assertLines([("case 2:", "no-test branch")])
        self.assertRecordedLines([("case 2:", "no-test")])

    def test_a_further_label_of_an_entered_branch(self):
        self.project.replace(POST, "  case 1000:", "  case 2:\n  case 1000:")
        self.assertLines([("case 2:", "reached branch: postage")])
        self.assertRecordedLines([("case 2:", "no-test")])

    def test_an_edit_below_a_new_return(self):
        new = "  if (items == 10)\n    return 10;\n  return 0 + items > 9"
        self.project.replace(PRICE, "  return items > 9", new)
        self.assertEqual(self.lines()[2][1], "reached branch: discount")
        self.project.impact("run", "--update")
        self.assertEqual(self.lines("--base=HEAD")[2][1], "no-test")

    def test_a_removed_line_has_the_tests_that_ran_some_of_it(self):
        self.project.replace(POST, '  if (!TaxPercent) return "none";\n', "")
        self.assertLines([("(removal)", "executed: version")])

    def test_one_line_has_the_verdict_of_its_least_tested_edit(self):
        self.project.replace(POST, "(!TaxPercent)", "(TaxPercent < 0)")
        self.assertEqual(self.lines()[0][1], "executed: version")
        self.project.replace(POST, '"none"', '"no"')
        self.assertEqual(self.lines()[0][1], "no-test branch")
        first = self.project.json("rank")["tests"][0]
        self.assertEqual((first["name"], first["explicit"]), ("version", 1))

    def test_code_that_is_wrapped_in_a_new_branch(self):
        body = "return net * TaxPercent / 100;"
        self.project.replace(PRICE, body, f"if (net < 0)\n    {body}\n  return 40;")
        self.assertEqual(self.lines()[1], (body, "reached branch: tax"))
        self.project.impact("run", "--update")
        self.assertEqual(self.lines("--base=HEAD")[1], (body, "no-test"))

    def test_code_that_leaves_its_branch(self):
        branch = "  if (items > 100) {\n    return 25;\n  }\n"
        self.project.replace(PRICE, branch, "  return 25;\n")
        self.assertAlways([("return 25;", "executed: discount")])

    def test_a_function_with_labels_is_judged_by_its_blocks(self):
        self.project.replace(POST, "return -1", "return -2")
        self.project.replace(POST, "/ STEP", "/ STEP + 0")
        self.assertAlways(
            [
                ("return zone(grams) + grams / STEP + 0;", "executed: postage"),
                ("return -2;", "no-test"),
            ]
        )

    def test_a_helper_has_the_tests_of_the_block_that_calls_it(self):
        helpers = "static int big(void) { return 25; }\n"
        helpers += "static int small(void) { return 10; }\n"
        self.project.replace(PRICE, "int discount", helpers + "int discount")
        self.project.replace(PRICE, "    return 25", "    return big()")
        self.project.replace(PRICE, "? 10", "? small()")
        self.assertEqual(
            [verdict for _, verdict in self.lines()],
            ["no-test", "reached caller: discount", "no-test", "executed: discount"],
        )

    def test_a_renamed_local_has_no_effect(self):
        text = self.project.read(PRICE).replace("items", "count")
        self.project.write({PRICE: text})
        self.assertEqual({verdict for _, verdict in self.lines()}, {"no-effect"})

    def test_removed_code_has_the_tests_that_ran_it(self):
        self.project.replace(PRICE, "  if (items > 100) {\n    return 25;\n  }\n", "")
        self.assertAlways([("(removal)", "executed: discount")])

    def test_code_that_becomes_a_comment_has_an_effect(self):
        branch = "  if (items > 100) {\n    return 25;\n  }\n"
        self.project.replace(PRICE, branch, f"/*\n{branch}*/\n")
        self.assertEqual(self.lines()[0], ("/*", "executed: discount"))

    def test_an_edit_on_top_of_a_recorded_one(self):
        self.project.replace(PRICE, "  return net", "  net += 0;\n  return net")
        self.project.impact("run", "--update")
        self.project.replace(PRICE, "  return net", "  net -= 0;\n  return net")
        self.assertLines(
            [("net += 0;", "executed: tax"), ("net -= 0;", "executed: tax")],
            "--base=HEAD",
        )

    def test_a_new_file_is_judged_once_the_baseline_has_it(self):
        self.project.write(
            {
                "src/more.c": "int more(void) { return 0; }\nint less(void) { return 0; }\n"
            }
        )
        self.project.replace("CMakeLists.txt", "src/post.c", "src/post.c src/more.c")
        self.project.replace(
            PRICE, "  return net", "  int more(void);\n  return more() + net"
        )
        self.assertEqual(
            [verdict for _, verdict in self.lines()[:2]],
            ["reached caller: tax", "no-test"],
        )
        self.project.impact("run", "--update")
        self.assertEqual(
            [verdict for _, verdict in self.lines("--base=HEAD")[:2]],
            ["executed: tax", "no-test"],
        )


class Directives(ReviewTest):
    files = FILES

    def test_text_that_no_recorded_build_compiles(self):
        self.project.replace(POST, '"beta"', '"gamma"')
        self.assertEqual(
            self.untested(),
            [
                (
                    f"{POST}:27:3: warning: no recorded build compiles this change, "
                    "so no test is known to execute it"
                )
            ],
        )
        self.project.impact("gaps", "--fail-under=1", status=1)
        self.assertAlways([('puts("gamma");', "not-analysable not-compiled")])

    def test_a_condition_matters_here_only_if_it_changes_what_is_compiled(self):
        self.project.replace(POST, "#ifdef BETA", "#ifdef GAMMA")
        self.project.replace(POST, '"v1"', '"v2"')
        self.assertEqual(self.lines()[0][1], "not-analysable not-compiled")
        self.project.replace(POST, "#ifdef GAMMA", "#ifndef BETA")
        self.project.replace(POST, "static int", "#include <stdio.h>\nstatic int")
        self.assertEqual(
            self.lines()[:2],
            [
                ("#include <stdio.h>", "no-effect"),
                ("#ifndef BETA", "reached declaration: version"),
            ],
        )

    def test_a_removal_from_such_text(self):
        self.project.replace(POST, '  puts("beta");\n', "")
        self.assertLines([("(removal)", "not-analysable not-compiled")])

    def test_removing_all_of_such_text_has_no_effect(self):
        text = '#ifdef BETA\n  puts("beta");\n  puts("again");\n#endif\n'
        self.project.replace(POST, text, "")
        self.assertLines([("(removal)", "no-effect")])

    def test_a_file_that_no_recorded_build_compiles_is_named(self):
        self.project.write({"src/windows.c": "int port(void) { return 1; }\n"})
        done = self.project.impact("gaps", "--base=HEAD")
        self.assertIn("no recorded build compiles src/windows.c", done.stderr)

    def test_each_macro_has_the_tests_of_its_own_users(self):
        self.project.replace("src/rates.h", "STEP 500", "STEP 501")
        self.project.replace("src/rates.h", "SPARE 7", "SPARE 8")
        self.assertAlways(
            [
                ("#define STEP 501", "reached declaration: postage"),
                ("#define SPARE 8", "no-test"),
            ]
        )

    def test_a_macro_whose_only_user_is_edited_too(self):
        self.project.replace("src/rates.h", "STEP 500", "STEP 501")
        self.project.replace(POST, "/ STEP", "/ STEP + 0")
        self.assertIn(
            ("#define STEP 501", "reached declaration: postage"), self.lines()
        )


LOCALS = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(Fees CXX)
        add_executable(unit test/unit.cpp fee.cpp)
        enable_testing()
        add_test(NAME fee COMMAND unit)
    """,
    "fee.cpp": """
        int fee(int kilos) {
          static const int Steps[] = {
              11, 12,
          };
          enum { Free = 21 };
          struct Bag {
            int limit = 31;
          };
          auto tip = [](int base = 41) { return base; };
          try {
            return Steps[kilos] + Free + Bag().limit + tip();
          } catch (int) {
            return 0;
          }
        }

        int spare() {
          static int calls = 51;
          return ++calls;
        }
    """,
    "test/unit.cpp": """
        int fee(int kilos);
        int main() { return fee(0) < 0; }
    """,
}


class InsideFunctions(ReviewTest):
    files = LOCALS

    def test_a_local_declaration_has_the_tests_of_its_users(self):
        for value in "11", "21", "31", "41", "51":
            self.project.replace("fee.cpp", value, value + "0")
        reached = "reached declaration: fee"
        self.assertAlways(
            [
                ("110, 12,", reached),
                ("enum { Free = 210 };", reached),
                ("int limit = 310;", reached),
                ("auto tip = [](int base = 410) { return base; };", reached),
                ("static int calls = 510;", "no-test"),
            ]
        )

    def test_the_heading_of_a_handler_that_no_test_entered(self):
        self.project.replace("fee.cpp", "catch (int)", "catch (long)")
        self.assertLines([("} catch (long) {", "no-test branch")])
        self.assertRecordedLines([("} catch (long) {", "no-test")])


class NamedChanges(ReviewTest):
    files = shop.FILES

    def test_an_empty_diff_on_an_edited_tree_is_refused(self):
        shop.reword_discount(self.project)
        for words in ["gaps", "--fail-under=100"], ["findings"], ["report", "-o", "-"]:
            done = self.project.impact(*words, "--diff=-", status=2)
            self.assertIn(f"the diff is empty, but {PRICE} differs", done.stderr)

    def test_an_empty_diff_on_an_unedited_tree_passes(self):
        self.project.impact("gaps", "--fail-under=100", "--diff=-")

    def test_a_base_that_has_the_edit_already_is_pointed_out(self):
        shop.reword_discount(self.project)
        self.project.commit()
        done = self.project.impact("gaps", "--base=HEAD")
        self.assertIn(f"nothing has changed since HEAD, but {PRICE}", done.stderr)

    def test_imported_lines_tell_a_never_entered_branch(self):
        lcov = self.project.impact("export").stdout
        self.project.write({"../all.lcov": lcov})
        self.project.replace(PRICE, "return 25", "return 30")
        shop.reword_discount(self.project)
        found = self.lines("--coverage=../all.lcov", "--base=HEAD")
        self.assertEqual([each for _, each in found], ["no-test", "executed: discount"])
