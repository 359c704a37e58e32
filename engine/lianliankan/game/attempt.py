"""One player's go at one board, with its clock and its help, and the scores that wins earn."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from operator import attrgetter

from engine.lianliankan.difficulty.par import TimeLimits
from engine.lianliankan.game.game import Game

MAX_SECONDS = 10**8
"""Three years, which only a damaged file has on its clock."""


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


@dataclass(frozen=True)
class Source:
    """Where a board came from. For one from a link or a file, all are None."""

    difficulty: str | None = None  # the band at which it was dealt
    daily: date | None = None
    level: int | None = None  # counted from 1, in the `pack` or else on the journey
    pack: str | None = None  # a checksum of the pack's boards

    @property
    def level_name(self) -> str:
        return f"pack/{self.pack}/{self.level}" if self.pack else f"journey/{self.level}"


@dataclass(frozen=True)
class Attempt:
    """All that is kept of a game, in the browser or in a file. `hints` and the like count help."""

    game: Game
    names: Mapping[int, str] = field(default_factory=dict, hash=False)  # the tiles', by kind
    seconds: int = 0
    faces: Mapping[int, str] = field(default_factory=dict, hash=False)  # data URLs, by kind
    source: Source = Source()  # it decides what the time is compared with
    limits: TimeLimits | None = None
    timed: bool = False  # played against the clock, and so lost at the time limit
    hints: int = 0
    undos: int = 0
    restarts: int = 0

    @property
    def helped(self) -> bool:
        """Whether it had help. A restart is, since the player has seen the board by then."""
        return bool(self.hints or self.undos or self.restarts)

    @property
    def out_of_time(self) -> bool:
        is_late = self.limits is not None and self.seconds >= self.limits.limit
        return self.timed and is_late and not self.game.won

    @property
    def category(self) -> str:
        """What its time is compared with, as in "journey/3", "daily/2026-01-31" or "8x12/easy"."""
        source, board, rules = self.source, self.game.dealt, self.game.rules
        if source.level:
            return source.level_name
        if source.daily:
            return f"daily/{source.daily}"
        if source.difficulty:  # a board turned upright is of the same size
            return "{}x{}/{}".format(*sorted(board.tiles.shape), source.difficulty)
        return f"board/{checksum(board.tiles.tolist(), rules.outside, rules.shift)}"

    @property
    def score(self) -> Score | None:
        """What the win earns, or None until the game is won."""
        if not self.game.won or self.limits is None:
            return None
        return Score(self.category, self.helped, self.seconds, self.limits.stars(self.seconds))

    def at_time(self, seconds: float) -> "Attempt":
        """The attempt with its clock moved on. The clock never goes back, and a win stops it."""
        later = int(min(max(self.seconds, seconds), MAX_SECONDS))
        return self if self.game.won else replace(self, seconds=later)

    def restarted(self) -> "Attempt":
        """A new attempt at the same board. It has no moves to redo, so its time is its own."""
        game = self.game.go_to(0).play()  # playing no move drops those that could be redone
        seen = bool(self.game.moves or self.hints or self.seconds)
        return replace(self, game=game, seconds=0, hints=0, undos=0, restarts=self.restarts + seen)


def checksum(*values: object) -> str:
    """Eight hexadecimal digits that tell these lists, numbers and strings from others."""
    return f"{zlib.crc32(repr(values).encode()):08x}"
