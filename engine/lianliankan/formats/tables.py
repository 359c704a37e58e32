"""Tables with named columns, read by pandas from CSV, a workbook or JSON, and written as CSV.

Every cell comes back as text, so that one reader of numbers serves all three.
"""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from engine.inputs import InputError
from engine.lianliankan.formats.arrays import is_code
from engine.lianliankan.formats.questions import ReadOptions, words_in
from engine.lianliankan.formats.records import JsonObject, compact, json_values
from engine.text import decode

IsHeader = Callable[[set[str]], bool]
"""Tells a header by the `column_name` of each of its cells."""

_HEADER_WITHIN = 4096  # characters of titles and comments may stand above the header
_MAX_ROWS = 10_000
_MAX_DEPTH = 16
_OWN_KEYS = "version", "id", "#"  # which don't hold for the objects below them
_DELIMITERS = ",;\t|"
_AS_TYPED: dict[str, Any] = {"header": None, "dtype": str, "na_filter": False}
_LINES: dict[str, Any] = {"skip_blank_lines": False, "skipinitialspace": True, "index_col": False}
_COMMENT = re.compile(r"```|#(?!N/A|[A-Z/0]+[!?])")  # but #REF! is a formula that failed
_TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum|average|avg|mean|[合总小]计|平均)[:：]?")  # noqa: RUF001
_VALUE = re.compile(r"[-+#]?[\d\[]")
_JSON_START = re.compile(r"(?:\s|(?://|#|```).*)*+(?=(?:\[\s*)?\{\s*\")")
_NO_TABLE = "This is no plan. A plan is a table with named columns, and a row for each level."
_EXPORT = "Export its levels as CSV, a workbook (.xlsx) or JSON, with a row or an object for each."
_NUMBER = re.compile(r"[-+]?[0-9]{0,12}[.,]?[0-9]{1,30}([eE][-+]?[0-9]{1,3})?")
_WITH_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?")


@dataclass(frozen=True)
class Table:
    """A table's headers, and each row with its place in the file, such as "Line 3"."""

    headers: list[str]
    rows: list[tuple[str, list[str]]]
    key: str = ""
    """Its sheet, or its key in JSON."""
    titles: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """The lines under the header that are no rows."""
    decimal: str = "."

    def column(self, header: str) -> list[str]:
        at = self.headers.index(header)
        return [cells[at] for _, cells in self.rows]

    def number(self, cell: str, *, is_whole: bool = False) -> float:
        """A number as any locale shows it, such as "0,85", "85%", "1 000" or "1.021,5"."""
        text = unicodedata.normalize("NFKC", cell)
        if text.endswith("%"):
            return round(self.number(text.removesuffix("%").strip(" %")) / 100, 12)
        if grouped := _WITH_THOUSANDS.fullmatch(text):
            mark, could_be_decimal = grouped[1], _NUMBER.fullmatch(text)
            if not could_be_decimal or mark != self.decimal:
                if could_be_decimal and not is_whole:
                    raise InputError(
                        f"Its “{mark}” could mark thousands or decimals. Leave it out."
                    )
                text = text.replace(mark, "")
        if not _NUMBER.fullmatch(text):
            raise InputError("It must be a number.")
        return float(text.replace(",", "."))

    def whole(self, cell: str) -> int:
        number = self.number(cell, is_whole=True)
        if not number.is_integer():
            raise InputError("It must be a whole number.")
        return int(number)


def column_name(header: str) -> str:
    """A header as we would write it: `clear_rate` for “Clear rate” or `clearRate`."""
    return words_in(header).replace(" ", "_")


def read_tables(data: bytes | str, options: ReadOptions, is_header: IsHeader) -> list[Table]:
    """The tables of a file, of which there is at least one."""
    if isinstance(data, bytes) and data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        tables = _sheets(data, is_header)
    elif isinstance(data, bytes) and data.startswith(b"bplist"):
        raise InputError(f"That is a plist, which is not read. {_EXPORT}")
    elif (text := decode(data, options.encoding)).lstrip().startswith("<"):
        raise InputError(f"That is XML or a plist, which is not read. {_EXPORT}")
    elif start := _JSON_START.match(text):
        tables = _json_tables(list(json_values(text.rstrip("`\n "), start.end())))
    elif is_code(text) and not has_header(text, is_header):
        raise InputError(f"That is code, which is not read as a table. {_EXPORT}")
    else:
        tables = [read_csv(text, is_header)]
    if not (tables := [table for table in tables if table.key not in options.ignore]):
        raise InputError(_NO_TABLE)
    return tables


def has_header(text: str, is_header: IsHeader) -> bool:
    """Whether one of a text's first lines passes. It is quick, and needs no pandas."""
    return _header_at(_first_rows(text), is_header) is not None


def read_csv(text: str, is_header: IsHeader) -> Table:
    """The table under the header. Without one that passes, the first line of names is it."""
    import pandas as pd  # most commands never need to load it

    at = _likeliest_header(_first_rows(text), is_header)
    if at is None:
        raise InputError(_NO_TABLE)
    *above, body = text.split("\n", at)
    header = body.partition("\n")[0]
    delimiter = max(_DELIMITERS, key=header.count)
    spare = range(2 * header.count(delimiter) + 8)  # so that a row with too many cells is named
    try:
        frame = pd.read_csv(io.StringIO(body), sep=delimiter, names=spare, **_AS_TYPED, **_LINES)
    except pd.errors.ParserError as error:
        raise InputError(f"The CSV is broken: {str(error).partition('error: ')[2]}") from None
    # Tables with semicolons come from where the decimal mark is a comma.
    rows = [[line.strip(' ,;\t"')] for line in above] + frame.to_numpy().tolist()
    return _table(rows, at, "Line", decimal="," if delimiter == ";" else ".")


def write_table(records: Sequence[Mapping[str, object]]) -> str:
    """A row for each record, under the keys of the first. A list is a cell of JSON."""
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerows(records[:1])
    writer.writerows(map(_cell, record.values()) for record in records)
    return table.getvalue()


def _first_rows(text: str) -> list[list[str]]:
    lines = text[:_HEADER_WITHIN].split("\n")
    return [line.split(max(_DELIMITERS, key=line.count)) for line in lines]


def _header_at(rows: Sequence[Sequence[str]], is_header: IsHeader) -> int | None:
    headers = (at for at, row in enumerate(rows) if is_header(set(map(column_name, row))))
    return next((at for at in headers if not _is_comment(rows[at])), None)


def _likeliest_header(rows: Sequence[Sequence[str]], is_header: IsHeader) -> int | None:
    widest = max((sum(map(bool, row)) for row in rows), default=0)

    def has_names_only(names: set[str]) -> bool:
        is_wide = len(names - {""}) >= max(widest - 1, 2)
        return is_wide and not any(name[:1].isdigit() for name in names)

    at = _header_at(rows, is_header)
    return _header_at(rows, has_names_only) if at is None else at


def _is_comment(row: Sequence[str]) -> bool:
    return bool(_COMMENT.match(row[0])) and (row[0] != "#" or not any(row[1:]))  # "#" is a column


def _table(rows: list[list[str]], at: int, unit: str, key: str = "", decimal: str = ".") -> Table:
    """The table under row `at`, without blank rows, remarks and repeats of its header."""
    rows = [[cell.strip() for cell in row] for row in rows]
    titles = (" ".join(row).strip() for row in rows[:at] if any(row) and not _is_comment(row))
    width = max(number for number, cell in enumerate(rows[at], 1) if cell)
    headers, body, remarks, number = rows[at][:width], list[tuple[str, list[str]]](), [], at + 1
    for row in rows[at + 1 :]:
        number += 1 + (sum(cell.count("\n") for cell in row) if unit == "Line" else 0)
        if not any(row) or row == rows[at]:
            continue
        if _is_remark(row, headers, is_first=not body):
            remarks += [",".join(row).strip(",")] * (any(row[1:]) or not _is_comment(row))
        elif any(row[width:]):
            raise InputError(f"{unit} {number} has more cells than the header has columns.")
        else:
            body.append((f"{unit} {number}", row[:width]))
    for place, header in enumerate(headers):
        cells = [cells[place] for _, cells in body]
        is_index = place == 0 and all(map(str.isdecimal, cells))  # which pandas gives no name
        is_repeat = header in headers[:place]
        if any(cells) and (is_repeat or not (header or is_index)):
            headers[place] = f"{header} (column {place + 1})" if header else f"column {place + 1}"
    return Table(headers, body, key, tuple(titles), tuple(remarks), decimal)


def _is_remark(row: list[str], headers: list[str], *, is_first: bool) -> bool:
    """Whether it is a comment, a total, a heading such as "World 2", or the columns' types."""
    filled, named = [cell for cell in row if cell], [at for at, name in enumerate(headers) if name]
    if _COMMENT.match(row[0]) or _TOTAL.fullmatch(filled[0]):
        return True
    is_heading = len(named) > 2 and filled == [row[named[0]]]
    describes_columns = is_first and len(filled) > len(named) / 2
    return (is_heading or describes_columns) and not any(map(_VALUE.match, filled))


def _sheets(data: bytes, is_header: IsHeader) -> list[Table]:
    from engine.lianliankan.formats.workbooks import read_sheets  # which loads openpyxl

    tables = []
    for name, rows in read_sheets(data, _MAX_ROWS).items():
        if (at := _likeliest_header(rows[:100], is_header)) is not None:
            tables.append(_table(rows, at, "Row", name))
    return tables


def _json_tables(values: list[Any]) -> list[Table]:
    """A table for each key that has objects."""
    import pandas as pd

    found = defaultdict[str, list[JsonObject]](list)
    for key, record in _records(values[0] if len(values) == 1 else values, "the top"):
        found[key].append(record)
    tables = []
    for key, records in found.items():
        frame = pd.json_normalize(records[:_MAX_ROWS]).map(_cell, na_action="ignore")
        # pandas has made floats of the whole numbers in a column with a gap.
        cells = frame.astype(object).fillna("").replace(r"^(-?\d+)\.0$", r"\1", regex=True)
        rows = [(f"Level {number}", row) for number, row in enumerate(cells.to_numpy().tolist(), 1)]
        tables.append(Table(list(map(str, frame.columns)), rows, key))
    return tables


def _records(value: Any, key: str, depth: int = 0) -> Iterator[tuple[str, JsonObject]]:
    """The objects in a list, or alike under several keys, with the settings above them."""
    items = _listed(value)
    for holder in items or [value] * isinstance(value, dict):
        inner = holder.items() if depth < _MAX_DEPTH else ()
        within = {name: list(_records(item, name, depth + 1)) for name, item in inner}
        names = (name for name in holder if not within.get(name) and name not in _OWN_KEYS)
        settings = {name: holder[name] for name in names}
        yield from [(key, holder)] * bool(items)
        for name, record in chain.from_iterable(within.values()):
            yield name, settings | record


def _listed(value: Any) -> list[JsonObject]:
    """The objects of a list, or those under keys such as "easy" and "hard", or "level1"."""
    if isinstance(value, list):
        items = [item for item in value if item is not None]  # a list from 1 starts with null
        return items if all(isinstance(item, dict) for item in items) else []
    if not isinstance(value, dict):
        return []
    named = {name: item for name, item in value.items() if name != "version"}
    if not all(isinstance(item, dict) for item in named.values()):
        return []
    numbers = [re.findall(r"\d+", name) for name in named]
    if all(numbers):
        pairs = zip(named.values(), numbers, strict=True)
        return [item | {"#": "-".join(number)} for item, number in pairs]
    are_alike = len(named) > 1 and set.intersection(*map(set, named.values()))
    return list(named.values()) if are_alike else []


def _cell(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else compact(value)
