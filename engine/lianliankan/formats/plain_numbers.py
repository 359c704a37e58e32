"""A short cut for the usual block of a long file: rows of whole numbers that leave no doubt.

It gives what the general rules would, in less time than the solver needs for the board.
"""

import re
from functools import lru_cache

import numpy as np

from engine.lianliankan.board import MAX_SIDE
from engine.lianliankan.formats.comments import comments_note
from engine.lianliankan.formats.legend import Legend, legend_of
from engine.lianliankan.formats.options import ReadOptions
from engine.lianliankan.formats.puzzle import Entry, with_notes
from engine.lianliankan.formats.rows import entry_of_grid
from engine.lianliankan.formats.titles import WORD
from engine.lianliankan.formats.writing import FORMAT

_BLOCK = re.compile(
    rf"""(?P<comments> (?: \#[ ] (?!{FORMAT}) .*?{WORD.pattern} .*+\n )*+ )
         (?P<rows> [ ]*+ [0-9.]++ [ ]++ [0-9.] [0-9. \n]*+
                 | [0-9]++ , [ ]?+ [0-9]++ (?: (?:,[ ]?+|\n) [0-9]++ )*+ )""",
    re.VERBOSE,
)
_DOUBT = re.compile(r"\S\.|\.\S|\b0+\b")  # a dot in a number, or zeros as well as dots
_LONGEST = 8 * MAX_SIDE**2  # characters
_ROW_END = -1


def read_plain_numbers(text: str, options: ReadOptions) -> Entry | None:
    """The board in a block, under any comments. None if it needs the general rules."""
    block = _BLOCK.fullmatch(text) if len(text) < _LONGEST else None
    if block is None or options.empty or ("." in block["rows"] and _DOUBT.search(block["rows"])):
        return None
    lines = block["rows"].replace(",", " ").replace(".", "0") + "\n"
    numbers = np.fromstring(lines.replace("\n", f" {_ROW_END} "), np.int64, sep=" ")
    height = lines.count("\n")
    width = len(numbers) // height - 1
    if numbers[width :: width + 1].tolist() != [_ROW_END] * height:
        return None
    grid = numbers.reshape(height, -1)[:, :width]
    legend = _plain_legend(np.sort(grid, axis=None).tobytes(), options)
    if legend is None or max(height, width) > MAX_SIDE:
        return None
    entry = entry_of_grid(grid.astype(np.int32), legend, options)
    comments = block["comments"].count("\n")
    return with_notes(entry, comments_note(comments)) if comments else entry


@lru_cache(maxsize=16)
def _plain_legend(sorted_numbers: bytes, options: ReadOptions) -> Legend | None:
    """The boards of a long file are mostly shuffles of the same tiles."""
    legend = legend_of(map(str, np.frombuffer(sorted_numbers, np.int64).tolist()), options)
    is_as_written = all(cell == str(value) for cell, value in legend.values.items())
    return legend if is_as_written and not legend.odd_kinds and not legend.questions else None
