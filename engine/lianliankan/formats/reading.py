"""Opening any file of boards, by the rules in docs/board-files.md.

There are three steps, and a later one never changes an earlier one:

1. The layout, from the form of the text alone: a file of ours (`packs`, `saves`), JSON or code
   (`arrays`, `nested`), or else blocks of lines (`text`, `lines`).
2. The meaning of each cell (`marks`).
3. The rules, from the words beside the board (`remarks`).

Whether the tiles pair up is a check on the result. It never chooses among readings.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from engine.inputs import InputError, check_file_size
from engine.lianliankan.board import EMPTY, STONE
from engine.lianliankan.formats import packs, puzzle, saves
from engine.lianliankan.formats.arrays import MAX_CODE, is_code, is_row, values_in_code
from engine.lianliankan.formats.marks import name_in
from engine.lianliankan.formats.nested import read_nested
from engine.lianliankan.formats.plans import is_plan_header
from engine.lianliankan.formats.puzzle import BadBoard, BoardFile, Entry, Puzzle, Sketch, amended
from engine.lianliankan.formats.questions import DEFAULT_OPTIONS, ReadOptions
from engine.lianliankan.formats.records import JsonObject, entry_of_record, json_values, record_of
from engine.lianliankan.formats.remarks import with_comments, with_legend, with_titles
from engine.lianliankan.formats.tables import has_header
from engine.lianliankan.formats.text import FORMAT, HEADER, read_text
from engine.lianliankan.screenshot import NoBoardError, Reading, is_picture, read_screenshot
from engine.text import EncodingError, decode, quoted
from engine.work import Progress, silent

Names = str | int | Iterable[str | int] | None

_AS_A_MAZE = "Open it in the maze workshop, or with `deadends maze`."
_AS_A_PLAN = "Open it in the level studio, or with --plan in `deadends survey` or `generate`."
_AS_CSV = f"For a board, save the sheet as CSV. For a table of settings: {_AS_A_PLAN}"
_COPY_OUT = "Copy the board out of it as text."
_EXPORT = "Export it from Tiled as JSON or CSV."
_AS_NUMBERS = "In Tiled, set its Tile Layer Format to CSV."
_UNPACK = "Unpack it, and open the files that it holds."
_OTHER_FILES = [
    (rb"PK\x03\x04.*?(?:xl/|opendocument\.spreadsheet|\.iwa)", "a workbook", _AS_CSV),
    (rb"\xd0\xcf\x11\xe0", "an older workbook or document", _AS_CSV),
    (rb"PK\x03\x04.*?word/|%PDF-|\{\\rtf", "a document", _COPY_OUT),
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive", _UNPACK),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "an archive", _UNPACK),
    (rb"\x93NUMPY", "a NumPy file", "Save the board with numpy.savetxt."),
    (rb"\s*(?:<\?xml[^>]*>\s*)?<map\s[^>]*tilewidth=", "a Tiled map (TMX)", _EXPORT),
    (rb'\s*\{.*?"encoding"\s*:\s*"base64"', "a Tiled map in base 64", _AS_NUMBERS),
    (rb"(?i)\s*<(?:\?xml|!doctype|!--|[\w:]+\s+[\w:-]+=|(\w+)>.*</\1>)", "XML or HTML", _COPY_OUT),
    (rb"PARK.{0,3}\0", "an OpenRCT2 park", _AS_A_MAZE),
    (rb"[\0-\3][^\0]\0\0\0", "a RollerCoaster Tycoon 2 park", _AS_A_MAZE),
    (rb"[\0-\x09]\x14.{0,5}\0", "a maze design", _AS_A_MAZE),
    (rb"(?i).*?dead\s+ends\s+maze\W+version", "a drawing of a maze", _AS_A_MAZE),
]
_SIGNATURE_WITHIN = 2**16
_CONTROL = re.compile("[\0-\6\x80-\x9f]")
_CONTROL_BYTE = re.compile(rb"[\1-\6]")  # the others are common in UTF-16 and GBK
_SHARE_OF_CONTROLS = 0.002  # a tenth of that in random bytes
_STRAY_CONTROLS = 4  # so few are named as faults of their tiles
_CODE_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)
_JSON_START = re.compile(r"""^[ \t]*+(?=\{\s*["}]|\[\s*(?:[\[\]{"\d-]|null))""", re.MULTILINE)
_OUR_FORMAT = re.compile(r'"format"\s*:\s*"deadends-')
_ABOVE_CODE = re.compile(r"\A(?:[^\n\[{(=#/;:]*\n)*")
_NAMED_COLUMNS = {"row", "col", "column", "level", "id", "size", "kind", "type", "tile", "tiles"}
_LIST_OF_TILES = (
    "That is a table with named columns, such as a list of tiles and their places. This layout is "
    "not read. Write each row of the board on a line, such as “1 2 2 1” above “3 4 3 4”."
)


def read_boards(
    data: bytes | str,
    *,
    progress: Progress = silent,
    empty: Names = None,
    stone: Names = None,
    tile: Names = None,
    key: Names = None,
    ignore: Names = None,
    width: int | None = None,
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
        tile: A name that only looks like a mark, or a row that looks like a title, or several.
        key: The key or layer that holds the boards, or several.
        ignore: A key, layer or line that doesn't matter, or several.
        width: A flat list, or a line, is one board with so many columns.
        margin: Whether an empty ring around a board is its outside, to be cut off.
        encoding: For bytes that are not UTF-8 or UTF-16, such as "gbk".

    Returns:
        The boards in the file's order. Their `notes` say what was skipped.

    Raises:
        InputError: The file or one of its boards can't be read, or it leaves open something that
            could change a verdict. The message names the command's option that settles it, and
            the argument here has the same name.

    Example:
        >>> read_boards("A * A\\nB # B", empty="*", stone="#")[0].board.tiles.tolist()
        [[1, 0, 1], [2, -1, 2]]
    """
    options = options_of(empty, stone, tile, key, ignore)
    options = replace(options, width=width, margin=margin, encoding=encoding)
    return _settled(read_board_file(data, options, progress), needs_pairs=True).puzzles


def read_sketches(data: bytes | str, options: ReadOptions) -> tuple[list[Sketch], list[str]]:
    """Like `read_boards`, for shapes, whose kinds need not come in pairs. The notes come too."""
    entries = _settled(read_board_file(data, options), needs_pairs=False).entries
    notes = dict.fromkeys(note for entry in entries for note in entry.notes)
    return [entry.sketch for entry in entries if entry.sketch], list(notes)


def read_board_file(
    data: bytes | str, options: ReadOptions = DEFAULT_OPTIONS, progress: Progress = silent
) -> BoardFile:
    """Like `read_boards`, but a bad board is an entry, and so is one with open questions."""
    if isinstance(data, bytes) and is_picture(data):
        return BoardFile((entry_of_picture(read_picture(data, options), options),))
    if options.grid or options.box:
        raise InputError("A grid and a box are for a picture, and this file is not one.")
    return BoardFile(tuple(_entries(_text_of(data, options.encoding), options, progress)))


def read_document(data: bytes | str, encoding: str | None = None) -> JsonObject | None:
    """The JSON object in a file that names one of our formats. None for any other file."""
    if isinstance(data, bytes) and is_picture(data):
        return None
    return next(iter(_documents(_text_of(data, encoding))), None)


def options_of(empty: Names, stone: Names, tile: Names, key: Names, ignore: Names) -> ReadOptions:
    """The options as a user types them. With a mark for the empty cell, or "none", 0 is a tile."""

    def texts(names: Names) -> tuple[str, ...]:
        return tuple(map(str, [names] if isinstance(names, str | int) else names or ()))

    empties, stones, tiles = (
        tuple(name_in(mark) or "." for mark in texts(marks)) for marks in (empty, stone, tile)
    )
    tiles += ("0",) * (bool(empties) and "0" not in empties + stones + tiles)
    empties = tuple(mark for mark in empties if mark != "none")
    return ReadOptions(empties, stones, tiles, texts(key), texts(ignore))


def read_picture(data: bytes, options: ReadOptions) -> Reading:
    """A screenshot. Its marks are the numbers of the kinds as read, and a `tile` such as "2,5"
    confirms the cell in that row and column."""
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
    cells = filter(None, (re.fullmatch(r"(\d+),(\d+)", mark) for mark in options.tile))
    return reading.settled((int(cell[1]) - 1, int(cell[2]) - 1) for cell in cells)


def entry_of_picture(reading: Reading, options: ReadOptions) -> Entry:
    try:
        record = {"board": reading.board.tiles.tolist()}
    except InputError as error:
        return BadBoard(str(error), reading.notes, Sketch(reading.cells))
    return amended(entry_of_record(record, ReadOptions(margin=options.margin)), reading.notes)


def _settled(file: BoardFile, needs_pairs: bool) -> BoardFile:
    """The file, unless a board is bad or has a question."""
    for number, entry in enumerate(file.entries, 1):
        is_bad = isinstance(entry, BadBoard) and (needs_pairs or not entry.sketch)
        if is_bad or entry.questions:
            words = (
                [puzzle.refusal_of(entry), *entry.notes] if is_bad else [str(entry.questions[0])]
            )
            raise InputError(f"Board {number}: " * (len(file.entries) > 1) + " ".join(words))
    return file


def _text_of(data: bytes | str, encoding: str | None) -> str:
    _refuse_other_files(data)
    try:
        text = decode(data, encoding)
    except EncodingError:
        _refuse_binary(data)
        raise
    if "```" in text:
        text = _CODE_FENCE.sub("", text)
    _refuse_other_files(text)  # again, since a drawing of a maze or XML may be UTF-16
    _refuse_binary(text)
    return text


def _refuse_other_files(data: bytes | str) -> None:
    start = data[:_SIGNATURE_WITHIN]
    head = start if isinstance(start, bytes) else start.encode(errors="replace")
    for signature, what, advice in _OTHER_FILES:
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"That is {what}, not a board. {advice}")


def _refuse_binary(data: bytes | str) -> None:
    """Parks of RCT1 and RCT Classic have no signature, but are full of control characters."""
    start = data[:_SIGNATURE_WITHIN]
    controls = _CONTROL.findall(start) if isinstance(start, str) else _CONTROL_BYTE.findall(start)
    if len(controls) > max(_SHARE_OF_CONTROLS * len(start), _STRAY_CONTROLS):
        raise InputError(f"That is not text or a picture. If it is a park: {_AS_A_MAZE}")


def _entries(text: str, options: ReadOptions, progress: Progress) -> Iterable[Entry]:
    if not (FORMAT in text and HEADER.search(text)):
        if documents := _documents(text):
            return chain.from_iterable(_read_document(one, options, progress) for one in documents)
        if has_header(text, packs.is_pack_header):
            return packs.read_pack_csv(text, options, progress)
        if is_code(text):
            entries = with_comments(read_nested(_value_of(text), options, progress), text, options)
            first, *others = with_legend(entries, text, options)
            titles = list(filter(str.strip, _ABOVE_CODE.findall(text[:1000])[0].split("\n")))
            notes = [f"Skipped as a title: {quoted(line)}." for line in titles]
            return [amended(first, notes, (), tuple((0, line) for line in titles)), *others]
        if has_header(text, is_plan_header):
            raise InputError(f"That is a campaign's plan, not a board. {_AS_A_PLAN}")
        if has_header(text[:1000].replace(" ", ","), _names_columns):
            raise InputError(_LIST_OF_TILES)
    return with_legend(with_titles(read_text(text, options, progress), options), text, options)


def _names_columns(names: set[str]) -> bool:
    is_all_names = not any(map(str.isdecimal, names))
    is_places = {"x", "y"} <= names and bool(names & _NAMED_COLUMNS)
    return is_all_names and (is_places or len(names & _NAMED_COLUMNS) > 2)


def _documents(text: str) -> list[JsonObject]:
    """Our own documents in a text, whatever words stand around them."""
    start = _JSON_START.search(text) if "deadends-" in text and _OUR_FORMAT.search(text) else None
    values: list[Any] = []
    try:
        values.extend(json_values(text, start.end()) if start else ())
    except InputError:
        if not values:
            raise
    values = [item for value in values for item in (value if type(value) is list else [value])]
    return [one for one in values if type(one) is dict and "deadends-" in str(one.get("format"))]


def _read_document(
    document: JsonObject, options: ReadOptions, progress: Progress
) -> Iterable[Entry]:
    if document["format"] == packs.FORMAT:
        return packs.read_pack_json(document, options, progress)
    if saves.is_scores_document(document):
        raise InputError("That is a player's progress, not a board. Open it on the Play page.")
    if not saves.is_game_document(document):
        raise InputError("That file of ours holds no board, or is from a newer Dead Ends.")
    saved = saves.read_game_document(document)
    entry = entry_of_record(record_of(saved.game.board, saved.game.rules, saved.names), options)
    return [amended(entry, [f"This is a saved game, as it stands after move {saved.game.played}."])]


def _value_of(text: str) -> Any:
    """JSON is read as such, being far quicker. Bare rows and all else are read as code."""
    try:
        values = list(islice(json_values(text), puzzle.MAX_BOARDS + 1))
    except InputError:
        if len(text) > MAX_CODE and _JSON_START.match(text):
            raise
        return values_in_code(text)
    return values_in_code(text) if any(map(is_row, values)) else values
