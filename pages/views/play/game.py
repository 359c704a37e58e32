"""The server's side of play.js: what each of its actions does, and the game as it is to show it."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np
import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.board import Move
from engine.lianliankan.game.attempt import Attempt, Score, record_for
from engine.lianliankan.game.game import Game
from engine.lianliankan.solver.decide import Verdict
from engine.reports.boards import describe_rules
from engine.reports.words import duration
from engine.text import counted
from pages.shared.board.drawing import BOARD_STYLES, board_data
from pages.shared.components import mount
from pages.shared.state import Action, StoredState
from pages.shared.storage import Stored
from pages.shared.undo import UNDO_STEPS
from pages.views.play import storage
from pages.views.play.player import Player, Remarks, StoredGame
from pages.views.play.starting import (
    deal,
    level_count,
    next_settings,
    read_day,
    start_daily,
    start_level,
)

_HINTS = {
    Verdict.SOLVABLE: "This pair keeps the board winnable.",
    Verdict.UNSOLVABLE: "This pair can go, but you will need a rearrangement to win.",
    Verdict.UNKNOWN: "This pair can go. It is too hard to tell if the board stays winnable.",
}


def act(player: Player, action: Action) -> Player:
    player = replace(player, upright=action.get("upright", player.upright))
    match action["type"]:
        case "deal":
            return deal(player, next_settings(player))
        case "daily":
            return start_daily(player, read_day(action["day"]))
        case "level":
            return start_level(player, action["level"], action["pack"])
        case "resume":
            game = player.by_id(action["id"])
            return player.playing(game) if game else player
        case "open":
            return replace(player, dialog=action["dialog"], clocks=action["clocks"])
        case "catch-up":
            return storage.caught_up(player, Stored(browser=action["entries"]))
    return _act_on_game(player, action)


def _act_on_game(player: Player, action: Action) -> Player:
    """Act on the game in play. The action names the one that was on show, and its `seconds`.

    A key that is pressed while the next board is being dealt acts on that board.
    """
    is_on_show = action["game"] == player.in_play
    attempt = player.attempt.at_time(action["seconds"] if is_on_show else 0)
    earlier = player.before_restart
    match action["type"]:
        case "restart":
            return _restart(player.continuing(attempt))
        case "undo" | "redo" if earlier:
            return player.playing(earlier, "The restart was taken back.")
        case _ if attempt.game.won:
            return player
        case "clock-started" if is_on_show:
            return player.continuing(attempt, player.remarks)
        case "stop-clock":
            return player.continuing(replace(attempt, timed=False))
        case _ if attempt.out_of_time:  # "time-up" is sent only to bring the last seconds
            return player.continuing(attempt)
        case "pair" if is_on_show:
            return player.continuing(*_pair(attempt, tuple(action["tiles"])))
        case "hint":
            return player.continuing(*_hint(attempt))
        case "undo" | "redo" as step:
            game = attempt.game.go_to(attempt.game.played + UNDO_STEPS[step])
            return player.continuing(_moved_to(attempt, game))
        case "last-winnable":
            return player.continuing(*_last_winnable(attempt))
    return player


def with_light(player: Player) -> Player:
    """Find out whether the game can still be won, if the player has asked to be told."""
    if not player.options.light or player.remarks.verdict:
        return player
    verdict = player.attempt.game.judged().verdict
    return replace(player, remarks=replace(player.remarks, verdict=verdict))


def _restart(player: Player) -> Player:
    left = player.before_restart or player.current
    player = player.playing(StoredGame(player.attempt.restarted(), restart_of=left.id))
    message = "Started again. Undo takes you back to where you were." if left.has_moves else ""
    return replace(player, remarks=Remarks(message))


def _pair(attempt: Attempt, tiles: tuple[int, ...]) -> tuple[Attempt, Remarks]:
    cells = [cell for tile in tiles for cell in np.argwhere(attempt.game.origins == tile).tolist()]
    if len(cells) != 2:  # one of them went with an earlier pair
        return attempt, Remarks()
    try:
        return replace(attempt, game=attempt.game.play(Move(*cells[0], *cells[1]))), Remarks()
    except InputError as error:
        return attempt, Remarks(str(error), refused=tiles)


def _hint(attempt: Attempt) -> tuple[Attempt, Remarks]:
    game = attempt.game.judged()
    move, verdict = game.hint(), game.verdict or Verdict.UNKNOWN
    assert move, "a game is never stuck"
    hinted = int(game.origins[move[:2]]), int(game.origins[move[2:]])
    remarks = Remarks(_HINTS[verdict], hinted, verdict=verdict)
    return replace(attempt, game=game, hints=attempt.hints + 1), remarks


def _moved_to(attempt: Attempt, game: Game) -> Attempt:
    """The attempt after an undo or a redo. Both are help: older saved games count no undos."""
    if game.played == attempt.game.played:
        return attempt
    undos = attempt.undos + (game.played < attempt.game.played)
    return replace(attempt, game=game, undos=max(undos, 1))


def _last_winnable(attempt: Attempt) -> tuple[Attempt, Remarks]:
    game = attempt.game.last_winnable()
    if game is None:
        return attempt, Remarks("No earlier position is known to be winnable. Play on!")
    message = f"Took back {counted(attempt.game.played - game.played, 'move')}."
    return _moved_to(attempt, game), Remarks(message)


PLAYER = StoredState(
    "play",
    Player,
    act=act,
    save=storage.save,
    restore=storage.restore,
    older_keys=(storage.FIRST_RELEASE.name,),
)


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


def _game(player: Player) -> dict[str, Any]:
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


def _win(player: Player) -> dict[str, Any] | None:
    attempt, score = player.attempt, player.attempt.score
    if score is None:
        return None
    day = attempt.source.daily
    daily = day and f"{daily_result(attempt, score)}\n{st.context.url}?daily={day}"
    return {"stars": score.stars, "lines": win_lines(player, score), "daily": daily}


def _next_level(player: Player, attempt: Attempt) -> int | None:
    """The next level, or 0 after the last. None if this is no level of a pack that is stored."""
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
    """The day's result, for the player to paste to friends."""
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
