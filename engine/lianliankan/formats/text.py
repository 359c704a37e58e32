"""Boards as plain text, one row on a line.

A *block* is a run of lines between blank ones. Each block is a board, unless the blocks only
make sense together.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.inputs import InputError
from engine.lianliankan.board import MAX_SIDE, Board, check_size
from engine.lianliankan.formats.cells import (
    PADDING,
    Splitter,
    in_quotes,
    split_characters,
    splitters,
)
from engine.lianliankan.formats.puzzle import (
    MAX_NAME,
    Puzzle,
    check_board_count,
    puzzle_of,
    quoted,
)
from engine.lianliankan.formats.titles import MAX_TITLES, count_titles
from engine.work import Progress, silent

_MAX_LINE = 8 * MAX_SIDE * MAX_NAME
_MAX_LINES = 10 * MAX_SIDE
# Tabs can be the blank cells of an empty row, so a line with one is not blank.
_BLOCK = re.compile(r"(?:^ *+[^\n ][^\n]*+\n?)++", re.MULTILINE)
_RULER = re.compile(r"[|:+ ]*[-=]{3}[-=|:+ ]*")
_NEEDS_QUOTES = re.compile(f"[{PADDING}]|^[#\\[{{\"'“\N{LEFT SINGLE QUOTATION MARK}]")


class _Reading(NamedTuple):
    puzzle: Puzzle
    titles: int


def read_text(text: str, progress: Progress = silent) -> list[Puzzle]:
    blocks = list(_blocks(text))
    puzzles: list[Puzzle] = []
    try:
        for puzzle in _each_board(blocks):
            puzzles.append(puzzle)
            progress(len(puzzles) / len(blocks))
    except InputError as error:
        if len(blocks) < 2:
            raise
        try:
            return [_read_block([line for block in blocks for line in block]).puzzle]
        except InputError:
            if not puzzles and sum(map(len, blocks)) <= MAX_SIDE:
                raise
            raise InputError(f"Board {len(puzzles) + 1}: {error}") from None
    return puzzles or [puzzle_of([])]


def write_board(board: Board, names: Mapping[int, str] | None = None) -> str:
    """The board as text, in columns, with the tiles' names or else their numbers."""
    names = {0: ".", **(names or {})}
    rows = [[names.get(kind, str(kind)) for kind in row] for row in board.tiles.tolist()]
    rows = [[_written(name, board.cols) for name in row] for row in rows]
    width = max(len(cell) for row in rows for cell in row)
    return "".join(" ".join(cell.rjust(width) for cell in row) + "\n" for row in rows)


def read_size(text: str) -> tuple[int, int]:
    """The rows and columns in a size such as 8x12."""
    size = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", text)
    if size is None:
        raise InputError(f"Write the size as rows x columns, such as 8x12, not {quoted(text)}.")
    rows, cols = map(int, size.groups())
    check_size(rows, cols)
    return rows, cols


def _written(name: str, cols: int) -> str:
    """Without quotes, the names in a single column would be read as rows of characters."""
    return in_quotes(name) if cols == 1 or _NEEDS_QUOTES.search(name) else name


def _blocks(text: str) -> Iterator[list[str]]:
    for count, block in enumerate(_BLOCK.finditer(text), 1):
        check_board_count(count)
        lines = block[0].rstrip("\n").split("\n", _MAX_LINES)
        _check_length(lines)
        lines = [line for line in lines if not _RULER.fullmatch(line)]
        if any(line.strip(PADDING) for line in lines):
            yield lines


def _check_length(lines: Sequence[str]) -> None:
    if len(lines) > _MAX_LINES or max(map(len, lines)) > _MAX_LINE:
        raise InputError(f"The board is larger than the limit of {MAX_SIDE}×{MAX_SIDE}.")


def _each_board(blocks: Sequence[list[str]]) -> Iterator[Puzzle]:
    """A board for each block. A short block that is no board may be the title of the next."""
    heading: list[str] = []
    failure = None
    for block in blocks:
        try:
            reading = _read_block(heading + block)
        except InputError as error:
            if failure and _is_board(block):
                raise failure from None
            heading += _uncommented(block)
            failure = error if heading else None
            if len(heading) > MAX_TITLES:
                raise
            continue
        if failure and reading.titles < len(heading):
            raise failure
        heading, failure = [], None
        yield reading.puzzle
    if failure:
        raise failure


def _is_board(block: Sequence[str]) -> bool:
    try:
        _read_block(block)
    except InputError:
        return False
    return True


def _read_block(lines: Sequence[str]) -> _Reading:
    _check_length(lines)
    uncommented = _uncommented(lines)
    if 0 < len(uncommented) < len(lines) or all(line.rstrip().endswith("#") for line in lines):
        try:  # "#" may be a tile
            reading = _read_lines(lines)
            if not reading.titles and "#" in reading.puzzle.names.values():
                return reading
        except InputError:
            pass
    return _read_lines(uncommented)


def _uncommented(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if not line.lstrip().startswith("#")]


def _read_lines(lines: Sequence[str]) -> _Reading:
    filled = [at for at, line in enumerate(lines) if line.strip(PADDING)]
    if not filled:
        return _Reading(puzzle_of([]), 0)
    errors = []
    for split in splitters([lines[at] for at in filled]):
        try:
            return _read_split(lines[filled[0] : filled[-1] + 1], split)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _read_split(lines: Sequence[str], split: Splitter) -> _Reading:
    rows = [split(line) for line in lines]
    titles = count_titles(rows, by_character=split is split_characters)
    skipped = [line.strip(PADDING) for line in lines[:titles]]
    notes = [f"Skipped as a title: {quoted(title)}." for title in skipped if title]
    rows = _without_trailing_blanks([row for row in rows[titles:] if row])
    try:
        puzzle = puzzle_of(rows)
    except InputError as error:
        raise InputError(" ".join([str(error), *notes])) from None
    notes += [
        f"Row {number} has only blank cells, and was read as an empty row of the board."
        for number, row in enumerate(rows, 1)
        if not any(row)
    ]
    return _Reading(replace(puzzle, notes=(*notes, *puzzle.notes)), titles)


def _without_trailing_blanks(rows: list[list[str]]) -> list[list[str]]:
    """Drop the last columns where they are blank in every row."""
    width = max((at for row in rows for at, cell in enumerate(row, 1) if cell), default=0)
    return [row[:width] for row in rows]
