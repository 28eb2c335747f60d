"""The fingerprints beside the compiler's IR, over a project's commits."""

import subprocess
import sys

from .project import TOOL, Project, Words

PROGRAM = TOOL.parent.parent / "test/Graph/IRHistory"


def compare(project: Project, commits: int, units: list[str]) -> None:
    """check that what each commit changes in the IR is reported; 1 on a miss"""
    words: Words = [PROGRAM, project.source, project.build, str(commits), *units]
    if status := subprocess.run(words, check=False).returncode:
        sys.exit(status)
