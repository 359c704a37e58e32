"""Opening any file of boards. The kinds of file are told apart by their content, not their name."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace

from engine.inputs import InputError, check_file_size
from engine.lianliankan.board import EMPTY, STONE
from engine.lianliankan.formats import packs
from engine.lianliankan.formats.arrays import MAX_CODE, is_code
from engine.lianliankan.formats.documents import document_in, read_structured
from engine.lianliankan.formats.names import quoted
from engine.lianliankan.formats.options import DEFAULT_OPTIONS, Marks, Question, ReadOptions
from engine.lianliankan.formats.other_files import refuse_binary, refuse_other_files
from engine.lianliankan.formats.puzzle import BadBoard, Entry, Puzzle, Sketch, all_notes, with_notes
from engine.lianliankan.formats.records import OUR_MARKS, Record, each_record, entry_of_rows
from engine.lianliankan.formats.spreadsheet import find_table
from engine.lianliankan.formats.text import read_text
from engine.lianliankan.formats.writing import HEADER
from engine.lianliankan.screenshot import NoBoardError, is_picture, read_screenshot
from engine.text import EncodingError, decode
from engine.work import Progress, silent

_START_OF_A_ROW = re.compile(r"""[\[{(](?:-?\d++,|["']\w)|\[\[""")
_CODE_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)


@dataclass(frozen=True)
class BoardFile:
    """Every board of a file, in its order, and what the user should be asked about them."""

    entries: tuple[Entry, ...]

    @property
    def puzzles(self) -> list[Puzzle]:
        return [entry for entry in self.entries if isinstance(entry, Puzzle)]

    @property
    def questions(self) -> list[Question]:
        """Those that must be answered before a verdict can be trusted."""
        return [question for question in self._asked() if question.assumed is None]

    @property
    def assumptions(self) -> list[Question]:
        """Those with an `assumed` answer, which the user may want to change."""
        return [question for question in self._asked() if question.assumed is not None]

    def _asked(self) -> dict[Question, None]:
        return dict.fromkeys(question for entry in self.entries for question in entry.questions)


def read_boards(
    data: bytes | str,
    *,
    progress: Progress = silent,
    empty: Marks = None,
    stone: Marks = None,
    margin: bool = False,
    encoding: str | None = None,
) -> list[Puzzle]:
    """Every board in a file or a paste.

    Args:
        data: Rows of text, a sheet, JSON, an array from a program, a level pack, a saved game or
            a screenshot.
        progress: Called with the share that has been read. It cancels the reading by raising.
        empty: The mark of an empty cell, or several. It takes the place of 0, which becomes a
            kind. With "none", only `.` and blank cells are empty.
        stone: The mark of a stone, or several.
        margin: Whether an empty ring around a board is its outside, to be cut off.
        encoding: For bytes that are not UTF-8 or UTF-16, such as "gbk".

    Returns:
        The boards in the file's order. Their `notes` say what was skipped or assumed.

    Raises:
        InputError: The file can't be read, or one of its boards can't. The message says why.

    Example:
        >>> read_boards("A * A\\nB # B", empty="*", stone="#")[0].board.tiles.tolist()
        [[1, 0, 1], [2, -1, 2]]
    """
    options = ReadOptions.from_flags(empty, stone, margin, encoding)
    entries = read_board_file(data, options, progress=progress).entries
    puzzles = []
    for entry in entries:
        if isinstance(entry, BadBoard):
            raise _refusal(entry, entries)
        puzzles.append(replace(entry, notes=all_notes(entry)) if entry.questions else entry)
    return puzzles


def read_board_file(
    data: bytes | str, options: ReadOptions = DEFAULT_OPTIONS, *, progress: Progress = silent
) -> BoardFile:
    """Like `read_boards`, but a bad board is an entry among the others, and raises nothing."""
    return BoardFile(tuple(_entries(data, options, progress)))


def read_sketches(data: bytes | str, options: ReadOptions = DEFAULT_OPTIONS) -> list[Sketch]:
    """Like `read_boards`, for shapes: their kinds need not come in pairs."""
    entries = tuple(_entries(data, options, pairs=False))
    sketches = []
    for entry in entries:
        if isinstance(entry, Puzzle):
            sketches.append(Sketch(entry.board.tiles, entry.names, entry.rules, all_notes(entry)))
        elif entry.sketch:
            sketches.append(replace(entry.sketch, notes=all_notes(entry)))
        else:
            raise _refusal(entry, entries)
    return sketches


def read_document(data: bytes | str, encoding: str | None = None) -> Record | None:
    """The JSON object in a file that names one of our formats. None for any other file."""
    if isinstance(data, bytes) and is_picture(data):
        return None
    return document_in(_text_of(data, encoding))


def _entries(
    data: bytes | str, options: ReadOptions, progress: Progress = silent, pairs: bool = True
) -> Iterable[Entry]:
    if isinstance(data, bytes) and is_picture(data):
        return [_read_picture(data, options)]
    if options.grid or options.box:
        raise InputError("A grid and a box are for a picture, and this file is not one.")
    text = _text_of(data, options.encoding)
    if packs.is_pack_table(text):
        return each_record(packs.table_records(text), progress)
    if find_table(text, _is_plan):
        raise InputError(
            "That is a campaign's plan, not a board. "
            "Open it in the level studio, or with `deadends generate --plan`."
        )
    if not is_code(text) or HEADER.search(text):
        return read_text(text, options, progress, pairs)
    try:
        return list(read_structured(text, options, progress))
    except InputError:
        if len(text) > MAX_CODE or _START_OF_A_ROW.search(text):
            raise
        entries = read_text(text, options, progress, pairs)  # the brackets may be tiles
        if all(isinstance(entry, Puzzle) for entry in entries):
            return entries
        raise


def _is_plan(columns: Set[str]) -> bool:
    return "size" in columns and bool(columns & {"clear_rate", "par_seconds", "shape"})


def _text_of(data: bytes | str, encoding: str | None) -> str:
    refuse_other_files(data)
    try:
        text = decode(data, encoding)
    except EncodingError:
        refuse_binary(data)
        raise
    if "```" in text:
        text = _CODE_FENCE.sub("", text)
    refuse_other_files(text)  # again, since a drawing of a maze or XML may be UTF-16
    refuse_binary(text)
    return text


def _read_picture(data: bytes, options: ReadOptions) -> Entry:
    """The marks of a picture are the numbers that its reading gives the kinds."""
    check_file_size(data)
    try:
        reading = read_screenshot(data, grid=options.grid, box=options.box)
    except NoBoardError as error:
        raise NoBoardError(f"{error} Give its size with --grid and its place with --box.") from None
    for marks, meaning in (options.empty, EMPTY), (options.stone, STONE):
        for mark in marks:
            if not mark.isdecimal():
                raise InputError(f"In a picture, give the number of a kind, not {quoted(mark)}.")
            reading = reading.replacing(int(mark), meaning)
    try:
        rows = reading.board.tiles.tolist()
    except InputError as error:
        return BadBoard(str(error), reading.notes, Sketch(reading.cells))
    entry = entry_of_rows(rows, replace(OUR_MARKS, margin=bool(options.margin)))
    return with_notes(entry, *reading.notes)


def _refusal(bad: BadBoard, entries: tuple[Entry, ...]) -> InputError:
    place = f"Board {entries.index(bad) + 1}: " if len(entries) > 1 else ""
    return InputError(" ".join([place + bad.error, *all_notes(bad)]))
