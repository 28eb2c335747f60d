"""The manual's links lead somewhere, and the tutorial shows what happens."""

import re
import unittest

from booking import EXAMPLE
from project import REPOSITORY, TOOL, ProjectTest

PAGES = [
    *REPOSITORY.glob("*.md"),
    *REPOSITORY.glob("docs/*.md"),
    *REPOSITORY.glob("examples/*/*.md"),
]


def anchors(page):
    """The names that code hosts give to the headings of a page."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def commands(page):
    """Each line of a page that starts with `$`, and the output shown below it."""
    found = re.findall(r"(?m)^    \$ (.*)\n((?:    (?!\$ ).*\n|\n(?=    [^$]))*)", page)
    return [(command, re.sub(r"(?m)^    ", "", shown)) for command, shown in found]


def without_times(text):
    """Measured times vary. The minutes of the example's catalog do not."""
    return re.sub(r"[\d.]+ m?s\b", "TIME", text)


def pattern_of(shown):
    """A line of three dots stands for any number of lines."""
    return "".join(
        r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n"
        for line in without_times(shown).splitlines()
    )


class Links(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https:)(.+?)\)", page.read_text()):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        table = (REPOSITORY / "README.md").read_text().split("\n## Docs\n")[1]
        self.assertCountEqual(
            re.findall(r"\(docs/(.+?)\)", table),
            [page.name for page in REPOSITORY.glob("docs/*.md")],
        )


class Tutorial(ProjectTest):
    def test_the_commands_print_what_it_shows(self):
        project = self.scratch()
        examples = project.outside / ".local/share/doc/clang-impact/examples"
        examples.parent.mkdir(parents=True)
        examples.symlink_to(EXAMPLE.parent)
        variables = {
            "HOME": str(project.outside),
            "PATH": f"{TOOL.parent}:{project.environment['PATH']}",
            "GIT_AUTHOR_NAME": "Test",
            "GIT_COMMITTER_NAME": "Test",
            "EMAIL": "test@example.invalid",
        }
        steps = commands((REPOSITORY / "docs/tutorial.md").read_text())
        self.assertGreater(len(steps), 15)
        folder = project.root
        for command, shown in steps:
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            done = project.run(
                *("bash", "-c", f"exec 2>&1; {command}"),
                cwd=folder,
                env=variables,
                status=1 if "FAILED: " in shown else 0,
            )
            # A slow machine reports its progress.
            printed = re.sub(r"(?m)^.*, (about .* left|.* so far)\n", "", done.stdout)
            self.assertRegex(
                without_times(printed), rf"\A{pattern_of(shown)}\Z", command
            )
