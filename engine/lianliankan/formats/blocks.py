"""Finding where one board ends and the next begins, in plain text.

A *block* is a run of lines between blank ones. It may hold several boards with only a *divider*
between them: a title, a comment or a ruler.
"""

import re
from itertools import groupby, islice
from typing import NamedTuple

from engine.lianliankan.formats.cells import PADDING, WHITE, separator_of, split
from engine.lianliankan.formats.names import MAX_NAME
from engine.lianliankan.formats.puzzle import MAX_BOARDS, check_board_count
from engine.lianliankan.formats.rows import MAX_ROWS
from engine.lianliankan.formats.titles import WORD

MAX_LINE = 2 * MAX_ROWS * MAX_NAME
MAX_LINES = 3 * MAX_ROWS
"""Both leave room for titles and comments, and keep a huge file from being split into cells."""

_BLOCK = re.compile(rf"(?:^[{WHITE}]*+.++\n?)++", re.MULTILINE)
# Where tabs separate cells, a line of them is a row of blank cells and no blank line.
_BLOCK_WITH_TABS = re.compile(r"(?:^ *+.++\n?)++", re.MULTILINE)
_TAB_BETWEEN_CELLS = re.compile(r"\t(?<=\S\t)\t*+\S")
_NUMBERED_HEADING = re.compile(r"(?P<before>[^\d\n]{1,40})\d+(?P<after>[^\d\n]{0,40})\n(?P<row>.*)")
_MOST_TO_DIVIDE = 2**20  # characters: each line is split into cells, which takes time
_WORDED_COMMENT = re.compile(rf" *(?:#|//) .*{WORD.pattern}")


class Part(NamedTuple):
    """A run of equal rows in a block, with the dividers above it. The last may have no rows."""

    text: str
    rows: int


def blocks_in(text: str) -> list[str]:
    pattern = _BLOCK_WITH_TABS if _TAB_BETWEEN_CELLS.search(text) else _BLOCK
    blocks = [block[0].rstrip("\n") for block in islice(pattern.finditer(text), MAX_BOARDS + 1)]
    check_board_count(len(blocks))
    return [piece for block in blocks if block.strip(PADDING) for piece in _by_heading(block)]


def _by_heading(block: str) -> list[str]:
    """A block that starts with a heading such as `Level 1`, cut before each line like that."""
    heading = _NUMBERED_HEADING.match(block)
    if heading is None or not WORD.search(f"{heading['before']} {heading['after']}"):
        return [block]
    if WORD.search(heading["row"]) or '"' in heading[0]:
        return [block]  # above tiles that have such names, it may be a row
    before, after = re.escape(heading["before"]), re.escape(heading["after"])
    pieces = re.split(rf"\n(?={before}\d+{after}$)", block, maxsplit=MAX_BOARDS, flags=re.MULTILINE)
    check_board_count(len(pieces))
    return pieces


def parts_of(block: str) -> list[Part]:
    """The block, cut after each run of two or more rows that have the same number of cells."""
    lines = block.split("\n") if len(block) <= _MOST_TO_DIVIDE else []
    if not lines or max(map(len, lines)) > MAX_LINE:
        return []
    separator = separator_of(lines[:MAX_ROWS])
    parts, dividers = [], list[str]()
    for width, alike in groupby(lines, lambda line: _width(line, separator)):
        run = list(alike)
        if width > 1 and len(run) > 1:
            parts.append(Part("\n".join(dividers + run), len(run)))
            dividers = []
        else:
            dividers += run
    return [*parts, Part("\n".join(dividers), 0)] if dividers else parts


def _width(line: str, separator: str) -> int:
    """A comment in words is no row at any width. Nor is a title that a spreadsheet has padded."""
    cells = split(line, separator)
    is_padded_title = len(cells) > 1 and not any(cells[1:]) and WORD.search(cells[0])
    return 0 if is_padded_title or _WORDED_COMMENT.match(line) else len(cells)
