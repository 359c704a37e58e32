"""What a file of boards holds: for each board a `Puzzle`, or else a `BadBoard` that says why."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from operator import itemgetter

from engine.inputs import InputError
from engine.lianliankan.board import Board, Moves, Rules, Tiles
from engine.lianliankan.formats.questions import Question

MAX_BOARDS = 100_000

Skipped = tuple[tuple[int, str], ...]
"""Lines that are no rows, each with the number of the board's rows above it."""


@dataclass(frozen=True, eq=False)
class Sketch:
    """The cells of a board whose kinds need not come in pairs: a shape, or a level half drawn."""

    cells: Tiles
    names: Mapping[int, str] = field(default_factory=dict)
    rules: Rules | None = None


@dataclass(frozen=True)
class Puzzle:
    """A board from a file. What the file doesn't say is empty or None.

    Attributes:
        board: The board as it was read.
        names: The name that the file gives each kind.
        rules: The rules that the file gives.
        solution: The file's solution, once it has been replayed under `rules`.
        details: A level's other plain values, such as its method, seed and difficulty figures.
        notes: Sentences for the user on what was skipped.
        margin: 1 if an empty ring was cut off the board, else 0. Add it to a row or a column to
            get that of the file.
        questions: What the file leaves open. `read_boards` gives no board that has any.
        marks: What was read as an empty cell (0) or a stone (-1), by its name.
        skipped: The lines that are no rows, each with the number of rows above it.
    """

    board: Board
    names: Mapping[int, str] = field(default_factory=dict, hash=False)
    rules: Rules | None = None
    solution: Moves | None = None
    details: Mapping[str, str | float] = field(default_factory=dict, hash=False)
    notes: tuple[str, ...] = ()
    margin: int = 0
    questions: tuple[Question, ...] = ()
    marks: Mapping[str, int] = field(default_factory=dict, compare=False)
    skipped: Skipped = field(default=(), compare=False)

    @property
    def sketch(self) -> Sketch:
        return Sketch(self.board.tiles, self.names, self.rules)

    def solution_under(self, rules: Rules) -> Moves | None:
        """The file's solution, if it is one for these rules."""
        return self.solution if self.solution and rules == (self.rules or Rules()) else None


@dataclass(frozen=True)
class BadBoard:
    """A board that can't be played. It has a `sketch` if its only fault is an odd count."""

    error: str
    notes: tuple[str, ...] = ()
    sketch: Sketch | None = None
    questions: tuple[Question, ...] = ()
    marks: Mapping[str, int] = field(default_factory=dict, compare=False)
    skipped: Skipped = ()


Entry = Puzzle | BadBoard


@dataclass(frozen=True)
class BoardFile:
    """Every board of a file, in its order."""

    entries: tuple[Entry, ...]

    @property
    def puzzles(self) -> list[Puzzle]:
        return [entry for entry in self.entries if isinstance(entry, Puzzle)]

    @property
    def questions(self) -> list[Question]:
        """Those that must be answered before any verdict is given."""
        return list(dict.fromkeys(each for entry in self.entries for each in entry.questions))


def refusal_of(entry: Entry) -> str:
    """Why a board gets no verdict: its fault, and its first open question. Else nothing."""
    fault = [entry.error] if isinstance(entry, BadBoard) else []
    return " ".join([*fault, *map(str, entry.questions[:1])])


def amended(
    entry: Entry,
    notes: Iterable[str] = (),
    questions: Iterable[Question] = (),
    skipped: Skipped = (),
    rules: Rules | None = None,
) -> Entry:
    """The entry with these before its own notes, questions and skipped lines, and these rules."""
    if notes or questions or skipped:
        entry = replace(
            entry,
            notes=tuple(dict.fromkeys((*notes, *entry.notes))),
            questions=(*questions, *entry.questions),
            skipped=tuple(sorted((*skipped, *entry.skipped), key=itemgetter(0))),
        )
    if rules is None:
        return entry
    if isinstance(entry, Puzzle):
        return replace(entry, rules=rules)
    return replace(entry, sketch=entry.sketch and replace(entry.sketch, rules=rules))


def check_board_count(count: int) -> None:
    if count > MAX_BOARDS:
        raise InputError(f"The file has more boards than the limit of {MAX_BOARDS:,}.")
