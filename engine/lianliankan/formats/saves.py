"""Saved games.

A saved game is the record of the dealt board, with every stage. A rearranged stage holds its
board, so the game opens the same whatever becomes of the generators.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.inputs import InputError, check_range
from engine.lianliankan.board import STANDARD_RULES, Rules
from engine.lianliankan.formats.records import (
    Record,
    check_version,
    checked_solution,
    compact,
    field_of,
    json_values,
    read_move,
    read_record,
    read_rows,
    record_of,
)
from engine.lianliankan.game import Game, Rearrangement, Stage, new_game
from engine.text import decode

FORMAT = "deadends-game"
VERSION = 1
MAX_SECONDS = 10**8


@dataclass(frozen=True)
class SavedGame:
    game: Game
    names: Mapping[int, str] = field(default_factory=dict, hash=False)
    seconds: int = 0


def write_game(saved: SavedGame) -> str:
    game, first = saved.game, saved.game.stages[0]
    solved = first.verdict == "solvable" and not first.rearranged
    document = {
        "format": FORMAT,
        "version": VERSION,
        "seconds": saved.seconds,
        "played": game.played,
        "seed": game.seed,
        **record_of(game.dealt, game.rules, saved.names),
        "solution": first.plan if solved else None,
        "stages": [_stage_record(stage) for stage in game.stages],
    }
    return compact(document) + "\n"


def read_game(data: bytes | str) -> SavedGame:
    return read_game_document(next(json_values(decode(data)), None))


def is_saved_game(data: bytes | str) -> bool:
    """Whether a file claims to be a saved game, sound or not."""
    return f'"{FORMAT}"' in decode(data)


def is_game_document(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_game_document(document: Any) -> SavedGame:
    """Play a saved game's moves again, each one checked."""
    if not is_game_document(document):
        raise InputError("That is not a saved game.")
    check_version("saved game", document.get("version"), VERSION)
    puzzle = read_record(document)
    rules = puzzle.rules or STANDARD_RULES
    first, *later = field_of(document, "stages", list[Any]()) or [{}]
    seed, seconds, played = (field_of(document, key, 0) for key in ("seed", "seconds", "played"))
    check_range("The game's time in seconds", seconds, 0, MAX_SECONDS)
    check_range("The number of moves played", played, 0, len(later))
    game = new_game(puzzle.board, rules, puzzle.solution, seed, _rearrangement(first, rules))
    for number, stage in enumerate(later, 1):
        try:
            move = read_move(field_of(stage, "move", list[int]()))
            game = game.play(move, _rearrangement(stage, rules))
        except InputError as error:
            raise InputError(f"Move {number} of the saved game: {error}") from None
    return SavedGame(game.go_to(played), puzzle.names, seconds)


def _stage_record(stage: Stage) -> Record:
    record: Record = {} if stage.move is None else {"move": stage.move}
    if stage.rearranged:
        record["rearranged"] = stage.board.tiles.tolist()
        record["solution"] = stage.plan if stage.verdict == "solvable" else None
    return record


def _rearrangement(stage: Any, rules: Rules) -> Rearrangement | None:
    rows = field_of(stage, "rearranged", list[Any]())
    if not rows:
        return None
    board = read_rows(rows).board
    return board, checked_solution(board, rules, stage.get("solution"))
