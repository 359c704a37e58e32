"""Our own format: a maze drawn in text, to paste into a forum and to edit by hand.

Counted from 0 at the bottom left, a character is a *cell* where its row and column are both odd,
a *post* where both are even, and otherwise the *side* between two cells. So a tile is 4 characters
across, and the post in the middle of its edge can name a gate. No character is a space or
anything else that a forum would drop.

A *sheet* is the title line, the picture's rows and a few notes: where the maze lies in its park,
and any gate that the picture can't show because it isn't where the game would put one. Reading a
sheet undoes what forums, mail and editors do to its lines.
"""

import re
from dataclasses import dataclass, field
from json import detect_encoding

import numpy as np
from numpy.typing import NDArray

from engine.inputs import MAX_FILE_BYTES, InputError
from engine.maze.formats.found import MAX_GATES, FoundMaze, cut_off, missing_tile_warnings
from engine.maze.grid import (
    HEDGE_BIT,
    MAX_TILES,
    QUADRANT_CELL,
    SOLID_BIT,
    STEP,
    Gate,
    Maze,
    as_flags,
    faces_from_outside,
    neighbours,
    open_sides,
    tile_index,
    with_clear_gates,
)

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

Picture = NDArray[np.bytes_]
"""Characters at [column, row], with y up."""

_CELLS = 1 + 2 * QUADRANT_CELL
_SIDES = _CELLS[:, None] + STEP
_POSTS = np.mgrid[0:5:2, 0:5:2].reshape(2, -1).T
"""Where a tile's characters lie, from its corner: [quadrant], [quadrant, direction] and all."""
_DIRECTIONS = np.arange(4)


@dataclass
class _Sheet:
    """The lines of a drawing. The rows run from the top, and `corner` is the bottom left tile."""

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
    """The file as text. A drawing is ASCII, so odd bytes in the words around it stay as bytes."""
    try:
        return data.decode(detect_encoding(data), errors="surrogateescape")
    except UnicodeDecodeError:  # half a character of UTF-16
        raise cut_off("drawing") from None


def write_drawing(maze: Maze) -> str:
    """Draw a maze as text that `read_mazes` reads back bit for bit.

    Args:
        maze: Any maze, with or without its gates.

    Returns:
        A title line, a key and the picture, with 4 characters each way for a tile.

    Raises:
        InputError: If the tiles lie so far apart that the picture would pass 32 MB.
    """
    corner = maze.tiles.min(axis=0)
    width, height = (4 * np.ptp(maze.tiles, axis=0) + 5).tolist()
    if width * height > MAX_FILE_BYTES // 2:
        raise InputError("The maze's tiles lie too far apart to draw as text.")
    picture = np.full((width, height), OUTSIDE)
    at = 4 * (maze.tiles - corner)
    picture[_spots(at, _POSTS)] = HEDGE
    picture[_spots(at, _CELLS)] = _cell_marks(maze)
    picture[_spots(at, _SIDES)] = _side_marks(maze)
    notes = ["Corner at {},{}".format(*corner)] if corner.any() else []
    entrances = [(ENTRANCE, maze.entrance)] if maze.entrance else []
    for letter, gate in entrances + [(EXIT, gate) for gate in maze.exits]:
        post = tuple(4 * (np.array(gate[:2]) - corner) + 2 + 2 * STEP[gate.direction])
        # The picture shows a gate only if it and its tile are as the game would leave them.
        is_blocked = maze.hedges[tile_index(maze, gate.faced_tile)] & gate.cleared_bits
        if faces_from_outside(maze, gate) and not is_blocked and picture[post] == HEDGE:
            picture[post] = letter
        else:
            name, facing = _KEY[letter].title(), _FACING[gate.direction]
            notes.append(f"{name} at {gate.x},{gate.y} facing {facing}")
    rows = b"\n".join(row.tobytes() for row in picture.T[::-1])
    key = ", ".join(f"{mark.decode()} {name}" for mark, name in _KEY.items() if mark in rows)
    return "\n".join([_TITLE, f"Key: {key}", *notes, rows.decode(), ""])


def read_drawing(text: str) -> FoundMaze:
    """The first drawing in a text. A mistake raises an `InputError` that names its place."""
    sheet = _read_sheet(text)
    picture = np.frombuffer(b"".join(sheet.rows), "S1").reshape(len(sheet.rows), -1)[::-1].T
    is_tile = picture[1::4, 1::4] != OUTSIDE
    if not 0 < np.count_nonzero(is_tile) <= MAX_TILES:
        raise InputError(f"The drawing has {is_tile.sum():,} tiles, not 1 to {MAX_TILES:,}.")
    _check_marks(sheet, picture, is_tile)
    places = np.argwhere(is_tile)
    bare = Maze((places + sheet.corner).astype(np.int32), _hedges(picture, 4 * places))

    posts = [(mark, post) for mark in (ENTRANCE, EXIT) for post in np.argwhere(picture == mark)]
    drawn = [(letter, _gate_at(sheet, bare, post)) for letter, post in posts]
    hedges = with_clear_gates(bare, [gate for _, gate in drawn]).hedges
    gates = sheet.named_gates + drawn
    entrances = [gate for letter, gate in gates if letter == ENTRANCE]
    if len(entrances) > 1:
        raise InputError(f"The drawing has {len(entrances)} entrances. Keep one.")
    exits = tuple(gate for letter, gate in gates if letter == EXIT)
    maze = Maze(bare.tiles, hedges, entrances[0] if entrances else None, exits)
    return FoundMaze(0, maze, (*sheet.warnings, *missing_tile_warnings(maze)))


def _spots(
    corners: NDArray[np.integer], offsets: NDArray[np.integer]
) -> tuple[NDArray[np.int64], ...]:
    """The index into a picture of each offset from each tile's corner."""
    return tuple(np.add.outer(corners[:, axis], offsets[..., axis]) for axis in (0, 1))


def _cell_marks(maze: Maze) -> Picture:
    is_solid = (maze.hedges[:, None] >> SOLID_BIT) & 1 == 1
    is_shut = open_sides(maze).reshape(-1, 4) == 0
    return np.where(is_solid, np.where(is_shut, HEDGE, BLOCK), PATH)


def _side_marks(maze: Maze) -> Picture:
    sides, beside = open_sides(maze), neighbours(maze)
    way_out = as_flags(sides)
    way_back = np.where(beside >= 0, way_out[beside, _DIRECTIONS ^ 2], way_out)
    arrows = np.array(ARROWS)
    marks = np.select(
        [way_out & way_back, way_out, way_back], [PATH, arrows, arrows[_DIRECTIONS ^ 2]], HEDGE
    )
    return marks.reshape(-1, 4, 4)


def _hedges(picture: Picture, corners: NDArray[np.int64]) -> NDArray[np.uint16]:
    """The bits of each tile. A cell drawn as hedge is shut where no arrow says otherwise."""
    cells, sides = picture[_spots(corners, _CELLS)], picture[_spots(corners, _SIDES)]
    beyond = np.pad(picture == HEDGE, 1)[_spots(corners + 1, _SIDES + STEP)]
    is_path = (sides == PATH) & (cells != HEDGE)[..., None] & ~beyond
    is_barred = ~is_path & (sides != np.array(ARROWS))
    bits = np.bitwise_or.reduce(is_barred << HEDGE_BIT, axis=(1, 2))
    return np.array(bits | ((cells != PATH) << SOLID_BIT).sum(axis=1), np.uint16)


def _check_marks(sheet: _Sheet, picture: Picture, is_tile: NDArray[np.bool_]) -> None:
    """Refuse a character in a place where it would be ignored or misread."""
    for x, y in _CELLS:
        cells = picture[x::4, y::4]
        for spot in np.argwhere((cells != OUTSIDE) != is_tile)[:1]:
            raise sheet.error(4 * spot + (x, y), "a tile needs all four of its cells, or none")
    one_way = np.zeros(picture.shape, bool)
    one_way[4:-1:4, 1::2] = np.isin(picture[4:-1:4, 1::2], ARROWS[0::2])
    one_way[1::2, 4:-1:4] = np.isin(picture[1::2, 4:-1:4], ARROWS[1::2])
    for spot in np.argwhere(np.isin(picture, ARROWS) & ~one_way)[:1]:
        raise sheet.error(spot, "a one-way gap must lead from one tile to the next")


def _gate_at(sheet: _Sheet, maze: Maze, post: NDArray[np.int64]) -> Gate:
    for direction, step in enumerate(STEP):
        place, off_centre = np.divmod(post - 2 * step - 2, 4)
        x, y = (place + sheet.corner).tolist()
        gate = Gate(x, y, direction)
        if not off_centre.any() and faces_from_outside(maze, gate):
            return gate
    raise sheet.error(post, "an entrance or exit goes in the middle of a tile's outer edge")


def _read_sheet(text: str) -> _Sheet:
    """The first drawing in a text, which may have other words before and after it."""
    for rewritten, original in {"\r\n": "\n", "\r": "\n", **_REWRITES}.items():
        text = text.replace(rewritten, original)
    title = _FIND_TITLE.search(text)
    if title is None:
        raise InputError(f'A drawing starts with the line "{_TITLE}". Put that above it.')
    if int(title[1]) > VERSION:
        raise InputError(f"The drawing is of version {title[1]}. Update Dead Ends to open it.")
    sheet, end = _Sheet(), len(text)
    if second := _FIND_TITLE.search(text, title.end()):
        sheet.warnings.append("The text holds several drawings. Only the first was opened.")
        end = second.start()
    first_line = text.count("\n", 0, title.end()) + 1
    if text.count("\n", title.end(), end) > _MOST_LINES:
        raise InputError(f"The drawing is longer than the limit of {_MOST_LINES:,} lines.")
    rows, unread = [], []
    lines = _MARKUP.sub("", text[title.end() : end]).split("\n")
    for number, posted in enumerate(lines, first_line):
        line = posted.lstrip("> \t").rstrip(",; \t")  # without quoting and indents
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


def _is_row(line: str) -> bool:
    """Whether 3/4 of a line is picture. One with a mistake must be refused, not skipped."""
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


def _add_row(sheet: _Sheet, number: int, line: str) -> None:
    row = line.replace(" ", ".").replace("e", "E").replace("x", "X").replace("V", "v")
    if stranger := _STRANGER.search(row):
        raise _error(number, stranger.start(), f"{stranger[0]!r} has no meaning in a drawing")
    sheet.rows.append(row.encode())
    sheet.line_numbers.append(number)


def _add_note(sheet: _Sheet, number: int, note: re.Match[str]) -> None:
    name, x, y, facing = note[1].lower(), int(note[2]), int(note[3]), note[4]
    if name == "corner":
        sheet.corner = x, y
    elif facing is None:
        raise _error(number, note.end(), 'add which way it points, such as "facing up"')
    else:
        gate = Gate(x, y, _FACING.index(facing.lower()))
        sheet.named_gates.append((ENTRANCE if name == "entrance" else EXIT, gate))


def _check_shape(sheet: _Sheet) -> None:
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
