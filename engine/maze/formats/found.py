"""What every reader returns, and the refusals that they share."""

from dataclasses import dataclass

from engine.inputs import MEGABYTE, InputError
from engine.maze.grid import NOWHERE, Maze, as_flags, neighbours, open_sides

MAX_UNPACKED_BYTES = 512 * MEGABYTE


@dataclass(frozen=True)
class FoundMaze:
    """A maze from a file, with its ride index (0 outside a park) and one-line warnings."""

    ride: int
    maze: Maze
    warnings: tuple[str, ...] = ()


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise InputError(f"The file unpacks to more than the limit of {limit} MB.")


def cut_off(what: str) -> InputError:
    return InputError(f"The {what} is cut off before its end. Copy or save it again.")


def damaged(what: str, how: str) -> InputError:
    return InputError(f"The {what} is damaged: {how}. Copy or save it again.")


def missing_tile_warnings(maze: Maze) -> list[str]:
    """A warning if gaps lead off the maze, other than the two of its entrance."""
    is_open = as_flags(open_sides(maze))
    leads_off = is_open & (neighbours(maze) == NOWHERE)
    if maze.entrance is not None:
        at_entrance = (maze.cells >> 1 == maze.entrance.faced_tile).all(axis=1)
        leads_off[at_entrance, (maze.entrance.direction + 2) % 4] = False
    if not leads_off.any():
        return []
    return ["The outer hedge has gaps that lead nowhere, so tiles may be missing."]
