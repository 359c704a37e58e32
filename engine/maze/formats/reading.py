"""Telling maze files apart by their content."""

from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from engine.inputs import InputError, check_file_size
from engine.maze.formats.archive import DESIGN_SUFFIXES, PARK_SUFFIXES, is_zip, maze_files
from engine.maze.formats.classic_park import decipher
from engine.maze.formats.design import Design, has_design_checksum, read_design
from engine.maze.formats.drawing import read_drawing
from engine.maze.formats.drawing_text import is_drawing, text_of
from engine.maze.formats.found import FoundMaze, damaged, plain_name
from engine.maze.formats.openrct2_park import MAGIC, unpack_openrct2_park
from engine.maze.formats.park_map import MOST_PIECES, Park, find_mazes
from engine.maze.formats.rct1_park import is_rct1_park, unpack_rct1_park
from engine.maze.formats.rct2_park import is_rct2_park, unpack_rct2_park
from engine.text import counted


class MazeFile(NamedTuple):
    """A file's mazes, and what is needed to write them back."""

    mazes: list[FoundMaze]
    source: Park | Design | None = None
    """None for a text drawing, and for a zip of several files."""


def read_mazes(data: bytes | str, file_name: str = "") -> list[FoundMaze]:
    """Find the mazes in a saved park, a design, a text drawing or a zip of these.

    Args:
        data: The file's content, or the text of a drawing.
        file_name: The file's name or path. Only a .sea needs it, since its name is its key.

    Returns:
        At least one maze, in the order of their rides. The mazes of a zip with several files
        are numbered from 0 instead, and named after their files.

    Raises:
        InputError: If the file has no maze, is damaged, or passes a limit.

    Example:
        `read_mazes(Path("My park.park").read_bytes())[0].name` might be "Maze 1".
    """
    return open_file(data, file_name).mazes


def open_file(data: bytes | str, file_name: str, most: int | None = None) -> MazeFile:
    """`read_mazes`, with the unpacked file too. At `most` so many mazes come from one park."""
    if isinstance(data, str):
        check_file_size(data.encode(errors="replace"))
        return MazeFile([read_drawing(data)])
    check_file_size(data)
    if is_zip(data):
        return _open_zip(data, most)
    return _open_one(data, PurePath(file_name).name, most)


def _open_one(data: bytes, name: str, most: int | None) -> MazeFile:
    if not data:
        raise InputError("The file is empty.")
    if is_drawing(data):
        return MazeFile([read_drawing(text_of(data))])
    if park := _unpack_park(data, name):
        return MazeFile(find_mazes(park, most), park)
    if design := read_design(data):
        return MazeFile([design.found], design)
    if name.lower().endswith(PARK_SUFFIXES + DESIGN_SUFFIXES):
        raise damaged("file", f"it is cut off, or is no {PurePath(name).suffix.lower()} file")
    raise InputError(
        "The file is not a maze design (.td6, .td7, .td4), a saved park (.park, .sv6, .sc6, .sv4, "
        ".sc4, .sea), a text drawing of a maze, or a zip of these."
    )


def _unpack_park(data: bytes, name: str) -> Park | None:
    """None if the file is no park."""
    if data.startswith(MAGIC):
        return unpack_openrct2_park(data)
    if is_rct2_park(data) and not has_design_checksum(data):
        return unpack_rct2_park(data)
    if name.lower().endswith(".sea"):
        if is_rct2_park(scenario := decipher(data, name)):
            return unpack_rct2_park(scenario)
        raise InputError(
            "A .sea file opens only under the exact name that the game gave it. If this one was "
            "renamed, give it its name back."
        )
    return unpack_rct1_park(data) if is_rct1_park(data) else None


def _open_zip(data: bytes, most: int | None) -> MazeFile:
    """A zip with one file that has mazes stands for that file."""
    files: list[tuple[str, MazeFile]] = []
    refusals, tiles = [], 0
    for name, content in maze_files(data):
        if name.lower().endswith(".txt") and not is_drawing(content):
            continue  # a note from whoever made the park
        try:
            file = _open_one(content, name, most)
        except InputError as error:
            refusals.append(f"{name!r} in the zip: {error}")
            continue
        tiles += sum(found.maze.tile_count for found in file.mazes)
        if tiles > MOST_PIECES:
            raise InputError(f"The zip has more than the limit of {MOST_PIECES:,} tiles of maze.")
        # An unpacked park is large, and only a zip's one file can be written back.
        files.append((plain_name(PurePath(name).stem), MazeFile(file.mazes) if files else file))
    if not files:
        raise InputError(refusals[0] if refusals else "The zip holds no park, design or drawing.")
    mazes, source = files[0][1] if len(files) == 1 else _listed_together(files)
    if refusals:
        skipped = f"{counted(len(refusals), 'file')} did not open. {refusals[0]}"
        mazes = [replace(found, warnings=(*found.warnings, skipped)) for found in mazes]
    return MazeFile(mazes, source)


def _listed_together(files: list[tuple[str, MazeFile]]) -> MazeFile:
    named = [
        replace(found, name=f"{stem}: {found.name}" if found.name else stem)
        for stem, file in files
        for found in file.mazes
    ]
    return MazeFile([replace(found, ride=index) for index, found in enumerate(named)])
