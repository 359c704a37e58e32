"""What a player has in front of them, and how it answers each of their actions.

A *table* is a game with the tile that is selected, the hint on show and the last message. The
browser (play.js) sends numbered *actions*, again and again until it sees them answered.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import Move
from engine.lianliankan.formats.saves import SavedGame, write_game
from engine.lianliankan.game.attempt import MAX_SECONDS
from engine.lianliankan.game.game import Game
from engine.lianliankan.moves import link_path
from engine.text import counted
from pages.shared.board.drawing import board_data

Action = Mapping[str, Any]

_OUTCOMES_KEPT = 12
_HINTS = {
    "solvable": "This pair keeps the board winnable.",
    "unsolvable": "This pair can go, but the board can no longer be won without a rearrangement.",
    "unknown": "This pair can go. It is too hard to tell whether the board stays winnable.",
}
_REARRANGED = "No move was left, so the tiles were rearranged. All the rest can be cleared."
_OPENING = "Pick two tiles of a kind that a path with at most two corners can join."


@dataclass(frozen=True)
class Table:
    """Tiles are known here by their origins (see `Stage`)."""

    game: Game
    names: Mapping[int, str] = field(default_factory=dict)
    seconds: int = 0
    id: str = field(default_factory=lambda: uuid4().hex)
    selected: int | None = None
    hinted: tuple[int, ...] = ()
    message: str = ""
    outcomes: tuple[dict[str, Any], ...] = ()
    sender: float | None = None
    answered: int = 0

    @property
    def saved(self) -> SavedGame:
        return SavedGame(self.game, self.names, self.seconds)


def unanswered(table: Table, sent: Mapping[str, Any]) -> list[Action]:
    """The new actions on this table. Each visit to the page is a sender that counts from 1."""
    answered = table.answered if sent.get("sender") == table.sender else 0
    actions = sent.get("actions", ())
    return [one for one in actions if one["table"] == table.id and one["number"] > answered]


def answer(table: Table, sent: Mapping[str, Any]) -> Table:
    """The table after the actions that the browser has sent."""
    actions = unanswered(table, sent)
    if not actions:
        return table
    if sent["sender"] != table.sender:
        table = replace(table, sender=sent["sender"], outcomes=())
    for action in actions:
        table = _act(replace(table, answered=action["number"]), action)
    game = table.game.judged()[0] if sent["light"] else table.game
    seconds = min(max(int(sent["seconds"] or 0), 0), MAX_SECONDS)
    return replace(table, game=game, seconds=seconds)


def table_data(table: Table) -> dict[str, Any]:
    """The table as play.js shows it."""
    game = table.game
    usual = _REARRANGED if game.just_rearranged else "" if game.played else _OPENING
    return {
        "id": table.id,
        "board": board_data(game.dealt, table.names),
        "layout": game.origins.ravel().tolist(),
        "left": game.board.tile_count,
        "played": game.played,
        "undone": game.undone,
        "rearrangements": game.rearrangements,
        "verdict": game.judged()[1],
        "selected": table.selected,
        "hinted": table.hinted,
        "message": table.message or usual,
        "outcomes": table.outcomes,
        "sender": table.sender,
        "answered": table.answered,
        "seconds": table.seconds,
        "saved": write_game(table.saved),
    }


def _act(table: Table, action: Action) -> Table:
    match action["type"]:
        case "pick":
            return _pick(table, action["tile"])
        case "hint":
            return _hint(table)
        case "undo":
            return _showing(table, table.game.go_to(table.game.played - 1))
        case "redo":
            return _showing(table, table.game.go_to(table.game.played + 1))
        case "restart":
            return _showing(table, table.game.go_to(0))
        case "back":
            return _back(table)
    return table


def _showing(table: Table, game: Game, message: str = "") -> Table:
    return replace(table, game=game, selected=None, hinted=(), message=message)


def _pick(table: Table, tile: int) -> Table:
    game = table.game
    if tile not in game.origins:  # it went with an earlier pick
        return table
    if table.selected in (None, tile):
        return replace(table, selected=tile if table.selected is None else None)
    tiles = table.selected, tile
    move = Move(*(int(at) for one in tiles for at in np.argwhere(game.origins == one)[0]))
    try:
        table, path = _showing(table, game.play(move)), link_path(game.board, move, game.rules)
    except InputError as error:
        table, path = replace(table, selected=None, message=str(error)), None
    outcome = {"number": table.answered, "tiles": tiles, "path": path}
    return replace(table, outcomes=(*table.outcomes, outcome)[-_OUTCOMES_KEPT:])


def _hint(table: Table) -> Table:
    game, verdict = table.game.judged()
    move = game.hint()
    if move is None:
        return table
    hinted = int(game.origins[move[:2]]), int(game.origins[move[2:]])
    return replace(_showing(table, game, _HINTS[verdict]), hinted=hinted)


def _back(table: Table) -> Table:
    game = table.game.last_winnable()
    if game is None:
        message = "No earlier position is known to be winnable. Play on: you can’t get stuck."
        return replace(table, message=message)
    count = table.game.played - game.played
    return _showing(table, game, f"Took back {counted(count, 'move')}.")
