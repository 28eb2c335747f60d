"""Wall times of things that take turns, so that a slow spell hits them alike."""

import statistics
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .project import T

R = TypeVar("R")


def seconds_of(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def side_by_side(rounds: int, *actions: Callable[[], object]) -> list[float]:
    """The median time of each action."""
    times = [[seconds_of(action) for action in actions] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def in_parallel(jobs: int, action: Callable[[T], R], items: Iterable[T]) -> list[R]:
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(action, items))


def print_ratio(what: str, ours: float, baseline: str, theirs: float) -> None:
    print(
        f"{what}: {ours:.2f} s; {baseline}: {theirs:.2f} s; ratio {ours / theirs:.3f}"
    )
