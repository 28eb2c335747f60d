"""Where and how the sources are kept makes no difference."""

import shutil

import shop
from project import ProjectTest

FILES = shop.FILES | {
    "src/post.c": shop.FILES["src/post.c"].replace(
        "int postage", "/* Caf\u00e9 */ int postage"
    ),
    ".clang-impact": "catalog: costs.csv\n",
    "costs.csv": "test,run_cost\n*,1\n",
}


def results(project, cwd=".", arguments=(), has_history=True):
    """Records, makes three edits, and returns all that the commands then say."""
    if has_history:
        project.commit()
    project.impact("record", "--", *arguments, cwd=cwd)
    for name, old, new in (
        ("rates.h", b"20", b"21"),
        ("price.c", b"return 25", b"return 30"),
        ("post.c", b"3 + grams", b"4 + grams"),
    ):
        file = project.root / cwd / "src" / name
        file.write_bytes(file.read_bytes().replace(old, new))
    sources: list[list[object]] = [[]]
    if has_history:
        project.run("sh", "-c", "git diff --submodule=diff HEAD > ../change.diff")
        sources += [["--base=HEAD"], ["--diff", project.outside / "change.diff"]]
    said = [
        [
            project.json(*words, *source, cwd=cwd)
            for words in (["rank"], ["rank", "--model=paper"], ["gaps"])
        ]
        for source in sources
    ]
    assert all(each == said[0] for each in said), said
    return said[0], sorted(shop.run(project, status=1, cwd=cwd)[1])


class Layouts(ProjectTest):
    files = FILES
    plain: tuple[object, list[str]]

    @classmethod
    def prepare(cls):
        cls.plain = results(cls.project)
        assert cls.plain[1] == ["postage", "tax"]

    def test_a_root_that_is_reached_through_a_link(self):
        project = self.scratch(FILES)
        (project.outside / "link").symlink_to("project")
        project.root = project.outside / "link"
        project.environment["PWD"] = str(project.root)
        self.assertEqual(results(project), self.plain)

    def test_a_source_folder_that_links_out_of_the_root(self):
        project = self.scratch(FILES)
        shutil.move(project.root / "src", project.outside / "shared")
        (project.root / "src").symlink_to("../shared")
        # Git does not see what is behind the link.
        self.assertEqual(results(project, has_history=False), self.plain)

    def test_a_source_folder_that_links_within_the_root(self):
        project = self.scratch(FILES)
        (project.root / "alias").symlink_to("src")
        project.write(
            {"CMakeLists.txt": FILES["CMakeLists.txt"].replace("src", "alias")}
        )
        self.assertEqual(results(project), self.plain)

    def test_spaces_and_other_alphabets_below_the_git_root(self):
        folder = "my libs/\u043c\u0430\u0433\u0430\u0437\u0438\u043d \u5e97"
        project = self.scratch(
            {f"{folder}/{name}": text for name, text in FILES.items()}
        )
        self.assertEqual(results(project, cwd=folder), self.plain)

    def test_a_prefix_map(self):
        for target in ".", "/usr/src/shop":
            project = self.scratch(FILES)
            flag = f"-DCMAKE_C_FLAGS=-ffile-prefix-map={project.root}={target}"
            self.assertEqual(results(project, arguments=[flag]), self.plain)

    def test_a_prefix_map_onto_another_checkout(self):
        project = self.scratch(FILES)
        flag = f"-DCMAKE_C_FLAGS=-ffile-prefix-map={project.root}={self.project.root}"
        self.assertEqual(results(project, arguments=[flag]), self.plain)

    def test_crlf_and_latin_1(self):
        project = self.scratch(FILES)
        for file in project.root.glob("src/*"):
            file.write_bytes(file.read_text().replace("\n", "\r\n").encode("latin-1"))
        self.assertEqual(results(project), self.plain)

    def test_a_submodule(self):
        project = self.scratch(FILES)
        project.git("-C", "src", "init", "-q")
        project.git("-C", "src", "add", ".")
        project.git("-C", "src", "commit", "-qm", "Add")
        project.git("init", "-q")
        project.git("submodule", "add", "./src", "src")
        self.assertEqual(results(project), self.plain)
        project.git("update-index", "--cacheinfo", f"160000,{'1' * 40},src")
        project.git("commit", "-qm", "Name a commit that was never fetched")
        done = project.impact("select", "--base=HEAD", "--format=names")
        self.assertIn("src/ lacks its old commit", done.stderr)
        self.assertCountEqual(done.stdout.split(), ["postage", "tax"])
