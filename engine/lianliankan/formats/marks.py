"""From rows of cells to a board: what each cell means, and the check that the tiles pair up.

A cell's *name* is its text, spelled the same for all that look alike: `7`, `07` and `7.0` have the
name "7". A *mark* is a name that stands for no tile. Marks differ from game to game: `-1` is an
empty cell in one, a stone in another and a tile in a third.
"""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from statistics import mode
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.lianliankan.board import EMPTY, MAX_KIND, MAX_SIDE, STONE, Board, Tiles
from engine.lianliankan.formats.puzzle import BadBoard, Entry, Puzzle, Sketch
from engine.lianliankan.formats.questions import MAX_ROWS, Answer, Question, ReadOptions, typed
from engine.text import counted, quoted

Cell = TypeVar("Cell")

MAX_NAME = 40
NO_BOARD = "There is no board here. A board is rows of tiles, one row on a line."
TOO_LARGE = f"The board is larger than the limit of {MAX_SIDE}×{MAX_SIDE}."
ELIDED = "The printout leaves out cells with “...”. Print all of them."
BLANKS = ("", ".")
NO_TILES = "empty|blank|gap|none|stone|wall|block|rock|obstacle|空白?|墙壁?|石头?|障碍物?"

_MEANINGS = {"tile": "A tile", "empty": "An empty cell", "stone": "A stone"}
# How languages and spreadsheets write a missing value. `Nan` is a mahjong wind, so case counts.
_NOTHINGS = {"NA", "N/A", "n/a", "#N/A", "<NA>", "nan", "NaN", "NAN", "None", "NONE", "none"}
_NOTHINGS |= {"null", "Null", "NULL", "nullptr", "nil", "undefined", "False", "false", "FALSE"}
_EMPTY = {*BLANKS, *_NOTHINGS, "0"}
_NUMBER = re.compile(r"[-+]?(?:\d{1,10}(?:\.0*f?|,00?)?|\d(?:\.\d+)?[eE][-+]0\d|0e0)")
_HEXADECIMAL = re.compile(r"0[xX][0-9a-fA-F]{1,8}")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\ufe0e\ufe0f]")  # the last two only style an emoji

_SYMBOLS = string.punctuation + "·•×○●□■▢█▓░⬜⬛🧱🪨–—\N{FULLWIDTH HYPHEN-MINUS}"
_LIKELIEST = ("-", "_", "-1", "·", "*", "#")
_MOST_SYMBOLS = 4  # a board with more has them as its tiles, and only the likeliest are doubted
# Such as Tile.EMPTY, or `0f`, which is a zero in C or a name in hexadecimal
_LIKE_A_MARK = re.compile(rf"(?i)(?:.*[._])?(?:{NO_TILES})|0[fdlu]{{1,2}}")
_FAR_ABOVE = 99  # makers write 99, 101 or 255 for what is no tile
_MOST_APART = 3
_SMALLEST_SHAPE = 16
_SMALLEST_DEAL = 6, 4  # kinds, and tiles of each
_MOST_PLACES = 5

_RING_KEPT = (
    "The empty ring around the board was read as part of it, so tiles can slide into it and links "
    "can use it. If it is the outside, use --margin."
)
_RING_CUT = "The empty ring around the board was read as its outside."
_NO_RING = "This board has no empty ring around it, so no margin was taken off."
_ZERO_IS_A_TILE = (
    "“0” was read as a tile, since another mark is the empty cell. "
    "If it is empty too, use --empty 0."
)


class _Legend(NamedTuple):
    """What the cells of a board mean. Boards with the same cells may share one."""

    values: dict[str, int]
    """By the text of a cell: its kind, EMPTY or STONE."""
    names: dict[int, str]
    marks: dict[str, int]
    odd_kinds: tuple[int, ...]
    notes: tuple[str, ...]
    questions: tuple[Question, ...]


def boards_in(rows: list[list[Cell]], width: int | None) -> list[list[list[Cell]]]:
    """The rows as one board or, if they are longer than the user's `width`, each as a board."""
    if width and any(len(row) > width + 1 for row in rows):
        return [cut_into_rows(row, width) for row in rows]
    return [rows]


def cut_into_rows(cells: list[Cell], width: int) -> list[list[Cell]]:
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def entry_of(rows: Sequence[Sequence[Any]], options: ReadOptions) -> Entry:
    """The board in these rows of texts, numbers and None, or what is wrong with it."""
    cells = list(chain.from_iterable(rows))
    types = set(map(type, cells))
    try:
        if types != {int} and "..." in cells:
            raise InputError(ELIDED)
        _check_shape(rows)
        if types == {int} and (puzzle := entry_of_numbers(np.array(rows), options)):
            return puzzle
        if types != {str}:
            cells = ["" if cell is None else str(cell) for cell in cells]
        legend = legend_of(Counter(cells), options)
    except InputError as error:
        return BadBoard(str(error))
    grid = np.fromiter(map(legend.values.__getitem__, cells), np.int32).reshape(len(rows), -1)
    return _entry_of_grid(grid, legend, options)


def entry_of_numbers(grid: NDArray[Any], options: ReadOptions) -> Puzzle | None:
    """A short cut to what `entry_of` gives, for a sound board whose numbers mean what ours do."""
    if grid.dtype != np.int64 or max(grid.shape) > MAX_ROWS:
        return None
    legend = _legend_of_numbers(np.sort(grid, axis=None).tobytes(), options)
    entry = legend and _entry_of_grid(grid, legend, options)
    return entry if isinstance(entry, Puzzle) else None


@lru_cache(maxsize=16)  # the boards of a long file are mostly shuffles of the same tiles
def _legend_of_numbers(numbers: bytes, options: ReadOptions) -> _Legend | None:
    legend = legend_of(Counter(map(str, np.frombuffer(numbers, np.int64).tolist())), options)
    return legend if all(cell == str(value) for cell, value in legend.values.items()) else None


def _entry_of_grid(grid: NDArray[Any], legend: _Legend, options: ReadOptions) -> Entry:
    """The board in a grid of the legend's values, without its margin if it has one."""
    _, names, marks, odd_kinds, notes, questions = legend
    if questions and not options.empty and np.array_equal(grid == EMPTY, grid[:, ::-1] == EMPTY):
        questions = tuple(each for each in questions if each != mark_question("0"))  # a shape
    has_ring = has_empty_ring(grid)
    if options.margin or has_ring:
        notes += (_NO_RING if not has_ring else _RING_CUT if options.margin else _RING_KEPT,)
    margin = int(has_ring and options.margin)
    inner = grid[1:-1, 1:-1] if margin else grid
    if max(inner.shape) > MAX_SIDE:
        return BadBoard(TOO_LARGE + " Use --margin if its empty ring is the outside." * has_ring)
    if odd_kinds:
        places = {names[kind]: np.argwhere(grid == kind).tolist() for kind in odd_kinds}
        return BadBoard(_odd_kinds(places), notes, Sketch(inner, names), questions, marks)
    board = Board.of_checked(inner)
    return Puzzle(board, names, notes=notes, margin=margin, questions=questions, marks=marks)


def legend_of(cells: Mapping[str, int], options: ReadOptions) -> _Legend:
    """The legend of a board with so many of each cell. Kinds are numbered as they come, unless
    all are named by numbers from 1."""
    name_of, counts = {cell: name_in(cell) for cell in cells}, Counter[str]()
    for cell, name in name_of.items():
        counts[name] += cells[cell]
    empty = {*options.empty, *_EMPTY}.difference(options.tile)
    marks = {name: EMPTY for name in counts if name in empty}
    marks |= {name: STONE for name in options.stone if name in counts}
    tiles = {check_name(name): count for name, count in counts.items() if name not in marks}
    keeps_numbers = all(name.isdecimal() and 0 < int(name) <= MAX_KIND for name in tiles)
    kinds = {name: int(name) if keeps_numbers else kind for kind, name in enumerate(tiles, 1)}
    unexplained = (name for name in marks if name in _NOTHINGS and not options.explains(name))
    notes = [f"{quoted(name)} was read as an empty cell." for name in unexplained]
    return _Legend(
        {cell: kinds.get(name) or marks[name] for cell, name in name_of.items()},
        {kind: name for name, kind in kinds.items()},
        marks,
        tuple(kinds[name] for name, count in tiles.items() if count % 2),
        (*notes, *[_ZERO_IS_A_TILE] * ("0" in tiles and bool(options.empty))),
        _questions(tuple(sorted(tiles.items())), counts["0"], options),
    )


def name_in(cell: str) -> str:
    # One that is far too long is refused later. It must not stay in the cache meanwhile.
    return cell if len(cell) > 10 * MAX_NAME else _name_in(cell)


def check_name(name: str) -> str:
    if len(name) > MAX_NAME:
        raise InputError(f"The tile {quoted(name)} is over the limit of {MAX_NAME} characters.")
    if not name.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise InputError(f"The tile {name!a} holds a character that can't be shown.")
    return name


def has_empty_ring(grid: Tiles) -> bool:
    if min(grid.shape) < 3 or grid[0, 0] != EMPTY:
        return False
    return bool(0 < np.count_nonzero(grid) == np.count_nonzero(grid[1:-1, 1:-1]))


def mark_question(name: str, place: str = "in this file") -> Question:
    mark = typed(name)
    return Question(
        f"Is {quoted(name)} {place} a tile, an empty cell or a stone?",
        f"Say which with --tile {mark}, --empty {mark} or --stone {mark}.",
        tuple(Answer(label, option, (name,)) for option, label in _MEANINGS.items()),
    )


@lru_cache(maxsize=4096)
def _name_in(cell: str) -> str:
    name = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    name = re.sub("[ \N{NO-BREAK SPACE}]+", " ", name).strip()
    number = name.replace("\N{MINUS SIGN}", "-")
    if (
        _NUMBER.fullmatch(number)
        and (value := float(number.replace(",", ".").rstrip("f"))) % 1 == 0
    ):
        return str(int(value))
    if _HEXADECIMAL.fullmatch(number):
        return str(int(number, 16))
    return "." if name == "\N{FULLWIDTH FULL STOP}" else name


@lru_cache(maxsize=16)
def _questions(
    counts: tuple[tuple[str, int], ...], zeros: int, options: ReadOptions
) -> tuple[Question, ...]:
    """What to ask, given how often each tile's name comes, and how often 0 does."""
    tiles = dict(counts)
    doubted = _like_marks(tiles) + _standing_out(tiles)
    doubted += ["0"] * bool(zeros and (options.empty or _is_dealt_from_zero(tiles, zeros)))
    return tuple(
        mark_question(name) for name in dict.fromkeys(doubted) if not options.explains(name)
    )


def _like_marks(tiles: Mapping[str, int]) -> list[str]:
    symbols = [name for name in tiles if not name.strip(_SYMBOLS) or re.match(r"-\d", name)]
    if len(symbols) > _MOST_SYMBOLS:
        symbols = [name for name in symbols if name in _LIKELIEST]
    if not any(name.isalpha() and name.strip("xX") for name in tiles):  # else X is one of them
        symbols += [name for name in tiles if not name.strip("xX")]
    if len(tiles) == 1:  # a shape, drawn with one symbol
        symbols = [name for name in symbols if name.startswith(("-", "_"))]
    return symbols + list(filter(_LIKE_A_MARK.fullmatch, tiles))


def _standing_out(tiles: Mapping[str, int]) -> list[str]:
    """A few names among the many like tiles of a shape, or a few numbers far above the kinds."""
    total, commonest = sum(tiles.values()), max(tiles, key=tiles.__getitem__, default="")
    if total >= _SMALLEST_SHAPE and 3 * tiles[commonest] > 2 * total:
        apart = [name for name in tiles if name != commonest]
    else:
        numbers = [int(name) for name in tiles if name.isdecimal()]
        apart = [str(number) for number in numbers if number >= _FAR_ABOVE]
        others = [number for number in numbers if number < _FAR_ABOVE]
        apart *= len(others) > len(apart) and 2 * max(others) <= _FAR_ABOVE
    return apart if len(apart) <= _MOST_APART else []


def _is_dealt_from_zero(tiles: Mapping[str, int], zeros: int) -> bool:
    """Whether 0, 1, 2 and so on come as a game deals them: in turn, a pair at a time."""
    fewest_kinds, fewest_tiles = _SMALLEST_DEAL
    numbered = sum(map(str.isdecimal, tiles))
    counts = [zeros, *(tiles.get(str(kind), 0) for kind in range(1, numbered + 1))]
    is_in_turn = counts == sorted(counts, reverse=True) and counts[-1] >= zeros - 2
    return is_in_turn and numbered >= fewest_kinds and zeros >= fewest_tiles


def _check_shape(rows: Sequence[Sequence[object]]) -> None:
    widths = list(map(len, rows))
    if not any(widths):
        raise InputError(NO_BOARD)
    if max(len(rows), *widths) > MAX_ROWS:
        advice = " If each line is a whole board, give its --width." * (max(widths) > MAX_ROWS)
        size = f"{counted(len(rows), 'row')} and {counted(max(widths), 'column')}"
        raise InputError(f"{TOO_LARGE} It has {size}.{advice}")
    if len(set(widths)) > 1:
        usual = mode(widths)
        odd = next(at for at, width in enumerate(widths) if width != usual)
        raise InputError(
            f"Row {odd + 1} has {counted(widths[odd], 'cell')}, but row {widths.index(usual) + 1} "
            f"has {usual}. Make the rows equal, with 0 or . for an empty cell."
        )


def _odd_kinds(places: Mapping[str, list[list[int]]]) -> str:
    """Name the rarest two, since a slip of the finger makes a kind that comes once."""

    def where(cells: list[list[int]]) -> str:
        named = [f"row {row + 1} column {col + 1}" for row, col in cells[:_MOST_PLACES]]
        return ", ".join(named + ["…"] * (len(cells) > _MOST_PLACES))

    odd = sorted(places.items(), key=lambda kind: (len(kind[1]), kind[1]))
    kinds = [f"{quoted(name)} has {len(cells)} ({where(cells)})" for name, cells in odd[:2]]
    others = f", and there are {len(odd)} such kinds" if len(odd) > 2 else ""
    advice = " If it is no tile, use --empty or --stone." * (len(odd) == 1)
    fault = f"A kind has an odd number of tiles: {', '.join(kinds)}{others}."
    return f"{fault} Tiles come in pairs.{advice}"
