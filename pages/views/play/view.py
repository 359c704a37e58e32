"""The player's state as play.js shows it, and a game and its result in a player's words."""

from dataclasses import asdict
from typing import Any

import streamlit as st

from engine.lianliankan.game.attempt import Attempt, Score, record_for
from engine.reports.words import duration
from engine.text import counted
from pages.shared.board.drawing import BOARD_STYLES, board_data
from pages.shared.board.words import describe_rules
from pages.shared.components import mount
from pages.views.play.player import Player
from pages.views.play.starting import level_count

Data = dict[str, Any]


def show_game(player: Player, answered: int) -> None:
    data = {
        "answered": answered,
        "game": _game(player),
        "win": _win(player),
        "remarks": asdict(player.remarks),
        "options": asdict(player.options),
        "dialog": player.dialog,
        "isNewcomer": not player.scores,
    }
    mount("views/play/play.js", BOARD_STYLES, "views/play/play.css", key="game", data=data)


def _game(player: Player) -> Data:
    attempt, can_take_back = player.attempt, player.before_restart is not None
    game = attempt.game
    return {
        "id": player.in_play,
        "title": title_of(player, attempt),
        "board": board_data(
            game.dealt, attempt.names, faces=attempt.faces, outside=game.rules.outside
        ),
        "layout": game.origins.ravel().tolist(),
        "hasStones": game.board.stone_count > 0,
        "slides": game.rules.shift != "none",
        "played": game.played,
        "canUndo": can_take_back or game.played > 0,
        "canRedo": can_take_back or game.undone > 0,
        "isRearranged": game.just_rearranged,
        "message": player.remarks.message or _usual_message(attempt),
        "seconds": attempt.seconds,
        "limits": attempt.limits,
        "timed": attempt.timed,
        "next": _next_level(player, attempt),
        "pack": attempt.source.pack,
    }


def _win(player: Player) -> Data | None:
    attempt, score = player.attempt, player.attempt.score
    if score is None:
        return None
    day = attempt.source.daily
    daily = day and f"{daily_result(attempt, score)}\n{st.context.url}?daily={day}"
    return {"stars": score.stars, "lines": win_lines(player, score), "daily": daily}


def _next_level(player: Player, attempt: Attempt) -> int | None:
    """0 after the last level. None if this is no level, or its pack is stored no longer."""
    level, count = attempt.source.level, level_count(player, attempt.source.pack)
    if not level or not count:
        return None
    return level + 1 if level < count else 0


def title_of(player: Player, attempt: Attempt) -> str:
    source, board = attempt.source, attempt.game.dealt
    if source.level:
        count = level_count(player, source.pack)
        name = "Pack level" if source.pack else "Level"
        return f"{name} {source.level}" + (f" of {count}" if count else "")
    if source.daily:
        return f"Daily board, {source.daily.day} {source.daily:%b %Y}"
    return f"{(source.difficulty or 'board').capitalize()} {board.rows}×{board.cols}"


def _usual_message(attempt: Attempt) -> str:
    """What the page says if the last action left no remark."""
    game = attempt.game
    if game.just_crumbled:
        return "Stones walled tiles in, so they crumbled. The tiles were rearranged."
    if game.just_rearranged:
        return "No move was left, so the tiles were rearranged. All the rest can be cleared."
    if game.played:
        return ""
    if game.rules.shift != "none" or not game.rules.outside:
        return describe_rules(game.rules)
    if game.dealt.stone_count:
        return "Stones block paths, and never move."
    return "Pick two tiles of a kind that a path with at most two corners can join."


def win_lines(player: Player, score: Score) -> list[str]:
    """The time, then how it compares with par and with the record."""
    attempt, old_record = player.attempt, player.remarks.old_record
    game, par = attempt.game, _par(attempt)
    summary = f"{counted(game.played, 'pair')} in {duration(score.seconds)}, with {_help(attempt)}"
    if game.rearrangements:
        summary += f" and {counted(game.rearrangements, 'rearrangement')}"
    over = score.seconds - par
    against = (
        f"{duration(abs(over))} {'over' if over > 0 else 'under'} par" if over else "Right on par"
    )
    best, kind = record_for(score, player.scores), " with help" * score.helped
    if best is not None and best < score.seconds:
        record = f"Your record{kind} is {duration(best)}."
    elif old_record is not None and old_record > score.seconds:
        record = f"A new record{kind}! It was {duration(old_record)}."
    else:
        record = f"This is your record{kind}."
    return [f"{summary}.", f"{against} ({duration(par)}).", record]


def daily_result(attempt: Attempt, score: Score) -> str:
    """For the player to paste to friends."""
    return (
        f"Dead Ends daily board, {attempt.source.daily}\n"
        f"{'★' * score.stars:☆<3} {duration(score.seconds)} "
        f"(par {duration(_par(attempt))}), {_help(attempt)}"
    )


def _help(attempt: Attempt) -> str:
    counts = {"hint": attempt.hints, "undo": attempt.undos, "restart": attempt.restarts}
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count) or "no help"


def _par(attempt: Attempt) -> int:
    assert attempt.limits, "a game gets them when it is put in play"
    return attempt.limits.three_stars
