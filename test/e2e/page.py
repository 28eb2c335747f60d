"""What the tests of the page share."""

from browser import Browser
from project import ProjectTest

NAMES = "#table td.name"
ENTER, TAB, HOME, RIGHT = "\ue007", "\ue004", "\ue011", "\ue014"


class PageTest(ProjectTest):
    browser: Browser

    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)
        super().setUpClass()

    def show(self, project, *words, **how):
        self.page = project.outside / "page.html"
        done = project.impact("report", "-o", self.page, *words, **how)
        self.browser.open(self.page)
        return done

    def tearDown(self):
        self.assertEqual(self.browser.console(), [])
        self.assertEqual(self.browser.requests(), [self.page.as_uri()])
        super().tearDown()

    def marks(self, selector=".line"):
        """The mark of each changed line that has one, by its text."""
        marks, texts = (
            self.browser.texts(f"{selector} .{part}") for part in ("mark", "text")
        )
        return {
            text.strip(): mark for text, mark in zip(texts, marks, strict=True) if mark
        }

    def positions(self):
        """Moves the slider from end to end, and yields each budget that it names."""
        slider = self.browser.one("#spend")
        for position in range(int(slider.get_attribute("max"))):
            slider.send_keys(RIGHT if position else HOME)
            yield self.browser.texts("output code")[0].removeprefix("--budget ")

    def marked_as_admitted(self):
        """The tests that the table says must run, unless it marks them as left out."""
        while self.browser.one("#more").is_displayed():
            self.browser.click("#more")
        verdicts = self.browser.texts("#table td.verdict")
        return [
            name
            for name, verdict in zip(self.browser.texts(NAMES), verdicts, strict=True)
            if verdict != "no" and "left out" not in verdict
        ]

    def assertSliderAgrees(self, project, *words):
        """Gives every position to `select`. Returns the tests of each budget."""
        steps: dict[str, list[str]] = {}
        for budget in self.positions():
            done = project.impact(
                "select", "--format=names", "--budget", budget, *words
            )
            names = done.stdout.splitlines()
            self.assertEqual(self.marked_as_admitted(), names, budget)
            self.assertIn(
                f" admits {len(names):,} of ", self.browser.one("output").text
            )
            self.assertNotIn(names, [[], *steps.values()], budget)
            steps[budget] = names
        self.assertEqual(names, list(project.selection(*words)))
        return steps

    def shown_lines(self):
        """Opens every file and line, and returns what the page says of each."""
        return self.browser.driver.execute_script(
            """
            const text = (node, part) => node.querySelector(part).textContent;
            for (const file of data.files) openFile(file);
            return [...document.querySelectorAll(".line")].map((line) => {
              const shown = {
                file: text(line.closest(".file"), "summary code"),
                number: +text(line, ".number"),
                sign: text(line, ".sign"),
                mark: text(line, ".mark"),
                verdict: line.dataset.verdict,
                words: line.title || "no effect",
                tests: [],
              };
              if (!line.matches("button")) return shown;
              line.click();
              const inTable = line.nextSibling.querySelector(":scope > div > button");
              if (inTable) {
                inTable.click();
                const more = document.getElementById("more");
                while (!more.hidden) more.click();
                shown.tests = [...document.querySelectorAll("#table td.name")].map((cell) => cell.textContent);
              }
              line.click();
              return shown;
            });
            """
        )

    def assertLinesAgree(self, project, *words):
        """Compares every line of the page with `gaps`. Returns the verdicts met."""
        hunks = project.json("gaps", *words)["hunks"]
        sentences = project.impact("gaps", *words).stdout
        names = {
            test["id"]: test["name"] for test in project.json("rank", *words)["tests"]
        }

        def judgement(hunk):
            tests = [names[test] for test in hunk["tests"]] + hunk["new_tests"]
            return hunk["verdict"], sorted(tests)

        added, removed = {}, set()
        for line in self.shown_lines():
            said = line["verdict"], sorted(line["tests"])
            if line["sign"] == "+":
                added[line["file"], line["number"]] = said
            elif line["verdict"] != "no-effect":
                removed.add((line["file"], str(said)))
            if line["verdict"] != "no-effect":
                self.assertIn(f": {line['words']}\n", sentences)
            count = f"{len(line['tests']):,} tests?"
            marks = {
                "executed": count,
                "reached": f"maybe {count}",
                "no-test": "\u2717 no test",
                "not-analysable": r"\? unknown",
                "no-effect": "",
            }
            self.assertRegex(line["mark"], f"^{marks[line['verdict']]}$")
        self.assertEqual(
            added,
            {
                (hunk["file"], number): judgement(hunk)
                for hunk in hunks
                if not hunk["removal"]
                for number in range(hunk["first"], hunk["last"] + 1)
            },
        )
        self.assertEqual(
            removed,
            {
                (hunk["file"], str(judgement(hunk)))
                for hunk in hunks
                if hunk["removal"] and hunk["verdict"] != "no-effect"
            },
        )
        return {hunk["verdict"] for hunk in hunks}
