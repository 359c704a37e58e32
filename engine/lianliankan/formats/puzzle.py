"""What a file of boards holds: for each board a `Puzzle`, or else a `BadBoard` that says why."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.inputs import InputError
from engine.lianliankan.board import Board, Moves, Rules, Tiles
from engine.lianliankan.formats.options import Question

MAX_BOARDS = 100_000


@dataclass(frozen=True)
class Puzzle:
    """A board from a file. What the file doesn't say is empty or None.

    Attributes:
        board: The board as it was read.
        names: The name that the file gives each kind.
        rules: The rules that the file gives.
        solution: The file's solution, once it has been replayed under `rules`.
        details: A level's other plain values, such as its method, seed and difficulty figures.
        notes: Sentences for the user on what was skipped or assumed.
        margin: 1 if an empty ring was cut off the board, else 0. Add it to a row or a column to
            get that of the file.
        questions: What the file leaves open, such as the meaning of `-1`.
    """

    board: Board
    names: Mapping[int, str] = field(default_factory=dict, hash=False)
    rules: Rules | None = None
    solution: Moves | None = None
    details: Mapping[str, str | float] = field(default_factory=dict, hash=False)
    notes: tuple[str, ...] = ()
    margin: int = 0
    questions: tuple[Question, ...] = ()

    def solution_under(self, rules: Rules) -> Moves | None:
        """The file's solution, if it is one for these rules."""
        return self.solution if rules == (self.rules or Rules()) else None


@dataclass(frozen=True, eq=False)
class Sketch:
    """The cells of a board whose kinds need not come in pairs: a shape, or a level half drawn."""

    cells: Tiles
    names: Mapping[int, str] = field(default_factory=dict)
    rules: Rules | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class BadBoard:
    """A board that can't be played. It has a `sketch` if its only fault is an odd count."""

    error: str
    notes: tuple[str, ...] = ()
    sketch: Sketch | None = None
    questions: tuple[Question, ...] = ()


Entry = Puzzle | BadBoard


def with_notes(entry: Entry, *notes: str) -> Entry:
    """The same entry, with these notes before its own."""
    return replace(entry, notes=(*notes, *entry.notes)) if notes else entry


def with_rules(entry: Entry, rules: Rules | None) -> Entry:
    if isinstance(entry, Puzzle):
        return replace(entry, rules=rules)
    return replace(entry, sketch=entry.sketch and replace(entry.sketch, rules=rules))


def cells_of(entry: Entry) -> Tiles | None:
    """Those of a board, even if its kinds don't pair up. None if it has a worse fault."""
    if isinstance(entry, Puzzle):
        return entry.board.tiles
    return entry.sketch.cells if entry.sketch else None


def all_notes(entry: Entry) -> tuple[str, ...]:
    """Its notes, and those that stand in for its questions where nobody can be asked."""
    return entry.notes + tuple([question.note for question in entry.questions])


def check_board_count(count: int) -> None:
    if count > MAX_BOARDS:
        raise InputError(f"The file has more boards than the limit of {MAX_BOARDS:,}.")
