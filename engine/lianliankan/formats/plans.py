"""A plan as a table with a row for each level: ours as CSV, or the settings of a maker's own game.

Its columns are matched to ours by name, or by the user. There is no plan while a column that could
change a level is unexplained.
"""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from engine.inputs import InputError, check_seed
from engine.lianliankan.board import Board, Rules, check_size
from engine.lianliankan.campaign.plan import MAX_PLANNED, Plan, PlannedLevel, level_seed
from engine.lianliankan.formats import questions
from engine.lianliankan.formats.questions import (
    DEFAULT_OPTIONS,
    Answer,
    Question,
    ReadOptions,
    typed,
)
from engine.lianliankan.formats.records import JsonObject, check_version, json_values
from engine.lianliankan.formats.tables import Table, column_name, read_tables, write_table
from engine.lianliankan.generation.shapes import Shape
from engine.text import listed, quoted

VERSION = 1
COLUMNS = {
    "rows": "Rows",
    "cols": "Columns",
    "size": "Size, as 8x12",
    "kinds": "Kinds of tile",
    "shift": "Gravity",
    "stones": "Number of stones",
    "shape": "Shape",
    "outside": "Links around the outside",
    "time_limit_seconds": "Time limit, in seconds",
    "level": "Number of the level",
}
"""The columns that a game's own table may have, in the user's words."""

_OWN_COLUMNS = ("clear_rate", "par_seconds", "seed", "note", "board", "version")
_REMARKS = ("level", "time_limit_seconds")  # which change no board
_TILE_COLUMNS = {"tiles", "cells", "map", "grid", "data"}
_SECONDS = "s|secs?|seconds|秒"
_SYNONYMS = {
    "rows": "row|height|row_count|num_rows|行数|高度",
    "cols": "col|columns?|width|col(umn)?_count|num_col(umn)?s|列数|宽度",
    "kinds": "(tile_)?types|tile_kinds|(图案)?种类数?",
    "shift": "gravity|重力",
    "time_limit_seconds": f"seconds|((total_)?time(_limit)?|时间(限制)?|限时)(_({_SECONDS}))?",
    "level": "#|id|lv|stage|no|index|level_(id|no|number)|关卡(id)?|[编序]号",
    "par_seconds": "par",
    "note": "notes",
}
_GROUPS = re.compile(r"(?i)((board|grid|map|size|level|rule|config|setting|default)s?\.)+")
"""`board.rows` is `rows`, but `tile.width` and `reward.types` are none of our columns."""
_NO_GRAVITY = {"", "na", "n/a", "nan", "null", "none", "-", "无"}
_NOTHING = {*_NO_GRAVITY, "auto", "any"}
_YES, _NO = {"true", "yes", "y", "1", "1.0"}, {"false", "no", "n", "0", "0.0"}
_FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet would run it, but for a ' in front


@dataclass(frozen=True)
class PlanTable:
    """A table as it was read. While it has `questions` or an `error`, it has no levels.

    Attributes:
        matches: The table's header for each of our columns that it has.
        numbers: Each level's own number, or else its place from 1.
        notes: What was skipped, for the user to read.
    """

    table: Table
    matches: Mapping[str, str] = field(default_factory=dict)
    questions: tuple[Question, ...] = ()
    notes: tuple[str, ...] = ()
    error: str = ""
    plan: Plan = ()
    numbers: tuple[int, ...] = ()

    def settled(self) -> "PlanTable":
        """Itself, for a caller who can't ask. Without levels it raises `InputError`."""
        if not self.plan:
            asked = [*map(str, self.questions[:1]), *(each.text for each in self.questions[1:5])]
            raise InputError(self.error or " Also: ".join(asked))
        return self


def read_size(text: str) -> tuple[int, int]:
    """The rows and columns in a size such as 8x12. Any other text raises `InputError`."""
    size = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", text)
    if size is None:
        raise InputError(f"Write the size as rows x columns, such as 8x12, not {quoted(text)}.")
    rows, cols = map(int, size.groups())
    check_size(rows, cols)
    return rows, cols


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
    records = [_record(planned, number) for number, planned in enumerate(plan, 1)]
    if any(planned.time_limit_seconds for planned in plan):
        for record, planned in zip(records, plan, strict=True):
            record["time_limit_seconds"] = planned.time_limit_seconds
    return write_table(records)


def read_plan(
    data: bytes | str,
    seed: int = 1,
    *,
    encoding: str | None = None,
    column: Mapping[str, str] | None = None,
    gravity: Mapping[object, str] | None = None,
    ignore: str | Sequence[str] = (),
    key: str | None = None,
    tile: str | Sequence[str] = (),
) -> Plan:
    """The plan in a table: CSV, a workbook, or a list of objects in JSON.

    Args:
        data: The file, or its text.
        seed: Gives a seed to each level whose row has none.
        encoding: The file's encoding, if it is not UTF-8 or UTF-16.
        column: The table's own names for our columns, as in {"kinds": "kindCount"}.
        gravity: The shift for each of the table's own values, as in {1: "down"}.
        ignore: The columns, sheets and lines that don't matter.
        key: The key or the sheet that holds the levels, if several could.
        tile: The lines that look like totals and are levels, as in "Line 5".

    Returns:
        A level for each row.

    Raises:
        InputError: If it is no plan, a cell can't be used, or a column that could change a level
            is not explained. It names the line or the column.

    Example:
        >>> read_plan("size,shape,clear_rate\\n9x11,heart,70%")[0].clear_rate
        0.7
    """
    options = ReadOptions(
        encoding=encoding,
        column=tuple(f"{ours}={theirs}" for ours, theirs in (column or {}).items()),
        gravity=tuple(f"{shift}={theirs}" for theirs, shift in (gravity or {}).items()),
        ignore=(ignore,) if isinstance(ignore, str) else tuple(ignore),
        key=(key,) if key else (),
        keep=(tile,) if isinstance(tile, str) else tuple(tile),
    )
    return read_plan_table(data, options, seed).settled().plan


def read_plan_table(
    data: bytes | str, options: ReadOptions = DEFAULT_OPTIONS, seed: int = 1
) -> PlanTable:
    """Like `read_plan`, but a table that gives no plan comes back with its questions or error."""
    check_seed(seed)
    has_size = partial(_has_size, options)
    tables = {table.key: table for table in read_tables(data, options, has_size)}
    questions.check_keys(options.key, tables)
    sized = [key for key, table in tables.items() if has_size(set(map(column_name, table.headers)))]
    columns = {header for table in tables.values() for header in table.headers}
    parts = set(filter(questions.topic_of, columns))  # such as the `rewards` of each level
    keys = options.key[-1:] or [key for key in sized if key not in parts] or sized or list(tables)
    table, asked = tables[keys[0]], questions.key_questions(keys, may_be_all=False)
    table = replace(table, rows=[row for row in table.rows if row[0] not in options.ignore])
    read = PlanTable(table)
    try:
        matches = _matches(table.headers, options)
        explained = {"", *matches.values(), *options.ignore}
        unknown = [name for name in table.headers if name not in explained]
        doubted = [name for name in unknown if _could_matter(name, table, matches)]
        asked += [_column_question(name, matches) for name in doubted]
        gravities = dict.fromkeys(table.column(matches["shift"]) if "shift" in matches else ())
        for value in (value for value in gravities if not _shift(options, value)):
            advice = f"Say which, as in --gravity {typed(f'down={value}')}."
            asked.append(questions.gravity_question(matches["shift"], value, advice))
        asked += _total_questions(table, matches, options)
        others = [other for key, other in tables.items() if key not in {*sized, *keys, *columns}]
        asked += map(questions.ignore_question, _rules_beside(table, others, options))
        skipped = {
            "as a title": table.titles,
            "as no level": table.remarks,
            "columns that change no board": [name for name in unknown if name not in doubted],
        }
        notes = (f"Skipped {what}: {listed(texts)}." for what, texts in skipped.items() if texts)
        read = PlanTable(table, matches, tuple(asked), tuple(notes))
        return read if asked else _with_levels(read, options, seed)
    except InputError as error:
        return replace(read, error=str(error))


def is_plan_header(names: set[str]) -> bool:
    """Whether these columns give a size, and no tiles."""
    return _has_size(DEFAULT_OPTIONS, names) and not names & _TILE_COLUMNS


def is_plan(data: bytes | str) -> bool:
    """Whether a file is a table of sizes. Its header is ASCII, so its encoding doesn't matter."""
    for encoding in None, "latin-1":
        try:
            tables = read_tables(data, ReadOptions(encoding=encoding), is_plan_header)
        except InputError:
            continue
        return any(is_plan_header(set(map(column_name, table.headers))) for table in tables)
    return False


def _record(planned: PlannedLevel, number: int) -> JsonObject:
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


def _our_name(header: str) -> str | None:
    """Our name for a column that has it, or a plain synonym."""
    name = column_name(_GROUPS.sub("", header)) or header
    if name in COLUMNS or name in _OWN_COLUMNS:
        return name
    return next((ours for ours, names in _SYNONYMS.items() if re.fullmatch(names, name)), None)


def _has_size(options: ReadOptions, names: set[str]) -> bool:
    said = (ours for ours, name in options.pairs("column") if column_name(name) in names)
    return _gives_size({*map(_our_name, names), *said})


def _gives_size(ours: Collection[str | None]) -> bool:
    return "size" in ours or ("rows" in ours and "cols" in ours)


def _matches(headers: Sequence[str], options: ReadOptions) -> dict[str, str]:
    """The header for each of our columns: as the user says, or else by its name."""
    said = {}
    for ours, theirs in options.pairs("column"):
        name = _our_name(ours)
        if name is None or not theirs:
            raise InputError(f"Write --column NAME=THEIRS, with a name among {', '.join(COLUMNS)}.")
        alike = [header for header in headers if column_name(header) == column_name(theirs)]
        if not alike:
            raise InputError(f"There is no column {quoted(theirs)}. There is {listed(headers)}.")
        said[name] = theirs if theirs in alike else alike[0]
    found: dict[str, str] = {}
    for header in headers:
        name = _our_name(header)
        if not name or name in said or header in said.values() or header in options.ignore:
            continue
        if name in found and name not in _REMARKS:
            both = listed([found[name], header])
            raise InputError(
                f"The plan has two columns for “{name}”: {both}. Give one to --ignore."
            )
        if name not in found or column_name(header) == name:
            found[name] = header
    return found | {name: header for name, header in said.items() if header not in options.ignore}


def _could_matter(header: str, table: Table, matches: Mapping[str, str]) -> bool:
    """Whether an unknown column could change a level. In our own plan, only its name can say so."""
    if _our_name(header) in _REMARKS or not any(table.column(header)):
        return False
    topic, words = questions.topic_of(header), questions.words_in(header).split()
    if topic == "harmless":  # but not `themeKinds` or `bombTimer`
        return bool({"kinds", "types"} & set(words)) or "cells" in map(questions.topic_of, words)
    is_ours = "clear_rate" in matches or column_name(matches.get("par_seconds", "par")) != "par"
    return not is_ours or bool(topic or re.search("(?i)kind|type|tile|shape|seed", header))


def _rules_beside(table: Table, others: Sequence[Table], options: ReadOptions) -> list[str]:
    """The titles that name gravity, and the other sheets or lists that name a rule or kinds."""
    names = [title for title in table.titles if re.search("(?i)gravity|重力", title)]
    if any(_our_name(header) == "shift" for header in table.headers):
        names = []
    for other in others:
        own = {other.key, *other.headers} - set(table.headers)
        topics = {*map(questions.topic_of, own), *map(_our_name, own)}
        names += [other.key] * bool(topics & {"gravity", "cells", "links", "kinds"})
    return [name for name in names if name not in options.ignore]


def _total_questions(
    table: Table, matches: Mapping[str, str], options: ReadOptions
) -> Iterator[Question]:
    """Ask about each row that lacks the number that the first has, or sums up those above it."""
    if not {"rows", "cols"} <= matches.keys():
        return  # a size such as 8x12 is no sum
    levels = table.column(matches["level"]) if "level" in matches else []
    sides = [table.column(matches[side]) for side in ("rows", "cols")]
    for at, (place, cells) in enumerate(table.rows[:MAX_PLANNED]):
        is_sum = at > 1 and all(side[at] == str(_sum_of(side[:at])) for side in sides)
        if levels and (first := _level_number(levels[0])) is not None:
            number = _level_number(levels[at])
            is_sum = number is None or (is_sum and number != first + at)
        if is_sum and place not in (*options.keep, *options.tile):
            asked = f"{place}, {quoted(','.join(cells))}, may be a total. Is it a level?"
            yield questions.line_question(asked, place, "a level")


def _sum_of(cells: Sequence[str]) -> int:
    return sum(int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10)


def _level_number(cell: str) -> int | None:
    """The number in 14, "Level 14" or "第14关"."""
    number = re.fullmatch(r"(?:[^\W\d]+[ .#-]*|#)?(\d{1,9})(\.0|关)?", cell)
    return int(number[1]) if number else None


def _column_question(header: str, matches: Mapping[str, str]) -> Question:
    taken = [*matches, *["rows", "cols", "size"] * _gives_size(matches)]
    free = [ours for ours in COLUMNS if ours not in taken]
    example = "shift" if questions.topic_of(header) == "gravity" else "kinds"
    example = example if example in free and _gives_size(matches) else "NAME"
    answers = [Answer(COLUMNS[ours], "column", (f"{ours}={header}",)) for ours in free]
    other = questions.ignore_question(header)
    advice = f"Match it, as in --column {typed(f'{example}={header}')}. {other.advice}"
    return Question(f"What is the column {quoted(header)}?", advice, (*answers, *other.answers))


def _with_levels(read: PlanTable, options: ReadOptions, seed: int) -> PlanTable:
    table = read.table
    if not table.rows:
        raise InputError("The plan has no levels.")
    if len(table.rows) > MAX_PLANNED:
        raise InputError(f"The plan has more levels than the limit of {MAX_PLANNED:,}.")
    places = {ours: table.headers.index(header) for ours, header in read.matches.items()}
    is_ordered = read.matches.get("level", "").lower() == "level"
    plan, numbers = list[PlannedLevel](), list[int | None]()
    for place, cells in table.rows:
        try:
            values = _values({ours: cells[at] for ours, at in places.items()}, table, options)
            check_version("plan", values.pop("version", VERSION), VERSION)
            number, last = values.pop("level", None), max(filter(None, numbers), default=0)
            if is_ordered and number is not None and number < last:
                raise InputError(
                    f"Level {number} stands below level {last}, so the order is unclear."
                    " Sort the rows, or use --ignore level."
                )
            numbers.append(number)
            plan.append(_planned(**{"seed": level_seed(seed, len(plan) + 1), **values}))
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    own = [number for number in dict.fromkeys(numbers) if number is not None]
    if len(own) < len(plan):
        own, note = list(range(1, len(plan) + 1)), "The levels are numbered by their place, from 1."
        read = replace(read, notes=read.notes + (note,) * ("level" in places))
    return replace(read, plan=tuple(plan), numbers=tuple(own))


def _values(cells: Mapping[str, str], table: Table, options: ReadOptions) -> JsonObject:
    """The values in a row, by our names. A blank cell has none."""
    values = {}
    for column, cell in cells.items():
        try:
            values[column] = _value(column, cell, table, options)
        except InputError as error:
            raise InputError(f"{quoted(cell)} can't be used for “{column}”. {error}") from None
    return {column: value for column, value in values.items() if value is not None}


def _value(column: str, written: str, table: Table, options: ReadOptions) -> object:
    match column, unicodedata.normalize("NFKC", written).lower():
        case "note", _:
            return written.removeprefix("'") if _FORMULA.match(written) else written
        case "shift", _:
            return _shift(options, written)
        case "outside", cell if cell in _YES | _NO:
            return cell in _YES
        case "outside", cell if cell not in _NOTHING - {"none"}:  # which could be a no or a blank
            raise InputError("Write true or false.")
        case _, cell if cell in _NOTHING:
            return None
        case "level", cell:
            return _level_number(cell)
        case "size", cell:
            return read_size(re.sub(r"^\[(\d+),(\d+)\]$", r"\1x\2", cell))
        case "shape", cell:
            return Shape(next(json_values(cell))) if cell.startswith("[") else cell
        case "board", cell:
            return Board(next(json_values(cell), []))
        case "clear_rate", cell if not 0 <= table.number(cell) <= 1:
            raise InputError("Write a share such as 0.85 or 85%.")
        case "clear_rate" | "par_seconds", cell:
            return table.number(cell)
        case "time_limit_seconds", cell:
            return _seconds(table, cell)
    return table.whole(written)


def _planned(
    size: tuple[int, int] | None = None, outside: bool = True, shift: str = "none", **values: Any
) -> PlannedLevel:
    rows, cols = values.pop("rows", None), values.pop("cols", None)
    if size and (rows or size[0], cols or size[1]) != size:
        raise InputError("The size doesn't agree with the rows and columns.")
    drawn = values.get("board") or values.get("shape")
    if size is None and None in (rows, cols):
        if not isinstance(drawn, Board | Shape):
            raise InputError(
                "The level needs a size, such as 8x12. For another name, use --column."
            )
        size = drawn.rows, drawn.cols
    return PlannedLevel(*(size or (rows, cols)), rules=Rules(outside, shift), **values)


def _shift(options: ReadOptions, cell: str) -> str | None:
    return questions.shift_named(cell, options) or ("none" if cell.lower() in _NO_GRAVITY else None)


def _seconds(table: Table, cell: str) -> float | None:
    """A time such as 90, 90 s, 2 min or 1:30, which a workbook has as 00:01:30 or 01:30:00.

    With 0 or less, a game has no limit.
    """
    if clock := re.fullmatch(r"(?:0?0:)?(\d{1,4}):([0-5]\d)(?::00)?", cell):
        return 60.0 * int(clock[1]) + int(clock[2]) or None
    unit = 60 if cell.endswith(("min", "分钟")) else 1
    seconds = unit * table.number(re.sub(f" ?({_SECONDS}|min|分钟)$", "", cell))
    return seconds if 0 < seconds < math.inf else None
