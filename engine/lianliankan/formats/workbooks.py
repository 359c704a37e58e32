"""The cells of a workbook as text, as a spreadsheet shows them.

pandas gives a blank for three kinds of cell that are not blank. Here the lower cells of a merged
range repeat its value, and a formula that failed or was never worked out says so.
"""

import io
from typing import IO
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

import pandas as pd
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple

from engine.inputs import MEGABYTE, InputError, check_file_size

_MAX_UNPACKED = 512 * MEGABYTE
_FAILED, _NOT_WORKED_OUT = "a formula that failed", "a formula with no saved value"


def read_sheets(data: bytes, most_rows: int) -> dict[str, list[list[str]]]:
    """The first rows of each sheet, by its name."""
    check_file_size(data)
    try:
        if sum(each.file_size for each in ZipFile(io.BytesIO(data)).infolist()) > _MAX_UNPACKED:
            raise InputError(f"Unpacked, it is over the limit of {_MAX_UNPACKED // MEGABYTE} MB.")
        book = ExcelReader(io.BytesIO(data), read_only=True)
        book.read()
        files = {sheet.name: link.target for sheet, link in book.parser.find_sheets()}
        frames = pd.read_excel(
            io.BytesIO(data), None, header=None, dtype=str, na_filter=False, nrows=most_rows
        )
        return {
            name: _as_shown(frame, book.archive.open(files[name])) for name, frame in frames.items()
        }
    except InputError:
        raise
    except Exception:  # a damaged or foreign archive can fail in any way inside openpyxl
        raise InputError(
            "That is no .xlsx workbook, or it is damaged. Save it as .xlsx or CSV."
        ) from None


def _as_shown(frame: pd.DataFrame, sheet: IO[bytes]) -> list[list[str]]:
    cells = frame.fillna(_FAILED).to_numpy(object, copy=True)
    for _, node in iterparse(sheet):
        if node.tag.endswith("}mergeCell"):
            (top, col), (bottom, _) = map(coordinate_to_tuple, node.attrib["ref"].split(":"))
            cells[top:bottom, col - 1 : col] = cells[top - 1 : top, col - 1 : col]
        elif node.tag.endswith("}row"):
            for cell in node.iterfind("{*}c[@r]/{*}f/.."):
                if not cell.findtext("{*}v") and cell.get("t") != "str":
                    row, col = coordinate_to_tuple(cell.attrib["r"])
                    cells[row - 1 : row, col - 1 : col] = _NOT_WORKED_OUT
            node.clear()
    return [list(row) for row in cells]
