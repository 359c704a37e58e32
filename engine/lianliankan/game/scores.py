"""A player's progress and records: their best wins, with and without help, in each category."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter


@dataclass(frozen=True, order=True)
class Score:
    """One win. Its `category` is a level, a day or a size and difficulty (see `Attempt`)."""

    category: str
    helped: bool
    seconds: int
    stars: int


def best_scores(scores: Iterable[Score]) -> tuple[Score, ...]:
    """The fastest time and the most stars in each category, apart for wins with help.

    The order and any repeats make no difference, so two tabs' or two files' scores can be joined.
    """
    best: dict[tuple[str, bool], Score] = {}
    for score in scores:
        key = score.category, score.helped
        rival = best.get(key, score)
        best[key] = Score(*key, min(score.seconds, rival.seconds), max(score.stars, rival.stars))
    return tuple(sorted(best.values()))


def record_for(score: Score, scores: Iterable[Score]) -> int | None:
    """The best time among the wins that `score` is compared with, if there are any."""
    key = attrgetter("category", "helped")
    return min((one.seconds for one in scores if key(one) == key(score)), default=None)
