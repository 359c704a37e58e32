"""What every reader returns, and the refusals that they share."""

from dataclasses import dataclass

from engine.inputs import MEGABYTE, InputError
from engine.maze.grid import NOWHERE, Maze, as_flags, neighbours, open_sides

MAX_UNPACKED_BYTES = 512 * MEGABYTE
MAX_GATES = 1_000
"""In a drawing or a code. A maze in the game has two."""

WALLS = ("brick", "hedge", "ice", "wood")
"""What a maze's hedges can look like, in the order in which the game numbers them."""
USUAL_WALL = "hedge"
USUAL_CAPACITY = 16
MAZE_RIDE = 20
"""A maze's type of ride."""

_LONGEST_NAME = 100


@dataclass(frozen=True)
class FoundMaze:
    """A maze from a file, with what the file says about its ride.

    Attributes:
        ride: The ride's number in its park, or 0 outside a park.
        maze: Its tiles, hedges and gates.
        warnings: A sentence for each thing in the file that the user should know about.
        name: The ride's name, such as "Maze 1", or None if the file has none.
        capacity: The most guests inside at a time, or None if the file doesn't say.
        wall: "brick", "hedge", "ice" or "wood". It changes only the maze's looks.
    """

    ride: int
    maze: Maze
    warnings: tuple[str, ...] = ()
    name: str | None = None
    capacity: int | None = None
    wall: str = USUAL_WALL


def plain_name(text: str, longest: int = _LONGEST_NAME) -> str:
    """A name from a file, cut short and with nothing that would break a line or a terminal."""
    return "".join(filter(str.isprintable, text))[:longest].strip()


def wall_numbered(number: int) -> str:
    """The wall that the game numbers so, or the usual one if it has none such."""
    return WALLS[number] if number < len(WALLS) else USUAL_WALL


def check_unpacked_size(size: int) -> None:
    """Raise `InputError` for a file that unpacks to too many bytes."""
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise InputError(f"The file unpacks to more than the limit of {limit} MB.")


def cut_off(what: str) -> InputError:
    return InputError(f"The {what} is cut off before its end. Copy or save it again.")


def damaged(what: str, how: str) -> InputError:
    return InputError(f"The {what} is damaged: {how}. Copy or save it again.")


def has_outer_gaps(maze: Maze) -> bool:
    """Whether gaps lead off the maze, other than those of its gates."""
    is_open = as_flags(open_sides(maze))
    leads_off = is_open & (neighbours(maze) == NOWHERE)
    if maze.entrance is not None:
        at_entrance = (maze.cells >> 1 == maze.entrance.faced_tile).all(axis=1)
        leads_off[at_entrance, (maze.entrance.direction + 2) % 4] = False
    return bool(leads_off.any())


def missing_tile_warnings(maze: Maze) -> list[str]:
    """The warning for a design or a drawing whose outer hedge has gaps that lead to nothing."""
    if not has_outer_gaps(maze):
        return []
    return ["The outer hedge has gaps that lead nowhere, so tiles may be missing."]
