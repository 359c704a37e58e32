"""Opening a maze file of any kind, zipped or not, and writing changed mazes back into it."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath, PurePosixPath
from typing import NamedTuple

from engine.inputs import MAX_FILE_BYTES, MEGABYTE, InputError, check_file_size
from engine.maze.formats.design import Design, design_suffix, read_design, rewrite_design
from engine.maze.formats.drawing import is_drawing, read_drawing, text_of, write_drawing
from engine.maze.formats.found import FoundMaze, check_unpacked_size, damaged, plain_name
from engine.maze.formats.openrct2_park import MAGIC, unpack_openrct2_park
from engine.maze.formats.original_parks import unpack_original_park
from engine.maze.formats.park import MOST_PIECES, Park, find_mazes, set_hedges
from engine.maze.grid import Maze, differ_only_in_hedges
from engine.text import counted

_PARK_SUFFIXES = (".park", ".sv6", ".sc6", ".sv7", ".sv4", ".sc4", ".sea")
_SIBLING_SUFFIXES = {".sv6", ".sc6", ".sv7"}, {".sv4", ".sc4"}
"""Endings of one format. OpenRCT2 reads a park differently by which of them it has."""
_GAME_SUFFIXES = (*_PARK_SUFFIXES, ".td6", ".td7", ".td4")

_MOST_PARKS, _MOST_FILES, _MOST_ENTRIES = 16, 1_000, 20_000
_ENTRY_MAGIC = b"PK\x01\x02"
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The two that `zipfile` unpacks a piece at a time, and that every system zips with."""
_ENCRYPTED = 0x1
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


class WrittenFile(NamedTuple):
    """A file to save: its content, and the ending that its name needs, such as ".park"."""

    data: bytes
    suffix: str

    def __repr__(self) -> str:
        return f"<WrittenFile: {len(self.data):,} bytes of {self.suffix}>"


class MazeFile(NamedTuple):
    """A file's mazes, and what is needed to write them back."""

    mazes: list[FoundMaze]
    source: Park | Design | None = None
    """None for a text drawing, and for a zip of several files."""


def read_mazes(data: bytes | str, file_name: str = "") -> list[FoundMaze]:
    """Find the mazes in a saved park, a design, a text drawing or a zip of these.

    Args:
        data: The file's content, or the text of a drawing.
        file_name: The file's name or path. A .sea needs it, since its name is its key.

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
    """A file's mazes and its unpacked content. At `most` so many mazes come from one park."""
    if isinstance(data, str):
        check_file_size(data.encode(errors="replace"))
        return MazeFile([read_drawing(data)])
    check_file_size(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):  # a zip, with files or with none
        return _open_zip(data, most)
    return _open_one(data, PurePath(file_name).name, most)


def _open_one(data: bytes, name: str, most: int | None) -> MazeFile:
    if not data:
        raise InputError("The file is empty.")
    if is_drawing(data):
        return MazeFile([read_drawing(text_of(data))])
    park = unpack_openrct2_park(data) if data[:4] == MAGIC else unpack_original_park(data, name)
    if park:
        suffix = PurePath(name).suffix.lower()
        if any({park.suffix, suffix} <= siblings for siblings in _SIBLING_SUFFIXES):
            park = replace(park, suffix=suffix)
        return MazeFile(find_mazes(park, most), park)
    if design := read_design(data):
        return MazeFile([design.found], design)
    if name.lower().endswith(_GAME_SUFFIXES):
        raise damaged("file", f"it is cut off, or is no {PurePath(name).suffix.lower()} file")
    raise InputError(
        "The file is not a maze design (.td6, .td7, .td4), a saved park (.park, .sv6, .sc6, .sv4, "
        ".sc4, .sea), a text drawing of a maze, or a zip of these."
    )


def _open_zip(data: bytes, most: int | None) -> MazeFile:
    """The mazes of a zip. If only one of its files has any, the zip stands for that file."""
    files: list[tuple[str, MazeFile]] = []
    refusals, tiles = [], 0
    for name, content in _maze_files(data):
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


def _maze_files(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and the content of each file in the zip that is named like a maze file."""
    if data.count(_ENTRY_MAGIC) > _MOST_ENTRIES:
        raise InputError(f"The zip holds more than the limit of {_MOST_ENTRIES:,} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if _may_hold_a_maze(entry)]
            _check_zip(entries)
            for entry in entries:
                with archive.open(entry) as file:
                    yield _name_in_zip(entry), file.read(MAX_FILE_BYTES)
    except InputError:
        raise
    except _FAULTS:
        raise damaged("zip", "it can't be unpacked") from None


def _name_in_zip(entry: zipfile.ZipInfo) -> str:
    return PurePosixPath(entry.filename.replace("\\", "/")).name


def _may_hold_a_maze(entry: zipfile.ZipInfo) -> bool:
    name = _name_in_zip(entry).lower()
    is_from_finder = name.startswith("._")  # macOS adds one of these for each real file
    return name.endswith((*_GAME_SUFFIXES, ".txt")) and not is_from_finder


def _check_zip(entries: list[zipfile.ZipInfo]) -> None:
    parks = sum(entry.filename.lower().endswith(_PARK_SUFFIXES) for entry in entries)
    if parks > _MOST_PARKS or len(entries) > _MOST_FILES:
        raise InputError(
            f"The zip holds more than the limit of {_MOST_PARKS} parks or {_MOST_FILES:,} designs. "
            "Unzip it, and open the one that you want."
        )
    check_unpacked_size(sum(entry.file_size for entry in entries))
    for entry in entries:
        if entry.file_size > MAX_FILE_BYTES:
            limit = MAX_FILE_BYTES // MEGABYTE
            raise InputError(f"A file in the zip is larger than the limit of {limit} MB.")
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in _METHODS:
            raise InputError("The zip has a password or a rare packing. Unzip it first.")


def write_mazes(data: bytes | str, mazes: Mapping[int, Maze], file_name: str = "") -> WrittenFile:
    """Make a file like the one that was read, with some of its mazes changed.

    In a park only the hedges change, and the park is read back before it is returned. It keeps
    the ending that it came with. A design keeps its capacity, wall and scenery. A zip gives the
    file inside it, a .sea gives an .sc6, and a .td4 gives a .td6.

    Args:
        data: The file, as it was given to `read_mazes`.
        mazes: The changed mazes, by the `ride` of their `FoundMaze`. The others stay as they are.
        file_name: The file's name, as it was given to `read_mazes`. Only it tells an .sv7.

    Returns:
        The new file, and the ending for its name.

    Raises:
        InputError: If the file can't be read or lacks one of the rides, if a park's maze has other
            tiles or gates than before, or if the game could not place a design.
    """
    found, source = file = open_file(data, file_name)
    suffix = written_suffix(file)
    before = {each.ride: each.maze for each in found}
    if unknown := mazes.keys() - before.keys():
        raise InputError(f"The file has no maze that is ride {unknown.pop()}.")
    after = before | dict(mazes)
    if isinstance(source, Park):
        return WrittenFile(_write_park(source, before, after), suffix)
    (maze,) = after.values()
    if isinstance(source, Design):
        return WrittenFile(rewrite_design(source, maze), design_suffix(maze))
    return WrittenFile(write_drawing(maze).encode(), suffix)


def written_suffix(file: MazeFile) -> str:
    """The ending with which a file goes back. A zip of several can't, and raises `InputError`."""
    if isinstance(file.source, Park):
        return file.source.suffix
    if len(file.mazes) > 1:
        raise InputError("The zip holds several files with mazes. Unzip it, and open one of them.")
    return design_suffix(file.mazes[0].maze) if file.source else ".txt"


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
