"""Lines that tests come to in ways that no coverage shows."""

import shop
import tiny
from review import ReviewTest

# The flow of a pull request, which compiles nothing.
UNBUILT = ("-p", "build-fresh", "--baseline=build/clang-impact.db", "--no-build")


NEW_CASES = {
    "CMakeLists.txt": tiny.lists(
        """
        find_package(GTest REQUIRED)
        add_executable(tests fee.cpp fee_test.cpp)
        target_link_libraries(tests GTest::gtest_main)
        add_test(NAME tests COMMAND tests)
        """,
        languages="CXX",
    ),
    "fee.h": "int fee(int);\n",
    "fee.cpp": """
        #include "fee.h"
        int fee(int x) {
          if (x > 9)
            return 0;
          return x + 1;
        }
    """,
    "fee_test.cpp": """
        #include "fee.h"
        #include <gtest/gtest.h>
        TEST(Fee, Adds) { EXPECT_EQ(fee(1), 2); }
    """,
}


class NewCases(ReviewTest):
    files = NEW_CASES

    def add_tax(self):
        shop.append(self.project, "fee.h", "int tax(int);")
        shop.append(self.project, "fee.cpp", "int tax(int x) { return x * 2; }")

    def test_code_that_comes_with_its_test_passes_the_gate(self):
        self.add_tax()
        test = "TEST(Tax, Doubles) { EXPECT_EQ(tax(2), 4); }"
        shop.append(self.project, "fee_test.cpp", test)
        done = self.project.impact("gaps", "--fail-under=100", *UNBUILT)
        self.assertEqual(
            done.stdout.splitlines()[1:],
            [
                "fee.cpp:7: may be reached by 1 new test, not yet recorded (Tax.Doubles)",
                "fee.h:2: no effect",
            ],
        )
        self.assertEqual(self.untested(*UNBUILT), [])
        self.assertRecordedLines(
            [
                ("int tax(int x) { return x * 2; }", "executed: Tax.Doubles"),
                ("int tax(int);", "no-effect"),
            ]
        )

    def test_a_new_test_vouches_only_for_what_it_leads_to(self):
        self.add_tax()
        self.project.replace("fee.cpp", "return 0", "return -1")
        tests = "TEST(Fee, Caps) { EXPECT_EQ(fee(10), -1); }\n"
        tests += "TEST(Tax, DISABLED_Doubles) { EXPECT_EQ(tax(2), 4); }"
        shop.append(self.project, "fee_test.cpp", tests)
        self.assertEqual(
            [verdict for _, verdict in self.lines(*UNBUILT)],
            ["reached new-test: new Fee.Caps", "no-test", "no-effect"],
        )

    def test_an_edited_test_may_reach_more_than_it_did(self):
        self.add_tax()
        self.project.replace("fee.cpp", "return 0", "return -1")
        self.project.replace(
            "fee_test.cpp", "2); }", "2); EXPECT_EQ(fee(tax(5)), -1); }"
        )
        self.assertEqual(
            [verdict for _, verdict in self.lines(*UNBUILT)],
            ["reached caller: Fee.Adds", "reached caller: Fee.Adds", "no-effect"],
        )


class NewPrograms(ReviewTest):
    files = shop.FILES

    def test_a_new_entry_is_followed_from_its_main(self):
        shop.append(self.project, "src/post.c", "int stamps(void) { return 0; }")
        main = "int stamps(void);\nint main(void) { return stamps(); }\n"
        self.project.write({"test/stamps.c": main})
        program = (
            "add_executable(stamps test/stamps.c)\ntarget_link_libraries(stamps shop)"
        )
        shop.append(self.project, "CMakeLists.txt", program)
        self.assertEqual(self.lines(*UNBUILT)[0][1], "no-test")
        shop.append(self.project, "CMakeLists.txt", "add_test(NAME few COMMAND stamps)")
        self.assertEqual(self.lines(*UNBUILT)[0][1], "reached new-test: new few")


NESTED_BUILDS = {
    "CMakeLists.txt": tiny.lists(
        """
        add_executable(unit test/unit.cpp)
        add_test(NAME unit COMMAND unit)
        add_test(NAME nested COMMAND sh -c "c++ $0 -o nested && ./nested"
                 ${CMAKE_SOURCE_DIR}/test/nested.cpp)
        add_test(NAME lint COMMAND cat ${CMAKE_SOURCE_DIR}/fee.h
                 ${CMAKE_SOURCE_DIR}/test/nested.cpp)
        """,
        languages="CXX",
    ),
    "fee.h": """
        inline int fee() { return 0; }

        inline int rate() { return 1; }

        inline int tax() { return rate() - 1; }

        inline int unused() { return 3; }
    """,
    "test/unit.cpp": '#include "../fee.h"\nint main() { return fee(); }\n',
    "test/nested.cpp": '#include "../fee.h"\nint main() { return tax(); }\n',
}


class NestedBuilds(ReviewTest):
    files = NESTED_BUILDS

    def test_an_inline_function_that_only_a_nested_build_runs(self):
        self.project.replace("fee.h", "return 1", "return +1")
        self.assertEqual(self.untested(), [])
        self.project.replace("fee.h", "return 3", "return 4")
        self.assertAlways(
            [
                ("inline int rate() { return +1; }", "reached nested-build: nested"),
                ("inline int unused() { return 4; }", "no-test"),
            ]
        )


TEMPLATES = {
    "CMakeLists.txt": tiny.lists(
        """
        set(CMAKE_CXX_STANDARD 17)
        add_executable(unit test/unit.cpp)
        add_test(NAME small COMMAND unit)
        add_test(NAME large COMMAND unit large)
        """,
        languages="CXX",
    ),
    "fee.h": """
        template <class T> int width(T) {
          if constexpr (sizeof(T) == 1)
            return 1;
          else if constexpr (sizeof(T) == 4)
            return 4;
          else
            return 8;
        }
        constexpr int twice(int x) { return 2 * x; }
        inline int apply(int x) {
          auto Add = [](int y) { return y + 1; };
          return Add(x);
        }
    """,
    "test/unit.cpp": """
        #include "../fee.h"
        int main(int Count, char **) {
          if (Count > 1) {
            constexpr int Four = twice(2);
            return width(0) != Four;
          }
          return width('a') != apply(0);
        }
    """,
}


class Templates(ReviewTest):
    files = TEMPLATES

    def test_each_branch_has_the_tests_of_its_instantiation(self):
        for width in 1, 4, 8:
            self.project.replace("fee.h", f"return {width};", f"return +{width};")
        self.assertAlways(
            [
                ("return +1;", "executed: small"),
                ("return +4;", "executed: large"),
                ("return +8;", "no-test"),
            ]
        )

    def test_a_branch_that_is_never_instantiated_has_no_test(self):
        self.project.replace("fee.h", "return 8;", "return 9;")
        self.assertAlways([("return 9;", "no-test")])

    def test_a_function_that_only_the_compiler_runs(self):
        self.project.replace("fee.h", "2 * x", "x + x")
        self.assertEqual(self.lines()[0][1], "reached declaration: large")

    def test_a_new_lambda_is_not_taken_for_the_one_below_it(self):
        new = "  auto Drop = [](int y) {\n    return y - 1;\n  };\n  Drop(x);\n"
        self.project.replace("fee.h", "  auto Add", new + "  auto Add")
        self.assertEqual(self.lines()[1], ("return y - 1;", "reached caller: small"))


DECLARATIONS = {
    "CMakeLists.txt": tiny.lists(
        """
        add_executable(unit test/unit.cpp fee.cpp)
        add_test(NAME unit COMMAND unit)
        """,
        languages="CXX",
    ),
    "fee.h": """
        template <class T> struct Box {
          T Value;
        };
        struct Till {
          using Sum = int;
          Sum Total = 0;

          int count();
        };
        int fee(long);
    """,
    "fee.cpp": '#include "fee.h"\nint fee(long) { return 0; }\n',
    "test/unit.cpp": """
        #include "../fee.h"
        int main() { return fee(1) + Box<Till>().Value.Total; }
    """,
}


class Declarations(ReviewTest):
    files = DECLARATIONS

    def test_a_prototype_has_no_effect_beside_an_alias_that_has(self):
        self.project.replace("fee.h", "Sum = int", "Sum = long")
        self.project.replace("fee.h", "count();", "count();\n  int clear();")
        shop.append(self.project, "fee.h", "int tax(int);")
        self.assertAlways(
            [
                ("using Sum = long;", "reached declaration: unit"),
                ("int clear();", "no-effect"),
                ("int tax(int);", "no-effect"),
            ]
        )

    def test_an_unused_macro_is_not_credited_with_a_new_layout(self):
        self.project.replace("fee.h", "  Sum Total", "  long Spare = 0;\n  Sum Total")
        shop.append(self.project, "fee.h", "#define UNUSED 1")
        self.assertAlways(
            [
                ("long Spare = 0;", "reached declaration: unit"),
                ("#define UNUSED 1", "no-effect"),
            ]
        )

    def test_an_include_is_not_credited_with_a_new_return_type(self):
        self.project.replace("fee.h", "int fee", "long fee")
        self.project.replace("fee.cpp", "int fee", "long fee")
        self.project.replace("fee.h", "template", "#include <cstddef>\ntemplate")
        self.assertAlways(
            [
                ("long fee(long) { return 0; }", "executed: unit"),
                ("#include <cstddef>", "no-effect"),
                ("long fee(long);", "reached declaration: unit"),
            ]
        )

    def test_a_new_overload_takes_over_a_call(self):
        shop.append(self.project, "fee.h", "int fee(int);")
        shop.append(self.project, "fee.cpp", "int fee(int) { return 0; }")
        self.assertLines(
            [
                ("int fee(int) { return 0; }", "reached caller: unit"),
                ("int fee(int);", "reached declaration: unit"),
            ]
        )

    def test_a_new_member_of_a_template(self):
        self.project.replace("fee.h", "  T Value;", "  T Spare;\n  T Value;")
        self.assertAlways([("T Spare;", "reached declaration: unit")])
