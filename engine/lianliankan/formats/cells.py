"""Splitting lines of text into cells: at a separator, at spaces, or into characters."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from engine.lianliankan.formats.names import characters

SEPARATORS = "\t;|│,\N{FULLWIDTH SEMICOLON}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}"
"""If a line has several, the first of these is its separator."""
WHITE = " \t\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"
PADDING = SEPARATORS + WHITE
SPACES, NO_SEPARATOR = " ", ""

_QUOTES = ('""', "''", "“”", "\N{LEFT SINGLE QUOTATION MARK}’")
_QUOTED = "|".join(f"{left}[^{right}]*{right}" for left, right in map(tuple, _QUOTES))
_QUOTED_CELL = re.compile(rf"(?<![^{PADDING}])(?:{_QUOTED})(?![^{PADDING}])")
_WORD = re.compile(rf"(?:{_QUOTED})(?!\S)|\S+")
_IN_A_FRAME = re.compile(r" *[|│] *(?:[^\s|│,;]++ *+){3,}[|│] *")  # | 1 2 3 |


def separator_of(lines: Sequence[str]) -> str:
    """The separator that most lines have. Titles come first, so a tie goes to the later line."""
    found = [_separator_in(line) for line in lines]
    counts = Counter(each for each in reversed(found) if each is not None)
    separator = max(counts, key=counts.__getitem__, default=NO_SEPARATOR)
    if separator == SPACES and len({len(line) for line in lines}) == 1:
        unspaced = (line for line, each in zip(lines, found, strict=True) if each == NO_SEPARATOR)
        if not all(line.istitle() for line in unspaced):
            return NO_SEPARATOR  # a picture, in which the spaces are gaps
    return separator


def split(line: str, separator: str) -> list[str]:
    if separator == NO_SEPARATOR:
        return characters(line.strip(PADDING).replace("\u200b", ""))
    if separator == SPACES:
        return [_unquoted(word) for word in _WORD.findall(line.strip(PADDING))]
    if separator in "|│" and line.lstrip().startswith(separator):  # a table with borders
        line = line.strip()[1:].removesuffix(separator)
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [_unquoted(cell.strip()) for cell in cells]


def in_quotes(name: str) -> str:
    """The name within a pair of quotes that it doesn't hold itself."""
    pair = next((pair for pair in _QUOTES if pair[1] not in name), _QUOTES[0])
    return name.join(pair)


def is_in_quotes(line: str, place: int) -> bool:
    return any(cell.start() < place < cell.end() for cell in _QUOTED_CELL.finditer(line))


def _separator_in(line: str) -> str | None:
    """None if the line can't tell: `2,,,` could be a row of a sheet, or a padded one of digits."""
    plain = _QUOTED_CELL.sub("name", line)
    inner = plain.rstrip(PADDING)
    if _IN_A_FRAME.fullmatch(plain):
        return SPACES
    for separator in SEPARATORS:
        if separator in inner and not (separator == "\t" and _tabs_only_align(inner)):
            return separator
    if len(inner.split()) > 1 or plain != line:
        return SPACES
    return NO_SEPARATOR if len(inner) == len(plain.rstrip(" ")) else None


def _tabs_only_align(line: str) -> bool:
    """As after a comma, or among numbers or letters that have spaces between them too."""
    if re.search(r"[,;]\t|\t[,;]", line):
        return True
    has_spaced_cells = any(len(cell.split()) > 1 for cell in line.split("\t"))
    return has_spaced_cells and all(len(word) == 1 or word[1:].isdecimal() for word in line.split())


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] + cell[-1] in _QUOTES else cell
