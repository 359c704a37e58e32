"""Boards as plain text.

A *block* is a run of lines between blank ones. It holds one board, or else is a *heading*: comments
alone, or a few lines of words, which are skipped.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from engine.inputs import InputError
from engine.lianliankan.board import check_size
from engine.lianliankan.formats.cells import PADDING, WHITE
from engine.lianliankan.formats.names import MAX_NAME, quoted
from engine.lianliankan.formats.options import ReadOptions
from engine.lianliankan.formats.puzzle import (
    MAX_BOARDS,
    BadBoard,
    Entry,
    Puzzle,
    check_board_count,
    with_notes,
    with_rules,
)
from engine.lianliankan.formats.rows import MAX_ROWS, NO_BOARD, TOO_LARGE, entry_of
from engine.lianliankan.formats.table import is_comment, table_of, title_note
from engine.lianliankan.formats.titles import MAX_TITLES, WORD
from engine.lianliankan.formats.writing import HEADER, read_header
from engine.work import Progress

_MAX_LINE = 2 * MAX_ROWS * MAX_NAME
_MAX_LINES = 3 * MAX_ROWS
"""Both leave room for titles and comments, and keep a huge file from being split into cells."""
_BLOCK = re.compile(rf"(?:^[{WHITE}]*+.++\n?)++", re.MULTILINE)
# Where tabs separate cells, a line of them is a row of blank cells and no blank line.
_BLOCK_WITH_TABS = re.compile(r"(?:^ *+.++\n?)++", re.MULTILINE)
_TAB_BETWEEN_CELLS = re.compile(r"\t(?<=\S\t)\t*+\S")
_PLAIN_NUMBERS = re.compile(r"[0-9 \n]*+")
_SIZE = re.compile(r"\s*(\d{1,9})\s*[xX×*,; \t]\s*(\d{1,9})\s*")
_JOINED = "The blank lines were skipped, since the rows only pair up together."


def read_text(text: str, options: ReadOptions, progress: Progress, join: bool) -> list[Entry]:
    """An entry for each board. With `join`, blocks that only pair up together are one board."""
    pattern = _BLOCK_WITH_TABS if _TAB_BETWEEN_CELLS.search(text) else _BLOCK
    blocks = [block[0].rstrip("\n") for block in islice(pattern.finditer(text), MAX_BOARDS + 1)]
    check_board_count(len(blocks))
    blocks = [block for block in blocks if block.strip(PADDING)]
    entries = list(_each_board(blocks, options, progress))
    if join and len(blocks) > 1 and text.count("\n") <= 2 * _MAX_LINES:
        entries = _joined(entries, blocks, options)
    if not entries and all(is_comment(line) for block in blocks for line in block.split("\n")):
        raise InputError(NO_BOARD)
    return entries or [_read_block(blocks[-1], options)[0]]  # words alone: say why they are none


def read_size(text: str) -> tuple[int, int]:
    """The rows and columns in a size such as 8x12."""
    size = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", text)
    if size is None:
        raise InputError(f"Write the size as rows x columns, such as 8x12, not {quoted(text)}.")
    rows, cols = map(int, size.groups())
    check_size(rows, cols)
    return rows, cols


def _each_board(blocks: Sequence[str], options: ReadOptions, progress: Progress) -> Iterator[Entry]:
    """The notes on a heading go to the board below it or, at the end, to the one above."""
    latest: Entry | None = None
    header, notes = "", list[str]()
    for at, block in enumerate(blocks):
        progress(at / len(blocks))
        entry, is_heading = _read_block(header + block, options)
        if is_heading or (isinstance(entry, BadBoard) and _is_size(block, blocks[at + 1 : at + 2])):
            header = found[0] + "\n" if (found := HEADER.search(block)) else header
            titles = [title_note(line) for line in block.split("\n") if not is_comment(line)]
            notes += titles or entry.notes
            continue
        if latest:
            yield latest
        latest, header, notes = with_notes(entry, *notes), "", []
    if latest:
        yield replace(latest, notes=(*latest.notes, *notes)) if notes else latest


def _read_block(block: str, options: ReadOptions) -> tuple[Entry, bool]:
    """What a block holds, and whether it is a heading."""
    lines = block.split("\n", _MAX_LINES)
    if len(lines) > _MAX_LINES or max(map(len, lines)) > _MAX_LINE:
        return BadBoard(TOO_LARGE), False
    if " " in lines[-1].strip() and _PLAIN_NUMBERS.fullmatch(block):  # nothing can be skipped
        entry = entry_of([line.split() for line in lines], options)
        if isinstance(entry, Puzzle):
            return entry, False
    rules = None
    try:
        if header := HEADER.search(block):
            rules, options = read_header(header[1], options)
            lines = [line for line in lines if not HEADER.match(line)]
        rows, notes = table_of(lines, options)
    except InputError as error:
        return BadBoard(str(error)), False
    entry = with_rules(with_notes(entry_of(rows, options), *notes), rules)
    if isinstance(entry, Puzzle):
        return entry, False
    counts = Counter(cell for row in rows for cell in row)
    mostly_loners = 2 * list(counts.values()).count(1) > counts.total()
    worded = all(WORD.search(line) or is_comment(line) for line in lines)
    return entry, not rows or (mostly_loners and worded and len(rows) <= MAX_TITLES)


def _is_size(block: str, below: Sequence[str]) -> bool:
    size = _SIZE.fullmatch(block)
    return bool(size and below and str(below[0].count("\n") + 1) in size.groups())


def _joined(entries: list[Entry], blocks: Sequence[str], options: ReadOptions) -> list[Entry]:
    """One board in place of its pieces, as when a copy has put a blank line after each row."""
    puzzles = [entry for entry in entries if isinstance(entry, Puzzle)]
    one_line_each = not any("\n" in block for block in blocks)
    if len(puzzles) == len(blocks) or (0 < len(puzzles) < len(entries) and not one_line_each):
        return entries
    whole, _ = _read_block("\n".join(blocks), options)
    if isinstance(whole, BadBoard):
        return [whole] if one_line_each and not puzzles else entries
    gains_rows = whole.board.rows > sum(puzzle.board.rows for puzzle in puzzles)
    return [with_notes(whole, _JOINED)] if gains_rows else entries
