"""The game in play, and how it answers each of the player's actions."""

from dataclasses import replace

import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import Move
from engine.lianliankan.game.attempt import MAX_SECONDS, Attempt
from engine.lianliankan.game.game import Game
from engine.lianliankan.solver.decide import Verdict
from engine.text import counted
from pages.shared.state import Action
from pages.views.play.kept_games import KeptGame
from pages.views.play.state import Player, Remarks

_HINTS = {
    Verdict.SOLVABLE: "This pair keeps the board winnable.",
    Verdict.UNSOLVABLE: "This pair can go, but you will need a rearrangement to win.",
    Verdict.UNKNOWN: "This pair can go. It is too hard to tell if the board stays winnable.",
}


def act_on_game(player: Player, action: Action) -> Player:
    """Each action names the game that was on show, and the `seconds` on its clock.

    A key that is pressed while the next board is being dealt acts on that board.
    """
    attempt, is_on_show = player.attempt, action["game"] == player.in_play
    if is_on_show and not attempt.game.won:
        seconds = min(max(attempt.seconds, int(action["seconds"])), MAX_SECONDS)
        attempt = replace(attempt, seconds=seconds)
    earlier = restarted_game(player)
    match action["type"]:
        case "restart":
            return _restart(player.continuing(attempt))
        case "undo" | "redo" if earlier:
            return player.playing(earlier, "The restart was taken back.")
        case _ if attempt.game.won:
            return player
        case "stop-clock":
            return player.continuing(replace(attempt, timed=False))
        case _ if attempt.out_of_time:  # "time-up" is sent only to bring the last seconds
            return player.continuing(attempt)
        case "pair" if is_on_show:
            return player.continuing(*_pair(attempt, tuple(action["tiles"])))
        case "hint":
            return player.continuing(*_hint(attempt))
        case "undo":
            return player.continuing(_moved_to(attempt, attempt.game.undo()))
        case "redo":
            return player.continuing(_moved_to(attempt, attempt.game.redo()))
        case "last-winnable":
            return player.continuing(*_last_winnable(attempt))
    return player


def restarted_game(player: Player) -> KeptGame | None:
    """The game that Restart left. Undo returns to it, unless the new one has a move to undo."""
    return None if player.kept.is_begun else player.by_id(player.kept.restart_of)


def with_light(player: Player) -> Player:
    """Find out whether the game can still be won, if the player has asked to be told."""
    if not player.options.light or player.remarks.verdict:
        return player
    verdict = player.attempt.game.judged().verdict
    return replace(player, remarks=replace(player.remarks, verdict=verdict))


def _restart(player: Player) -> Player:
    left = restarted_game(player) or player.kept
    player = player.playing(KeptGame(player.attempt.restarted(), restart_of=left.id))
    message = "Started again. Undo takes you back to where you were." if left.is_begun else ""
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
    """After an undo or a redo. A redo counts as help too: older saved games count no undos."""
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
