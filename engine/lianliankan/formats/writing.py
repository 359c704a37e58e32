"""Boards as the text that we write.

Version 1 is the rows alone. Version 2 adds a first line, and is written only where the rows alone
would open as another game:

    # deadends-board version=2 shift=down outside=no stone=X
"""

import re
import shlex
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from engine.inputs import InputError
from engine.lianliankan.board import EMPTY, STANDARD_RULES, STONE, Board, Rules
from engine.lianliankan.formats.cells import PADDING, in_quotes
from engine.lianliankan.formats.marks import meaning_of, questions_about
from engine.lianliankan.formats.names import BLANKS, MAX_NAME, name_in, quoted
from engine.lianliankan.formats.options import DEFAULT_OPTIONS, ReadOptions
from engine.lianliankan.formats.records import check_version

FORMAT = "deadends-board"
VERSION = 2
# A spreadsheet may have put the line in quotes, and separators after it.
HEADER = re.compile(rf'^[ \t]*"?# *{FORMAT}\b(.*?)"?[{PADDING}]*$\n?', re.MULTILINE)

_NEEDS_QUOTES = re.compile(f"[{PADDING}:=─-╿]|^[-=#/<`\"'“\N{LEFT SINGLE QUOTATION MARK}]")
_BRACKET = re.compile(r"[][{}()]")


def write_board(
    board: Board, names: Mapping[int, str] | None = None, rules: Rules | None = None
) -> str:
    """A board as text, in columns, which `read_boards` opens as the same game.

    Args:
        board: The board.
        names: What to write for each kind. By default, or if two would read alike, its number.
        rules: The rules that the text should carry.

    Returns:
        A line for each row. Stones, or rules other than the standard ones, add a first line.

    Example:
        >>> print(write_board(Board([[1, -1, 1]]), rules=Rules(shift="down")), end="")
        # deadends-board version=2 shift=down stone=X
        1 X 1
    """
    grid = board.tiles.tolist()
    counts = Counter(kind for row in grid for kind in row if kind > 0)
    tiles = _names_of(set(counts), names or {})
    stone = next(mark for n in count(1) if (mark := "X" * n) not in tiles.values())
    marks = {EMPTY: ".", STONE: stone}
    cells = {kind: _written(name, board.cols) for kind, name in (tiles | marks).items()}
    width = max(len(cells[kind]) for row in grid for kind in row)
    lines = [" ".join(cells[kind].rjust(width) for kind in row) + "\n" for row in grid]

    misleading = _misleading({name: counts[kind] for kind, name in tiles.items()})
    rules = rules or STANDARD_RULES
    settings = [f"shift={rules.shift}"] * (rules.shift != "none")
    settings += ["outside=no"] * (not rules.outside) + [f"stone={stone}"] * bool(board.stone_count)
    settings += [f"tile={_in_single_quotes(name)}" for name in misleading]
    header = f"# {FORMAT} version={VERSION} {' '.join(settings)}\n" if settings else ""
    return header + "".join(lines)


def read_header(text: str, options: ReadOptions) -> tuple[Rules, ReadOptions]:
    """The rules in what follows the format's name, and the options that its marks call for."""
    try:
        pairs = [word.partition("=")[::2] for word in shlex.split(text)]
    except ValueError:
        raise InputError(f"The board's first line has an open quote: {quoted(text)}.") from None
    values = dict(pairs)
    version = values.get("version", "")[:MAX_NAME]
    check_version("board", int(version) if version.isdecimal() else None, VERSION)
    if values.get("outside", "yes") not in ("yes", "no"):
        raise InputError("In the board's first line, write outside=yes or outside=no.")
    rules = Rules(values.get("outside") != "no", values.get("shift", "none")[:MAX_NAME])
    stones, tiles = (
        tuple(name_in(value) for key, value in pairs if key == wanted)
        for wanted in ("stone", "tile")
    )
    return rules, replace(options, stone=(*stones, *options.stone), tile=(*tiles, *options.tile))


def _names_of(kinds: set[int], names: Mapping[int, str]) -> dict[int, str]:
    tiles = {kind: names.get(kind, str(kind)) for kind in sorted(kinds)}
    sound = {name for name in tiles.values() if name == name_in(name) and name not in BLANKS}
    return tiles if len(sound) == len(kinds) else {kind: str(kind) for kind in tiles}


def _misleading(names: Mapping[str, int]) -> list[str]:
    """Those that a reader would take for marks or ask about, or that look like an array."""
    tiles = {name: names[name] for name in names if meaning_of(name, DEFAULT_OPTIONS) is None}
    doubted = [question.mark for question in questions_about(tiles, 0, DEFAULT_OPTIONS)]
    return [name for name in names if name not in tiles or name in doubted or _BRACKET.search(name)]


def _in_single_quotes(name: str) -> str:
    """As a shell would read it. Without them, a comma at the line's end would pass for padding."""
    return shlex.quote(name) if "'" in name else f"'{name}'"


def _written(name: str, cols: int) -> str:
    """Without quotes, the names in a single column would be read as rows of characters."""
    return in_quotes(name) if cols == 1 or _NEEDS_QUOTES.search(name) else name
