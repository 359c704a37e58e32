"""What each action from the browser (play.js) does to the player, and to the game in play."""

from dataclasses import replace

import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import Move
from engine.lianliankan.game.attempt import Attempt
from engine.lianliankan.game.game import Game
from engine.lianliankan.solver.decide import Verdict
from engine.text import counted
from pages.shared.state import Action, StoredState
from pages.shared.storage import Stored
from pages.shared.undo import UNDO_STEPS
from pages.views.play import storage
from pages.views.play.player import Player, Remarks, StoredGame
from pages.views.play.starting import deal, next_settings, read_day, start_daily, start_level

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
