"""The page, driven in a browser."""

import json
import shutil

import shop
from booking import record_and_patch
from page import ENTER, NAMES, TAB, PageTest
from project import BUILD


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

    def test_every_budget_admits_what_select_admits(self):
        steps = self.assertSliderAgrees(self.project)
        self.assertEqual([len(names) for names in steps.values()], [*range(1, 8)])

    def test_tests_that_need_not_run_cost_no_budget_under_the_papers_model(self):
        self.browser.requests()
        self.show(self.project, "--model=paper")
        self.assertEqual(len(self.assertSliderAgrees(self.project, "--model=paper")), 7)

    def test_every_line_agrees_with_gaps(self):
        self.assertIn("executed", self.assertLinesAgree(self.project))

    def search(self, words):
        self.browser.one("#search").clear()
        self.browser.one("#search").send_keys(words)
        return self.browser.texts(NAMES)

    def test_searching_an_id(self):
        test = self.tests[3]
        self.assertNotEqual(test["id"], test["name"])
        self.assertEqual(self.search(test["id"]), [test["name"]])

    def test_searching_a_line(self):
        hunks = self.project.json("gaps")["hunks"]
        hunk = next(each for each in hunks if each["file"] == "src/fare.cpp")
        names = [test.partition("::")[2] for test in hunk["tests"]]
        self.assertEqual((hunk["first"], len(names)), (6, 5))
        for words in "fare.cpp:6", "src/fare.cpp:6-7", "fare.cpp:5":
            self.assertCountEqual(self.search(words), names, words)
        self.assertEqual(self.search("fare.cpp:60"), [])

    def test_searching_reasons_among_features(self):
        self.browser.click("#by-feature")
        ids = {
            test["id"]
            for test in self.tests
            if "BaggagePolicy::fee" in str(test["reasons"])
        }
        features = [
            feature["name"]
            for feature in self.project.json("rank", "--by=feature")["features"]
            if ids.intersection(feature["tests"])
        ]
        self.assertGreater(len(features), 1)
        self.assertCountEqual(self.search("`booking::BaggagePolicy::fee`"), features)

    def test_clear_takes_the_keyboard_back_to_the_test(self):
        self.browser.click(f"{NAMES} button", "Fare.ChildPays")
        self.browser.one("#chosen button").send_keys(ENTER)
        self.assertIn("Fare.ChildPays", self.browser.focused().text[:20])

    def test_the_picture_counts_the_edges_that_it_leaves_out(self):
        listed = sum(
            len(fact.split(", "))
            for item in self.browser.texts("#class-list li")
            for fact in item.split("; ")
            if fact.startswith(("uses ", "derives from "))
        )
        missing = listed - len(self.browser.all(".edge"))
        self.assertGreater(missing, 0)
        self.assertIn(f"leaves out {missing} edge", self.browser.one("#spread").text)

    def on_a_phone(self):
        self.addCleanup(self.browser.resize, 1200)
        self.browser.resize(390, 800)
        self.browser.settle()
        self.browser.click(f"{NAMES} button", "Fare.ChildPays")
        self.browser.settle()

    def test_a_phone_shows_verdicts_lines_code_and_labels(self):
        self.on_a_phone()
        page = self.browser.one("html")
        width = page.get_property("clientWidth")
        self.assertEqual(page.get_property("scrollWidth"), width)
        for part in "td.verdict", ".details button", ".line .mark", "#job-times td":
            right = [self.browser.box(node)["right"] for node in self.browser.all(part)]
            self.assertLessEqual(max(right), width, part)
        # A letter of the code is a little over 7 pixels wide.
        code = self.browser.box(self.browser.one("button.line .text"))
        self.assertGreater(code["width"], 40 * 7.3)
        self.assertTrue(self.browser.one("#sideways").is_displayed())
        for label in self.browser.all("#chart text"):
            self.assertGreaterEqual(self.browser.box(label)["height"], 12)

    def test_the_header_covers_nothing_that_a_link_jumps_to(self):
        self.on_a_phone()
        for link in self.browser.all("nav a"):
            link.click()
            title = self.browser.one(f"{link.get_property('hash')} h2")
            self.assertGreaterEqual(
                self.browser.box(title)["top"],
                self.browser.box(self.browser.one("header"))["bottom"],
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
                "enum { TaxPercent = 21 };": "maybe 1 test",
            },
        )
        self.assertEqual(len(self.browser.all(".line.gap")), 2)

    def test_what_widened_the_selection(self):
        shop.append(
            self.project, "CMakeLists.txt", "target_compile_options(shop PRIVATE -O1)"
        )
        self.show(self.project)
        floors = self.browser.texts("#floors")[0]
        self.assertRegex(floors, "widened.*4 tests.*-O1")
        taken = self.project.json("select")["floors"]
        self.assertTrue(taken)
        for floor in taken:
            remedy = floor["remedy"].replace("`", "")
            self.assertIn(f"Floor: {floor['level']}. To lift it, {remedy}.", floors)
        self.assertEqual(
            self.browser.texts("#causes h3"), ["What widened the selection"]
        )
        self.assertEqual(len(self.assertSliderAgrees(self.project)), 4)

    def test_without_a_change_there_is_nothing_to_build_or_to_budget(self):
        self.show(self.project)
        self.assertIn("Nothing that a test runs", self.browser.one("#causes").text)
        self.assertEqual(self.browser.all(".target, #spend"), [])

    def test_every_kind_of_line_agrees_with_gaps(self):
        self.project.replace("src/price.c", "return 25;", "// More.\n    return 30;")
        self.project.replace("src/rates.h", "20", "21")
        self.project.replace(
            "src/post.c",
            "  return 3 + grams / 500;",
            "#ifdef OTHER\n  grams *= 2;\n#endif\n  return 3 + grams / 501;",
        )
        self.show(self.project)
        self.assertEqual(
            self.assertLinesAgree(self.project),
            {"executed", "reached", "no-test", "no-effect", "not-analysable"},
        )

    def test_a_new_test_may_reach_its_lines(self):
        shop.append(self.project, "src/post.c", "int stamps(void) { return 0; }")
        main = "int stamps(void);\nint main(void) { return stamps(); }\n"
        self.project.write({"test/stamps.c": main})
        for command in (
            "add_executable(stamps test/stamps.c)",
            "target_link_libraries(stamps shop)",
            "add_test(NAME few COMMAND stamps)",
        ):
            shop.append(self.project, "CMakeLists.txt", command)
        self.show(self.project)
        self.assertEqual(list(self.marks().values()), ["maybe 1 test"])
        self.assertIn("1 test that is new", self.browser.texts("#other-causes tr"))
        self.assertEqual(self.assertLinesAgree(self.project), {"reached"})

    def test_a_removal_agrees_with_gaps(self):
        branch = "  if (items > 100) {\n    return 25;\n  }\n"
        self.project.replace("src/price.c", branch, "")
        self.show(self.project)
        self.assertLinesAgree(self.project)
        self.assertTrue(self.browser.all("button.line.removed"))

    def test_a_line_that_cannot_be_analysed_is_not_called_untested(self):
        self.project.replace("src/post.c", "3 + grams", "3 + + ; grams")
        shop.reword_discount(self.project)
        self.show(self.project, "--no-build")
        self.assertIn(
            "not-analysable", self.assertLinesAgree(self.project, "--no-build")
        )
        self.assertIn("1 of 1 changed line tested", self.browser.texts(".card")[2])
        self.assertEqual(
            self.browser.texts(".file summary"),
            ["src/post.c 1 line cannot be analysed", "src/price.c 1 line executed"],
        )
        self.assertRegex(
            self.browser.one("#gaps").text,
            r"^1 line executed\. 1 changed line cannot be analysed",
        )
        self.assertEqual(self.browser.all(".gap"), [])

    def test_enter_walks_through_the_untested_lines(self):
        shop.append(self.project, "src/post.c", "int one(void) {\n  return 1;\n}")
        self.project.replace("src/price.c", "return 25;", "return 30;")
        self.show(self.project)
        self.browser.one("#gaps button").send_keys(ENTER)
        visited = []
        for _ in range(3):
            visited += self.browser.texts(".line:has(+ #gap-walk) .number")
            self.browser.focused().send_keys(ENTER)
        self.assertEqual(visited, ["12", "10", "12"])

    def test_the_targets_and_the_whole_job(self):
        shop.append(self.project, "CMakeLists.txt", "add_executable(tool tool.c)")
        self.project.write({"tool.c": "int main(void) { return 0; }\n"})
        self.project.impact("record")
        # Each parse takes 1 s, each step of the build 10 s and each test 2 s.
        self.project.run(BUILD / "test/e2e/Pricer", self.project.baseline, 1, 10, 2)
        shop.break_postage(self.project)
        self.show(self.project)
        targets = self.project.impact("select", "--format=targets").stdout.split()
        self.assertIn("check", targets)
        self.assertEqual(self.browser.texts("#targets .target"), targets)
        self.assertEqual(
            self.browser.texts("#job-times th ~ td"),
            [
                *("50 s of 70 s", "30 s of 30 s"),
                *("1 s", "1 s"),
                *("2 s of 8 s", "2 s of 8 s"),
                *("53 s of 78 s", "33 s of 38 s"),
                *("25 s (32%)", "5 s (13%)"),
            ],
        )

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
        self.assertEqual(self.browser.focused().text, self.browser.texts(NAMES)[20])
        self.assertLess(int(self.browser.one("#spend").get_attribute("max")), 200)
        self.browser.one("#search").send_keys("t19999")
        self.browser.click(f"{NAMES} button", "t19999")
        self.browser.click("button.line")
        self.assertEqual(len(self.browser.all(".class")), 24)
        self.assertIn("1,977 more", self.browser.one("#spread").text)
        self.assertLess(len(self.browser.texts("*")), 1000)
