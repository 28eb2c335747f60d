"""A baseline that follows a project's commits by `run --update` alone."""

import statistics

from .project import Failure, Project, output_of, print_floors, selected_share


def replay(project: Project, commits: int) -> None:
    """record an earlier commit, and follow the later ones with run --update"""

    def git(*words: str) -> str:
        return output_of(["git", *words], project.source).strip()

    if git("status", "--porcelain", "--untracked-files=no"):
        raise Failure(f"{project.source} has edits; commit them or put them away")
    home = git("branch", "--show-current") or git("rev-parse", "HEAD")
    later = git("rev-list", "--first-parent", "--reverse", f"HEAD~{commits}..").split()
    git("checkout", "--quiet", "--detach", f"HEAD~{commits}")
    project.call("record")
    shares, rankings = [], []
    for commit in later:
        git("checkout", "--quiet", "--detach", commit)
        rankings.append(project.ranking())
        shares.append(selected_share(rankings[-1]))
        print(f"{shares[-1]:6.1%}  {git('log', '-1', '--format=%h %s')}")
        for line in project.call("run", "--update").splitlines():
            print(" " * 8 + line, flush=True)
    git("checkout", "--quiet", home)
    print(
        f"{len(shares)} commits select {statistics.mean(shares):.1%} of the suite's "
        f"time on average, and {statistics.median(shares):.1%} at the median"
    )

    print_floors(rankings, "commits")

    carried = project.coverage()
    project.call("record")
    fresh = project.coverage()
    differing = [name for name in fresh if carried.get(name) != fresh[name]]
    print(
        f"{len(fresh) - len(differing)} of {len(fresh)} tests have the lines of a "
        f"fresh recording; the first others: {differing[:5]}"
    )
