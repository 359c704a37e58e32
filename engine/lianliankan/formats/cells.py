"""Splitting a line of text into cells: at a separator, at spaces, or into characters."""

import csv
import re
from collections.abc import Callable, Sequence
from functools import partial

Splitter = Callable[[str], list[str]]

SEPARATORS = ";,\t|\N{FULLWIDTH SEMICOLON}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}"
PADDING = SEPARATORS + " \N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"

_QUOTES = ('""', "''", "“”", "\N{LEFT SINGLE QUOTATION MARK}’")
_QUOTED_WORD = re.compile(r"""(?<!\S)(?:"[^"]*"|'[^']*'|“[^”]*”)(?!\S)""")
_WORD = re.compile(rf"{_QUOTED_WORD.pattern}|\S+")
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_ACCENTS = "\u0300-\u036f\u20d0-\u20ff\u3099\u309a"
_STYLES = "\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e01ef"
_CHARACTER = re.compile(f"{_FLAG}|.(?:[{_ACCENTS}{_STYLES}]|\u200d.)*")


def splitters(lines: Sequence[str]) -> list[Splitter]:
    """The ways in which these lines may be split, the likeliest first. A title is outvoted."""
    lines = [_QUOTED_WORD.sub('"name"', line) for line in lines]
    votes = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    separators = [
        mark
        for mark in sorted(SEPARATORS, key=lambda mark: -votes[mark])
        if 2 * votes[mark] >= len(lines) and any(mark in line.rstrip(PADDING) for line in lines)
    ]
    spaced = sum(_has_words(line.strip(PADDING)) for line in lines)
    ways: list[Splitter] = [partial(_split_at, mark) for mark in separators]
    votes_of_others = max((votes[mark] for mark in separators if mark != "\t"), default=0)
    if 2 * spaced >= len(lines) and spaced > votes_of_others:
        ways.append(_split_words)
    if not ways or 2 * max(spaced, *votes.values()) == len(lines):
        ways.append(split_characters)
    return ways


def in_quotes(name: str) -> str:
    """The name within a pair of quotes that it doesn't hold itself."""
    pair = next((pair for pair in _QUOTES if pair[1] not in name), _QUOTES[0])
    return name.join(pair)


def characters(text: str) -> list[str]:
    """What a reader takes for single characters, with their accents, skin tones and joins."""
    return _CHARACTER.findall(text)


def split_characters(line: str) -> list[str]:
    return characters(line.strip(PADDING).replace("\u200b", ""))


def _split_words(line: str) -> list[str]:
    return [_unquoted(word) for word in _WORD.findall(line.strip(PADDING))]


def _split_at(separator: str, line: str) -> list[str]:
    if separator == "|":
        line = line.strip().removeprefix("|")
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [_unquoted(cell.strip()) for cell in cells]


def _has_words(line: str) -> bool:
    return len(line.split()) > 1 or _unquoted(line) != line


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] + cell[-1] in _QUOTES else cell
