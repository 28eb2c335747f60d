"""Reads `gaps` line by line, for the tests of the verdicts."""

from project import ProjectTest


def summary(hunk):
    """A hunk's verdict, basis and tests, as in "reached branch: tax"."""
    tests = [test.rpartition("::")[2] for test in hunk["tests"]]
    tests += [f"new {name}" for name in hunk["new_tests"]]
    words = " ".join(filter(None, [hunk["verdict"], hunk["basis"]]))
    return f"{words}: {', '.join(tests)}" if tests else words


class ReviewTest(ProjectTest):
    @classmethod
    def prepare(cls):
        cls.project.impact("record")

    def lines(self, *words):
        """The text and the summary of each added line, and of each removal."""
        found = []
        for hunk in self.project.json("gaps", *words)["hunks"]:
            if hunk["removal"]:
                found.append(("(removal)", summary(hunk)))
                continue
            texts = self.project.read(hunk["file"]).splitlines()
            found += [
                (text.strip(), summary(hunk))
                for text in texts[hunk["first"] - 1 : hunk["last"]]
            ]
        return found

    def assertLines(self, expected, *words):
        self.assertEqual(self.lines(*words), expected)

    def assertRecordedLines(self, expected):
        """The verdicts once the baseline has the change."""
        self.project.impact("run", "--update", status=None)
        self.assertLines(expected, "--base", "HEAD")

    def assertAlways(self, expected):
        self.assertLines(expected)
        self.assertRecordedLines(expected)

    def untested(self, *words):
        """The findings of impact-untested-change, without the source root."""
        output = self.project.impact("findings", *words).stdout
        return [
            line.removeprefix(f"{self.project.root}/").rpartition(" [")[0]
            for line in output.splitlines()
            if line.endswith("[impact-untested-change]")
        ]
