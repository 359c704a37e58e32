"""All that the Play page knows of a player: their games, packs, scores and options."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from uuid import uuid4

from engine.codes import from_code, to_code
from engine.inputs import MAX_FILE_BYTES, MEGABYTE, InputError
from engine.lianliankan.board import STANDARD_RULES, check_has_tiles
from engine.lianliankan.difficulty.par import par_seconds, time_limits
from engine.lianliankan.formats.packs import limits_of
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.formats.saves import read_game, write_game
from engine.lianliankan.game.attempt import (
    Attempt,
    Score,
    Source,
    best_scores,
    checksum,
    record_for,
)
from engine.lianliankan.game.game import new_game
from engine.lianliankan.solver.decide import Verdict
from engine.work import Progress

MAX_OVER = 8
"""So many games that are won or lost are stored, so that a link to one still shows its end."""
MAX_DAYS = 7
"""Besides those, the first win of each of so many daily boards is stored, as that day's result."""
MAX_PACKS = 3
MAX_LEVELS = 1000
_MAX_CHARACTERS = 3 * MEGABYTE  # deflated, MAX_PACKS of these fit in a browser's 5 MB


@dataclass(frozen=True)
class StoredGame:
    """One of a player's games. Of two copies with one `id`, the one `changed` later counts."""

    attempt: Attempt
    id: str = field(default_factory=lambda: uuid4().hex[:12])
    changed: float = field(default_factory=time.time)
    restart_of: str | None = None  # the id of the attempt that Restart left

    @cached_property
    def saved(self) -> str:
        return write_game(self.attempt)

    @property
    def has_moves(self) -> bool:
        return bool(self.attempt.game.moves)

    @property
    def is_begun(self) -> bool:
        """Whether it has a move or, on a board that can be opened again, any help or time."""
        attempt = self.attempt
        is_seen = attempt.helped or attempt.seconds > 0
        return self.has_moves or (is_seen and not attempt.source.difficulty)

    @property
    def is_over(self) -> bool:
        return self.attempt.game.won or self.attempt.out_of_time

    @property
    def is_unfinished(self) -> bool:
        return self.is_begun and not self.is_over

    def continued(self, attempt: Attempt) -> "StoredGame":
        later = max(time.time(), self.changed + 0.001)  # even if this server's clock is behind
        return replace(self, attempt=attempt, changed=later)


def worth_keeping(games: Iterable[StoredGame], in_play: str | None) -> tuple[StoredGame, ...]:
    """The latest copy of each game, the latest first. No unfinished game is ever dropped."""
    copies = {game.id: game for game in sorted(games, key=lambda game: game.changed)}
    latest = sorted(copies.values(), key=lambda game: -game.changed)
    over = [game.id for game in latest if game.is_over][:MAX_OVER]
    results = {game.attempt.source.daily: game.id for game in latest if game.attempt.game.won}
    days = sorted(filter(None, results))[-MAX_DAYS:]
    ids = {in_play, *over, *map(results.get, days)}
    return tuple(game for game in latest if game.is_unfinished or game.id in ids)


@dataclass(frozen=True)
class Pack:
    """A pack of levels. `levels` is the code of a text with an unplayed saved game on each line."""

    id: str
    count: int
    levels: str

    def level(self, number: int) -> Attempt:
        """The start of a level. Levels count from 1."""
        damaged = "What this browser stored of the pack is damaged."
        lines = from_code(self.levels, MAX_FILE_BYTES, damaged).split(b"\n")
        if number > len(lines):
            raise InputError(damaged)
        return replace(read_game(lines[number - 1]), source=Source(level=number, pack=self.id))


def pack_of(puzzles: Sequence[Puzzle], progress: Progress) -> Pack:
    """As many of these levels, from the first, as a browser has room for."""
    lines, boards, size = list[str](), list[str](), 0
    for puzzle in puzzles[:MAX_LEVELS]:
        progress(len(lines) / min(len(puzzles), MAX_LEVELS))
        attempt = attempt_at(puzzle)
        lines.append(write_game(attempt))
        boards.append(attempt.category)
        if (size := size + len(lines[-1])) > _MAX_CHARACTERS:
            break
    return Pack(checksum(boards), len(lines), to_code("".join(lines).encode()))


def attempt_at(puzzle: Puzzle) -> Attempt:
    check_has_tiles(puzzle.board)
    game = new_game(puzzle.board, puzzle.rules or STANDARD_RULES, puzzle.solution)
    return Attempt(game, puzzle.names, limits=limits_of(puzzle))


@dataclass(frozen=True)
class Options:
    sound: bool = False
    light: bool = False  # say after each move whether the game can still be won
    timed: bool = False  # new games are against the clock


@dataclass(frozen=True)
class Remarks:
    """What the page says about the last action. Tiles are known by their origins (see `Game`)."""

    message: str = ""
    hinted: tuple[int, ...] = ()
    refused: tuple[int, ...] = ()
    verdict: Verdict | None = None
    set_aside: str | None = None  # the id of the unfinished game that made room for this one
    old_record: int | None = None  # the best time before this win


@dataclass(frozen=True)
class Player:
    games: tuple[StoredGame, ...] = ()  # the latest first
    in_play: str | None = None  # the id of one of the games
    scores: tuple[Score, ...] = ()
    packs: tuple[Pack, ...] = ()  # the latest first
    options: Options = Options()

    remarks: Remarks = Remarks()
    notice: str = ""  # what was wrong with a link, or left out of a file
    upright: bool = False  # on a phone held upright
    dialog: str = ""  # the title of the one that is open
    clocks: Mapping[str, int] = field(default_factory=dict)  # the browser's, by the id of a game

    @property
    def current(self) -> StoredGame:
        """The game in play."""
        return next(game for game in self.games if game.id == self.in_play)

    @property
    def attempt(self) -> Attempt:
        return self.current.attempt

    @property
    def before_restart(self) -> StoredGame | None:
        """The game that Restart left. Undo returns to it, until the new one has a move."""
        game = self.find()
        return self.by_id(game.restart_of) if game and not game.has_moves else None

    @property
    def unfinished(self) -> list[StoredGame]:
        """The other games that wait to be finished."""
        others = (game for game in self.games if game is not self.before_restart)
        return [game for game in others if game.is_unfinished and game.id != self.in_play]

    def clocked(self, game: StoredGame) -> Attempt:
        """A game's attempt, with the time that the browser's clock has for it."""
        return game.attempt.at_time(self.clocks.get(game.id, 0))

    def by_id(self, id_: str | None) -> StoredGame | None:
        return next((game for game in self.games if game.id == id_), None)

    def find(self, fits: Callable[[Attempt], bool] = lambda _: True) -> StoredGame | None:
        """The game in play if it fits, or else the latest that does."""
        games = sorted(self.games, key=lambda game: game.id != self.in_play)
        return next((game for game in games if fits(game.attempt)), None)

    def playing(self, game: StoredGame, message: str = "") -> "Player":
        """Put a game in play. An unfinished one that it replaces stays, though not twice."""
        if game.id == self.in_play:
            return self
        if game.attempt.limits is None:
            par = par_seconds(game.attempt.game.dealt, game.attempt.game.rules)
            game = replace(game, attempt=replace(game.attempt, limits=time_limits(par)))
        last = self.find()
        games, earlier = (*self.games, game), self.before_restart
        if last and earlier and last.id != game.id:  # one of the two is a copy that no one needs
            goes_on = game.id == earlier.id or game.restart_of == earlier.id
            copy = last if goes_on or earlier.attempt.game.won else earlier
            games = tuple(each for each in games if each is not copy)
        is_left = last and last.id != game.id and last.is_unfinished and last in games
        return replace(
            self,
            games=worth_keeping(games, game.id),
            in_play=game.id,
            scores=best_scores(filter(None, (*self.scores, game.attempt.score))),
            remarks=Remarks(message, set_aside=last.id if last and is_left else None),
            notice="",
        )

    def discarding(self, *ids: str) -> "Player":
        """Drop these games, except the one in play."""
        games = tuple(game for game in self.games if game.id not in ids or game.id == self.in_play)
        remarks = Remarks() if self.remarks.set_aside in ids else self.remarks
        return replace(self, games=games, remarks=remarks)

    def continuing(self, attempt: Attempt, remarks: Remarks = Remarks()) -> "Player":
        """Go on with the game in play, and score it if this wins it."""
        games, scores = (*self.games, self.current.continued(attempt)), self.scores
        if attempt.game.moves and (earlier := self.before_restart) and not earlier.attempt.game.won:
            games = tuple(game for game in games if game is not earlier)
        if score := attempt.score:
            remarks = replace(remarks, old_record=record_for(score, scores))
            scores = best_scores((*scores, score))
        games = worth_keeping(games, self.in_play)
        return replace(self, games=games, scores=scores, remarks=remarks)
