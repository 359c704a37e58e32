"""Zip files, as parks and designs are passed round on forums."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from engine.inputs import MAX_FILE_BYTES, MEGABYTE, InputError
from engine.maze.formats.found import check_unpacked_size, damaged

PARK_SUFFIXES = (".park", ".sv6", ".sc6", ".sv7", ".sv4", ".sc4", ".sea")
DESIGN_SUFFIXES = (".td6", ".td7", ".td4")

_MOST_PARKS, _MOST_FILES, _MOST_ENTRIES = 16, 1_000, 20_000
_ENTRY_MAGIC = b"PK\x01\x02"
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The two that `zipfile` unpacks a piece at a time, and that every system zips with."""
_ENCRYPTED = 0x1
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


def is_zip(data: bytes) -> bool:
    """Whether the file starts like a zip, with files or with none."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def maze_files(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and the content of each file in the zip that is named like a maze file."""
    if data.count(_ENTRY_MAGIC) > _MOST_ENTRIES:
        raise InputError(f"The zip holds more than the limit of {_MOST_ENTRIES:,} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if _may_hold_a_maze(entry)]
            _check(entries)
            for entry in entries:
                with archive.open(entry) as file:
                    yield _name(entry), file.read(MAX_FILE_BYTES)
    except InputError:
        raise
    except _FAULTS:
        raise damaged("zip", "it can't be unpacked") from None


def _name(entry: zipfile.ZipInfo) -> str:
    return PurePosixPath(entry.filename.replace("\\", "/")).name


def _may_hold_a_maze(entry: zipfile.ZipInfo) -> bool:
    name = _name(entry).lower()
    is_from_finder = name.startswith("._")  # macOS adds one of these for each real file
    return name.endswith((*PARK_SUFFIXES, *DESIGN_SUFFIXES, ".txt")) and not is_from_finder


def _check(entries: list[zipfile.ZipInfo]) -> None:
    parks = sum(entry.filename.lower().endswith(PARK_SUFFIXES) for entry in entries)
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
