"""A baseline that follows a project's commits by `run --update` alone."""

import statistics

from .project import Failure, Project, output_of, selected_share


def replay(project: Project, until: str) -> None:
    """check out each commit after the recorded one, and run --update"""

    def git(*words: str) -> str:
        return output_of(["git", *words], project.source).strip()

    commits = git("rev-list", "--first-parent", "--reverse", f"HEAD..{until}").split()
    if not commits:
        raise Failure(f"there is no commit between HEAD and {until}")
    shares = []
    for commit in commits:
        git("checkout", "--quiet", "--detach", commit)
        shares.append(selected_share(project.ranking()))
        print(f"{shares[-1]:6.1%}  {git('log', '-1', '--format=%h %s')}")
        for line in project.call("run", "--update").splitlines():
            print(" " * 8 + line, flush=True)
    print(
        f"{len(shares)} commits select {statistics.mean(shares):.1%} of the suite's "
        f"time on average, and {statistics.median(shares):.1%} at the median"
    )

    carried = project.coverage()
    project.call("record")
    fresh = project.coverage()
    differing = [name for name in fresh if carried.get(name) != fresh[name]]
    print(
        f"{len(fresh) - len(differing)} of {len(fresh)} tests have the lines of a "
        f"fresh recording; the first others: {differing[:5]}"
    )
