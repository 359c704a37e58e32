"""The code in a link: a version, a dot, and the board's record, deflated, in URL-safe base 64.

It holds the board itself and no seed, so it opens the same whatever becomes of the generators.
"""

import re
from collections.abc import Mapping

from engine.codes import from_code, to_code
from engine.inputs import MEGABYTE, InputError
from engine.lianliankan.board import STANDARD_RULES, Board, Rules
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.formats.records import (
    check_version,
    compact,
    json_values,
    read_record,
    record_of,
    version_for,
)

VERSION = 2
"""Version 2 has stones. A board without any is still written as version 1."""

_CODE = re.compile(r"([0-9]{1,6})\.(.*)")
_DAMAGED = "The link's board is cut short or damaged. Copy the whole link again."


def write_code(
    board: Board, rules: Rules = STANDARD_RULES, names: Mapping[int, str] | None = None
) -> str:
    """The value of `board` in a link that opens this board, with its rules and its tiles' names."""
    return f"{version_for([board])}.{to_code(compact(record_of(board, rules, names)).encode())}"


def read_code(code: str) -> Puzzle:
    """The board in a link. A code that is cut short, damaged or too new raises `InputError`."""
    parts = _CODE.fullmatch(code.strip())
    if parts is None:
        raise InputError(_DAMAGED)
    check_version("link", int(parts[1]), VERSION)
    text = from_code(parts[2], MEGABYTE, _DAMAGED).decode(errors="replace")
    return read_record(next(json_values(text), None))
