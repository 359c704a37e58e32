"""Our own format: a maze drawn in text, to paste into a forum and to edit by hand.

Counted from 0 at the bottom left, a character is a *cell* where its row and column are both odd,
a *post* where both are even, and otherwise the *side* between two cells. So a tile is 4 characters
across, and the post in the middle of its edge can name a gate. No character is a space or
anything else that a forum would drop. `drawing_text` deals with the lines around the picture.
"""

import numpy as np
from numpy.typing import NDArray

from engine.inputs import MAX_FILE_BYTES, InputError
from engine.maze.formats.drawing_text import (
    ARROWS,
    BLOCK,
    ENTRANCE,
    EXIT,
    HEDGE,
    OUTSIDE,
    PATH,
    Sheet,
    read_sheet,
    write_sheet,
)
from engine.maze.formats.found import FoundMaze, missing_tile_warnings
from engine.maze.grid import (
    ALL_HEDGES,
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
)

Picture = NDArray[np.bytes_]
"""Characters at [column, row], with y up."""

_CELLS = 1 + 2 * QUADRANT_CELL
_SIDES = _CELLS[:, None] + STEP
_POSTS = np.mgrid[0:5:2, 0:5:2].reshape(2, -1).T
"""Where a tile's characters lie, from its corner: [quadrant], [quadrant, direction] and all."""
_DIRECTIONS = np.arange(4)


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
    named_gates = []
    entrances = [(ENTRANCE, maze.entrance)] if maze.entrance else []
    for letter, gate in entrances + [(EXIT, gate) for gate in maze.exits]:
        post = tuple(4 * (np.array(gate[:2]) - corner) + 2 + 2 * STEP[gate.direction])
        if _is_as_placed(maze, gate) and picture[post] == HEDGE:
            picture[post] = letter
        else:
            named_gates.append((letter, gate))
    rows = [row.tobytes() for row in picture.T[::-1]]
    return write_sheet(Sheet(rows, (int(corner[0]), int(corner[1])), named_gates))


def read_drawing(text: str) -> FoundMaze:
    """The first drawing in a text. A slip in it raises an `InputError` that names its place."""
    sheet = read_sheet(text)
    picture = np.frombuffer(b"".join(sheet.rows), "S1").reshape(len(sheet.rows), -1)[::-1].T
    is_tile = picture[1::4, 1::4] != OUTSIDE
    if not 0 < np.count_nonzero(is_tile) <= MAX_TILES:
        raise InputError(f"The drawing has {is_tile.sum():,} tiles, not 1 to {MAX_TILES:,}.")
    _check_marks(sheet, picture, is_tile)
    places = np.argwhere(is_tile)
    bare = Maze((places + sheet.corner).astype(np.int32), _hedges(picture, 4 * places))

    hedges, gates = bare.hedges.copy(), list(sheet.named_gates)
    for letter in ENTRANCE, EXIT:
        for post in np.argwhere(picture == letter):
            gate = _gate_at(sheet, bare, post)
            hedges[tile_index(bare, gate.faced_tile)] &= ALL_HEDGES ^ gate.cleared_bits
            gates.append((letter, gate))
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


def _is_as_placed(maze: Maze, gate: Gate) -> bool:
    """Whether the gate and the tile that it faces are as the game would leave them."""
    hedges = maze.hedges[tile_index(maze, gate.faced_tile)]
    return faces_from_outside(maze, gate) and not hedges & gate.cleared_bits


def _hedges(picture: Picture, corners: NDArray[np.int64]) -> NDArray[np.uint16]:
    """A cell drawn as hedge is shut on each side where no arrow says otherwise."""
    cells, sides = picture[_spots(corners, _CELLS)], picture[_spots(corners, _SIDES)]
    beyond = np.pad(picture == HEDGE, 1)[_spots(corners + 1, _SIDES + STEP)]
    is_path = (sides == PATH) & (cells != HEDGE)[..., None] & ~beyond
    is_barred = ~is_path & (sides != np.array(ARROWS))
    bits = np.bitwise_or.reduce(is_barred << HEDGE_BIT, axis=(1, 2))
    return np.array(bits | ((cells != PATH) << SOLID_BIT).sum(axis=1), np.uint16)


def _check_marks(sheet: Sheet, picture: Picture, is_tile: NDArray[np.bool_]) -> None:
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


def _gate_at(sheet: Sheet, maze: Maze, post: NDArray[np.int64]) -> Gate:
    for direction, step in enumerate(STEP):
        place, off_centre = np.divmod(post - 2 * step - 2, 4)
        x, y = (place + sheet.corner).tolist()
        gate = Gate(x, y, direction)
        if not off_centre.any() and faces_from_outside(maze, gate):
            return gate
    raise sheet.error(post, "an entrance or exit goes in the middle of a tile's outer edge")
