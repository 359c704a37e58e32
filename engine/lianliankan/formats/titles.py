"""Telling a title from a row.

A name that comes only once is a *loner*. No board has one, so a sound row is never taken for a
title. A row with a mistake in it isn't either: its loners are few, and they look like tiles.
"""

from collections import Counter
from collections.abc import Sequence

from engine.lianliankan.formats.cells import characters
from engine.lianliankan.formats.puzzle import Rows, name_in

MAX_TITLES = 4


def count_titles(rows: Rows, by_character: bool) -> int:
    """How many of the first rows are titles. At least one row is left."""
    counts = Counter(name for row in rows for name in _names(row))
    # A title is compared with what lies under all the titles, so the most are tried first.
    for count in range(min(MAX_TITLES, len(rows) - 1), 0, -1):
        if 2 * count > len(rows) and all(len(_names(row)) == len(rows[-1]) for row in rows[:count]):
            continue  # full rows that outnumber the rest are a board with mistakes
        is_title = _is_title_of_characters if by_character else _is_title
        if all(is_title(row, rows[count:], counts) for row in rows[:count]):
            return count
    return 0


def _is_title(row: Sequence[str], body: Rows, counts: Counter[str]) -> bool:
    names = _names(row)
    if names == [str(len(body)), str(len(body[-1]))] and len(body[-1]) > 3:
        return True  # the size, as puzzle files often begin
    loners = [name for name in names if counts[name] == 1]
    sorts = {_sort(name) for cells in body for name in _names(cells)}
    unlike = sum(_sort(name) not in sorts for name in loners)
    words = sum(_sort(name) == "word" for name in loners)
    # A spreadsheet pads a title to the width of the board, but it fills few of the cells.
    if len(row) == len(body[-1]) and sum(map(bool, row)) >= min(3, len(row)):
        return (unlike > 1 and 2 * unlike >= len(row)) or 2 * words > len(row)
    return not names or 3 * unlike >= len(names) or 2 * words > len(names)


def _is_title_of_characters(row: Sequence[str], body: Rows, counts: Counter[str]) -> bool:
    names, text = _names(row), "".join(row)
    loners = sum(counts[name] == 1 for name in names)
    if len(row) == len(body[-1]):
        return 2 * loners > len(row) > 3 and text.istitle()
    tiles = {name for cells in body for name in _names(cells)}
    is_phrase = " " in text or text.istitle()
    return 2 * loners > len(names) or (is_phrase and not tiles.issuperset(names))


def _names(row: Sequence[str]) -> list[str]:
    return [name for name in map(name_in, row) if name]


def _sort(name: str) -> str:
    if name.isdecimal():
        return "number"
    return "character" if len(characters(name)) == 1 else "word"
