"""Files that people bring by mistake, named for what they are."""

import re

from engine.inputs import InputError

_OPEN_AS_MAZE = "Open it in the maze workshop, or with `deadends maze`."
_SAVE_AS_CSV = "Save the sheet as CSV, or copy its cells and paste them."
_COPY_OUT = "Copy the board out of it as text."
_EXPORT = "Export it from Tiled as JSON or CSV."
_UNPACK = "Unpack it, and open the files that it holds."
_SIGNATURES = [
    (rb"PK\x03\x04.*?(?:xl/|opendocument\.spreadsheet|\.iwa)", "a workbook", _SAVE_AS_CSV),
    (rb"\xd0\xcf\x11\xe0", "an older workbook or document", _SAVE_AS_CSV),
    (rb"PK\x03\x04.*?word/|%PDF-|\{\\rtf", "a document", _COPY_OUT),
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive", _UNPACK),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "an archive", _UNPACK),
    (rb"\x93NUMPY", "a NumPy file", "Save the board with numpy.savetxt."),
    (rb"\s*(?:<\?xml[^>]*>\s*)?<map\s[^>]*tilewidth=", "a Tiled map (TMX)", _EXPORT),
    (rb"(?i)\s*<(?:\?xml|!doctype|!--|[\w:]+\s+[\w:-]+=|(\w+)>.*</\1>)", "XML or HTML", _COPY_OUT),
    (rb"PARK.{0,3}\0", "an OpenRCT2 park", _OPEN_AS_MAZE),
    (rb"[\0-\3][^\0]\0\0\0", "a RollerCoaster Tycoon 2 park", _OPEN_AS_MAZE),
    (rb"[\0-\x09]\x14.{0,5}\0", "a maze design", _OPEN_AS_MAZE),
    (rb"(?i).*?dead\s+ends\s+maze\W+version", "a drawing of a maze", _OPEN_AS_MAZE),
]
_WITHIN = 2**16
_CONTROL = re.compile("[\0-\6\x80-\x9f]")
_CONTROL_BYTE = re.compile(rb"[\1-\6]")  # the others are common in UTF-16 and GBK
_SHARE_OF_CONTROLS = 0.002  # a tenth of that in random bytes
_STRAY_CONTROLS = 4  # so few are named as faults of their tiles


def refuse_other_files(data: bytes | str) -> None:
    start = data[:_WITHIN]
    head = start if isinstance(start, bytes) else start.encode(errors="replace")
    for signature, what, advice in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"That is {what}, not a board. {advice}")


def refuse_binary(data: bytes | str) -> None:
    """Parks of RCT1 and RCT Classic have no signature, but are full of control characters."""
    start = data[:_WITHIN]
    controls = _CONTROL.findall(start) if isinstance(start, str) else _CONTROL_BYTE.findall(start)
    if len(controls) > max(_SHARE_OF_CONTROLS * len(start), _STRAY_CONTROLS):
        raise InputError(f"That is not text or a picture. If it is a park: {_OPEN_AS_MAZE}")
