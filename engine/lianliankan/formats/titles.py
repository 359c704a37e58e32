"""Telling a title from a row.

A *loner* is a name that comes only once. No board has one, so a sound row is never a title. Nor is
a row with a slip in it: `cat cta` has at most two loners, and they look like the other tiles.
A loner is *foreign* if no tile is of its sort, as the word in `Level 1` is above numbers.
"""

import re
from collections import Counter
from collections.abc import Sequence

from engine.lianliankan.formats.names import is_number
from engine.lianliankan.formats.rows import Rows

MAX_TITLES = 8
WORD = re.compile(r"[^\W\d_]{2}")
_LONERS_OF_A_SLIP = 2
_NUMBERS = re.compile(r"\d+(?: ?[ xX×*,] ?\d+)?")


def count_titles(names: Rows, by_character: bool) -> int:
    """How many of the first rows are titles. A mark has the name "". One row at least is left."""
    counts = Counter(name for row in names for name in row)
    # A title is compared with what lies under all the titles, so the most are tried first.
    for count in range(min(MAX_TITLES, len(names) - 1), 0, -1):
        titles = [row for row in names[:count] if any(row)]
        if any(names[count - 1]) and all(
            _is_title(row, names[count:], counts, by_character) for row in titles
        ):
            return count
    return 0


def _is_title(row: Sequence[str], body: Rows, counts: Counter[str], by_character: bool) -> bool:
    filled = [name for name in row if name]
    loners = [name for name in filled if counts[name] == 1]
    sorts = {_sort(name, by_character) for cells in body for name in cells if name}
    foreign = [name for name in loners if _sort(name, by_character) not in sorts]
    words = [name for name in loners if WORD.search(name)]
    mostly_loners = 2 * len(loners) > len(filled)
    if len(row) != len(body[-1]):
        return (
            bool(foreign or words) or _is_numbering(row, body) or (by_character and mostly_loners)
        )
    if len(words) > _LONERS_OF_A_SLIP and mostly_loners and _only_it_has_capitals(row, body):
        return True
    if set(words) & set(foreign):
        return 2 * len(foreign) >= len(filled)
    return len(foreign) > 1 and 2 * len(foreign) >= len(filled)


def _only_it_has_capitals(row: Sequence[str], body: Rows) -> bool:
    return row[0].istitle() and not any(name.istitle() for cells in body for name in cells)


def _is_numbering(row: Sequence[str], body: Rows) -> bool:
    """Whether it starts with the board's size, or is one cell such as `7` or `8x12`."""
    if len(row) == 1:
        return len(body[-1]) > 1 and bool(_NUMBERS.fullmatch(row[0]))
    return len(row) <= 3 and sorted(row[:2]) == sorted([str(len(body)), str(len(body[-1]))])


def _sort(name: str, by_character: bool) -> str:
    if is_number(name):
        return "number"
    if by_character:
        return "capital" if name.isupper() else "small letter" if name.islower() else "symbol"
    return "word" if WORD.search(name) else "character"
