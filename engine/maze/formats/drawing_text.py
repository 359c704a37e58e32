"""The lines of a text drawing, and what forums, mail and editors do to them.

A *sheet* is the title line, the picture's rows and a few notes: where the maze lies in its park,
and any gate that the picture can't show because it isn't where the game would put one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from json import detect_encoding

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.maze.formats.found import MAX_GATES, cut_off
from engine.maze.grid import Gate

VERSION = 1

HEDGE, PATH, OUTSIDE, BLOCK, ENTRANCE, EXIT = b"#", b".", b"/", b"%", b"E", b"X"
ARROWS = (b"<", b"^", b">", b"v")
"""A gap that guests pass only in direction 0, 1, 2 or 3."""

_TITLE = f"Dead Ends maze, version {VERSION}"
_KEY = {
    HEDGE: "hedge",
    PATH: "path",
    ENTRANCE: "entrance",
    EXIT: "exit",
    OUTSIDE: "outside",
    BLOCK: "block that guests walk through",
    **dict.fromkeys(ARROWS, "one way"),
}
_FACING = ("left", "up", "right", "down")
_MOST_LINES = 50_000
_BYTES_BEFORE_TITLE = 2**16

_FIND_TITLE = re.compile(r"dead\W{1,9}ends\W{1,9}maze\W{1,9}version\W{1,9}(\d{1,9})", re.I)
_BARE_PICTURE = re.compile(r"(?:[#./EX]{5,}\s+){5}")  # one tile is 5 rows of 5
_NOTE = re.compile(
    r"(corner|entrance|exit)\s+at\s+\(?(-?\d{1,5})\s*,\s*(-?\d{1,5})\)?"
    rf"(?:,?\s+facing\s+({'|'.join(_FACING)}))?\.?",
    re.I,
)
_LIKE_A_NOTE = re.compile(r"(corner|entrance|exit)( at)?\W+\d", re.I)
_ROW_WITH_LOWER_CASE_GATE = re.compile(r"[ex][#.][#./%<>^vexEX ]{3,}")
_MARKUP = re.compile(
    r"\[/?(?:code|quote|pre|tt)\]|</?(?:code|pre|br ?/?)>|[`\"\\\u200b\ufeff]", re.I
)
_REWRITES = {"…": "...", "&lt;": "<", "&gt;": ">", "\xa0": " ", "\u2212": "-"}
# Windows saves "…" and the hard space as the bytes 0x85 and 0xA0, which `text_of` leaves so.
_REWRITES |= {chr(0xDC85): "...", chr(0xDCA0): " "}
_DIVIDER = re.compile(r"([.#]) ?\1 ?\1")
_STRANGER = re.compile(f"[^{re.escape(b''.join(_KEY).decode())}]")


@dataclass
class Sheet:
    """The rows run from the top. `corner` is the bottom left tile."""

    rows: list[bytes] = field(default_factory=list)
    corner: tuple[int, int] = (0, 0)
    named_gates: list[tuple[bytes, Gate]] = field(default_factory=list)
    line_numbers: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def error(self, spot: NDArray[np.int64], cause: str) -> InputError:
        """The refusal of the character at (column, row from the bottom)."""
        return _error(self.line_numbers[-1 - spot[1]], spot[0], cause)


def is_drawing(data: bytes) -> bool:
    """Whether a file has a drawing's title near its start, or starts with a bare picture."""
    start = data[:_BYTES_BEFORE_TITLE].decode(detect_encoding(data), errors="replace")
    return bool(_FIND_TITLE.search(start) or _BARE_PICTURE.match(start))


def text_of(data: bytes) -> str:
    """A drawing is ASCII, so bytes that make no sense in the words around it can stay as bytes."""
    try:
        return data.decode(detect_encoding(data), errors="surrogateescape")
    except UnicodeDecodeError:  # half a character of UTF-16
        raise cut_off("drawing") from None


def write_sheet(sheet: Sheet) -> str:
    """The title, a key to the characters in use, the notes and the picture."""
    picture = b"\n".join(sheet.rows)
    key = ", ".join(f"{mark.decode()} {name}" for mark, name in _KEY.items() if mark in picture)
    notes = [f"Key: {key}"]
    if sheet.corner != (0, 0):
        notes.append("Corner at {},{}".format(*sheet.corner))
    for letter, (x, y, direction) in sheet.named_gates:
        notes.append(f"{_KEY[letter].title()} at {x},{y} facing {_FACING[direction]}")
    return "\n".join([_TITLE, *notes, picture.decode(), ""])


def read_sheet(text: str) -> Sheet:
    """The first drawing in a text, which may have other words before and after it."""
    for rewritten, original in {"\r\n": "\n", "\r": "\n", **_REWRITES}.items():
        text = text.replace(rewritten, original)
    title = _FIND_TITLE.search(text)
    if title is None:
        raise InputError(f'A drawing starts with the line "{_TITLE}". Put that above it.')
    if int(title[1]) > VERSION:
        raise InputError(f"The drawing is of version {title[1]}. Update Dead Ends to open it.")
    sheet, end = Sheet(), len(text)
    if second := _FIND_TITLE.search(text, title.end()):
        sheet.warnings.append("The text holds several drawings. Only the first was opened.")
        end = second.start()
    first_line = text.count("\n", 0, title.end()) + 1
    rows, unread = [], []
    for number, line in _tidy_lines(text[title.end() : end], first_line):
        if note := _NOTE.fullmatch(line):
            _add_note(sheet, number, note)
        elif _is_row(line):
            rows.append((number, line))
        elif _LIKE_A_NOTE.match(line):
            unread.append(number)
    if unread:
        sheet.warnings.append(
            f"Line {unread[0]} of the drawing was left out. To place a corner or a gate, write "
            '"Corner at 10,20" or "Exit at 3,-1 facing up".'
        )
    for number, line in rows[: _picture_height([line for _, line in rows])]:
        _add_row(sheet, number, line)
    _check_shape(sheet)
    return sheet


def _tidy_lines(text: str, first: int) -> Iterator[tuple[int, str]]:
    """Numbered lines, without the markup, quoting and indents that a post puts round them."""
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"The drawing is longer than the limit of {_MOST_LINES:,} lines.")
    for number, line in enumerate(_MARKUP.sub("", text).split("\n"), first):
        yield number, line.lstrip("> \t").rstrip(",; \t")


def _is_row(line: str) -> bool:
    """Whether 3/4 of a line is picture. One with a slip in it must be refused, not skipped."""
    if _ROW_WITH_LOWER_CASE_GATE.fullmatch(line):
        return True
    marks = sum(line.count(mark.decode()) for mark in _KEY)
    has_edge = line.startswith(("#", "/", ".", "E", "X")) and len(line) >= 4
    return has_edge and marks + line.count(" ") >= 0.75 * len(line)


def _picture_height(lines: list[str]) -> int:
    """How many of these lines are picture. A post may go on with lines of dots or hashes."""
    for height in range(len(lines), 1, -1):
        last = lines[height - 1]
        is_as_wide = len(last) == len(lines[0])
        if is_as_wide and height % 4 == 1 and PATH.decode() not in last[::2]:  # posts are no path
            return height
        if not _DIVIDER.match(last) or (is_as_wide and len(set(last) - {" "}) > 1):
            break
    return len(lines)


def _add_row(sheet: Sheet, number: int, line: str) -> None:
    row = line.replace(" ", ".").replace("e", "E").replace("x", "X").replace("V", "v")
    if stranger := _STRANGER.search(row):
        raise _error(number, stranger.start(), f"{stranger[0]!r} has no meaning in a drawing")
    sheet.rows.append(row.encode())
    sheet.line_numbers.append(number)


def _add_note(sheet: Sheet, number: int, note: re.Match[str]) -> None:
    name, x, y, facing = note[1].lower(), int(note[2]), int(note[3]), note[4]
    if name == "corner":
        sheet.corner = x, y
    elif facing is None:
        raise _error(number, note.end(), 'add which way it points, such as "facing up"')
    else:
        gate = Gate(x, y, _FACING.index(facing.lower()))
        sheet.named_gates.append((ENTRANCE if name == "entrance" else EXIT, gate))


def _check_shape(sheet: Sheet) -> None:
    if not sheet.rows:
        raise InputError("The drawing has no picture below its title.")
    lengths = np.array([len(row) for row in sheet.rows])
    usual, counts = np.unique(lengths, return_counts=True)
    width, height = usual[counts.argmax()], len(lengths)
    for row in np.flatnonzero(lengths != width)[:1]:
        raise InputError(
            f"Line {sheet.line_numbers[row]} of the drawing has {lengths[row]} characters, where "
            f"the others have {width}. Check it, and copy drawings from a forum's code block."
        )
    if width % 4 != 1 or height % 4 != 1 or height == 1:
        raise InputError(
            f"The drawing is {width} characters wide and {height} high. "
            "Each must be 4 for every tile and 1 more: 5, 9, 13 and so on."
        )
    drawn_gates = sum(row.count(ENTRANCE) + row.count(EXIT) for row in sheet.rows)
    if drawn_gates + len(sheet.named_gates) > MAX_GATES:
        raise InputError(f"The drawing has more than the limit of {MAX_GATES:,} gates.")


def _error(line: int, column: int, cause: str) -> InputError:
    return InputError(f"Line {line}, character {column + 1} of the drawing: {cause}.")
