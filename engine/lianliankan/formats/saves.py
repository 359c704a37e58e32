"""Saved games.

A saved game is the record of the dealt board, with a *stage* for the start and for each move. A
rearranged stage holds its board, so the game opens the same whatever becomes of the generators.
Version 2 adds stones, and is written only for a board that has some.
"""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date
from typing import Any

from engine.inputs import InputError, check_range
from engine.lianliankan.board import STANDARD_RULES, Board, Move
from engine.lianliankan.difficulty.par import TimeLimits
from engine.lianliankan.difficulty.risk import BANDS
from engine.lianliankan.formats.puzzle import MAX_BOARDS, Puzzle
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
from engine.lianliankan.game.attempt import MAX_SECONDS, Attempt, Source
from engine.lianliankan.game.game import Game, new_game
from engine.text import decode

FORMAT = "deadends-game"
VERSION = 2

SavedGame = Attempt

_COUNTS = ("seconds", "hints", "undos", "restarts")
_PICTURE = re.compile(r"data:image/(png|jpeg|webp);base64,[A-Za-z0-9+/=]+")


def write_game(saved: SavedGame) -> str:
    """A game as the text of a file that `read_game` and the Play page open.

    Args:
        saved: The game, with its tiles' names and its clock.

    Returns:
        One line of JSON. It holds the moves that were undone too.
    """
    game, source = saved.game, saved.source
    stages: list[Record] = [{}, *({"move": move} for move in game.moves)]
    for one in game.arrangements[1:]:
        stages[one.after] |= {"rearranged": one.board.tiles.tolist(), "solution": one.solution}
    optional = {
        **asdict(source),
        "daily": source.daily and source.daily.isoformat(),
        "time_limits": saved.limits,
        "timed": saved.timed,
        "hints": saved.hints,
        "undos": saved.undos,
        "restarts": saved.restarts,
        "faces": dict(saved.faces),
    }
    document = {
        "format": FORMAT,
        "version": 2 if game.dealt.stone_count else 1,
        "seconds": saved.seconds,
        "played": game.played,
        "seed": game.seed,
        **{key: value for key, value in optional.items() if value},
        **record_of(game.dealt, game.rules, saved.names),
        "solution": game.arrangements[0].solution,
        "stages": stages,
    }
    return compact(document) + "\n"


def read_game(data: bytes | str) -> SavedGame:
    """Open a saved game. Its moves are played again, and each is checked.

    Args:
        data: A file from **Save game** on the Play page, or from `write_game`.

    Returns:
        The `game` with its `board` as it stands, the `names` of its tiles and its `seconds`.

    Raises:
        InputError: If it is no saved game, is of a later version, or holds an illegal move.

    Example:
        >>> saved = read_game(
        ...     '{"format": "deadends-game", "version": 1, "board": [[1, 1]], "seconds": 3,'
        ...     ' "played": 1, "stages": [{}, {"move": [0, 0, 0, 1]}]}'
        ... )
        >>> saved.game.won, saved.seconds
        (True, 3)
    """
    return read_game_document(next(json_values(decode(data)), None))


def is_game_document(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_game_document(document: Any) -> Attempt:
    if not is_game_document(document):
        raise InputError("That is not a saved game.")
    check_version("saved game", document.get("version"), VERSION)
    puzzle = read_record(document)
    stages = field_of(document, "stages", list[Any]()) or [{}]
    played = field_of(document, "played", 0)
    check_range("The number of moves played", played, 0, len(stages) - 1)
    check_range("The number of moves", len(stages) - 1, 0, puzzle.board.tile_count // 2)
    counts: dict[str, Any] = {key: field_of(document, key, 0) for key in _COUNTS}
    for key, count in counts.items():
        name = "The game's time in seconds" if key == "seconds" else f"“{key}”"
        check_range(name, count, 0, MAX_SECONDS)
    return Attempt(
        _replayed(puzzle, field_of(document, "seed", 0), stages).go_to(played),
        puzzle.names,
        faces=_faces(field_of(document, "faces", {})),
        source=_source(document),
        limits=_limits(field_of(document, "time_limits", list[Any]())),
        timed=field_of(document, "timed", False),
        **counts,
    )


def _replayed(puzzle: Puzzle, seed: int, stages: Sequence[Any]) -> Game:
    """The moves between two rearrangements are made in one go, which keeps a long game quick."""
    rules = puzzle.rules or STANDARD_RULES
    game = new_game(puzzle.board, rules, puzzle.solution, seed, _rearranged(stages[0]))
    game, moves = _with_solution(game, stages[0]), []
    for number, stage in enumerate(stages[1:], 1):
        try:
            moves.append(read_move(field_of(stage, "move", list[int]())))
            board = _rearranged(stage)
        except InputError as error:
            raise _bad_move(number, error) from None
        if board or number == len(stages) - 1:
            game, moves = _with_solution(_after(game, moves, board), stage), []
    return game


def _after(game: Game, moves: Sequence[Move], rearranged: Board | None) -> Game:
    """The game after these moves. If one is illegal, a bisection finds its number."""

    def fails(count: int) -> bool:
        try:
            game.play(*moves[:count])
        except InputError:
            return True
        return False

    try:
        return game.play(*moves, rearranged=rearranged)
    except InputError as error:
        number = game.played + bisect_left(range(len(moves)), True, key=fails)
        raise _bad_move(number, error) from None


def _bad_move(number: int, error: InputError) -> InputError:
    return InputError(f"Move {number} of the saved game: {error}")


def _rearranged(stage: object) -> Board | None:
    rows = field_of(stage, "rearranged", list[Any]())
    return read_rows(rows).board if rows else None


def _with_solution(game: Game, stage: Record) -> Game:
    solution = checked_solution(game.board, game.rules, stage.get("solution"))
    return game.knowing(solution) if solution else game


def _source(document: Record) -> Source:
    difficulty, daily, pack = (
        field_of(document, key, "") for key in ("difficulty", "daily", "pack")
    )
    level = field_of(document, "level", 0)
    check_range("The level", level, 0, MAX_BOARDS)
    if difficulty not in ("", *BANDS) or not re.fullmatch("([0-9a-f]{8})?", pack):
        raise InputError("The saved game's “difficulty” or “pack” is none that Dead Ends writes.")
    try:
        day = date.fromisoformat(daily) if daily else None
    except ValueError:
        raise InputError("“daily” must be a date such as 2026-01-31.") from None
    return Source(difficulty or None, day, level or None, pack or None)


def _limits(seconds: Sequence[Any]) -> TimeLimits | None:
    if seconds and [type(one) for one in seconds] != [int] * 3:
        raise InputError("“time_limits” must be three whole numbers of seconds.")
    for one in seconds:
        check_range("A time limit", one, 1, MAX_SECONDS)
    return TimeLimits(*seconds) if seconds else None


def _faces(faces: Mapping[str, Any]) -> dict[int, str]:
    """Only pictures that are in the file itself, so that opening it fetches nothing."""
    for kind, url in faces.items():
        if not re.fullmatch("[0-9]{1,10}", kind) or not _PICTURE.fullmatch(str(url)):
            raise InputError(
                "“faces” must give each kind a PNG, JPEG or WebP picture as a data URL."
            )
    return {int(kind): url for kind, url in faces.items()}
