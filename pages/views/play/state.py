"""All that the Play page knows of a player. The browser keeps most of it (see storage.py)."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.lianliankan.difficulty.par import par_seconds, time_limits
from engine.lianliankan.game.attempt import Attempt
from engine.lianliankan.game.scores import Score, best_scores, record_for
from engine.lianliankan.solver.decide import Verdict
from pages.views.play.kept_games import KeptGame, worth_keeping
from pages.views.play.packs import Pack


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
    games: tuple[KeptGame, ...] = ()  # the latest first
    in_play: str | None = None  # the id of one of the games
    scores: tuple[Score, ...] = ()
    packs: tuple[Pack, ...] = ()  # the latest first
    options: Options = Options()

    remarks: Remarks = Remarks()
    notice: str = ""  # what was wrong with a link, or left out of a file
    upright: bool = False  # on a phone held upright
    is_opening_file: bool = False
    visit: str | None = None  # the visit to the page whose address has been followed

    @property
    def kept(self) -> KeptGame:
        """The game in play."""
        return next(game for game in self.games if game.id == self.in_play)

    @property
    def attempt(self) -> Attempt:
        return self.kept.attempt

    def by_id(self, id_: str | None) -> KeptGame | None:
        return next((game for game in self.games if game.id == id_), None)

    def find(self, fits: Callable[[Attempt], bool]) -> KeptGame | None:
        """The game in play if it fits, or else the latest that does."""
        games = sorted(self.games, key=lambda game: game.id != self.in_play)
        return next((game for game in games if fits(game.attempt)), None)

    def playing(self, game: KeptGame, message: str = "") -> "Player":
        """Put a game in play. An unfinished one that it replaces is kept."""
        if game.id == self.in_play:
            return self
        if game.attempt.limits is None:
            par = par_seconds(game.attempt.game.dealt, game.attempt.game.rules)
            game = replace(game, attempt=replace(game.attempt, limits=time_limits(par)))
        last = self.by_id(self.in_play) or next(iter(self.games), None)
        set_aside = last.id if last and last.id != game.id and last.is_unfinished else None
        return replace(
            self,
            games=worth_keeping((*self.games, game), game.id),
            in_play=game.id,
            scores=best_scores(filter(None, (*self.scores, game.attempt.score))),
            remarks=Remarks(message, set_aside=set_aside),
            notice="",
        )

    def discarding(self, id_: str) -> "Player":
        """Drop a game, unless it is in play."""
        games = tuple(game for game in self.games if game.id != id_ or game.id == self.in_play)
        remarks = Remarks() if self.remarks.set_aside == id_ else self.remarks
        return replace(self, games=games, remarks=remarks)

    def continuing(self, attempt: Attempt, remarks: Remarks = Remarks()) -> "Player":
        """Go on with the game in play, and score it if this wins it."""
        games = worth_keeping((*self.games, self.kept.continued(attempt)), self.in_play)
        scores = self.scores
        if score := attempt.score:
            remarks = replace(remarks, old_record=record_for(score, scores))
            scores = best_scores((*scores, score))
        return replace(self, games=games, scores=scores, remarks=remarks)
