"""Boards as plain text: reading each block between blank lines, and writing a board.

What we write is the rows alone, unless they would open as another game. Then a first line says
what they mean:

    # deadends-board version=2 shift=down outside=no stone=X
"""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise

import numpy as np

from engine.inputs import MEGABYTE, InputError
from engine.lianliankan.board import (
    EMPTY,
    MAX_SIDE,
    STANDARD_RULES,
    STONE,
    Board,
    Rules,
    check_size,
)
from engine.lianliankan.formats.lines import (
    LABELS,
    NUMBERED_TITLE,
    PADDING,
    QUOTES,
    WHITE,
    Form,
    Line,
    form_of,
    headings_in,
    layouts_of,
    notes_on,
)
from engine.lianliankan.formats.marks import (
    BLANKS,
    MAX_NAME,
    NO_BOARD,
    TOO_LARGE,
    entry_of,
    entry_of_numbers,
    legend_of,
    name_in,
)
from engine.lianliankan.formats.puzzle import (
    MAX_BOARDS,
    BadBoard,
    Entry,
    Puzzle,
    amended,
    check_board_count,
)
from engine.lianliankan.formats.questions import (
    DEFAULT_OPTIONS,
    MAX_ROWS,
    Answer,
    Question,
    ReadOptions,
)
from engine.lianliankan.formats.records import check_version
from engine.text import quoted
from engine.work import Progress, silent

FORMAT = "deadends-board"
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
_MAX_BLOCK = MEGABYTE
_MOST_HEADINGS = 20  # lines in a block that may be no board
_NEIGHBOURS = (1, 2, 3, -1, -2, -3)
# Where tabs separate cells, a line of them is a row of blank cells and no blank line.
_TAB_BETWEEN_CELLS = re.compile(r"\t(?<=\S\t)\t*+\S")
_BEFORE_A_TITLE = re.compile(rf"\n(?={NUMBERED_TITLE.pattern[4:]})", NUMBERED_TITLE.flags)
_NUMBERS = re.compile(
    rf"""(?P<above> (?: Level[ ]\d++\n )?+ (?: \#[ ] (?!{FORMAT}) [a-zA-Z]{{2}} .*+\n )*+ )
         (?P<rows> [ ]*+ [0-9.]++ [ ]++ [0-9.] [0-9. \n]*+
                 | [0-9]++ , [ ]?+ [0-9]++ (?: (?:,[ ]?+|\n) [0-9]++ )*+ )""",
    re.VERBOSE,
)
_DOT_IN_DOUBT = re.compile(r"\S\.|\.\S|\b0+\b")  # a dot in a number, or zeros as well as dots
_ROW_END = -1
_ONE_COMMENT = re.compile(r"# \w{2}.*")
_NEEDS_QUOTES = re.compile(f"[{PADDING}:=─-╿]|^[-=#/<`\"'“\N{LEFT SINGLE QUOTATION MARK}]")


def read_text(text: str, options: ReadOptions, progress: Progress = silent) -> list[Entry]:
    """An entry for each board. A block that is only titles and comments goes to the one below."""
    blocks = _blocks_in(text)
    if _BLANK_LINES in options.ignore:
        blocks = ["\n".join(blocks)]
    entries, above, header = list[Entry](), list[Line](), ""
    is_plain = not (options.empty or options.width or options.ignore or options.explains("#"))
    for at, block in enumerate(blocks):
        progress(at / len(blocks))
        if is_plain and not header and (puzzle := _plain_numbers(block, options)):
            found = [puzzle]
        elif not header and HEADER.fullmatch(block):  # a blank line has parted it from its board
            header = block + "\n"
            continue
        elif headings := _headings(blocks, at, options):
            above += headings
            continue
        else:
            found, header = list(_entries_in(header + block, options)), ""
        entries += [_with_lines(found[0], above, 0), *found[1:]] if above else found
        above = []
    check_board_count(len(entries))
    if not entries:
        raise InputError(NO_BOARD)
    entries[-1] = _with_lines(entries[-1], above, MAX_ROWS)
    if 1 < len(blocks) <= MAX_ROWS and _may_be_one_board(entries, blocks, options):
        return [amended(entry, questions=[_BLANK_LINES_QUESTION]) for entry in entries]
    return entries


def read_size(text: str) -> tuple[int, int]:
    """The rows and columns in a size such as 8x12. Any other text raises `InputError`."""
    size = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", text)
    if size is None:
        raise InputError(f"Write the size as rows x columns, such as 8x12, not {quoted(text)}.")
    rows, cols = map(int, size.groups())
    check_size(rows, cols)
    return rows, cols


def cut_into_rows(cells: list[str], width: int) -> list[list[str]]:
    return [cells[at : at + width] for at in range(0, len(cells), width)]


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
    if len({name for name in tiles.values() if name == name_in(name)} - set(BLANKS)) < len(tiles):
        tiles = {kind: str(kind) for kind in tiles}
    stone = next(mark for n in count(1) if (mark := "X" * n) not in tiles.values())
    marks = {EMPTY: ".", STONE: stone}
    cells = {kind: _written(name, board.cols) for kind, name in (tiles | marks).items()}
    width = max(len(cells[kind]) for row in grid for kind in row)
    text = "".join(" ".join(cells[kind].rjust(width) for kind in row) + "\n" for row in grid)

    rules = rules or STANDARD_RULES
    settings = [f"shift={rules.shift}"] * (rules.shift != "none")
    settings += ["outside=no"] * (not rules.outside) + [f"stone={stone}"] * bool(board.stone_count)
    misleading = _misleading({name: counts[kind] for kind, name in tiles.items()})
    settings += [f"tile={_in_single_quotes(name)}" for name in misleading]
    if not settings and not (board.tile_count and read_text(text, DEFAULT_OPTIONS)[0].questions):
        return text
    return " ".join([f"# {FORMAT} version={VERSION}", *settings]) + "\n" + text


def _blocks_in(text: str) -> list[str]:
    """The text, cut at each blank line and before each numbered title."""
    white = " " if "\t" in text and _TAB_BETWEEN_CELLS.search(text) else WHITE
    if not text.isascii() or text.lower() != text.upper():  # far quicker than the search
        text = _BEFORE_A_TITLE.sub("\n\n", text)
    pieces = re.split(rf"\n(?:[{white}]*+\n)++", f"\n\n{text}\n\n", maxsplit=2 * MAX_BOARDS)
    blocks = [block for block in pieces if block.strip(PADDING)]
    check_board_count(len(blocks))
    return _with_lone_rows_joined(blocks) if len(blocks) <= MAX_ROWS else blocks


def _with_lone_rows_joined(blocks: list[str]) -> list[str]:
    """In a sheet, one row is no board. It belongs to the rows of its width above or below it."""
    joined = blocks[:1]
    for before, block in pairwise(blocks):
        above, below = before.rpartition("\n")[2], block.partition("\n")[0]
        has_lone_row = above == before or below == block
        is_sheet = any(above.count(mark) == below.count(mark) > 0 for mark in ",;\t")
        if has_lone_row and is_sheet and not NUMBERED_TITLE.match(below):
            joined[-1] += "\n" + block
        else:
            joined.append(block)
    return joined


def _with_lines(entry: Entry, skipped: Sequence[Line], rows_above: int) -> Entry:
    return amended(
        entry, notes_on(skipped), skipped=tuple((rows_above, text) for text, _ in skipped)
    )


def _headings(blocks: Sequence[str], at: int, options: ReadOptions) -> list[Line]:
    """The lines of a block that is no board, judged by the nearest block that is one."""

    def form_in(block: str) -> Form:
        return form_of(tuple(block[:_MAX_LINE].split("\n")), options)

    def is_a_grid(form: Form) -> bool:
        return min(form.height, form.width) > 1

    block = blocks[at]
    if len(block) > _MAX_LINE or block.count("\n") > _MOST_HEADINGS or FORMAT in block:
        return []
    if len(blocks) == 1 or is_a_grid(form_in(block)):
        return [(block, "comment")] * bool(_ONE_COMMENT.fullmatch(block))
    near = [blocks[at + step] for step in _NEIGHBOURS if 0 <= at + step < len(blocks)]
    grids = filter(is_a_grid, (form_in(each) for each in near if "\n" in each))
    return headings_in(block.split("\n"), next(grids, None) or form_in(near[0]))


def _entries_in(block: str, options: ReadOptions) -> Iterator[Entry]:
    rules, width = None, options.width
    try:
        if header := HEADER.search(block):
            rules, options = _read_header(header[1], options)
        lines = HEADER.sub("", block).split("\n") if width or len(block) <= _MAX_BLOCK else []
        if not lines or len(lines) > 2 * MAX_BOARDS or max(map(len, lines)) > _MAX_LINE:
            raise InputError(TOO_LARGE)
        layouts = layouts_of(lines, options)
    except InputError as error:
        yield BadBoard(str(error))
        return
    for layout in layouts:
        boards = [layout.rows]
        if width and any(len(row) > width + 1 for row in layout.rows):
            boards = [cut_into_rows(row, width) for row in layout.rows]
        for entry in (entry_of(rows, options) for rows in boards):
            questions = layout.questions + layout.doubts * isinstance(entry, BadBoard)
            yield amended(entry, layout.notes, questions, tuple(layout.skipped), rules)


def _may_be_one_board(entries: list[Entry], blocks: list[str], options: ReadOptions) -> bool:
    """Whether bad boards may be the pieces of one, as when a copy has double-spaced the rows."""
    bad = sum(isinstance(entry, BadBoard) for entry in entries)
    if 2 * bad <= len(entries) or _BLANK_LINES in options.keep:
        return False
    whole = list(_entries_in("\n".join(blocks), options))
    return len(whole) == 1 and isinstance(whole[0], Puzzle)


def _plain_numbers(block: str, options: ReadOptions) -> Entry | None:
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
    is_like_pandas = corner == 0 and [1, 2] in (top, left)
    if is_like_pandas or abs(top[0] - top[1]) == abs(left[0] - left[-1]) == 1:  # perhaps labels
        return None
    entry = entry_of_numbers(numbers.reshape(height, step)[:, :-1], options)
    if entry and "." in rows:
        entry = replace(entry, marks={".": EMPTY})
    if entry is None or not found["above"]:
        return entry
    roles = (
        (text, "comment" if text[0] == "#" else "title") for text in found["above"].splitlines()
    )
    return _with_lines(entry, list(roles), 0)


def _read_header(text: str, options: ReadOptions) -> tuple[Rules, ReadOptions]:
    """The rules in what follows the format's name, and the options with the marks that it names."""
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
    for option, mark in pairs:
        if option in ("stone", "tile") and not options.explains(name_in(mark)):
            options = options.answered(Answer("", option, (name_in(mark),)))
    return rules, replace(options, keep=(*options.keep, LABELS))


def _misleading(counts: Mapping[str, int]) -> list[str]:
    """The names that a reader would take for marks or ask about, or that look like an array."""
    legend = legend_of(counts, DEFAULT_OPTIONS)
    doubted = {*legend.marks, *(question.answers[0].values[0] for question in legend.questions)}
    return [name for name in counts if name in doubted or re.search(r"[][{}()]", name)]


def _in_single_quotes(name: str) -> str:
    """A name for the first line. Without quotes, a comma at its end would pass for padding."""
    return shlex.quote(name) if "'" in name else f"'{name}'"


def _written(name: str, cols: int) -> str:
    """A name as a cell. Without quotes, those of a single column would be rows of characters."""
    if cols > 1 and not _NEEDS_QUOTES.search(name):
        return name
    return name.join(next((pair for pair in QUOTES if pair[1] not in name), QUOTES[0]))
