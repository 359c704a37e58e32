"""One board as lines of text: which of the lines are its rows, and which cells are its own.

Whatever is left out is named in a note. docs/board-files.md has these rules as a table.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.inputs import InputError
from engine.lianliankan.formats.cells import (
    NO_SEPARATOR,
    PADDING,
    SPACES,
    WHITE,
    separator_of,
    split,
)
from engine.lianliankan.formats.comments import comments_note, is_comment
from engine.lianliankan.formats.labels import has_both_labels, labels_of, without, without_prefixes
from engine.lianliankan.formats.marks import meaning_of
from engine.lianliankan.formats.names import characters, name_in, quoted
from engine.lianliankan.formats.options import ReadOptions
from engine.lianliankan.formats.rows import ELIDED, Rows
from engine.lianliankan.formats.titles import MAX_TITLES, WORD, count_titles

_RULER = re.compile(r"[|:+ ]*+[-=]{3}[-=|:+ ]*|[ ─-╿]*─[ ─-╿]*")
_SIZE = re.compile(r" *[1-9]\d? [1-9]\d? *")
_R_LABEL = re.compile(r"\[(?:,(\d+)|(\d+),)\]")  # R prints a matrix with [,1] and [1,]
_LONE_CELL = re.compile(r"\w+|\.")
_AS_A_COLUMN = "Each line was read as one tile, since the lines differ in length."
_AS_CHARACTERS = "Each character was read as a tile. If each line is one tile, put it in quotes."


class _Line(NamedTuple):
    text: str
    cells: list[str]
    names: list[str]
    """Those of its tiles, with "" for a mark."""


def table_of(texts: Sequence[str], options: ReadOptions) -> tuple[Rows, list[str]]:
    """The rows of the board in these lines, and notes on the rest. All may be comments."""
    texts, notes = without_prefixes([_R_LABEL.sub(r"\1\2", text) for text in texts])
    plain = [text for text in texts if not is_comment(text) and not _RULER.fullmatch(text)]
    separator = separator_of(plain or texts)
    if separator == NO_SEPARATOR and (column := _column_of_names(texts, options)):
        is_ragged = len(set(map(len, column))) > 1
        separator = SPACES if is_ragged else NO_SEPARATOR
        notes.append(_AS_A_COLUMN if is_ragged else _AS_CHARACTERS)
    lines = [line for text in texts if (line := _line(text, separator, options)).cells]
    is_elided = len(lines) > 2 and all("..." in line.cells for line in lines)  # as pandas prints
    if is_elided and not options.explains("..."):
        raise InputError(ELIDED)
    lines, comment_notes = _without_comments(lines)
    notes += comment_notes
    top, end = _rows_among(lines, separator == NO_SEPARATOR)
    notes += [title_note(line.text) for line in lines[:top] if any(line.cells)]
    if not all(any(line.cells) for line in lines[:top] + lines[end:]):
        notes.append("Skipped the blank rows beside the title, or below the last label.")
    lines = lines[top:end]
    if separator == NO_SEPARATOR:
        rows = _with_leading_gaps(lines, notes)
    else:
        rows = _without_blank_columns([line.cells for line in lines], notes)
        names = [line.names[: len(row)] for line, row in zip(lines, rows, strict=True)]
        rows, label_notes = without(labels_of(rows, names), rows)
        notes += label_notes
    notes += [
        f"Row {number} has only blank cells, and was read as an empty row of the board."
        for number, row in enumerate(rows, 1)
        if not any(row)
    ]
    return rows, notes


def title_note(text: str) -> str:
    return f"Skipped as a title: {quoted(text.strip(PADDING))}."


def _column_of_names(texts: Sequence[str], options: ReadOptions) -> list[str]:
    """The lines under any title, if each is one word or mark and the words pair up. Else none."""
    cells = [text.rstrip(PADDING) for text in texts]
    if cells and not _LONE_CELL.fullmatch(cells[0]):
        del cells[0]
    if not all(map(_LONE_CELL.fullmatch, cells)) or max(map(len, cells), default=0) < 2:
        return []
    names = Counter(name for name in map(name_in, cells) if meaning_of(name, options) is None)
    is_shape = len(set("".join(names)) - {"0"}) < 2
    return [] if is_shape or any(count % 2 for count in names.values()) else cells


def _line(text: str, separator: str, options: ReadOptions) -> _Line:
    cells = split(text, separator)
    names = [name if meaning_of(name, options) is None else "" for name in map(name_in, cells)]
    return _Line(text, cells, names)


def _without_comments(lines: list[_Line]) -> tuple[list[_Line], list[str]]:
    """A comment or a ruler is a row after all if it has a row's width and its tiles have twins."""
    suspects = [is_comment(line.text) or bool(_RULER.fullmatch(line.text)) for line in lines]
    is_drawing = len(lines) > 1 and not "".join(line.text for line in lines).strip("#. ")
    if is_drawing or not any(suspects):
        return lines, []
    plain = [line for line, suspect in zip(lines, suspects, strict=True) if not suspect]
    width = len((plain or lines)[-1].cells)
    counts = Counter(name for line in lines if len(line.cells) == width for name in line.names)
    has_hashes = any("#" in line.cells for line in plain)
    kept, notes, comments = [], [], 0
    for line, suspect in zip(lines, suspects, strict=True):
        fits = len(line.cells) == width
        is_ruler = suspect and not is_comment(line.text)
        if is_ruler:
            is_row = fits and all(len(cell) == 1 for cell in line.cells) and "─" not in line.text
        else:
            twinned = all(counts[name] > 1 for name in line.names if name not in ("", "#"))
            is_row = fits and twinned and len(lines) > 1
        if not suspect or is_row:
            kept.append(line)
        elif is_ruler or (plain and (fits or has_hashes)):
            sort = "ruler" if is_ruler else "comment"
            notes.append(f"Skipped as a {sort}: {quoted(line.text.strip())}.")
        else:
            comments += 1
    return kept, [comments_note(comments)] * bool(comments) + notes


def _rows_among(lines: list[_Line], by_character: bool) -> tuple[int, int]:
    """Where the rows start and end. Above them are titles, and below them only blank cells."""
    filled = [at for at, line in enumerate(lines) if any(line.cells)]
    for top in [] if by_character else filled[:MAX_TITLES]:
        sheet = lines[top : filled[-1] + 1]
        if has_both_labels([line.cells for line in sheet], [line.names for line in sheet]):
            return top, filled[-1] + 1
    top = count_titles([_as_a_title(line, by_character) for line in lines], by_character)
    if top and any(lines[-1].cells):  # else the blank rows may be a ring around the board
        top = next(at for at in filled if at >= top)
    return top, len(lines)


def _as_a_title(line: _Line, by_character: bool) -> list[str]:
    """A size is two numbers above any rows. A spreadsheet pads a title with blank cells."""
    if by_character and _SIZE.fullmatch(line.text):
        return line.text.split()
    is_padded = not by_character and not any(line.cells[1:]) and WORD.search(line.names[0])
    return line.names[:1] if is_padded else line.names


def _with_leading_gaps(lines: list[_Line], notes: list[str]) -> Rows:
    """In rows of characters, spaces at the start are empty cells if they make the rows equal."""
    indents = [len(line.text) - len(line.text.lstrip(WHITE)) for line in lines]
    if len(set(indents)) < 2:
        return [line.cells for line in lines]
    rows = [characters(line.text[min(indents) :]) for line in lines]
    if len(set(map(len, rows))) == 1:
        notes.append("The spaces at the ends of the rows were read as empty cells.")
        return rows
    if max(indents) - min(indents) > 1 or len({len(line.cells) for line in lines}) > 1:
        raise InputError(
            "Some rows start with spaces, which may or may not be empty cells. "
            "Write . for an empty cell, or take the spaces out."
        )
    notes.append("A space at the start of a row was skipped. Write . for an empty cell.")
    return [line.cells for line in lines]


def _without_blank_columns(rows: Rows, notes: list[str]) -> Rows:
    """Separators at the ends of the lines make no columns, unless the board has a blank ring."""
    width = max((at for row in rows for at, cell in enumerate(row, 1) if cell), default=0)
    widths = set(map(len, rows))
    if max(widths, default=0) == width or (len(widths) == 1 and not any(row[0] for row in rows)):
        return rows
    if min(widths) > width:
        notes.append("Skipped the blank cells at the end of every row. Write . to keep them.")
    return [row[:width] for row in rows]
