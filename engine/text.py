"""Text as people really save it, and counts as they read them."""

from json import detect_encoding

from engine.inputs import InputError, check_file_size


def decode(data: bytes | str) -> str:
    """The text of a file or a paste, with no byte-order mark and with plain line ends."""
    if isinstance(data, bytes):
        check_file_size(data)
        try:
            data = data.decode(detect_encoding(data))  # by its mark, or the zeros at its start
        except UnicodeDecodeError:
            raise InputError("The file is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    return data.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
