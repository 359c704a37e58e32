"""Turning a file's bytes into text, and putting counts and users' text into messages."""

from collections.abc import Iterable, Sequence
from json import detect_encoding

from engine.inputs import InputError, check_file_size

ENCODINGS = {
    "gbk": "GBK (simplified Chinese)",
    "big5": "Big5 (traditional Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "EUC-KR (Korean)",
    "cp1252": "Windows-1252 (western Europe)",
    "cp1250": "Windows-1250 (central Europe)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "utf-16-le": "UTF-16 with no byte-order mark",
}
"""What a page offers for a file that is not UTF-8. A guess is too often wrong on a small board."""

_LONGEST_QUOTE = 60
_MOST_LISTED = 5
_MOST_NUMBERS = 12


class EncodingError(InputError):
    """The bytes are not text in the encoding that was tried. Another one may open them."""


def decode(data: bytes | str, encoding: str | None = None) -> str:
    """The text of a file or a paste, with no byte-order mark and with plain line ends.

    Without an `encoding`, bytes are UTF-8, -16 or -32. Others raise `EncodingError`.
    """
    if isinstance(data, bytes):
        check_file_size(data)
        try:
            data = data.decode(encoding or detect_encoding(data))
        except LookupError:
            raise InputError(f"There is no text encoding called {encoding!r}. Try gbk.") from None
        except ValueError:
            raise EncodingError(
                f"The file is not {encoding or 'UTF-8 or UTF-16'} text. "
                "Choose its encoding, as in --encoding gbk, or save it as UTF-8."
            ) from None
    return data.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def counted(count: int, noun: str) -> str:
    """Such as "1 tile" or "2,000 tiles"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """Such as "Level 3" or "Levels 14, 15 and 22"."""
    *first, last = map(str, numbers[:_MOST_NUMBERS])
    if more := len(numbers) - len(first) - 1:
        first, last = [*first, last], f"{more:,} more"
    return f"{noun}s {', '.join(first)} and {last}" if first else f"{noun} {last}"


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    shown = (c if c.isprintable() or c == "\u200d" else " " for c in text[:_LONGEST_QUOTE])
    return f"“{''.join(shown).strip()}{'…' * (len(text) > _LONGEST_QUOTE)}”"


def listed(texts: Iterable[str]) -> str:
    """The first few different texts, quoted, and how many more there are."""
    different = list(dict.fromkeys(texts))
    more = len(different) - _MOST_LISTED
    return ", ".join(map(quoted, different[:_MOST_LISTED])) + f" and {more:,} more" * (more > 0)
