"""CSV tables with a header, as we write them and as spreadsheets save them again."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.inputs import InputError
from engine.lianliankan.formats.records import compact

HEADER_WITHIN = 4096
"""Titles and comments may stand above the header, up to so many characters of them."""
COMMENTS = "#", "```"

_NUMBER = re.compile(r"[-+]?[0-9]{0,12}[.,]?[0-9]{1,30}([eE][-+]?[0-9]{1,3})?")
_WITH_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?")


class Table(NamedTuple):
    """The text from the header on, the header's line (from 1), and what stands between cells."""

    text: str
    line: int
    delimiter: str
    columns: list[str]

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line and its cells that aren't blank, by column. Comments are left out."""
        reader = csv.reader(io.StringIO(self.text), delimiter=self.delimiter, skipinitialspace=True)
        try:
            next(reader)
            for row in reader:
                line, cells = self.line - 1 + reader.line_num, [cell.strip() for cell in row]
                if not any(cells) or cells[0].startswith(COMMENTS) or _names(cells) == self.columns:
                    continue
                if any(cells[len(self.columns) :]):
                    raise InputError(f"Line {line} has more cells than the header has columns.")
                named = zip(self.columns, cells, strict=False)
                yield line, {column: cell for column, cell in named if column and cell}
        except csv.Error as error:
            raise InputError(f"The CSV is broken: {error}.") from None

    def number(self, cell: str, *, is_whole: bool = False) -> float:
        """A number as any locale shows it, such as "0,85", "85%", "1 000" or "1.021,5"."""
        text = unicodedata.normalize("NFKC", cell)
        if text.endswith("%"):
            return round(self.number(text.removesuffix("%").strip(" %")) / 100, 12)
        if grouped := _WITH_THOUSANDS.fullmatch(text):
            mark, could_be_decimal = grouped[1], _NUMBER.fullmatch(text)
            # Tables with semicolons come from where the decimal mark is a comma.
            if not could_be_decimal or mark != ("," if self.delimiter == ";" else "."):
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


def find_table(text: str, is_header: Callable[[set[str]], bool]) -> Table | None:
    """The table under the first header whose names pass. “Clear rate” is named `clear_rate`."""
    start = 0
    for number, line in enumerate(text[:HEADER_WITHIN].split("\n"), 1):
        delimiter = max(",;\t|", key=line.count)
        columns = _names(line.split(delimiter))
        is_comment = line.startswith("#") and line[1:2] != delimiter  # "#" may name a column
        if not is_comment and is_header(set(columns)):
            return Table(text[start:], number, delimiter, columns)
        start += len(line) + 1
    return None


def write_table(records: Sequence[Mapping[str, object]]) -> str:
    """A row for each record, under the keys of the first. A list is a cell of JSON."""
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerows(records[:1])
    writer.writerows(map(_cell, record.values()) for record in records)
    return table.getvalue()


def _names(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"[\W_]+", "_", cell.lower()).strip("_") for cell in cells]


def _cell(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else compact(value)
