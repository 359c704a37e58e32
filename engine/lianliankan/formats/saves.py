"""A player's own files: a saved game, and their progress.

A saved game is the record of the dealt board, with a *stage* for the start and for each move. A
rearranged stage holds its board, so the game opens the same whatever becomes of the generators.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from engine.inputs import InputError, check_range
from engine.lianliankan.board import STANDARD_RULES, Board, Move
from engine.lianliankan.difficulty.par import TimeLimits
from engine.lianliankan.formats import records
from engine.lianliankan.formats.puzzle import MAX_BOARDS, Puzzle
from engine.lianliankan.formats.records import (
    JsonObject,
    check_version,
    checked,
    compact,
    json_values,
)
from engine.lianliankan.game.attempt import MAX_SECONDS, Attempt, Score, Source, best_scores
from engine.lianliankan.game.game import Game, new_game
from engine.text import decode

GAME_FORMAT, GAME_VERSION = "deadends-game", 2  # version 2 has stones
PROGRESS_FORMAT, PROGRESS_VERSION = "deadends-progress", 1
MAX_SCORES = 20_000
"""About as many as a browser has room for."""

_Count = Annotated[int, Meta(ge=0, le=MAX_SECONDS)]
_Limit = Annotated[int, Meta(ge=1, le=MAX_SECONDS)]
# Only a picture that is in the file itself, so that opening it fetches nothing.
_Picture = Annotated[str, Meta(pattern=r"\Adata:image/(png|jpeg|webp);base64,[A-Za-z0-9+/=]+\Z")]


class _Stage(Struct):
    move: Move | None = None
    rearranged: list[list[int]] | None = None
    solution: Any = None


class _SavedGame(Struct):
    stages: list[_Stage] = []
    played: int = 0
    seed: int = 0
    seconds: _Count = 0
    hints: _Count = 0
    undos: _Count = 0
    restarts: _Count = 0
    timed: bool = False
    time_limits: tuple[_Limit, _Limit, _Limit] | None = None
    faces: dict[int, _Picture] = {}
    difficulty: Literal["easy", "medium", "hard", "expert"] | None = None
    daily: date | None = None
    level: Annotated[int, Meta(ge=0, le=MAX_BOARDS)] = 0
    pack: Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")] | None = None


class _Score(Struct):
    category: Annotated[str, Meta(pattern=r"\A[ -~]{1,40}\Z")]
    seconds: _Count
    stars: Annotated[int, Meta(ge=1, le=3)]
    helped: bool = False


class _Progress(Struct):
    scores: Annotated[list[_Score], Meta(max_length=MAX_SCORES)]


def write_game(saved: Attempt) -> str:
    """A game as one line of JSON, with the moves that were undone too."""
    game, source = saved.game, saved.source
    stages: list[JsonObject] = [{}, *({"move": move} for move in game.moves)]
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
        "format": GAME_FORMAT,
        "version": GAME_VERSION,
        "seconds": saved.seconds,
        "played": game.played,
        "seed": game.seed,
        **{key: value for key, value in optional.items() if value},
        **records.record_of(game.dealt, game.rules, saved.names),
        "solution": game.arrangements[0].solution,
        "stages": stages,
    }
    return compact(document) + "\n"


def read_game(data: bytes | str) -> Attempt:
    """Open a saved game. Its moves are played again, and a fault raises `InputError`.

    >>> saved = read_game(
    ...     '{"format": "deadends-game", "version": 1, "board": [[1, 1]], "seconds": 3,'
    ...     ' "played": 1, "stages": [{}, {"move": [0, 0, 0, 1]}]}'
    ... )
    >>> saved.game.won, saved.seconds
    (True, 3)
    """
    return read_game_document(next(json_values(decode(data)), None))


def is_game_document(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == GAME_FORMAT


def read_game_document(document: Any) -> Attempt:
    if not is_game_document(document):
        raise InputError("That is not a saved game.")
    check_version("saved game", document.get("version"), GAME_VERSION)
    puzzle, saved = records.read_record(document), checked(document, _SavedGame, "saved game")
    stages = saved.stages or [_Stage()]
    check_range("The number of moves played", saved.played, 0, len(stages) - 1)
    check_range("The number of moves", len(stages) - 1, 0, puzzle.board.tile_count // 2)
    return Attempt(
        _replayed(puzzle, saved.seed, stages).go_to(saved.played),
        puzzle.names,
        saved.seconds,
        faces=saved.faces,
        source=Source(saved.difficulty, saved.daily, saved.level or None, saved.pack),
        limits=TimeLimits(*saved.time_limits) if saved.time_limits else None,
        timed=saved.timed,
        hints=saved.hints,
        undos=saved.undos,
        restarts=saved.restarts,
    )


def write_scores(scores: Iterable[Score]) -> str:
    """The file of a player's progress and records."""
    lines = ",\n".join(compact(asdict(score)) for score in scores)
    return f'{{"format":"{PROGRESS_FORMAT}","version":{PROGRESS_VERSION},"scores":[\n{lines}\n]}}\n'


def read_scores(data: bytes | str) -> tuple[Score, ...]:
    return read_scores_document(next(json_values(decode(data)), None))


def is_scores_document(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == PROGRESS_FORMAT


def read_scores_document(document: Any) -> tuple[Score, ...]:
    if not is_scores_document(document):
        raise InputError("That is not a file of progress.")
    check_version("file of progress", document.get("version"), PROGRESS_VERSION)
    scores = checked(document, _Progress, "file of progress").scores
    return best_scores(Score(one.category, one.helped, one.seconds, one.stars) for one in scores)


def _replayed(puzzle: Puzzle, seed: int, stages: Sequence[_Stage]) -> Game:
    """The game after all its stages. The moves between two rearrangements are made in one go."""
    boards = [Board(stage.rearranged) if stage.rearranged else None for stage in stages]
    moves = [stage.move for stage in stages[1:] if stage.move]
    if len(moves) < len(stages) - 1:
        raise InputError("In the saved game, each stage after the first needs a “move”.")
    game = new_game(puzzle.board, puzzle.rules or STANDARD_RULES, puzzle.solution, seed, boards[0])
    for number, (stage, board) in enumerate(zip(stages, boards, strict=True)):
        if number and (board or number == len(moves)):
            game = _after(game, moves[game.played : number], board)
        if solution := records.checked_solution(game.board, game.rules, stage.solution):
            game = game.knowing(solution)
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
        raise InputError(f"Move {number} of the saved game: {error}") from None
