"""Opening any file of boards. The kinds of file are told apart by their content."""

import re
from dataclasses import replace
from itertools import islice
from typing import Any

from engine.inputs import InputError
from engine.lianliankan.formats import packs, saves
from engine.lianliankan.formats.puzzle import MAX_BOARDS, Puzzle, check_board_count, quoted
from engine.lianliankan.formats.records import json_values, read_record, read_rows
from engine.lianliankan.formats.text import read_text
from engine.text import decode
from engine.work import Progress, part_of, silent

# JSON at the start of a line, below no more than a few lines of titles and comments.
_JSON_START = re.compile(
    r"""\A(?P<above>(?:\s*+(?:.*\n)){0,8}?)\s*+(?=\{\s*["'}]|\[\s*(?:[\[\]{"'\d-]|null))"""
)
_JSON_WITHIN = 4096
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_ARCHIVE = b"PK\x03\x04"


def read_boards(data: bytes | str, *, progress: Progress = silent) -> list[Puzzle]:
    """Every board in a file or a paste: rows of text or JSON, a level pack or a saved game."""
    if isinstance(data, bytes) and data.startswith(_ARCHIVE):
        raise InputError("That is a workbook or an archive. Save the board as CSV or as text.")
    text = _CODE_FENCE.sub("", decode(data))
    start = _JSON_START.match(text, 0, _JSON_WITHIN)
    if start is None:
        return (packs.read_pack_table if packs.is_pack_table(text) else read_text)(text, progress)
    values = list(islice(json_values(text, start.end()), MAX_BOARDS + 1))
    first, *others = _read_json(values, progress)
    above = [line.strip() for line in start["above"].splitlines()]
    notes = [f"Skipped as a title: {quoted(line)}." for line in above if line[:1] not in "#"]
    return [replace(first, notes=(*notes, *first.notes)), *others]


def _read_json(values: list[Any], progress: Progress) -> list[Puzzle]:
    if len(values) == 1 and _is_list_of(str, values[0]):
        return read_text("\n".join(values[0]))
    if all(map(_is_row, values)):
        return [read_rows(values)]
    if len(values) == 1 and _is_list_of_boards(values[0]):
        values = values[0]
    check_board_count(len(values))
    puzzles: list[Puzzle] = []
    for done, value in enumerate(values):
        progress(done / len(values))
        try:
            puzzles += _read_value(value, part_of(progress, done, len(values)))
        except InputError as error:
            place = f"Board {len(puzzles) + 1}: " if len(values) > 1 else ""
            raise InputError(f"{place}{error}") from None
    return puzzles


def _read_value(value: Any, progress: Progress) -> list[Puzzle]:
    if isinstance(value, list):
        return [read_rows(value)]
    if saves.is_game_document(value):
        saved = saves.read_game_document(value)
        note = f"This is a saved game, as it stands after move {saved.game.played}."
        return [Puzzle(saved.game.board, saved.names, saved.game.rules, notes=(note,))]
    if isinstance(value, dict) and value.get("format") == packs.FORMAT:
        return packs.read_pack(value, progress)
    return [read_record(value)]


def _is_list_of(sort: type, value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(type(item) is sort for item in value)


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(cell, list | dict) for cell in value)


def _is_list_of_boards(value: Any) -> bool:
    return _is_list_of(dict, value) or (_is_list_of(list, value) and _is_list_of(list, value[0]))
