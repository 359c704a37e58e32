"""Boards as plain text: reading each block between blank lines, and writing a board.

What we write is the rows alone, unless they would open as another game. Then a first line says
what they mean:

    # deadends-board version=2 shift=down outside=no stone=X
"""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, pairwise

import numpy as np

from engine.inputs import MEGABYTE, InputError
from engine.lianliankan.board import EMPTY, MAX_SIDE, STANDARD_RULES, STONE, Board, Rules
from engine.lianliankan.formats import lines, marks
from engine.lianliankan.formats.lines import PADDING, Layout
from engine.lianliankan.formats.puzzle import (
    MAX_BOARDS,
    BadBoard,
    Entry,
    amended,
    check_board_count,
)
from engine.lianliankan.formats.questions import DEFAULT_OPTIONS, Answer, Question, ReadOptions
from engine.lianliankan.formats.records import check_version
from engine.text import quoted
from engine.work import Progress, silent

FORMAT = lines.OURS
VERSION = 2
# A spreadsheet may have put the line in quotes, and separators after it.
HEADER = re.compile(rf'^[ \t]*"?# *{FORMAT}\b(.*?)"?[{PADDING}]*$\n?', re.MULTILINE)

_BLANK_LINES = "blank lines"
_BLANK_LINES_QUESTION = Question(
    "Do the blank lines divide boards, or are the rows one board?",
    f"If they are one, take the blank lines out or use --ignore '{_BLANK_LINES}'.",
    (Answer("One board", "ignore", (_BLANK_LINES,)), Answer("Several", "keep", (_BLANK_LINES,))),
)
_MAX_LINE = 16 * MAX_SIDE**2  # characters, as in a whole board on one line
_NUMBERS = re.compile(
    rf"""(?P<above> (?: Level[ ]\d++\n )?+ (?: \#[ ] (?!{FORMAT}) [a-zA-Z]{{2}} .*+\n )*+ )
         (?P<rows> [ ]*+ [0-9.]++ [ ]++ [0-9.] [0-9. \n]*+
                 | [0-9]++ , [ ]?+ [0-9]++ (?: (?:,[ ]?+|\n) [0-9]++ )*+ )""",
    re.VERBOSE,
)
_DOT_IN_DOUBT = re.compile(r"\S\.|\.\S|\b0+\b")  # a dot in a number, or zeros as well as dots
_ROW_END = -1
_NEEDS_QUOTES = re.compile(f"[{PADDING}:=─-╿]|^[-=#/<`\"'“\N{LEFT SINGLE QUOTATION MARK}]")


def read_text(text: str, options: ReadOptions, progress: Progress = silent) -> list[Entry]:
    """An entry for each board. A block that is only titles and comments goes to the one below."""
    blocks = _blocks_in(text, options)
    entries, above = list[Entry](), Layout()
    is_plain = not (options.empty or options.width or options.ignore or options.explains("#"))
    for at, block in enumerate(blocks):
        progress(at / len(blocks))
        if lines.SIZE.fullmatch(block) and "\n" in "".join(blocks[at + 1 : at + 2]):
            above.skip(block, "title")
            continue
        puzzle = _plain_numbers(block, options, above) if is_plain else None
        for entry in [puzzle] if puzzle else _entries_in(block, options, above, len(blocks) == 1):
            entries.append(amended(entry, above.notes, (), tuple(above.skipped)))
            above = Layout() if above.notes else above
    check_board_count(len(entries))
    if not entries:
        raise InputError(marks.NO_BOARD)
    below = tuple((MAX_SIDE, line) for _, line in above.skipped)
    return [*entries[:-1], amended(entries[-1], above.notes, (), below)]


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
    tiles = {kind: (names or {}).get(kind, str(kind)) for kind in sorted(counts)}
    if len(
        {name for name in tiles.values() if name == marks.name_in(name)} - set(marks.BLANKS)
    ) < len(tiles):
        tiles = {kind: str(kind) for kind in tiles}
    stone = next(mark for n in count(1) if (mark := "X" * n) not in tiles.values())
    names = {**tiles, EMPTY: ".", STONE: stone}
    cells = {kind: _written(name, board.cols) for kind, name in names.items()}
    width = max(len(cells[kind]) for row in grid for kind in row)
    text = "".join(" ".join(cells[kind].rjust(width) for kind in row) + "\n" for row in grid)

    rules = rules or STANDARD_RULES
    settings = [f"shift={rules.shift}"] * (rules.shift != "none")
    settings += ["outside=no"] * (not rules.outside) + [f"stone={stone}"] * bool(board.stone_count)
    misleading = _misleading({name: counts[kind] for kind, name in tiles.items()})
    # Without quotes, a comma at the line's end would pass for padding.
    settings += [
        "tile=" + (shlex.quote(name) if "'" in name else f"'{name}'") for name in misleading
    ]
    if not settings and not (board.tile_count and read_text(text, DEFAULT_OPTIONS)[0].questions):
        return text
    return " ".join([f"# {FORMAT} version={VERSION}", *settings]) + "\n" + text


def _blocks_in(text: str, options: ReadOptions) -> list[str]:
    """The text, cut at each blank line and before each numbered title."""
    # Where tabs separate cells, a line of them is a row of blank cells and no blank line.
    white = " " if "\t" in text and re.search(r"\S\t+\S", text) else lines.WHITE
    gap = rf"\n(?:[{white}]*+\n)++"
    if not text.isascii() or text.lower() != text.upper():  # far quicker than the search
        gap += rf"|\n(?={lines.NUMBERED_TITLE})"
    pieces = re.split(gap, f"\n\n{text}\n\n", maxsplit=2 * MAX_BOARDS)
    pieces = [piece for piece in pieces if piece.strip(PADDING)]
    check_board_count(len(pieces))
    blocks = pieces[:1]
    for before, piece in pairwise(pieces):
        is_short = "\n" not in before or "\n" not in piece
        if _BLANK_LINES in options.ignore or (is_short and _belong_together(before, piece)):
            blocks[-1] += "\n" + piece
        else:
            blocks.append(piece)
    return blocks


def _belong_together(before: str, piece: str) -> bool:
    """Whether a lone line is our first line, or a row of the sheet beside it."""
    above, below = before.rpartition("\n")[2], piece.partition("\n")[0]
    is_sheet = any(above.count(mark) == below.count(mark) > 0 for mark in ",;\t")
    return (is_sheet and "# " not in (above[:2], below[:2])) or bool(HEADER.fullmatch(before))


def _entries_in(block: str, options: ReadOptions, above: Layout, is_alone: bool) -> Iterator[Entry]:
    """The boards of a block. If it has none, its lines join those `above` the next."""
    rules, width = None, options.width
    try:
        if header := HEADER.search(block):
            rules, options = _read_header(header[1], options)
        is_large = len(block) > MEGABYTE and not width
        if is_large or max(map(len, block.split("\n", 2 * MAX_BOARDS))) > _MAX_LINE:
            raise InputError(marks.TOO_LARGE)
        layouts = lines.layouts_of(HEADER.sub("", block), options, is_alone)
    except InputError as error:
        yield BadBoard(str(error))
        return
    for layout in layouts:
        if not layout.rows:
            above.notes += layout.notes
            above.skipped += layout.skipped
        elif len(layout.rows) == 1 and not is_alone and _BLANK_LINES not in options.keep:
            layout.doubts.append(_BLANK_LINES_QUESTION)
        for rows in marks.boards_in(layout.rows, width) if layout.rows else ():
            entry = marks.entry_of(rows, options)
            questions = layout.questions + layout.doubts * isinstance(entry, BadBoard)
            yield amended(entry, layout.notes, questions, tuple(layout.skipped), rules)


def _plain_numbers(block: str, options: ReadOptions, above: Layout) -> Entry | None:
    """A short cut for the usual block of a long file: equal rows of numbers that leave no doubt.

    It gives what the general rules would, in less time than the solver needs for the board.
    """
    found = _NUMBERS.fullmatch(block) if len(block) < _MAX_LINE else None
    rows = found["rows"] if found else ""
    if not found or ("." in rows and _DOT_IN_DOUBT.search(rows)):
        return None
    spaced = rows.replace(",", " ").replace(".", "0").replace("\n", f" {_ROW_END} ")
    numbers, height = np.fromstring(f"{spaced} {_ROW_END}", np.int64, sep=" "), rows.count("\n") + 1
    step = len(numbers) // height
    if height < 2 or numbers[step - 1 :: step].tolist() != [_ROW_END] * height:
        return None
    (corner, *top), left = numbers[:3].tolist(), numbers[step : 3 * step : step].tolist()
    is_numbered = (corner == 0 and [1, 2] in (top, left)) or [corner, *left] == [1, 1, 1]
    if is_numbered or abs(top[0] - top[1]) == abs(left[0] - left[-1]) == 1:  # perhaps labels
        return None
    entry = marks.entry_of_numbers(numbers.reshape(height, step)[:, :-1], options)
    for line in found["above"].splitlines() if entry else ():
        above.skip(line, "comment" if line[0] == "#" else "title")
    return replace(entry, marks={".": EMPTY}) if entry and "." in rows else entry


def _read_header(text: str, options: ReadOptions) -> tuple[Rules, ReadOptions]:
    """The rules in what follows the format's name, and the options with the marks that it names."""
    try:
        pairs = [word.partition("=")[::2] for word in shlex.split(text)]
    except ValueError:
        raise InputError(f"The board's first line has an open quote: {quoted(text)}.") from None
    values = dict(pairs)
    version = values.get("version", "")[: marks.MAX_NAME]
    check_version("board", int(version) if version.isdecimal() else None, VERSION)
    if values.get("outside", "yes") not in ("yes", "no"):
        raise InputError("In the board's first line, write outside=yes or outside=no.")
    rules = Rules(values.get("outside") != "no", values.get("shift", "none")[: marks.MAX_NAME])
    for option, mark in pairs:
        if option in ("stone", "tile") and not options.explains(marks.name_in(mark)):
            options = options.answered(Answer("", option, (marks.name_in(mark),)))
    return rules, replace(options, keep=(*options.keep, FORMAT))


def _misleading(counts: Mapping[str, int]) -> list[str]:
    """The names that a reader would take for marks or ask about, or that look like an array."""
    legend = marks.legend_of(counts, DEFAULT_OPTIONS)
    doubted = {*legend.marks, *(question.answers[0].values[0] for question in legend.questions)}
    return [name for name in counts if name in doubted or re.search(r"[][{}()]", name)]


def _written(name: str, cols: int) -> str:
    """A name as a cell. Without quotes, those of a single column would be rows of characters."""
    if cols > 1 and not _NEEDS_QUOTES.search(name):
        return name
    return name.join(next((pair for pair in lines.QUOTES if pair[1] not in name), lines.QUOTES[0]))
