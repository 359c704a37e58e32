"""The *name* in a cell of a file: its text, spelled the same for all that look alike.

`7`, `07`, `7.0` and `7.000e+00` all have the name "7". `cat` and `Cat` are two names.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from engine.inputs import InputError

MAX_NAME = 40
BLANKS = ("", ".")
"""The names of cells that are empty whatever else is."""
NOTHINGS = frozenset(
    ["NA", "N/A", "n/a", "#N/A", "<NA>", "nan", "NaN", "NAN", "None", "NONE", "none"]
) | {"null", "Null", "NULL", "nullptr", "nil", "undefined", "False", "false", "FALSE"}
"""How languages and spreadsheets write a missing value. `Nan` is a mahjong wind, so case counts."""

_WHOLE = re.compile(r"([-+]?\d{1,10})(?:\.0*|,00?)?")
_SCIENTIFIC = re.compile(r"[-+]?\d(?:\.\d+)?[eE][-+]0\d")
_HEXADECIMAL = re.compile(r"0[xX][0-9a-fA-F]{1,8}")
_OTHER_ZEROS = re.compile(r"[-+]?(?:0*[.,]0+|0+(?:[.,]0*)?)(?:[eE][-+]?\d+|[fdLu])?")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\ufe0e\ufe0f]")  # the last two only style an emoji
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_ACCENTS = "\u0300-\u036f\u20d0-\u20ff\u3099\u309a"
_STYLES = "\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e01ef"
_CHARACTER = re.compile(f"{_FLAG}|.(?:[{_ACCENTS}{_STYLES}]|\u200d.)*")
_LONGEST_QUOTE = 60
_MOST_LISTED = 5


def name_in(cell: str) -> str:
    # One that is far too long is refused later. It must not stay in the cache meanwhile.
    return cell if len(cell) > 10 * MAX_NAME else _name_in(cell)


def is_number(name: str) -> bool:
    return name.removeprefix("-").isdecimal()


def characters(text: str) -> list[str]:
    """What a reader takes for single characters, with their accents, skin tones and joins."""
    return _CHARACTER.findall(text)


def check_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise InputError(
            f"The tile {quoted(name)} is longer than the limit of {MAX_NAME} characters."
        )
    if not name.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise InputError(f"The tile {name!a} holds a character that can't be shown.")


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    shown = (c if c.isprintable() or c == "\u200d" else " " for c in text[:_LONGEST_QUOTE])
    return f"“{''.join(shown).strip()}{'…' * (len(text) > _LONGEST_QUOTE)}”"


def listed(texts: Iterable[str]) -> str:
    """The first few different texts, quoted, and how many more there are."""
    different = list(dict.fromkeys(texts))
    more = len(different) - _MOST_LISTED
    return ", ".join(map(quoted, different[:_MOST_LISTED])) + f" and {more:,} more" * (more > 0)


@lru_cache(maxsize=4096)
def _name_in(cell: str) -> str:
    name = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    name = re.sub("[ \N{NO-BREAK SPACE}]+", " ", name).strip()
    number = name.replace("\N{MINUS SIGN}", "-")
    if whole := _WHOLE.fullmatch(number):
        return str(int(whole[1]))
    if _SCIENTIFIC.fullmatch(number) and float(number).is_integer():
        return str(int(float(number)))
    if _HEXADECIMAL.fullmatch(number):
        return str(int(number, 16))
    if _OTHER_ZEROS.fullmatch(number):
        return "0"
    return "." if name == "\N{FULLWIDTH FULL STOP}" else name
