"""The labels of a sheet's rows and columns. They *count up*: 0 1 2, A B C, or V1 V2 V3."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from engine.lianliankan.formats.names import name_in, quoted
from engine.lianliankan.formats.rows import Rows

_NUMBERED = re.compile(r"(\D*)(\d{1,3})(\D?)")
_PREFIX = re.compile(
    r"""[ ]* ( [^\W\d]{0,8} [ ]? \d{1,3} [^\W\d]? | [A-Za-z] ) [ ]*
        (?: [:=] | [|│] (?= [^|│]* [|│]? [ ]* $ ) )  # a bar, if no separator""",
    re.VERBOSE,
)
_COLUMN_LETTERS = [first + last for first in ("", "a", "b") for last in ascii_lowercase]
_FEWEST_ALONE = 3
"""Two labels with none on the other side could as well be a row with one slip in it."""


class Labels(NamedTuple):
    """How many rows at the top, and columns on the left, are labels: 0 or 1."""

    top: int
    left: int


NO_LABELS = Labels(0, 0)


def has_both_labels(rows: Rows, names: Rows) -> bool:
    """Whether the first row and the first column are labels. A mark has the name ""."""
    if len(rows) < 3 or not rows[-1] or len(rows[-1]) - len(rows[0]) not in (0, 1):
        return False
    header = rows[0][1 - len(rows[-1]) :]
    if not counts_up(header) or not counts_up([row[0] if row else "" for row in rows[1:]]):
        return False
    # A corner that is blank, or left out, says so. Else the tiles must pair only without them.
    if len(header) == len(rows[0]) or not rows[0][0]:
        return _pairs_up(names, Labels(1, 1)) or not _pairs_up(names, NO_LABELS)
    return not _pairs_up(names, NO_LABELS) and _pairs_up(names, Labels(1, 1))


def labels_of(rows: Rows, names: Rows) -> Labels:
    """Labels on one side alone are taken off only if the tiles pair without them and not with."""
    if has_both_labels(rows, names):
        return Labels(1, 1)
    if len(rows) > 2 and all(rows) and not _pairs_up(names, NO_LABELS):
        for labels, cells in (Labels(1, 0), rows[0]), (Labels(0, 1), [row[0] for row in rows]):
            if len(cells) >= _FEWEST_ALONE and counts_up(cells) and _pairs_up(names, labels):
                return labels
    return NO_LABELS


def counts_up(cells: Sequence[str]) -> bool:
    """Or down, as the rows of a chessboard do."""
    labels = [name_in(cell).lower() for cell in cells]
    if len(labels) < 2:
        return False
    if _COLUMN_LETTERS[: len(labels)] == labels:
        return True
    numbered = [match for label in labels if (match := _NUMBERED.fullmatch(label))]
    if len(numbered) < len(labels) or len({match.group(1, 3) for match in numbered}) > 1:
        return False
    numbers = [int(match[2]) for match in numbered]
    counting = list(range(min(numbers), min(numbers) + len(numbers)))
    return min(numbers) <= 1 and numbers in (counting, counting[::-1])


def without_prefixes(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines without labels such as `1:`, `row1=` or `A |`, and the note that names those."""
    found = {at: prefix for at, line in enumerate(lines) if (prefix := _PREFIX.match(line))}
    labels = [prefix[1] for prefix in found.values()]
    rests = {at: lines[at][prefix.end() :] for at, prefix in found.items()}
    hold_cells = all(re.search(r"\S[ ,\t]+\S", rest) for rest in rests.values())
    if 2 * len(found) <= len(lines) or not counts_up(labels) or not hold_cells:
        return lines, []
    return [rests.get(at, line) for at, line in enumerate(lines)], [_rows_note(labels)]


def without(labels: Labels, rows: Rows) -> tuple[Rows, list[str]]:
    """The rows without these labels, and the notes that name them."""
    body, notes = rows[labels.top :], []
    if labels.top:
        notes.append(f"Skipped as the labels of the columns: {quoted(' '.join(rows[0]))}.")
    if labels.left:
        notes.append(_rows_note([row[0] for row in body]))
    return [row[labels.left :] for row in body], notes


def _rows_note(labels: Sequence[str]) -> str:
    return f"Skipped as the labels of the rows: {quoted(' '.join(labels))}."


def _pairs_up(names: Rows, labels: Labels) -> bool:
    """Or whether all its tiles are alike, as in a shape."""
    counts = Counter(name for row in names[labels.top :] for name in row[labels.left :] if name)
    return len(counts) == 1 or (bool(counts) and not any(count % 2 for count in counts.values()))
