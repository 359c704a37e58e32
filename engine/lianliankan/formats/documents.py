"""Text with brackets: a document of ours, any other JSON, or an array from a program."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from engine.inputs import InputError
from engine.lianliankan.board import MAX_SIDE
from engine.lianliankan.formats import packs, saves, scores
from engine.lianliankan.formats.arrays import MAX_CODE, read_code_values
from engine.lianliankan.formats.brackets import is_row
from engine.lianliankan.formats.comments import is_comment
from engine.lianliankan.formats.names import listed
from engine.lianliankan.formats.nested import Grid, find_boards
from engine.lianliankan.formats.options import ReadOptions
from engine.lianliankan.formats.puzzle import (
    MAX_BOARDS,
    Entry,
    Puzzle,
    check_board_count,
    with_notes,
    with_rules,
)
from engine.lianliankan.formats.records import (
    Record,
    each_record,
    entry_of_record,
    entry_of_rows,
    json_values,
    stated_rules,
)
from engine.lianliankan.formats.table import title_note
from engine.lianliankan.formats.text import read_text
from engine.lianliankan.formats.titles import MAX_TITLES
from engine.work import Progress, silent

_JSON_START = re.compile(r"""^[ \t]*+(?=\{\s*["}]|\[\s*(?:[\[\]{"\d-]|null))""", re.MULTILINE)
_OUR_FORMAT = re.compile(r'"format"\s*:\s*"deadends-')
_ONE_ROW = "The list has no rows within it, so it was read as a board of one row."
_WRAPPED_LIST = re.compile(r"\d, ?-?\d+, *\n")
_NO_GRID = (
    "There is no board here. A board is a list of rows, such as [[1, 2], [2, 1]]. "
    "For one flat list, give “rows” and “cols” beside it, or type each row on a line."
)


def document_in(text: str) -> Record | None:
    start = _JSON_START.search(text) if _OUR_FORMAT.search(text) else None
    value = next(json_values(text, start.end())) if start else None
    return value if _is_document(value) else None


def read_structured(text: str, options: ReadOptions, progress: Progress) -> Iterator[Entry]:
    value, other_lines = _values_in(text)
    skipped = [line for line in other_lines if not is_comment(line)]
    notes = [title_note(line) for line in skipped]
    if len(notes) > MAX_TITLES:
        notes = [f"Skipped the lines that hold no array: {listed(skipped)}."]
    entries = _entries(value, options, progress)
    yield with_notes(next(entries), *notes)
    yield from entries


def _values_in(text: str) -> tuple[Any, list[str]]:
    """JSON is read as such, being far quicker. What is not JSON is code, unless it is ours."""
    start = _JSON_START.search(text)
    above = [line for line in text[: start.start()].split("\n") if line.strip()] if start else []
    if start and not any("[" in line or "{" in line for line in above if not is_comment(line)):
        try:
            values = list(islice(json_values(text, start.end()), MAX_BOARDS + 1))
        except InputError:
            if document := document_in(text):
                return document, above
            if len(text) > MAX_CODE:
                raise
        else:
            check_board_count(len(values))
            if len(values) == 1 and not (is_row(values[0]) and _WRAPPED_LIST.search(text)):
                return values[0], above
            if all(isinstance(value, list | dict) and not is_row(value) for value in values):
                return values, above
    return read_code_values(text)


def _entries(value: Any, options: ReadOptions, progress: Progress) -> Iterator[Entry]:
    documents = value if isinstance(value, list) else [value]
    if documents and all(map(_is_document, documents)):
        for document in documents:
            yield from _read_document(document, progress)
        return
    boards = find_boards(value)
    if not boards and is_row(value) and 0 < len(value) <= MAX_SIDE:
        boards = [Grid([value], notes=(_ONE_ROW,))]
    if not boards:
        raise InputError(_NO_GRID)
    check_board_count(len(boards))
    for done, (rows, _, record, notes) in enumerate(boards):
        progress(done / len(boards))
        if rows and all(isinstance(line, str) for line in rows):
            entries = read_text("\n".join(rows), options, silent, pairs=True)
            if len(entries) == 1 and record and (rules := stated_rules(record)):
                entries = [with_rules(entries[0], rules)]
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
