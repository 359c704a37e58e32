"""A board as a file gives it.

A file's *cell* is text: the *name* of a tile, or a mark for no tile. A *puzzle* is the board
made of such cells, with whatever else the file says about it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from engine.inputs import InputError
from engine.lianliankan.board import MAX_SIDE, Board, Move, Rules
from engine.text import counted

MAX_BOARDS = 100_000
MAX_NAME = 40

Rows = Sequence[Sequence[str]]

_EMPTY = {"", "0", ".", "\N{FULLWIDTH FULL STOP}"}
_LIKE_EMPTY = ("-", "_", "-1", "\N{MIDDLE DOT}")
_NUMBER = re.compile(r"(\d{1,9})(\.0+)?")  # a table with blanks is often saved as 1.0, 2.0
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\ufe0e\ufe0f]")  # the last two only style an emoji
_MOST_LISTED = 4


@dataclass(frozen=True)
class Puzzle:
    """A board from a file. What the file doesn't say is empty or None.

    `names` gives the name of each kind. `solution` has been replayed under `rules`. `details`
    are a level's method, seed and difficulty figures. `notes` are for the user to read.
    """

    board: Board
    names: Mapping[int, str] = field(default_factory=dict, hash=False)
    rules: Rules | None = None
    solution: tuple[Move, ...] | None = None
    details: Mapping[str, str | float] = field(default_factory=dict, hash=False)
    notes: tuple[str, ...] = ()

    def solution_under(self, rules: Rules) -> tuple[Move, ...] | None:
        """The file's solution, if it is one for these rules."""
        return self.solution if rules == (self.rules or Rules()) else None


def puzzle_of(rows: Rows) -> Puzzle:
    """The board in these rows of cells. Tiles named by numbers keep them as their kinds."""
    _check_shape(rows)
    names = [[name_in(cell) for cell in row] for row in rows]
    counts = Counter(name for row in names for name in row if name)
    _check_pairs(names, counts)
    if all(_NUMBER.fullmatch(name) for name in counts):
        kinds = {name: int(name) for name in counts}
    else:
        kinds = {name: kind for kind, name in enumerate(counts, 1)}
    board = Board([[kinds.get(name, 0) for name in row] for row in names])
    notes = tuple(
        f"“{name}” was read as a tile. Write 0 or . for an empty cell."
        for name in _LIKE_EMPTY
        if name in counts
    )
    return Puzzle(board, {kind: name for name, kind in kinds.items()}, notes=notes)


def name_in(cell: str) -> str:
    """The name of the tile in a cell, spelled the same for all that look alike, or "" for none."""
    if len(cell) > 10 * MAX_NAME:
        return cell
    return _short_name_in(cell)


def check_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise InputError(
            f"The tile {quoted(name)} is longer than the limit of {MAX_NAME} characters."
        )
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise InputError(f"The tile {name!a} holds a character that can't be shown.")


def check_board_count(count: int) -> None:
    if count > MAX_BOARDS:
        raise InputError(f"The file has more boards than the limit of {MAX_BOARDS:,}.")


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    shown = "".join(c if c.isprintable() or c == "\u200d" else " " for c in text[:60]).strip()
    return f"“{shown}…”" if len(text) > 60 else f"“{shown}”"


@lru_cache(maxsize=4096)
def _short_name_in(cell: str) -> str:
    name = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    name = re.sub("[ \N{NO-BREAK SPACE}]+", " ", name).strip()
    if number := _NUMBER.fullmatch(name):
        name = str(int(number[1]))
    return "" if name in _EMPTY else name


def _check_shape(rows: Rows) -> None:
    if not rows:
        raise InputError("There is no board here. A board is rows of tiles, one row on a line.")
    limit = f"larger than the limit of {MAX_SIDE}×{MAX_SIDE}"
    if len(rows) > MAX_SIDE:
        raise InputError(f"With {len(rows):,} rows, the board is {limit}.")
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if width > MAX_SIDE:
        raise InputError(f"With {width:,} columns, the board is {limit}.")
    like = next(number for number, row in enumerate(rows, 1) if len(row) == width)
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(
                f"Row {number} has {counted(len(row), 'cell')}, but row {like} has "
                f"{width}. Make the rows equal, with 0 or . for an empty cell."
            )


def _check_pairs(names: Rows, counts: Counter[str]) -> None:
    for name in counts:
        check_name(name)
    odd = sorted((name for name, count in counts.items() if count % 2), key=counts.__getitem__)
    if odd:
        kinds = [f"{quoted(name)} has {counts[name]} ({_places(names, name)})" for name in odd[:2]]
        others = f", and there are {len(odd)} such kinds" if len(odd) > 2 else ""
        raise InputError(
            f"A kind has an odd number of tiles: {', '.join(kinds)}{others}. Tiles come in pairs."
        )


def _places(names: Rows, name: str) -> str:
    places = [
        f"row {row} column {col}"
        for row, cells in enumerate(names, 1)
        for col, cell in enumerate(cells, 1)
        if cell == name
    ]
    return ", ".join(places if len(places) <= _MOST_LISTED + 1 else [*places[:_MOST_LISTED], "…"])
