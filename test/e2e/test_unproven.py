"""A test that was never seen to pass as it is now is not skipped."""

from project import ProjectTest

PROBE = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <unistd.h>
    int main(int count, char **words) {
      if (!strcmp(words[1], "optional"))
        return access(words[2], F_OK) ? 77 : 0;
      if (!strcmp(words[1], "required"))
        return access(words[2], F_OK) != 0;
      return 0;
    }
"""

CMAKE = """
    cmake_minimum_required(VERSION 3.20)
    project(unproven C)
    enable_testing()
    add_executable(probe probe.c)
    set(outside ${CMAKE_SOURCE_DIR}/..)
    add_test(NAME scanner COMMAND probe optional ${outside}/scanner)
    set_tests_properties(scanner PROPERTIES SKIP_RETURN_CODE 77)
    # A cache is no input, so nothing shows why this test fails without it.
    add_test(NAME licence COMMAND probe required ${outside}/.ccache/licence)
    add_test(NAME start COMMAND probe start)
    add_test(NAME query COMMAND probe query)
    add_test(NAME report COMMAND probe report)
    add_test(NAME stop COMMAND probe stop)
    set_tests_properties(start PROPERTIES FIXTURES_SETUP server)
    set_tests_properties(query PROPERTIES FIXTURES_REQUIRED server)
    set_tests_properties(stop PROPERTIES FIXTURES_CLEANUP server)
    set_tests_properties(report PROPERTIES DEPENDS query)
"""

FILES = {"probe.c": PROBE, "CMakeLists.txt": CMAKE}


class Unproven(ProjectTest):
    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.write({"../.ccache/licence": ""})
        cls.project.impact("record")

    def append(self, text):
        self.project.write(
            {"CMakeLists.txt": self.project.read("CMakeLists.txt") + text}
        )

    def without_licence(self):
        licence = self.project.outside / ".ccache/licence"
        licence.unlink()
        self.addCleanup(licence.touch)
        self.project.impact("run", "--all", status=1)
        return licence

    def test_one_that_skipped_itself_always_runs(self):
        self.assertEqual(
            self.project.selection(),
            {"scanner": ["skipped itself when it was recorded"]},
        )

    def test_one_that_failed_runs_until_it_passes(self):
        licence = self.without_licence()
        self.assertEqual(
            self.project.selection()["licence"], ["failed when it last ran here"]
        )
        self.assertIn("FAILED: licence", self.project.impact("run", status=1).stdout)
        licence.touch()
        self.project.impact("run")
        self.assertSelects(["scanner"])

    def test_a_failure_on_one_machine_leaves_the_division_of_shards_alone(self):
        def divisions():
            outputs = [
                self.project.impact("run", "--shard", f"{number}/2", status=None).stdout
                for number in (1, 2)
            ]
            return outputs, {text.split("division ")[1][:8] for text in outputs}

        before = divisions()[1]
        self.without_licence()
        outputs, after = divisions()
        self.assertEqual(after, before)
        for text in outputs:
            self.assertIn("FAILED: licence", text)

    def test_a_new_set_up_step_selects_all_that_comes_after_it(self):
        self.append(
            "add_test(NAME seed COMMAND probe seed)\n"
            "set_tests_properties(seed PROPERTIES FIXTURES_SETUP server)\n"
        )
        self.assertSelects(["scanner", "seed", "query", "report", "start", "stop"])

    def test_a_set_up_step_that_changed_selects_its_dependents(self):
        self.project.replace("CMakeLists.txt", "probe start", "probe start --empty")
        self.assertIn("runs after start", self.project.selection()["query"][0])

    def test_a_set_up_step_that_goes_selects_its_dependents(self):
        self.project.replace("CMakeLists.txt", "FIXTURES_SETUP server", "LABELS old")
        self.assertIn("query", self.project.selection())

    def test_a_clean_up_step_prepares_nothing(self):
        self.project.replace("CMakeLists.txt", "probe stop", "probe stop --now")
        self.assertSelects(["scanner", "stop"])
