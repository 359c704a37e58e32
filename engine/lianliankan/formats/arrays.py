"""Arrays pasted from a program, turned into the lists and objects that JSON would give.

Without its comments and types, code is brackets, and the innermost are the rows. All of these are
`[[1, 2], [2, 1]]`:

    int map[2][2] = {{1, 2}, {2, 1}};        array([[1, 2], [2, 1]], dtype=int32)
    listOf(listOf(1, 2), listOf(2, 1))       [[1 2] [2 1]]        [1 2; 2 1]
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from engine.inputs import MEGABYTE, InputError
from engine.text import quoted

MAX_CODE = 2 * MEGABYTE

_MAX_DEPTH = 32
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_CONSTANTS = {"true": True, "false": False, "True": True, "False": False}
_CELL_TYPES = {str, int, float, bool, type(None)}

# The bounds in these patterns keep a long line from taking time that grows with its square.
_NAME = r"(?:[^\W\d]|[<@$%])[\w.!<>]{0,80}+"
_INDEX = r"\[[\w,+*. ]{0,20}+\]"
# A `type` is what stands just before a list: `new int[2]`, `List<int>()` or `vec!`. A name with an
# index and no list after it, such as `map[0]`, is one `word`.
_TOKEN = re.compile(
    rf"""(?P<comment> //.*+ | /\*(?s:.*?)(?:\*/|\Z) | --\[\[(?s:.*?)(?:\]\]|\Z)
                    | (?<!\w)--(?![\s,]*[]}}),]|\w+[;)]).*+
                    | \#(?![\s,]*[]}}),]).*+ | (?<=\w[ ])::[ ][^=\n]*+$ )
      | (?P<text> (?P<fence>\"\"\"|'''|`) (?P<lines>(?s:.*?)) (?P=fence) )
      | (?P<string> "(?!\[\[)(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' | “[^“”\n]*+” )
      | (?P<number> @?(?P<digits>-?\d{{1,10}})(?:\.0*)? (?![^\s\]}}),;:=]) )
      | (?P<type> (?: {_NAME}(?:\(\))?[ ]?+ | {_INDEX}[ ]?+ (?![\[(]\s*\d) ){{1,8}}+ (?=[{{(])
                | {_NAME} (?=\[) (?! (?<=\w)(?:{_INDEX})++ (?:\s*+[=;(\w]) ) )
      | (?P<open> [\[{{(] ) | (?P<close> [\]}})] ) | (?P<assign> => | :?= | :(?!:) )
      | (?P<end> [,;\n] )
      | (?P<word> {_NAME}(?:{_INDEX})++ | "(?=\[) | [^\s\[\]{{}}(),;:=]++ )""",
    re.VERBOSE | re.MULTILINE,
)
_SIGNS_OF_CODE = re.compile(
    r"""^[ \t]*+ (?: \{\s*+["'}] | \[\s*+(?:[\[\]{"']|null) )                 # JSON begins
      | ^[ \t]*+ [\[{(] [ ]*+ -?[\d.]++ (?:,|[ ]++[-\d]) .* [\]}),] [ ,;]*+ $  # a row of numbers
      | ^[ \t]*+ [\[{(] [^][{}()\n]*[ ,][^][{}()\n]* [\]})] ,?[ ]*\n[ \t]*+ [\[{(]  # two rows
      | ^(?![ \t]*\#) .*? (?: [\w\]][ ]*:?=\s*+[\w.!<>@ ]*+(?:[\[{(`]|"{3})   # an assignment
          | [\[{(,][\w.! ]*+[\[{(] [^][{}()\n]*[ ,][^][{}()\n]* [\]})] [\],})]  # rows in a list
          | [\[{(][\w.! ]*+[\[{(]++ [ ]*+ -?[\d.]++ ,                         # or their start
          | \d,[ ]?-?\d++[\]})] \W{0,3}\n .*? [\[{(]-?\d++,                   # rows after words
      )""",
    re.VERBOSE | re.MULTILINE,
)
_SIGNS_WITHIN, _LONGEST_SIGN = 200, 600  # code shows itself within so many lines and characters


class WrappedList(list[Any]):
    """A flat list that was typed with the same number of cells on each of several lines."""

    width: int


class _Item(NamedTuple):
    name: str | None
    value: Any
    line: int
    statement: int
    """How many semicolons come before it in its bracket."""
    paragraph: int


def is_code(text: str) -> bool:
    """Whether text holds JSON or an array, and not rows of tiles that happen to be brackets."""
    lines = text[: _SIGNS_WITHIN * _LONGEST_SIGN].split("\n")[:_SIGNS_WITHIN]
    start = "\n".join(line[:_LONGEST_SIGN] for line in lines)
    return (
        bool(re.search(r"[\[{(=]", start) and _SIGNS_OF_CODE.search(start)) and "[,1]" not in start
    )


def is_row(value: object) -> bool:
    """Whether it is a list of cells, and so holds no list or object."""
    return isinstance(value, list) and _CELL_TYPES.issuperset(map(type, value))


def values_in_code(text: str) -> dict[str, Any]:
    """The values in a piece of code, by their names."""
    if len(text) > MAX_CODE:
        raise InputError(f"Code is read up to {MAX_CODE // MEGABYTE} MB. Save the boards as JSON.")
    return _by_name(_items(_tokens(text.replace("\N{FULLWIDTH COMMA}", ",")), "", 0, 0))


def _tokens(text: str) -> Iterator[tuple[re.Match[str], int]]:
    line = 1
    for token in _TOKEN.finditer(text):
        yield token, line
        line += token[0].count("\n")


def _items(
    tokens: Iterator[tuple[re.Match[str], int]], opening: str, start: int, depth: int
) -> list[_Item]:
    """What stands between an `opening` bracket, in line `start`, and the one that closes it."""
    if depth > _MAX_DEPTH:
        raise InputError("The brackets are nested too deeply.")
    items, name, separated, statement, paragraph, last = list[_Item](), None, 0, 0, 0, ","
    for token, line in tokens:
        sort, text, values = token.lastgroup, token[0], []
        if sort == "open":
            values = [_value(text, _items(tokens, text, line, depth + 1))]
        elif sort == "close" and text == _CLOSING.get(opening):
            return items
        elif sort == "close" and (opening or text != ")"):  # a title may hold "1)"
            raise InputError(f"The bracket {quoted(text)} in line {line} closes nothing.")
        elif sort == "assign":  # what stands before it names what follows
            names = [item.name for item in items[separated:] if item.name]  # `map: list[int] =`
            names += [item.value for item in items[separated:] if type(item.value) is str][::-1]
            name, items[separated:] = names[0].partition("[")[0] if names else None, []
        elif sort == "end":
            values = [None] * (opening == "[" and last == text == ",")  # as in [1, , 1]
            separated, statement = len(items) + len(values), statement + (text == ";")
            paragraph += last == text == "\n"
        elif sort in ("text", "string"):
            values = [token["lines"] if sort == "text" else text[1:-1].replace("\\n", "\n")]
        elif sort in ("number", "word"):
            values = [int(token["digits"]) if sort == "number" else _CONSTANTS.get(text, text)]
        for value in values:
            items.append(_Item(name, value, line, statement, paragraph))
            name = None
        last = text
    if opening:
        raise InputError(f"The bracket {quoted(opening)} in line {start} is never closed.")
    return items


def _value(opening: str, items: list[_Item]) -> Any:
    values = [item.value for item in items]
    statements = [
        [item.value for item in run] for _, run in groupby(items, lambda it: it.statement)
    ]
    if any(item.name for item in items) or (opening == "{" and len(statements) > 1):
        return _by_name(items)
    if opening == "(" and len(values) == 1:  # as in Tile(3) or array([...])
        return values[0]
    if not is_row(values) or len(statements) > 1:
        return statements if is_row(values) else values
    widths = {len(list(run)) for _, run in groupby(items, lambda item: item.line)}
    if len(widths) != 1 or not 1 < min(widths) < len(values):
        return values
    wrapped = WrappedList(values)
    wrapped.width = min(widths)
    return wrapped


def _by_name(items: list[_Item]) -> dict[str, Any]:
    """The items by their names, which get a number where they repeat.

    Rows of one name, or of none, with no blank line between them become one list, as if a bracket
    held them. So do `map[0] = [1, 2];` and `map[1] = [2, 1];`.
    """
    rows = [item for item in items if type(item.value) is list and is_row(item.value)]
    named = [
        (item.line, item.name, item.value)
        for item in items
        if not is_row(item.value) or type(item.value) is not list
    ]
    for _, run in groupby(rows, lambda item: (item.name, item.paragraph)):
        first, *others = run
        value = [first.value, *(item.value for item in others)] if others else first.value
        named.append((first.line, first.name or (None if others else "list"), value))
    values: dict[str, Any] = {}
    for _, name, value in sorted(named, key=lambda each: each[0]):
        key = name or "array"
        values[f"{key} {len(values) + 1}" if key in values else key] = value
    return values
