"""Telling maze files apart by their content."""

from engine.inputs import InputError, check_file_size
from engine.maze.formats.design import is_sealed, read_design
from engine.maze.formats.drawing import read_drawing
from engine.maze.formats.drawing_text import is_drawing
from engine.maze.formats.found import FoundMaze
from engine.maze.formats.openrct2_park import MAGIC, read_openrct2_park
from engine.maze.formats.rct2_park import is_rct2_park, read_rct2_park
from engine.text import decode


def read_mazes(data: bytes | str) -> list[FoundMaze]:
    """The mazes in a design, a saved park or a text drawing, in the order of their rides.

    There is at least one: a file with none raises `InputError`, as does one that can't be read.
    """
    if isinstance(data, str):
        return [read_drawing(decode(data.encode(errors="replace")))]
    check_file_size(data)
    if not data:
        raise InputError("The file is empty.")
    if is_drawing(data):
        return [read_drawing(_text_of(data))]
    if data.startswith(MAGIC):
        return read_openrct2_park(data)
    if is_rct2_park(data) and not is_sealed(data):
        return read_rct2_park(data)
    if design := read_design(data):
        return [design]
    raise InputError(
        "The file is not a maze design (.td6, .td7, .td4), a saved park (.park, .sv6, .sc6) "
        "or a text drawing of a maze."
    )


def _text_of(data: bytes) -> str:
    """A drawing is plain ASCII, so it reads the same whatever coding the words around it have."""
    try:
        return decode(data)
    except InputError:
        return decode(data.decode("cp1252", errors="replace"))
