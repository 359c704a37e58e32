"""Boards as plain text.

Each block of lines holds a board, or else is a *heading*, which is skipped: comments alone, a few
lines of words, or a caption such as a level's number.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.inputs import InputError
from engine.lianliankan.board import check_size
from engine.lianliankan.formats.blocks import MAX_LINE, MAX_LINES, Part, blocks_in, parts_of
from engine.lianliankan.formats.comments import is_comment, without_trailing_comments
from engine.lianliankan.formats.names import quoted
from engine.lianliankan.formats.options import ReadOptions
from engine.lianliankan.formats.plain_numbers import read_plain_numbers
from engine.lianliankan.formats.puzzle import (
    BadBoard,
    Entry,
    Puzzle,
    cells_of,
    check_board_count,
    with_notes,
    with_rules,
)
from engine.lianliankan.formats.rows import NO_BOARD, TOO_LARGE, entry_of
from engine.lianliankan.formats.table import table_of, title_note
from engine.lianliankan.formats.titles import MAX_TITLES, WORD
from engine.lianliankan.formats.writing import HEADER, read_header
from engine.work import Progress

_CAPTION = re.compile(r" *\S+(?: +\S+){0,2} *")  # up to three words or numbers
_JOINED = "The blank lines were skipped, since the rows only pair up together."


class _Block(NamedTuple):
    text: str
    entry: Entry
    is_heading: bool = False


def read_text(text: str, options: ReadOptions, progress: Progress, pairs: bool) -> list[Entry]:
    """An entry for each board. Without `pairs` they are shapes, whose counts say nothing."""
    text, notes = without_trailing_comments(text, options)
    texts = blocks_in(text)
    entries = list(_with_headings(_each_block(texts, options, progress, pairs)))
    check_board_count(len(entries))
    if pairs and len(texts) > 1 and text.count("\n") <= 2 * MAX_LINES:
        entries = _joined(entries, texts, options)
    if not entries and all(is_comment(line) for block in texts for line in block.split("\n")):
        raise InputError(NO_BOARD)
    # With headings alone, the last is read as a board, so that its fault is named.
    first, *others = entries or [_read_block(texts[-1], options).entry]
    return [with_notes(first, *notes), *others]


def read_size(text: str) -> tuple[int, int]:
    """The rows and columns in a size such as 8x12. Any other text raises `InputError`."""
    size = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", text)
    if size is None:
        raise InputError(f"Write the size as rows x columns, such as 8x12, not {quoted(text)}.")
    rows, cols = map(int, size.groups())
    check_size(rows, cols)
    return rows, cols


def _each_block(
    texts: Sequence[str], options: ReadOptions, progress: Progress, pairs: bool
) -> Iterator[_Block]:
    header = ""  # our first line, if a blank line has parted it from its board
    for at, text in enumerate(texts):
        progress(at / len(texts))
        if not header and (puzzle := read_plain_numbers(text, options)):
            yield _Block(text, puzzle)
            continue
        block = _read_block(header + text, options)
        if isinstance(block.entry, BadBoard) and _is_caption(text, texts[at + 1 : at + 2]):
            block = block._replace(is_heading=True)
        found = HEADER.search(block.text) if block.is_heading else None
        header = found[0].rstrip("\n") + "\n" if found else ""
        yield from [block] if block.is_heading else _divided(block, options, pairs)


def _with_headings(blocks: Iterator[_Block]) -> Iterator[Entry]:
    """The notes on a heading go to the board below it or, at the end, to the one above."""
    latest: Entry | None = None
    notes: list[str] = []
    for text, entry, is_heading in blocks:
        if is_heading:
            titles = [title_note(line) for line in text.split("\n") if not is_comment(line)]
            notes += titles or entry.notes
            continue
        if latest:
            yield latest
        latest, notes = with_notes(entry, *notes), []
    if latest:
        yield replace(latest, notes=(*latest.notes, *notes)) if notes else latest


def _read_block(text: str, options: ReadOptions) -> _Block:
    lines = text.split("\n", MAX_LINES)
    if len(lines) > MAX_LINES or max(map(len, lines)) > MAX_LINE:
        return _Block(text, BadBoard(TOO_LARGE))
    rules = None
    try:
        if header := HEADER.search(text):
            rules, options = read_header(header[1], options)
            lines = [line for line in lines if not HEADER.match(line)]
        rows, notes = table_of(lines, options)
    except InputError as error:
        return _Block(text, BadBoard(str(error)))
    entry = with_rules(with_notes(entry_of(rows, options), *notes), rules)
    if isinstance(entry, Puzzle):
        return _Block(text, entry)
    counts = Counter(cell for row in rows for cell in row)
    mostly_loners = 2 * list(counts.values()).count(1) > counts.total()
    worded = all(WORD.search(line) or is_comment(line) for line in lines)
    return _Block(text, entry, not rows or (mostly_loners and worded and len(rows) <= MAX_TITLES))


def _is_caption(text: str, below: Sequence[str]) -> bool:
    """One short line above a board with longer ones, such as `7`, `8 12` or `map =`."""
    lines = below[0].split("\n", 2) if below else []
    return len(lines) > 1 and len(text) < len(lines[1]) and bool(_CAPTION.fullmatch(text))


def _divided(whole: _Block, options: ReadOptions, pairs: bool) -> list[_Block]:
    """The boards between a block's dividers, if it has any. Else the block as it is."""
    is_board = isinstance(whole.entry, Puzzle)
    if isinstance(whole.entry, Puzzle) and (not whole.entry.notes or whole.entry.board.cols == 1):
        return [whole]  # it has skipped no line, or its lines differ in length as names do
    parts = parts_of(whole.text)
    if len(parts) < 2 or (is_board and _only_has_comments(parts)):
        return [whole]
    blocks = [_read_block(part.text, options) for part in parts]
    for part, block in zip(parts, blocks, strict=True):
        cells = None if block.is_heading else cells_of(block.entry)
        if not (block.is_heading if cells is None else 1 < len(cells) <= part.rows):
            return [whole]  # a divider has turned out to be a row
    has_odd_part = any(isinstance(each.entry, BadBoard) for each in blocks if not each.is_heading)
    return [whole] if pairs and has_odd_part and is_board else blocks


def _only_has_comments(parts: Sequence[Part]) -> bool:
    """Comments divide boards only where each has one above it, the first too."""
    has_heading = parts[0].text.count("\n") >= parts[0].rows
    return is_comment(parts[1].text) and not (has_heading and parts[1].rows)


def _joined(entries: list[Entry], texts: Sequence[str], options: ReadOptions) -> list[Entry]:
    """One board in place of its pieces, as when a copy has put a blank line after each row."""
    puzzles = [entry for entry in entries if isinstance(entry, Puzzle)]
    one_line_each = not any("\n" in text for text in texts)
    if len(puzzles) >= len(texts) or (0 < len(puzzles) < len(entries) and not one_line_each):
        return entries
    whole = _read_block("\n".join(texts), options).entry
    if isinstance(whole, BadBoard):
        return [whole] if one_line_each and not puzzles else entries
    gains_rows = whole.board.rows > sum(puzzle.board.rows for puzzle in puzzles)
    return [with_notes(whole, _JOINED)] if gains_rows else entries
