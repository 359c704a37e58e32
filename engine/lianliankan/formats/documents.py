"""Text with brackets: a document of ours, any other JSON, or an array from a program."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from engine.inputs import InputError
from engine.lianliankan.formats import packs, saves, scores
from engine.lianliankan.formats.arrays import MAX_CODE, code_values
from engine.lianliankan.formats.nested import Found, find_boards, is_row
from engine.lianliankan.formats.options import ReadOptions
from engine.lianliankan.formats.puzzle import (
    MAX_BOARDS,
    Entry,
    Puzzle,
    check_board_count,
    with_notes,
)
from engine.lianliankan.formats.records import (
    Record,
    each_record,
    entry_of_record,
    entry_of_rows,
    json_values,
)
from engine.lianliankan.formats.rows import NO_BOARD
from engine.lianliankan.formats.table import is_comment, title_note
from engine.lianliankan.formats.text import read_text
from engine.lianliankan.formats.titles import MAX_TITLES
from engine.work import Progress, silent

_JSON_START = re.compile(r"""^[ \t]*+(?=\{\s*["}]|\[\s*(?:[\[\]{"\d-]|null))""", re.MULTILINE)
_OUR_FORMAT = re.compile(r'"format"\s*:\s*"deadends-')
_ONE_ROW = "The list has no rows within it, so it was read as a board of one row."
_FLAT = "That is one flat list, which doesn't say where its rows end. Put each row in brackets."


def document_in(text: str) -> Record | None:
    start = _JSON_START.search(text) if _OUR_FORMAT.search(text) else None
    value = next(json_values(text, start.end())) if start else None
    return value if _is_document(value) else None


def read_structured(text: str, options: ReadOptions, progress: Progress) -> Iterator[Entry]:
    values, other_lines = _values_in(text)
    notes = [title_note(line) for line in other_lines if not is_comment(line)][:MAX_TITLES]
    entries = _entries(values, options, progress)
    yield with_notes(next(entries), *notes)
    yield from entries


def _values_in(text: str) -> tuple[list[Any], list[str]]:
    """JSON is read as such, being far quicker. What is not JSON is code, unless it is ours."""
    start = _JSON_START.search(text)
    above = text[: start.start()].split("\n") if start else []
    if start and not any("[" in line or "{" in line for line in above if not is_comment(line)):
        try:
            values = list(islice(json_values(text, start.end()), MAX_BOARDS + 1))
            check_board_count(len(values))
            return values, [line for line in above if line.strip()]
        except InputError:
            if _OUR_FORMAT.search(text) and (document := document_in(text)):
                return [document], [line for line in above if line.strip()]
            if len(text) > MAX_CODE:
                raise
    values, other_lines = code_values(text)
    if not all(map(is_row, values)):  # beside a whole grid, a lone row is a size or the like
        other_lines += [", ".join(map(str, value)) for value in values if is_row(value)]
        values = [value for value in values if not is_row(value)]
    if len(values) == 1 and is_row(values[0]) and all(map(_is_single, values[0])):
        raise InputError(_FLAT)
    return values, other_lines


def _entries(values: list[Any], options: ReadOptions, progress: Progress) -> Iterator[Entry]:
    if values and all(map(_is_document, values)):
        for document in values:
            yield from _read_document(document, progress)
        return
    boards = find_boards(values)
    if not boards and len(values) == 1 and is_row(values[0]) and values[0]:
        boards = [Found(values, notes=(_ONE_ROW,))]
    if not boards:
        raise InputError(f"{NO_BOARD} In JSON it is a list of rows, such as [[1, 2], [2, 1]].")
    check_board_count(len(boards))
    for done, (rows, record, notes) in enumerate(boards):
        progress(done / len(boards))
        if rows and all(isinstance(line, str) for line in rows):
            entries = read_text("\n".join(rows), options, silent, join=True)
        elif record is None:
            entries = [entry_of_rows(rows, options)]
        else:
            entries = [entry_of_record(record, rows, options)]
        yield from (with_notes(entry, *notes) for entry in entries)


def _read_document(document: Record, progress: Progress) -> Iterator[Entry]:
    if document["format"] == packs.FORMAT:
        return each_record(packs.pack_records(document), progress)
    if document["format"] == scores.FORMAT:
        raise InputError("That is a player's progress, not a board. Open it on the Play page.")
    if not saves.is_game_document(document):
        raise InputError("That file of ours holds no board, or is from a newer Dead Ends.")
    saved = saves.read_game_document(document)
    note = f"This is a saved game, as it stands after move {saved.game.played}."
    return iter([Puzzle(saved.game.board, saved.names, saved.game.rules, notes=(note,))])


def _is_document(value: object) -> bool:
    return isinstance(value, dict) and str(value.get("format")).startswith("deadends-")


def _is_single(cell: object) -> bool:
    """Whether it is one tile, and no line of them."""
    return not isinstance(cell, str) or len(cell) < 2 or cell.lstrip("-").isdecimal()
