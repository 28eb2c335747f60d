"""The example, recorded and then patched."""

from project import REPOSITORY

EXAMPLE = REPOSITORY / "examples" / "booking"


def copy_to(project):
    names = [".clang-impact", "CMakeLists.txt", "catalog.csv", "src", "test"]
    project.run("cp", "-R", *names, project.root, cwd=EXAMPLE)


def record_and_patch(project):
    copy_to(project)
    project.impact("record")
    project.run("patch", "-p1", "-i", EXAMPLE / "change.patch")
