"""Arrays pasted from a program, turned into the lists and objects that JSON would give.

Without its comments and types, code is brackets, and the innermost are the rows. All of these are
`[[1, 2], [2, 1]]`:

    int map[2][2] = {{1, 2}, {2, 1}};        array([[1, 2], [2, 1]], dtype=int32)
    listOf(listOf(1, 2), listOf(2, 1))       [[1 2] [2 1]]        [1 2; 2 1]
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from engine.inputs import MEGABYTE, InputError
from engine.lianliankan.formats.marks import ELIDED
from engine.text import quoted

MAX_CODE = 2 * MEGABYTE

_MAX_DEPTH = 32
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_CONSTANTS = {"true": True, "false": False, "True": True, "False": False}
_CELL_TYPES = {str, int, float, bool, type(None)}
_LONGEST_LEAD = 80

# The bounds in these patterns keep a long line from taking time that grows with its square.
_NAME = r"(?:[^\W\d]|[<@$])[\w.!<>]{0,80}+"
_INDEX = r"\[[\w,+*. ]{0,20}+\]"
# A `type` is what stands just before a list: `new int[2]`, `List<int>()` or `vec!`. A name with an
# index and no list after it, such as `map[0]`, is one `word`.
_TOKEN = re.compile(
    rf"""(?P<comment> //.*+ | /\*(?s:.*?)(?:\*/|\Z) | --\[\[(?s:.*?)(?:\]\]|\Z)
                    | (?<!\w)--(?![\s,]*[]}}),]|\w+[;)]).*+
                    | \#(?![\s,]*[]}}),]).*+ )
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

    def __init__(self, cells: list[Any], width: int) -> None:
        super().__init__(cells)
        self.width = width


class _Item(NamedTuple):
    name: str | None
    value: Any
    line: int
    lead: str
    """The letters before it in its line."""
    paragraph: int


@dataclass
class _Bracket:
    """A bracket whose items are being collected. The whole text is one too, with no `opening`."""

    opening: str
    start: _Item
    items: list[_Item] = field(default_factory=list)
    name: str | None = None  # of the next item
    separated: int = 0  # the number of items before the last separator
    commas: int = 0  # before the last comma
    semicolons: list[int] = field(default_factory=list)  # and before each semicolon

    def add(self, place: _Item, value: object) -> None:
        self.items.append(place._replace(name=self.name, value=value))
        self.name = None

    def separate(self, place: _Item, separator: str) -> None:
        if separator == ",":
            if self.opening == "[" and self.commas == len(self.items):  # as in [1, , 1]
                self.add(place, None)
            self.commas = len(self.items)
        self.separated = len(self.items)
        self.semicolons += [self.separated] * (separator == ";")

    def assign(self) -> None:
        """Take what stands before `=` or `:` as the name of what follows."""
        before = self.items[self.separated :]
        del self.items[self.separated :]
        names = [item.name for item in before if item.name]  # as in `map: list[int] =`
        words = [item.value for item in before if isinstance(item.value, str)]
        self.name = next((name.partition("[")[0] for name in names + words[::-1]), None)

    def value(self) -> Any:
        values = [item.value for item in self.items]
        has_statements = not self.opening or (self.semicolons and self.opening == "{")
        if has_statements or any(item.name for item in self.items):
            return _by_name(self.items)
        if self.opening == "(" and len(values) == 1:  # as in Tile(3) or array([...])
            return values[0]
        if not is_row(values):
            return values
        if self.semicolons:
            cuts = pairwise([0, *self.semicolons, len(values)])
            return [values[start:end] for start, end in cuts if start < end]
        widths = list(Counter(item.line for item in self.items).values())
        is_wrapped = len(widths) > 1 and min(widths) == max(widths) > 1
        return WrappedList(values, widths[0]) if is_wrapped else values


def is_code(text: str) -> bool:
    """Whether text holds JSON or an array, and not rows of tiles that happen to be brackets."""
    lines = text[: _SIGNS_WITHIN * _LONGEST_SIGN].split("\n")[:_SIGNS_WITHIN]
    start = "\n".join(line[:_LONGEST_SIGN] for line in lines)
    has_brackets = any(bracket in start for bracket in [*_CLOSING, "="])
    return has_brackets and bool(_SIGNS_OF_CODE.search(start)) and "[,1]" not in start  # R's labels


def is_row(value: object) -> bool:
    """Whether it is a list of cells, and so holds no list or object."""
    return isinstance(value, list) and _CELL_TYPES.issuperset(map(type, value))


def values_in_code(text: str) -> tuple[dict[str, Any], list[str]]:
    """The values in a piece of code, by their names, and the lines that hold none of them."""
    if len(text) > MAX_CODE:
        raise InputError(f"Code is read up to {MAX_CODE // MEGABYTE} MB. Save the boards as JSON.")
    text = text.replace("\N{FULLWIDTH COMMA}", ",")
    brackets, others = [_Bracket("", _Item(None, None, 1, "", 0))], []
    line, line_start, paragraph, in_use = 1, 0, 0, False
    for token in _TOKEN.finditer(text + "\n"):
        before = text[max(line_start, token.start() - _LONGEST_LEAD) : token.start()]
        lead = "".join(filter(str.isalpha, before)) if token.lastgroup == "open" else ""
        _take(brackets, token, _Item(None, None, line, lead, paragraph))
        in_use |= len(brackets) > 1 or token.lastgroup in ("assign", "text", "comment")
        if token[0] == "\n":
            others += [] if in_use else [text[line_start : token.start()]]
            paragraph += not before.strip()
            line_start, in_use = token.end(), len(brackets) > 1
        line += token[0].count("\n")
    if len(brackets) > 1:
        raise _unmatched(brackets[-1].opening, brackets[-1].start, "is never closed")
    return brackets[0].value(), [line for line in others if line.strip()]


def _take(brackets: list[_Bracket], token: re.Match[str], place: _Item) -> None:
    inner, sort, text = brackets[-1], token.lastgroup, token[0]
    if sort == "open":
        if len(brackets) > _MAX_DEPTH:
            raise InputError("The brackets are nested too deeply.")
        brackets.append(_Bracket(text, place))
    elif sort == "close" and text == _CLOSING.get(inner.opening):
        brackets.pop()
        brackets[-1].add(inner.start, inner.value())
    elif sort == "close" and (inner.opening or text != ")"):  # a title may hold "1)"
        raise _unmatched(text, place, "closes nothing")
    elif sort == "assign":
        inner.assign()
    elif sort == "end":
        inner.separate(place, text)
    elif text == "..." and inner.opening == "[":
        raise InputError(ELIDED)
    elif sort == "number":
        inner.add(place, int(token["digits"]))
    elif sort in ("text", "string"):
        inner.add(place, token["lines"] if sort == "text" else text[1:-1].replace("\\n", "\n"))
    elif sort not in ("comment", "type"):
        inner.add(place, _CONSTANTS.get(text, text))


def _by_name(items: list[_Item]) -> dict[str, Any]:
    """The items by their names, which get a number where they repeat.

    Rows that begin alike with no blank line between them become one list, as if a bracket held
    them. `map[0] = [1, 2];` and `map[1] = [2, 1];` begin alike, and so do two bare rows.
    """
    runs, rows = list[list[_Item]](), list[_Item]()
    for item in items:
        is_bare_row = type(item.value) is list and bool(item.value) and is_row(item.value)
        last = rows[-1] if rows and is_bare_row else None
        is_alike = last and (last.lead == item.lead or (last.line == item.line and not item.name))
        if last and is_alike and last.paragraph == item.paragraph:
            rows.append(item)
        else:
            runs.append([item])
            rows = runs[-1] if is_bare_row else rows
    leads = {run[0].lead for run in runs if len(run) > 1}
    values: dict[str, Any] = {}
    for run in runs:
        first, name = run[0], run[0].name or "array"
        if len(run) == 1 and not first.name and is_row(first.value) and first.lead not in leads:
            name = "list"  # such as the arguments of a call
        is_rows = len(run) > 1 or (first.lead in leads and is_row(first.value))
        key = f"{name} {len(values) + 1}" if name in values else name
        values[key] = [item.value for item in run] if is_rows else first.value
    return values


def _unmatched(bracket: str, place: _Item, fault: str) -> InputError:
    return InputError(f"The bracket {quoted(bracket)} in line {place.line} {fault}.")
