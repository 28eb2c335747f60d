"""The page, driven in a browser."""

import json
import shutil

import shop
from booking import record_and_patch
from browser import Browser
from project import ProjectTest

NAMES = "#table td.name"
ENTER, TAB = "\ue007", "\ue004"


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


class Booking(PageTest):
    @classmethod
    def prepare(cls):
        record_and_patch(cls.project)

    def setUp(self):
        self.show(self.project)
        self.tests = self.project.json("rank")["tests"]

    def test_it_answers_in_order(self):
        self.assertEqual(
            [title.split()[-1] for title in self.browser.texts("h2")],
            ["run?", "why?", "untested?", "spread?", "buy?"],
        )
        self.assertEqual(
            self.browser.texts(".card")[:2],
            ["7 of 16 tests must run", "2.7 min of 5.3 min (50%)"],
        )
        self.assertEqual(
            self.browser.texts(NAMES), [test["name"] for test in self.tests]
        )

    def test_sorting(self):
        self.browser.click("th button", "Test")
        names = sorted((test["name"] for test in self.tests), key=str.lower)
        self.assertEqual(self.browser.texts(NAMES)[0], names[0])
        self.browser.click("th button", "Test")
        self.assertEqual(self.browser.texts(NAMES)[0], names[-1])
        self.browser.click("th button", "Impact")
        strongest = max(self.tests, key=lambda test: test["impact"])
        self.assertEqual(self.browser.texts(NAMES)[0], strongest["name"])

    def test_searching_names_and_reasons(self):
        self.browser.one("#search").send_keys("PRICE booking.")
        expected = [
            test["name"]
            for test in self.tests
            if test["name"].startswith("Booking.") and "price" in str(test["reasons"])
        ]
        self.assertTrue(expected)
        self.assertEqual(self.browser.texts(NAMES), expected)

    def test_features_lead_to_their_tests(self):
        self.browser.click("#by-feature")
        features = self.project.json("rank", "--by=feature")["features"]
        self.assertEqual(self.browser.texts(NAMES), [each["name"] for each in features])
        self.browser.click(f"{NAMES} button", "Fares")
        self.assertEqual({name[:5] for name in self.browser.texts(NAMES)}, {"Fare."})

    def test_a_click_on_a_line_shows_its_tests(self):
        hunk = self.project.json("gaps")["hunks"][1]
        names = [test.partition("::")[2] for test in hunk["tests"]]
        self.browser.click("button.line", "bool IsInfant")
        self.assertCountEqual(self.browser.texts(".reaching > button"), names)
        self.browser.click(".reaching button", "in the table")
        self.assertCountEqual(self.browser.texts(NAMES), names)

    def test_a_click_on_a_test_shows_its_lines_reasons_and_classes(self):
        self.browser.click(f"{NAMES} button", "Fare.ChildPays")
        self.assertEqual(
            [text[:8] for text in self.marks(".line.lit")], ["bool IsI", "int Perc"]
        )
        self.assertEqual(
            self.browser.texts(".details ol li"),
            ["It runs booking::Fare::price (src/fare.cpp:5)", "which changed"],
        )
        self.assertIn(
            "\u0394\u25cf booking::Fare", self.browser.texts(".class.lit text")
        )
        self.assertNotIn("Baggage", str(self.browser.texts(".class.lit text")))
        self.browser.click("#chosen button")
        self.assertEqual(self.browser.all(".lit"), [])

    def test_the_keyboard_alone_will_do(self):
        self.browser.one(f"{NAMES} button").send_keys(ENTER)
        self.browser.driver.switch_to.active_element.send_keys(TAB, ENTER)
        line = self.browser.driver.switch_to.active_element
        self.assertIn("int Handling", line.get_attribute("textContent"))
        line.send_keys(ENTER)
        self.assertEqual(len(self.browser.texts(".reaching > button")), 5)

    def test_the_picture_tells_edges_and_changed_classes_apart(self):
        self.assertCountEqual(
            self.browser.texts(".class.changed text"),
            ["\u0394 booking::Fare", "\u0394 booking::BaggagePolicy"],
        )
        dashes = [
            self.browser.one(f".edge.{kind}").value_of_css_property("stroke-dasharray")
            for kind in ("derives", "client")
        ]
        self.assertNotEqual(*dashes)

    def test_the_budget_that_it_names_admits_those_tests(self):
        self.browser.one("#spend").send_keys("\ue014")
        count = int(self.browser.one("#spend").get_attribute("value"))
        budget = self.browser.texts("output code")[0].split()
        self.assertEqual(
            list(self.project.selection(*budget)),
            [test["name"] for test in self.tests[:count]],
        )

    def test_light_and_dark(self):
        colours = set()
        for scheme in "dark", "light":
            self.browser.prefer(scheme)
            colours.add(
                self.browser.one("body").value_of_css_property("background-color")
            )
        self.assertEqual(len(colours), 2)

    def test_without_graphviz_the_classes_are_listed(self):
        folder = self.project.outside / "bin"
        folder.mkdir()
        for program in "cmake", "ctest":
            (folder / program).symlink_to(shutil.which(program) or program)
        self.browser.requests()
        done = self.show(self.project, env={"PATH": str(folder)})
        self.assertIn("needs Graphviz", done.stderr)
        self.assertIn("booking::Fare; changed", self.browser.one("#class-list").text)


class Shop(PageTest):
    files = shop.FILES

    @classmethod
    def prepare(cls):
        cls.project.impact("record")

    def test_gaps_stand_out_line_by_line(self):
        self.project.replace("src/price.c", "return 25;", "// More.\n    return 30;")
        self.project.replace(
            "src/post.c",
            "  return Stamp;\n}",
            "  return Stamp + 0;\n}\nint unused(void) { return 1; }",
        )
        self.project.replace("src/rates.h", "20", "21")
        self.show(self.project)
        self.assertEqual(
            self.marks(),
            {
                "return 30;": "\u2717 no test",
                "int unused(void) { return 1; }": "\u2717 no test",
                "return Stamp + 0;": "1 test",
                "enum { TaxPercent = 21 };": "1 test",
            },
        )
        self.assertEqual(len(self.browser.all(".line.gap")), 2)

    def test_what_widened_the_selection(self):
        shop.append(
            self.project, "CMakeLists.txt", "target_compile_options(shop PRIVATE -O1)"
        )
        self.show(self.project)
        self.assertRegex(self.browser.texts("#causes > div")[1], "widened.*tests.*-O1")

    def test_text_stays_text(self):
        text = "</script><!--<script><img src=x onerror=alert(1)>{{data}}"
        line = f"  return 4 + grams / 500; // {text}"
        self.project.replace("src/post.c", "  return 3 + grams / 500;", line)
        self.project.write({"src/<b>&.h": "enum { Other };\n"})
        shop.append(self.project, "src/post.c", '#include "<b>&.h"')
        shop.append(self.project, "CMakeLists.txt", f'add_test("{text}" check tax)')
        self.show(self.project)
        self.assertIn(text, self.browser.texts(NAMES))
        self.assertIn(line, self.browser.texts(".line .text"))
        self.assertIn("src/<b>&.h", self.browser.texts(".file summary code"))
        self.assertEqual(self.browser.all("img, b"), [])

    def test_a_large_project_keeps_the_document_small(self):
        classes = ["struct Hub { static int get() { return 1; } };"]
        classes += [
            f"struct C{n} {{ int use() {{ return Hub::get(); }} }};"
            for n in range(2000)
        ]
        entry = {"directory": ".", "file": "all.cpp", "command": "clang++ -c all.cpp"}
        project = self.scratch(
            {
                "all.cpp": "\n".join([*classes, "int all() { return Hub::get(); }\n"]),
                "compile_commands.json": json.dumps([entry]),
            }
        )
        record = "TN:t{}\nSF:{}\nDA:1,1\nDA:{},1\nend_of_record\n"
        source = project.root / "all.cpp"
        project.write(
            {
                "all.info": "".join(
                    record.format(n, source, 2 + n % 2000) for n in range(20000)
                )
            }
        )
        project.impact("import", "all.info")
        project.replace("all.cpp", "return 1", "return 2")
        self.show(project)
        self.assertEqual(
            self.browser.texts(".card")[0], "20,000 of 20,000 tests must run"
        )
        self.browser.click("#more")
        self.assertEqual(len(self.browser.texts(NAMES)), 220)
        self.browser.one("#search").send_keys("t19999")
        self.browser.click(f"{NAMES} button", "t19999")
        self.browser.click("button.line")
        self.assertEqual(len(self.browser.all(".class")), 24)
        self.assertIn("1,977 more", self.browser.one("#spread").text)
        self.assertLess(len(self.browser.texts("*")), 1000)
