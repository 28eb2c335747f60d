"""The verdicts in the parts of a statement that run only under a condition."""

from review import ReviewTest

FEE = "fee.cpp"
FILES = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(Fees CXX)
        add_executable(unit test/unit.cpp fee.cpp)
        enable_testing()
        add_test(NAME light COMMAND unit)
        add_test(NAME heavy COMMAND unit 30)
    """,
    FEE: """
        #define TWICE(x) ((x) + (x))
        struct Pair { int a, b; };
        static int both(int a, int b) { return a + b; }

        int fee(int kilos) {
          constexpr int Free = sizeof(int) > 1 ? 20 : 10;
          auto &&base = 5;
          Pair unused = kilos > 99 ? Pair{1, 2} : Pair{};
          if (kilos > 99 &&
              kilos % 2)
            return 0;
          bool odd = kilos > 25 && kilos < 50 || kilos == 1;
          int tip = both(odd ? 2 : 3, 40) + TWICE(odd ? 6 : 7);
          return kilos > Free ? base + tip
                 : kilos < 0  ? -1
                              : base;
        }
    """,
    "test/unit.cpp": """
        int fee(int kilos);
        int main(int Count, char **) { return fee(Count > 1 ? 30 : 10) < 0; }
    """,
}
BOTH = "light, heavy"


class Arms(ReviewTest):
    files = FILES

    def assertVerdicts(self, old, new, before, recorded=None):
        """The verdict of an edit, and then that once it has been recorded."""
        self.project.replace(FEE, old, new)
        self.assertEqual([line[1] for line in self.lines()], [before])
        self.project.impact("run", "--update")
        self.assertEqual(
            [line[1] for line in self.lines("--base=HEAD")], [recorded or before]
        )

    def test_an_arm_that_no_test_took_fails_the_gate(self):
        self.assertVerdicts("? -1", "? -2", "no-test")
        self.project.impact("gaps", "--base=HEAD", "--fail-under=100", status=1)

    def test_an_arm_has_the_tests_that_took_it(self):
        self.assertVerdicts("base + tip", "base + tip + 1", "executed: heavy")

    def test_the_last_arm_of_a_chain(self):
        self.assertVerdicts(": base;", ": base * 2;", "executed: light")

    def test_a_condition_has_the_tests_of_the_arm_around_it(self):
        self.assertVerdicts("kilos < 0 ", "kilos < 1 ", "executed: light")

    def test_an_operand_that_no_test_evaluated(self):
        self.assertVerdicts("kilos % 2)", "kilos % 3)", "no-test")

    def test_an_operand_that_only_loses_tokens(self):
        self.assertVerdicts("kilos % 2)", "kilos)", "no-test")

    def test_an_arm_that_loses_tokens_beside_its_condition(self):
        self.assertVerdicts("? -1", "? 1", "no-test")

    def test_a_condition_that_loses_its_last_operand(self):
        self.assertVerdicts(" || kilos == 1", "", f"executed: {BOTH}")

    def test_a_line_that_only_gains_an_operator(self):
        self.project.replace(FEE, "kilos % 2)", "kilos % 2 &&\n      kilos % 3)")
        self.assertEqual(self.lines()[0], ("kilos % 2 &&", "no-test"))

    def test_an_arm_with_braces(self):
        self.assertVerdicts("Pair{1, 2}", "Pair{1, 3}", "no-test")

    def test_or_ends_the_operand_of_and(self):
        self.assertVerdicts("kilos == 1", "kilos == 2", "executed: light")

    def test_a_comma_ends_an_arm(self):
        self.assertVerdicts("3, 40", "3, 41", f"executed: {BOTH}")

    def test_a_new_operand_may_be_reached_until_it_is_recorded(self):
        self.assertVerdicts(
            "kilos == 1;",
            "kilos == 1 && base;",
            "reached branch: light",
            "no-test",
        )

    def test_an_arm_below_an_edited_condition(self):
        self.project.replace(FEE, "kilos > 99 &&", "kilos > 9 &&")
        self.project.replace(FEE, "kilos % 2", "kilos % 5")
        self.assertEqual(self.lines()[1], ("kilos % 5)", "no-test branch"))

    def test_a_new_line_is_not_judged_by_its_arms(self):
        new = "  kilos += kilos < 0 ? 1 : 0;\n  bool odd"
        self.assertVerdicts("  bool odd", new, f"executed: {BOTH}")

    def test_what_the_compiler_chooses_is_not_called_untested(self):
        self.assertVerdicts("? 20", "? 21", f"executed: {BOTH}")

    def test_a_reference_is_no_operator(self):
        self.assertVerdicts("base = 5", "base = 6", f"executed: {BOTH}")

    def test_an_arm_in_a_macro_has_the_tests_of_its_statement(self):
        self.assertVerdicts("? 6", "? 8", f"executed: {BOTH}")
