"""Text as people really save it."""

import codecs

from engine.inputs import InputError, check_file_size

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes | str) -> str:
    """The text of a file or a paste, with no byte-order mark and with plain line ends."""
    if isinstance(data, bytes):
        check_file_size(data)
        try:
            data = data.decode(_encoding(data))
        except UnicodeDecodeError:
            raise InputError("The file is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    return data.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark shows in the zero half of every space, digit and line end.
    even_zeros, odd_zeros = data[:4096:2].count(0), data[1:4096:2].count(0)
    if 2 * (even_zeros + odd_zeros) >= max(1, data[:4096].count(b"\n")):  # not just a stray one
        return "utf-16-le" if odd_zeros > even_zeros else "utf-16-be"
    return "utf-8"
