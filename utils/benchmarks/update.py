"""What it costs to bring the baseline up to date after a small edit."""

import shutil
import statistics
import tempfile
from pathlib import Path

from .prices import processor_seconds
from .project import Project, sample_of
from .query import with_new_function
from .timing import print_ratio


def costs_of_edit(project: Project, file: Path) -> list[float]:
    """The processor seconds of `run` and of `run --update`.

    The edit is built beforehand, and only a copy of the baseline is updated.
    """
    original = file.read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        baseline, copy = project.build / "clang-impact.db", Path(scratch) / "copy.db"

        def cost(*words: str) -> float:
            return processor_seconds(lambda: project.call(*words, "--baseline", copy))

        try:
            file.write_bytes(with_new_function(original))
            project.call("select")
            shutil.copy(baseline, copy)
            return [cost("run"), cost("run", "--update")]
        finally:
            file.write_bytes(original)


def costs(project: Project, sample: int | None, seed: int) -> None:
    """run --update after an edit to one source file, against run"""
    files = {unit.file for unit in project.units()}
    own = sorted(file for file in files if file.is_relative_to(project.source))
    ratios = []
    for file in sample_of(own, sample, seed):
        run, update = costs_of_edit(project, file)
        print_ratio(f"run --update after {file.name}", update, "run", run)
        ratios.append(update / run)
    project.call("select")
    print(f"median ratio {statistics.median(ratios):.2f}, worst {max(ratios):.2f}")
