"""Arrays pasted from a program, turned into the lists and objects that JSON would give.

Any kind of bracket makes a list, and commas or spaces separate its cells. What declares the array
or its type is left out, so all these are `[[1, 2], [2, 1]]`:

    int map[2][2] = {{1, 2}, {2, 1}};        array([[1, 2], [2, 1]], dtype=int32)
    listOf(listOf(1, 2), listOf(2, 1))       [[1 2] [2 1]]        [1 2; 2 1]
"""

import re
from typing import Any

from engine.inputs import MEGABYTE, InputError
from engine.lianliankan.formats.brackets import Bracket, Place
from engine.lianliankan.formats.names import quoted
from engine.lianliankan.formats.rows import ELIDED

MAX_CODE = 2 * MEGABYTE
_MAX_DEPTH = 32
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_CONSTANTS = {"true": True, "false": False, "True": True, "False": False}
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
      | (?P<number> @?(?P<digits>-?\d{{1,10}})(?:\.0*)?[uUlLfd]{{0,2}} (?![^\s\]}}),;:=]) )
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
_SIGNS_WITHIN, _LONGEST_SIGN = 200, 600
"""Code shows itself within so many lines, and within so many characters of a line's start."""
_R_PRINTOUT = re.compile(r"\[,1\]")


def is_code(text: str) -> bool:
    """Whether text holds JSON or an array, and not rows of tiles that happen to be brackets."""
    lines = text[: _SIGNS_WITHIN * _LONGEST_SIGN].split("\n")[:_SIGNS_WITHIN]
    start = "\n".join(line[:_LONGEST_SIGN] for line in lines)
    has_brackets = any(bracket in start for bracket in [*_CLOSING, "="])
    return has_brackets and bool(_SIGNS_OF_CODE.search(start)) and not _R_PRINTOUT.search(start)


def read_code_values(text: str) -> tuple[dict[str, Any], list[str]]:
    """The values in a piece of code, by their names, and the lines that hold none of them."""
    if len(text) > MAX_CODE:
        raise InputError(f"Code is read up to {MAX_CODE // MEGABYTE} MB. Save the boards as JSON.")
    text = text.replace("\N{FULLWIDTH COMMA}", ",")
    brackets, others = [Bracket("", Place(1, ""))], []
    line, line_start, in_use = 1, 0, False
    for token in _TOKEN.finditer(text + "\n"):
        lead = text[max(line_start, token.start() - _LONGEST_LEAD) : token.start()]
        _take(brackets, token, Place(line, lead))
        in_use |= len(brackets) > 1 or token.lastgroup in ("assign", "text", "comment")
        if token[0] == "\n":
            if not in_use:
                others.append(text[line_start : token.start()])
            line_start, in_use = token.end(), len(brackets) > 1
        line += token[0].count("\n")
    if len(brackets) > 1:
        raise _unmatched(brackets[-1].opening, brackets[-1].place, "is never closed")
    return brackets[0].named_values(), [line for line in others if line.strip()]


def _take(brackets: list[Bracket], token: re.Match[str], place: Place) -> None:
    inner, sort, text = brackets[-1], token.lastgroup, token[0]
    if sort == "open":
        if len(brackets) > _MAX_DEPTH:
            raise InputError("The brackets are nested too deeply.")
        brackets.append(Bracket(text, place))
    elif sort == "close" and text == _CLOSING.get(inner.opening):
        brackets.pop()
        brackets[-1].add(inner.value(), inner.place, place.line)
    elif sort == "close" and (inner.opening or text != ")"):  # a title may hold "1)"
        raise _unmatched(text, place, "closes nothing")
    elif sort == "assign":
        inner.assign()
    elif sort == "end":
        inner.separate(text, place)
    elif text == "..." and inner.opening == "[":
        raise InputError(ELIDED)
    elif sort not in ("comment", "type"):
        inner.add(_literal(token), place, place.line)


def _literal(token: re.Match[str]) -> object:
    if token.lastgroup == "number":
        return int(token["digits"])
    if token.lastgroup == "text":
        return token["lines"]
    if token.lastgroup == "string":
        return token[0][1:-1].replace("\\n", "\n")
    return _CONSTANTS.get(token[0], token[0])


def _unmatched(bracket: str, place: Place, fault: str) -> InputError:
    return InputError(f"The bracket {quoted(bracket)} in line {place.line} {fault}.")
