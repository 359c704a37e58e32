"""Starting a game: a new deal, a level, the daily board, or boards from elsewhere.

On arrival the page's address asks for a game, and from then on it names the one in play.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from engine.inputs import MAX_SEED, InputError, check_range
from engine.lianliankan.board import SHIFTS, STANDARD_RULES, Rules
from engine.lianliankan.campaign.dealing import deal_level
from engine.lianliankan.campaign.plan import PlannedLevel
from engine.lianliankan.difficulty.par import time_limits
from engine.lianliankan.difficulty.risk import BANDS
from engine.lianliankan.formats.plans import read_size
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.formats.records import read_code, write_code
from engine.lianliankan.game.attempt import Attempt, Source
from engine.lianliankan.game.game import new_game
from engine.lianliankan.game.levels import JOURNEY_LEVELS, daily_level, journey
from engine.lianliankan.generation.grading import GradedLevel, generate_graded
from engine.text import quoted
from engine.work import Progress
from pages.shared import jobs
from pages.shared.controls import one_of, read_link, true_or_false
from pages.shared.handover import Handover
from pages.views.play.player import MAX_PACKS, Player, StoredGame, attempt_at, pack_of

Query = Mapping[str, str]

_LONGEST_CODE = 2000  # some servers refuse a longer address, and a reload doesn't need it


@dataclass(frozen=True)
class Settings:
    """What a new deal is to be like."""

    size: tuple[int, int] = (8, 12)
    difficulty: str = "easy"
    rules: Rules = STANDARD_RULES

    @property
    def query(self) -> dict[str, str]:
        """The settings as an address spells them."""
        return {
            "difficulty": self.difficulty,
            "size": "{}x{}".format(*self.size),
            "shift": self.rules.shift,
            "outside": str(self.rules.outside).lower(),
        }


def settings_of(attempt: Attempt) -> Settings:
    """A game's settings. Its difficulty is "" unless it was dealt for one."""
    board = attempt.game.dealt
    return Settings((board.rows, board.cols), attempt.source.difficulty or "", attempt.game.rules)


def next_settings(player: Player) -> Settings:
    """The settings of the last game that was not a level or a daily board."""
    free = player.find(lambda attempt: not (attempt.source.level or attempt.source.daily))
    dealt = player.find(lambda attempt: attempt.source.difficulty is not None)
    size_from, band_from = (settings_of(g.attempt) if g else Settings() for g in (free, dealt))
    return replace(size_from, difficulty=band_from.difficulty)


def size_for(player: Player, size: tuple[int, int]) -> tuple[int, int]:
    """The size to deal. On a phone held upright, the board stands upright too."""
    return (max(size), min(size)) if player.upright else size


def deal(player: Player, settings: Settings) -> Player:
    rows, cols = size_for(player, settings.size)
    band, seed = settings.difficulty, secrets.randbelow(MAX_SEED)
    make = partial(generate_graded, rows, cols, band, seed, rules=settings.rules)
    graded = jobs.run(None, "Dealing a board", lambda progress: make(progress=progress))
    missed = f"No {band} board of this size was found. This is the nearest."
    attempt = _attempt_at(graded, Source(difficulty=band))
    return _begin(player, attempt, "" if graded.reached else missed)


def start_daily(player: Player, day: date) -> Player:
    """The day's result, which is its first win, or else its game."""
    games = [game for game in player.games if game.attempt.source.daily == day]
    if games:
        wins = [game for game in games if game.attempt.game.won]
        return player.playing(wins[-1] if wins else games[0])
    graded = jobs.run(("daily", day), "Dealing the daily board", partial(daily_level, day))
    return _begin(player, _attempt_at(graded, Source(daily=day)))


def start_level(player: Player, number: int, pack_id: str | None) -> Player:
    """A level of a pack or, with none, of the journey. One that is begun goes on."""
    source = Source(level=number, pack=pack_id)
    begun = player.find(lambda attempt: attempt.source == source)
    if begun and begun.is_begun and not begun.attempt.game.won:
        return player.playing(begun)
    check_range("The level", number, 1, level_count(player, pack_id))
    if pack_id:
        return _begin(player, next(one for one in player.packs if one.id == pack_id).level(number))
    row, *later = journey(player.upright)[number - 1 :]
    graded = jobs.run(("journey", row), f"Dealing level {number}", partial(_deal_row, row))
    jobs.prepare({("journey", each): partial(_deal_row, each) for each in later[:1]})
    return _begin(player, _attempt_at(graded, source))


def level_count(player: Player, pack_id: str | None) -> int:
    """How many levels a pack or the journey has: 0 if the browser stores the pack no longer."""
    if not pack_id:
        return JOURNEY_LEVELS
    return next((pack.count for pack in player.packs if pack.id == pack_id), 0)


def level_stars(player: Player, pack_id: str | None) -> list[int]:
    """For each level, its stars, or 0 until it is won."""
    stars = {score.category: score.stars for score in sorted(player.scores, key=lambda s: s.stars)}
    numbers = range(1, level_count(player, pack_id) + 1)
    return [stars.get(Source(level=number, pack=pack_id).level_name, 0) for number in numbers]


def start_boards(
    player: Player, puzzles: Sequence[Puzzle], faces: Mapping[int, str] | None = None
) -> Player:
    """One board, which goes on if the player has it already, or a pack to play in order."""
    if len(puzzles) > 1:
        return _start_pack(player, puzzles)
    attempt = attempt_at(puzzles[0])
    board = attempt.game.dealt, attempt.game.rules
    begun = player.find(lambda other: (other.game.dealt, other.game.rules) == board)
    player = player.playing(begun) if begun else _begin(player, attempt)
    if faces:
        return player.continuing(replace(player.attempt, faces=faces), player.remarks)
    return player


def _start_pack(player: Player, puzzles: Sequence[Puzzle]) -> Player:
    pack = jobs.run(None, "Opening the levels", partial(pack_of, puzzles))
    others = [other for other in player.packs if other.id != pack.id]
    player = replace(player, packs=(pack, *others)[:MAX_PACKS])
    stars = level_stars(player, pack.id)
    player = start_level(player, stars.index(0) + 1 if 0 in stars else 1, pack.id)
    if pack.count == len(puzzles):
        return player
    notice = f"The browser has room for only the first {pack.count:,} of these levels."
    return replace(player, notice=notice)


def _deal_row(row: PlannedLevel, progress: Progress) -> GradedLevel:
    return deal_level(row, progress=progress)


def _attempt_at(graded: GradedLevel, source: Source) -> Attempt:
    level, par = graded.level, graded.difficulty.par_seconds
    game = new_game(level.board, level.rules, level.solution, level.seed)
    return Attempt(game, source=source, limits=time_limits(par) if par else None)


def _begin(player: Player, attempt: Attempt, message: str = "") -> Player:
    return player.playing(StoredGame(replace(attempt, timed=player.options.timed)), message)


def arrive(player: Player, query: Query, handover: Handover | None) -> Player:
    """Put in play what the player came for. A bad link leaves their game alone."""
    player = replace(player, notice="", dialog="")
    try:
        if handover:
            return start_boards(player, handover.puzzles, handover.faces)
        if query.get("board"):
            return start_boards(player, [read_code(query["board"])])
        if day := read_link("daily", read_day, query):
            is_on_show = player.in_play and player.attempt.source.daily == day  # even in a replay
            return player if is_on_show else start_daily(player, day)
        return _with_settings(player, query)
    except InputError as error:
        return replace(_with_settings(player, {}), notice=str(error))


def address_of(attempt: Attempt) -> Query:
    """The address that names a game. Settings are left out where they are the usual ones."""
    source = attempt.source
    if source.daily:
        return {"daily": source.daily.isoformat()}
    if source.difficulty:
        usual, own = Settings().query, settings_of(attempt).query
        return {name: text for name, text in own.items() if text != usual[name]}
    code = share_code(attempt)
    return {"board": code} if source == Source() and len(code) <= _LONGEST_CODE else {}


def share_code(attempt: Attempt) -> str:
    return write_code(attempt.game.dealt, attempt.game.rules, attempt.names)


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(f"Write the day as 2026-01-31, not {quoted(text)}.") from None


def _with_settings(player: Player, query: Query) -> Player:
    """Go on with a game that has the settings that are asked for, or else deal one."""
    usual, in_play = Settings(), player.by_id(player.in_play)
    outside = read_link("outside", true_or_false, query) is not False
    asked = Settings(
        read_link("size", read_size, query) or usual.size,
        read_link("difficulty", one_of(BANDS), query) or usual.difficulty,
        Rules(outside, read_link("shift", one_of(SHIFTS), query) or usual.rules.shift),
    )
    either_way = asked.query, replace(asked, size=size_for(player, asked.size)).query

    def fits(attempt: Attempt) -> bool:
        has, source = settings_of(attempt).query, attempt.source
        is_on_show = in_play is not None and attempt is in_play.attempt  # a win outlasts a reload
        is_open = is_on_show or not (attempt.game.won or source.level or source.daily)
        names = has.keys() & query.keys()
        return all(is_open and any(has[name] == way[name] for way in either_way) for name in names)

    begun = player.find(fits)
    return player.playing(begun) if begun else deal(player, asked)
