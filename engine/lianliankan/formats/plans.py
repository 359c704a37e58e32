"""A campaign's plan as a CSV table, with a row for each level. Only `size` must be given."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from json import detect_encoding
from typing import Any, NamedTuple

from engine.inputs import InputError, check_seed
from engine.lianliankan.board import Board, Rules
from engine.lianliankan.campaign.plan import MAX_PLANNED, Plan, PlannedLevel, level_seed
from engine.lianliankan.formats.names import listed, quoted
from engine.lianliankan.formats.records import Record, check_version, json_values
from engine.lianliankan.formats.spreadsheet import (
    COMMENTS,
    HEADER_WITHIN,
    Table,
    find_table,
    write_table,
)
from engine.lianliankan.formats.table import title_note
from engine.lianliankan.formats.text import read_size
from engine.lianliankan.generation.shapes import Shape
from engine.text import decode

Readers = Mapping[str, Callable[[str], Any]]

VERSION = 1

_SYNONYMS = {"gravity": "shift", "par": "par_seconds", "notes": "note", "columns": "cols"}
_NOTHING = {"na", "n/a", "nan", "null", "none", "auto", "any", "-"}
_YES, _NO = {"true", "yes", "y", "1", "1.0"}, {"false", "no", "n", "0", "0.0"}
_FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet would run it, but for a ' in front


class PlanFile(NamedTuple):
    plan: Plan
    notes: tuple[str, ...]
    """What was skipped, for the user to read."""


def write_plan(plan: Sequence[PlannedLevel]) -> str:
    """A plan as CSV, to edit in a spreadsheet.

    Args:
        plan: The levels, in order.

    Returns:
        A header and a line for each level, which `read_plan` reads back.

    Example:
        >>> write_plan([PlannedLevel(4, 6, clear_rate=0.9)]).splitlines()[1]
        '1,4x6,rectangle,0,,none,true,0.9,,1,,,1'
    """
    return write_table([plan_record(planned, number) for number, planned in enumerate(plan, 1)])


def read_plan(data: bytes | str, seed: int = 1, *, encoding: str | None = None) -> Plan:
    """The plan in a CSV table, also after a spreadsheet has saved it in its own way.

    Args:
        data: The file, or its text. Columns that a plan doesn't have are left out.
        seed: Gives a seed to each level whose row has none.
        encoding: The file's encoding, if it is not UTF-8 or UTF-16.

    Returns:
        A level for each row.

    Raises:
        InputError: If it is no plan, or a cell can't be used. It names the line.

    Example:
        >>> read_plan("size,shape,clear_rate\\n9x11,heart,70%")[0].clear_rate
        0.7
    """
    return read_plan_file(data, seed, encoding).plan


def read_plan_file(data: bytes | str, seed: int = 1, encoding: str | None = None) -> PlanFile:
    check_seed(seed)
    text = decode(data, encoding)
    table = _plan_table(text)
    if table is None:
        raise InputError(
            "This is no plan. A plan is a CSV table with a row for each level, and a column “size”."
        )
    known = [column for column in table.columns if column in _readers(table)]
    if twice := [column for column in known if known.count(column) > 1]:
        raise InputError(f"The plan has two columns for “{twice[0]}”. Remove one.")
    plan = _levels(table, seed)
    above = (line.strip(' ,;\t"') for line in text.split("\n", table.line)[: table.line - 1])
    notes = [title_note(line) for line in above if line and not line.startswith(COMMENTS)]
    below = table.text.split("\n")[1:]
    if rows := [line for line in below if line.lstrip(' "')[:1] == "#" and table.delimiter in line]:
        notes.append(f"Skipped as comments, since they start with #: {listed(rows)}.")
    unknown = (column for column in table.columns if column and column not in known)
    notes += [
        f"Skipped the column {quoted(column)}, which a plan doesn't have." for column in unknown
    ]
    return PlanFile(plan, tuple(notes))


def is_plan(data: bytes | str) -> bool:
    """By its header, which is ASCII. So a plan is known even in an encoding that is not."""
    start = data[:HEADER_WITHIN]
    text = decode(
        start if isinstance(start, str) else start.decode(detect_encoding(start), "replace")
    )
    is_json = text.lstrip().startswith(("[", "{"))  # whose line `"size": [` looks like a header
    return not is_json and _plan_table(text) is not None


def plan_record(planned: PlannedLevel, number: int) -> Record:
    shape, note = planned.shape, planned.note
    return {
        "level": number,
        "size": f"{planned.rows}x{planned.cols}",
        "shape": shape.grid.tolist() if isinstance(shape, Shape) else shape,
        "stones": planned.stones,
        "kinds": planned.kinds,
        "shift": planned.rules.shift,
        "outside": planned.rules.outside,
        "clear_rate": planned.clear_rate,
        "par_seconds": planned.par_seconds,
        "seed": planned.seed,
        "note": f"'{note}" if _FORMULA.match(note) else note,
        "board": planned.board and planned.board.tiles.tolist(),
        "version": VERSION,
    }


def _plan_table(text: str) -> Table | None:
    table = find_table(text, lambda names: "size" in names or {"rows", "cols"} <= _usual(names))
    return table and table._replace(columns=[_SYNONYMS.get(name, name) for name in table.columns])


def _usual(names: set[str]) -> set[str]:
    return {_SYNONYMS.get(name, name) for name in names}


def _levels(table: Table, seed: int) -> Plan:
    plan: list[PlannedLevel] = []
    last_number, readers = 0, _readers(table)
    for line, cells in table.rows():
        if len(plan) == MAX_PLANNED:
            raise InputError(f"The plan has more levels than the limit of {MAX_PLANNED:,}.")
        try:
            values = {"seed": level_seed(seed, len(plan) + 1), **_values(cells, readers)}
            check_version("plan", values.pop("version", VERSION), VERSION)
            number = values.pop("level", last_number)
            if number < last_number:
                raise InputError(
                    f"Level {number} stands below level {last_number}, so the order is unclear."
                    " Sort the rows, or empty the column “level”."
                )
            plan.append(_planned(**values))
            last_number = number
        except InputError as error:
            raise InputError(f"Line {line}: {error}") from None
    if not plan:
        raise InputError("The plan has no levels.")
    return tuple(plan)


def _values(cells: Mapping[str, str], readers: Readers) -> Record:
    values = {}
    for column, typed in cells.items():
        cell = typed if column == "note" else unicodedata.normalize("NFKC", typed)
        # Under "outside", "none" could be a no as well as a blank, so its reader refuses it.
        is_meant = column == "note" or (column, cell.lower()) == ("outside", "none")
        if column in readers and (is_meant or cell.lower() not in _NOTHING):
            try:
                values[column] = readers[column](cell)
            except InputError as error:
                raise InputError(f"{quoted(cell)} can't be used for “{column}”. {error}") from None
    return values


def _planned(
    size: tuple[int, int] | None = None, outside: bool = True, shift: str = "none", **values: Any
) -> PlannedLevel:
    rows, cols = values.pop("rows", None), values.pop("cols", None)
    if size is None and None in (rows, cols):
        raise InputError("The level needs a size, such as 8x12.")
    if size and (rows or size[0], cols or size[1]) != size:
        raise InputError("The size doesn't agree with the rows and columns.")
    return PlannedLevel(*(size or (rows, cols)), rules=Rules(outside, shift), **values)


def _share(table: Table, cell: str) -> float:
    share = table.number(cell)
    if not 0 <= share <= 1:
        raise InputError("Write a share such as 0.85 or 85%.")
    return share


def _yes_or_no(cell: str) -> bool:
    if cell.lower() not in _YES | _NO:
        raise InputError("Write true or false.")
    return cell.lower() in _YES


def _shape(cell: str) -> str | Shape:
    return Shape(next(json_values(cell))) if cell.startswith("[") else cell.lower()


def _readers(table: Table) -> Readers:
    """How to read the cells of each column that a plan has."""
    wholes = "level", "rows", "cols", "stones", "kinds", "seed", "version"
    return {
        **dict.fromkeys(wholes, table.whole),
        "size": read_size,
        "shape": _shape,
        "shift": lambda cell: re.sub("[ _]", "-", cell.lower()),
        "outside": _yes_or_no,
        "clear_rate": partial(_share, table),
        "par_seconds": table.number,
        "note": lambda cell: cell.removeprefix("'") if _FORMULA.match(cell) else cell,
        "board": lambda cell: Board(next(json_values(cell), [])),
    }
