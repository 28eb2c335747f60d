"""The page's slider, against `select --budget`."""

import test_budget
from page import HOME, NAMES, RIGHT, PageTest

MANY = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.20)
        project(many C)
        enable_testing()
        add_executable(app main.c)
        foreach(number RANGE 10 39)
          add_test(NAME t${number} COMMAND app ${number})
        endforeach()
    """,
    "main.c": "int main(void) {\n  return 1 - 1;\n}\n",
}


def edit_both_functions(project):
    project.replace("main.c", "return 1;", "return 3;")
    project.replace("main.c", "return 2;", "return 4;")


class Fixtures(PageTest):
    files = test_budget.FILES

    @classmethod
    def prepare(cls):
        cls.project.impact("record")

    def steps(self, **costs):
        rows = [f"{name},{cost}" for name, cost in costs.items()]
        self.project.write({"costs.csv": "\n".join(["test,run_cost", *rows, ""])})
        edit_both_functions(self.project)
        self.show(self.project)
        return self.assertSliderAgrees(self.project)

    def test_a_budget_pays_for_fixtures_and_maintenance(self):
        edit_both_functions(self.project)
        self.show(self.project)
        self.assertEqual(
            self.assertSliderAgrees(self.project),
            {
                "60s": ["dear"],
                "80s": ["dear", "far", "prepare"],
                "90s": ["dear", "far", "cheap", "prepare"],
            },
        )
        self.assertIn(
            "1 test that is a fixture of far", self.browser.texts("#other-causes tr")
        )

    def test_short_tests_have_budgets_of_their_own(self):
        steps = self.steps(**dict.fromkeys(test_budget.TESTS, "250ms"))
        self.assertEqual(list(steps)[1:], ["750ms", "1s"])

    def test_rounding_admits_no_further_test(self):
        steps = self.steps(dear="1ms", cheap="0.0001234ms", far="3d", prepare="0.01ms")
        self.assertEqual(len(steps), 3)

    def test_a_test_that_costs_nothing_is_in_every_budget(self):
        steps = self.steps(dear="10s", cheap="0s", far="1s", prepare="1s")
        for names in steps.values():
            self.assertIn("cheap", names)

    def test_the_admitted_tests_are_listed(self):
        edit_both_functions(self.project)
        self.show(self.project)
        self.browser.one("#spend").send_keys(HOME, RIGHT)
        self.assertEqual(
            self.browser.texts("#admitted button"), ["dear", "far", "prepare"]
        )
        self.assertEqual(self.browser.texts("#left-out button"), ["cheap"])


class ManyTests(PageTest):
    files = MANY

    @classmethod
    def prepare(cls):
        cls.project.impact("record")

    def setUp(self):
        self.project.replace("main.c", "1 - 1", "2 - 2")
        self.show(self.project)

    def test_later_positions_take_several_tests(self):
        steps = self.assertSliderAgrees(self.project)
        self.assertEqual(
            [len(names) for names in steps.values()], [*range(1, 21), *range(22, 31, 2)]
        )

    def test_choosing_a_test_beyond_the_first_rows_opens_it(self):
        self.browser.one("#spend").send_keys(HOME, RIGHT * 20)
        name = self.browser.texts("#left-out button")[0]
        self.assertNotIn(name, self.browser.texts(NAMES))
        self.browser.click("#left-out button", name)
        self.assertEqual(self.browser.focused().text, name)
        details = self.browser.one(".chosen + .details")
        self.assertIn("Why it must run", details.text)
        self.assertTrue(0 < self.browser.box(details)["top"] < 600)

    def test_a_lines_test_opens_although_a_search_hides_it(self):
        self.browser.one("#search").send_keys("nothing-has-this")
        self.browser.click("button.line")
        name = self.browser.texts(".reaching > button")[-1]
        self.browser.click(".reaching > button", name)
        self.assertEqual(self.browser.texts(".chosen td.name"), [name])
        self.assertEqual(len(self.browser.all(".details")), 1)
