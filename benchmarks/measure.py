"""Timing, and the line that reports a ratio against its target."""

import time
from collections.abc import Callable


def best_seconds(*works: Callable[[], object], repeats: int = 5) -> list[float]:
    """The shortest time of each work. They take turns, so a busy spell slows them all alike."""
    best = [float("inf")] * len(works)
    for _ in range(repeats):
        for index, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def report(
    what: str,
    figure: float,
    detail: str = "",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    """Print one figure, with whether it meets its target if it has one."""
    verdict = ""
    if at_least is not None:
        verdict = f"{'met' if figure >= at_least else 'MISSED'}: at least {at_least:g}"
    if at_most is not None:
        verdict = f"{'met' if figure <= at_most else 'MISSED'}: at most {at_most:g}"
    print(f"{what:<62} {figure:>9.2f}  {verdict:<22} {detail}", flush=True)
