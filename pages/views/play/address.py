"""The page's address. On arrival it asks for a game, and from then on it names the one in play."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from engine.inputs import InputError
from engine.lianliankan.board import SHIFTS, Rules
from engine.lianliankan.difficulty.risk import BANDS
from engine.lianliankan.formats import read_code, read_size, write_code
from engine.lianliankan.game.attempt import Attempt, Source
from engine.text import quoted
from pages.shared.controls import one_of, read_link, true_or_false
from pages.shared.handover import Handover
from pages.views.play.player import Player
from pages.views.play.starting import Settings, deal, size_for, start_boards, start_daily

Query = Mapping[str, str]

_LONGEST_CODE = 2000  # some servers refuse a longer address, and a reload doesn't need it


def arrive(player: Player, query: Query, handover: Handover | None) -> Player:
    """Put in play what the player came for. A bad link leaves their game alone."""
    player = replace(player, notice="")
    try:
        if handover:
            return start_boards(player, handover.puzzles, handover.faces)
        if query.get("board"):
            return start_boards(player, [read_code(query["board"])])
        if day := read_link("daily", read_day, query):
            is_on_show = player.in_play and player.attempt.source.daily == day  # even in a replay
            return player if is_on_show else start_daily(player, day)
        asked = {name: query[name] for name in usual_query() if name in query}
        return _with_settings(player, asked)
    except InputError as error:
        return replace(_with_settings(player, {}), notice=str(error))


def address_of(attempt: Attempt) -> Query:
    """Settings are left out where they are the usual ones."""
    source = attempt.source
    if source.daily:
        return {"daily": source.daily.isoformat()}
    if source.difficulty:
        usual = usual_query()
        return {name: text for name, text in query_of(attempt).items() if text != usual[name]}
    code = share_code(attempt)
    return {"board": code} if source == Source() and len(code) <= _LONGEST_CODE else {}


def share_code(attempt: Attempt) -> str:
    return write_code(attempt.game.dealt, attempt.game.rules, attempt.names)


def usual_query() -> Query:
    return _query_of(Settings())


def query_of(attempt: Attempt) -> Query:
    """The settings of another game like this one."""
    board = attempt.game.dealt
    band = attempt.source.difficulty or Settings.difficulty
    return _query_of(Settings((board.rows, board.cols), band, attempt.game.rules))


def read_settings(query: Query) -> Settings:
    usual = Settings()
    outside = read_link("outside", true_or_false, query) is not False
    return Settings(
        read_link("size", read_size, query) or usual.size,
        read_link("difficulty", one_of(BANDS), query) or usual.difficulty,
        Rules(outside, read_link("shift", one_of(SHIFTS), query) or usual.rules.shift),
    )


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(f"Write the day as 2026-01-31, not {quoted(text)}.") from None


def _query_of(settings: Settings) -> Query:
    return {
        "difficulty": settings.difficulty,
        "size": "{}x{}".format(*settings.size),
        "shift": settings.rules.shift,
        "outside": str(settings.rules.outside).lower(),
    }


def _with_settings(player: Player, asked: Query) -> Player:
    """Go on with a game that has the settings that are asked for, or else deal one."""
    settings = read_settings(asked)
    in_play = player.by_id(player.in_play)

    def fits(attempt: Attempt) -> bool:
        game, source = attempt.game, attempt.source
        has = {
            "difficulty": source.difficulty == settings.difficulty,
            "size": game.dealt.tiles.shape in (settings.size, size_for(player, settings)),
            "shift": game.rules.shift == settings.rules.shift,
            "outside": game.rules.outside == settings.rules.outside,
        }
        is_on_show = in_play is not None and attempt is in_play.attempt  # a win outlasts a reload
        is_open = is_on_show or not (game.won or source.level or source.daily)
        return all(is_open and has[name] for name in asked)

    begun = player.find(fits)
    return player.playing(begun) if begun else deal(player, settings)
