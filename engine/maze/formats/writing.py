"""Writing changed mazes back into the kind of file that they came from."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.inputs import InputError
from engine.maze.formats.design import Design
from engine.maze.formats.design_writing import design_suffix, rewrite_design
from engine.maze.formats.drawing import write_drawing
from engine.maze.formats.park_map import Park, set_hedges
from engine.maze.formats.reading import MazeFile, open_file, read_mazes
from engine.maze.grid import Maze, differ_only_in_hedges


class WrittenFile(NamedTuple):
    """A file to save.

    Attributes:
        data: Its content.
        suffix: The ending that its name needs, such as ".park".
    """

    data: bytes
    suffix: str


def write_mazes(data: bytes | str, mazes: Mapping[int, Maze], file_name: str = "") -> WrittenFile:
    """Make a file like the one that was read, with some of its mazes changed.

    In a park only the hedges change, and the park is read back before it is returned. A design
    keeps its capacity, wall and scenery. A zip gives the file inside it, a .sea gives an .sc6, and
    a .td4 gives a .td6.

    Args:
        data: The file, as it was given to `read_mazes`.
        mazes: The changed mazes, by the `ride` of their `FoundMaze`. The others stay as they are.
        file_name: The file's name, as it was given to `read_mazes`.

    Returns:
        The new file, and the ending for its name.

    Raises:
        InputError: If the file can't be read or lacks one of the rides, if a park's maze has other
            tiles or gates than before, or if the game could not place a design.
    """
    found, source = file = open_file(data, file_name)
    check_writable(file)
    before = {each.ride: each.maze for each in found}
    if unknown := mazes.keys() - before.keys():
        raise InputError(f"The file has no maze that is ride {unknown.pop()}.")
    after = before | dict(mazes)
    if isinstance(source, Park):
        return WrittenFile(_write_park(source, before, after), source.suffix)
    (maze,) = after.values()
    if isinstance(source, Design):
        return WrittenFile(rewrite_design(source, maze), design_suffix(maze))
    return WrittenFile(write_drawing(maze).encode(), ".txt")


def check_writable(file: MazeFile) -> None:
    """Raise `InputError` if the mazes come from several files, and so can't go back into one."""
    if file.source is None and len(file.mazes) > 1:
        raise InputError("The zip holds several files with mazes. Unzip it, and open one of them.")


def _write_park(park: Park, before: dict[int, Maze], after: dict[int, Maze]) -> bytes:
    changed = {ride: maze for ride, maze in after.items() if maze != before[ride]}
    for ride, maze in changed.items():
        if not differ_only_in_hedges(maze, before[ride]):
            raise InputError(
                f"Ride {ride} has other tiles or gates than in the park, and only hedges can be "
                "written into a park. Save it as a design instead."
            )
    set_hedges(park, changed)
    data = park.pack()
    if {found.ride: found.maze for found in read_mazes(data)} != after:
        raise InputError("The park did not read back as it was written. Save designs instead.")
    return data
