"""Arrays pasted from a program, turned into the lists and objects that JSON would give.

Any kind of bracket makes a list, and commas or spaces separate its cells. What declares the array
or its type is left out, so all these are `[["1", "2"], ["2", "1"]]`:

    int map[2][2] = {{1, 2}, {2, 1}};        array([[1, 2], [2, 1]], dtype=int32)
    listOf(listOf(1, 2), listOf(2, 1))       [[1 2] [2 1]]        [1 2; 2 1]
"""

import re
from dataclasses import dataclass, field
from typing import Any

from engine.inputs import MEGABYTE, InputError
from engine.lianliankan.formats.names import quoted

MAX_CODE = 2 * MEGABYTE
_MAX_DEPTH = 32
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_CONSTANTS = {"true": True, "false": False, "True": True, "False": False}

_TOKEN = re.compile(
    r"""(?P<comment> //.*+ | /\*(?s:.*?)(?:\*/|\Z) | --(?:[ ].*+|$) | \#(?![\s,]*[]}),]).*+ )
      | (?P<string> "[^"\n]*+" | '[^'\n]*+' | “[^”\n]*+” )
      | (?P<type> (?: [^\W\d][\w.!<>]*+[ ]?+ | \[[\w, ]{0,20}+\] ){1,8}+ (?=[{(])
                | [^\W\d][\w.!]*+ (?=\[) )
      | (?P<open> [\[{(] ) | (?P<close> [\]})] ) | (?P<assign> => | :?= | :(?!:) )
      | (?P<end> [,;\n] ) | (?P<word> [^\s\[\]{}(),;:=]++ )""",
    re.VERBOSE | re.MULTILINE,
)
_SIGNS_OF_CODE = re.compile(
    r"""^[ \t]*+ (?: \{\s*+["'}] | \[\s*+(?:[\[\]{"']|null) )                 # JSON begins
      | ^[ \t]*+ [\[{(] [ ]*+ -?[\d.]++ (?:,|[ ]++[-\d]) .* [\]}),] [ ,;]*+ $  # a row of numbers
      | ^[ \t]*+ [\[{(] [^][{}()\n]*[ ,][^][{}()\n]* [\]})] ,?[ ]*\n[ \t]*+ [\[{(]  # two rows
      | ^(?![ \t]*\#) .*? (?: [\w\]][ ]*:?=\s*+[\w.! ]*+[\[{(]                # an assignment
          | [\[{(,][\w.! ]*+[\[{(] [^][{}()\n]*[ ,][^][{}()\n]* [\]})] [\],})]  # rows in a list
          | [\[{(][\w.! ]*+[\[{(]++ [ ]*+ -?[\d.]++ ,                         # or their start
      )""",
    re.VERBOSE | re.MULTILINE,
)
_SIGNS_WITHIN, _LONGEST_SIGN = 200, 600
"""Code shows itself within so many lines, and within so many characters of a line's start."""
_R_PRINTOUT = re.compile(r"\[,1\]")


@dataclass
class _Group:
    """A bracket that is still open. Its *entry* is what has come since the last separator."""

    bracket: str
    at: int
    items: list[tuple[str | None, Any]] = field(default_factory=list)
    entry: int = 0
    key: str | None = None
    semicolons: list[int] = field(default_factory=list)

    def add(self, value: object) -> None:
        self.items.append((self.key, value))
        self.key = None

    def assign(self) -> None:
        """What stands before `=` or `:` is no cell. Its last word is the key of what follows."""
        words = [value for _, value in self.items[self.entry :] if isinstance(value, str)]
        del self.items[self.entry :]
        self.key = words[-1] if words else None

    def value(self) -> Any:
        values = [value for _, value in self.items]
        if any(key for key, _ in self.items):
            return {key or str(at): value for at, (key, value) in enumerate(self.items)}
        if self.bracket == "(" and len(values) == 1:  # as in Tile(3) or array([...])
            return values[0]
        if self.semicolons and all(isinstance(value, str) for value in values):
            cuts = zip([0, *self.semicolons], [*self.semicolons, len(values)], strict=True)
            return [values[start:end] for start, end in cuts if start < end]
        return values


def is_code(text: str) -> bool:
    """Whether text holds JSON or an array, and not rows of tiles that happen to be brackets."""
    lines = text[: _SIGNS_WITHIN * _LONGEST_SIGN].split("\n")[:_SIGNS_WITHIN]
    start = "\n".join(line[:_LONGEST_SIGN] for line in lines)
    has_brackets = any(bracket in start for bracket in _CLOSING)
    return has_brackets and bool(_SIGNS_OF_CODE.search(start)) and not _R_PRINTOUT.search(start)


def code_values(text: str) -> tuple[list[Any], list[str]]:
    """The lists and objects in a piece of code, and its lines that hold none of them."""
    if len(text) > MAX_CODE:
        raise InputError(f"Code is read up to {MAX_CODE // MEGABYTE} MB. Save the boards as JSON.")
    groups, others, line_start, in_use = [_Group("", 0)], [], 0, False
    for token in _TOKEN.finditer(text + "\n"):
        _take(groups, token)
        in_use |= len(groups) > 1 or token.lastgroup == "assign"
        if token[0] == "\n":
            if not in_use and len(groups) == 1:
                others.append(text[line_start : token.start()])
            line_start, in_use = token.end(), len(groups) > 1
    if len(groups) > 1:
        raise _unmatched(text, groups[-1].at, "is never closed")
    values = [value for _, value in groups[0].items if isinstance(value, list | dict)]
    return values, [line for line in others if line.strip()]


def _take(groups: list[_Group], token: re.Match[str]) -> None:
    group, sort, text = groups[-1], token.lastgroup, token[0]
    if sort == "open":
        if len(groups) > _MAX_DEPTH:
            raise InputError("The brackets are nested too deeply.")
        groups.append(_Group(text, token.start()))
    elif sort == "close" and text == _CLOSING.get(group.bracket):
        groups.pop()
        groups[-1].add(group.value())
    elif sort == "close" and (group.bracket or text != ")"):  # a title may hold "1)"
        raise _unmatched(token.string, token.start(), "closes nothing")
    elif sort == "assign":
        group.assign()
    elif sort == "end":
        group.entry = len(group.items)
        group.semicolons += [group.entry] * (text == ";")
    elif sort == "word" and text == "..." and group.bracket:
        raise InputError("The printout leaves out cells with “...”. Print all of them.")
    elif sort in ("word", "string"):
        group.add(text[1:-1] if sort == "string" else _CONSTANTS.get(text, text))


def _unmatched(text: str, at: int, fault: str) -> InputError:
    line = text.count("\n", 0, at) + 1
    return InputError(f"The bracket {quoted(text[at])} in line {line} {fault}.")
