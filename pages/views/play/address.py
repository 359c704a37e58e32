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
from pages.views.play.starting import (
    Settings,
    deal,
    settings_of,
    size_for,
    start_boards,
    start_daily,
)

Query = Mapping[str, str]

_LONGEST_CODE = 2000  # some servers refuse a longer address, and a reload doesn't need it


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
    """Settings are left out where they are the usual ones."""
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
