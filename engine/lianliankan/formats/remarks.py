"""What is written beside a board: the keys around it, its titles and its comments.

They give its rules where their meaning is plain, as in `gravity: down`. Where they speak of cells
or of gravity in any other way, or give another size than it has, they raise a question.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from engine.lianliankan.board import STANDARD_RULES
from engine.lianliankan.formats import questions
from engine.lianliankan.formats.arrays import is_row
from engine.lianliankan.formats.lines import PADDING
from engine.lianliankan.formats.marks import NO_TILES, mark_question
from engine.lianliankan.formats.puzzle import Entry, Puzzle, amended
from engine.lianliankan.formats.questions import Question, ReadOptions, topic_of
from engine.text import quoted

MOST_KEYS = 200
"""Of one level. An object with more is a list of levels by their names."""

_PLACES = ({"x", "y"}, {"row", "col"}, {"row", "column"}, {"r", "c"})
_AXES = {"rows": 0, "cols": 1, "columns": 1}
_DIRECTION = re.compile("(?i)(?:[a-z]+[ ._-])?(?:up|down|left|right)|fall|gravity")
_LOOKS = re.compile("(?i)size|width|height|colou?r|image|sprite")  # as in `blockSize`
_SETTING = re.compile(r"[#/ ]*(\w+) *[:=] *(.*?)[ ,;\t]*")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_FALLING = re.compile(
    r"(?i)\b(?:gravity|fall|slide|shift|drop)s?\W+(?:is |to the )?(?:up|down|left|right)\b"
)
_COMMENT = re.compile(r"(?:#|/[/*]|--) *(.*)")
# `9 = wall`, `9 is a stone` or `"9": "rock"`, but not `Level 9: Rock`
_LEGEND = re.compile(
    rf"""(?<![-a-z\d_]) (?!(?<=[a-z][ ])\w+:) (-?[a-z\d]+) ["']?[ ]?
         (?:[:=\N{{FULLWIDTH COLON}}是为]|表示|代表|(?<=[ ])(?:-|is|for|means)[ ])
         [ ]?(?:an?[ ]|["'])? (?:{NO_TILES})s?\b""",
    re.VERBOSE | re.IGNORECASE,
)
_REMARKS_WITHIN = 2**14  # characters
_MOST_KINDS_OF_A_LAYER = 2


def with_titles(entries: Iterable[Entry], options: ReadOptions) -> list[Entry]:
    """The boards of a text, with what the lines that were skipped say of each."""
    boards = list[Entry]()
    for entry in entries:
        if not entry.skipped:
            boards.append(entry)
        elif boards and (layer := _layer_of(boards[-1], entry, options)):
            asked = [questions.ignore_question(layer)] * (layer not in options.ignore)
            boards[-1] = amended(boards[-1], [f"Skipped as no board: {quoted(layer)}."], asked)
        else:
            keyed = [pair for _, line in entry.skipped for pair in _said_in(line)]
            boards.append(with_size(with_keys(entry, keyed, options), dict(keyed), options))
    return boards


def with_comments(entries: Iterable[Entry], code: str, options: ReadOptions) -> Iterator[Entry]:
    """The boards in a piece of code. A setting in a comment may be disused, so it is only asked."""
    keyed = [
        (line, line) for line in _COMMENT.findall(code[:_REMARKS_WITHIN]) if _FALLING.search(line)
    ]
    return (with_keys(entry, keyed, options) for entry in entries)


def with_legend(entries: Iterable[Entry], text: str, options: ReadOptions) -> Iterator[Entry]:
    """The boards, with a question on each tile that the start of their file calls no tile."""
    named = dict.fromkeys(_LEGEND.findall(text[:_REMARKS_WITHIN]))
    doubted = [name for name in named if not options.explains(name)]
    for entry in entries:
        tiles = entry.sketch.names.values() if doubted and entry.sketch else ()
        yield amended(entry, questions=[mark_question(name) for name in doubted if name in tiles])


def with_keys(
    entry: Entry, keyed: Sequence[tuple[str, Any]], options: ReadOptions, own_key: str = ""
) -> Entry:
    """The board with the rules that the keys around it give, and the questions that they raise."""
    sketch = entry.sketch if keyed or topic_of(own_key) else None
    if sketch is None:
        return entry
    asked, rules = list[Question](), None
    if topic_of(own_key) == "cells":  # its marks may be the cells that are left out
        unexplained = (name for name in sketch.names.values() if not options.explains(name))
        asked += [mark_question(name, f"under {quoted(own_key)}") for name in unexplained]
    margin = 2 * entry.margin if isinstance(entry, Puzzle) else 0
    size = [side + margin for side in sketch.cells.shape]
    for key, value in keyed:  # the innermost come last, and so win
        if key in options.ignore:
            continue
        is_gravity = topic_of(key) == "gravity" and value not in (None, "")
        if key == "outside" and isinstance(value, bool):
            rules = replace(rules or STANDARD_RULES, outside=value)
        elif (is_gravity and not _are_steps(value)) or is_a_direction(value):
            shift = questions.shift_named(value, options)
            if shift and (is_gravity or f"{shift}={value}" in options.gravity):
                rules = replace(rules or STANDARD_RULES, shift=shift)
            elif options.shift is None:
                asked.append(questions.gravity_question(key, value, "Say which with --shift."))
        elif topic_of(key) == "links" or _is_about_cells(key, value, *size):
            asked.append(questions.ignore_question(key))
    return amended(entry, questions=list(dict.fromkeys(asked)), rules=rules)


def with_size(entry: Entry, keyed: Mapping[str, Any], options: ReadOptions) -> Entry:
    """The board, with a question if `rows` or `cols` doesn't fit it, turned or with a margin."""
    said = {key: str(keyed[key]) for key in _AXES if key in keyed and key not in options.ignore}
    said = {key: count for key, count in said.items() if count.isdecimal()}
    if not (said and (sketch := entry.sketch)):
        return entry
    shape = sketch.cells.shape
    for sides, margin in product((shape, shape[::-1]), (0, 2, -2)):
        if all(count == str(sides[_AXES[key]] + margin) for key, count in said.items()):
            return entry
    key = next(key for key, count in said.items() if count != str(shape[_AXES[key]]))
    doubt = f"is {quoted(said[key])}, but the board has {shape[_AXES[key]]}"
    return amended(entry, questions=[questions.ignore_question(key, doubt)])


def _layer_of(board: Entry, below: Entry, options: ReadOptions) -> str | None:
    """The title of the table `below` a board, if it names cells and the table only marks some."""
    one, other = board.sketch, below.sketch
    if not (one and other and one.cells.shape == other.cells.shape):
        return None
    titles = (line.strip(PADDING + "#/[]:") for above, line in below.skipped if not above)
    named = (title for title in titles if topic_of(title) == "cells" and title not in options.key)
    return next(named, None) if len(other.names) <= _MOST_KINDS_OF_A_LAYER else None


def _said_in(line: str) -> list[tuple[str, Any]]:
    """A line's key and value. Words such as "tiles fall down" are both, and so are asked about."""
    if setting := _SETTING.fullmatch(line):
        return [(setting[1], _TRUTHS.get(setting[2], setting[2]))]
    return [(line := line.strip(PADDING), line)] if _FALLING.search(line) else []


def _is_about_cells(key: str, value: Any, height: int, width: int) -> bool:
    """Whether a key is named for cells, or holds places, a table, or a value for each cell."""
    if not value or (value is True and "lock" in key.lower()):  # a level that is yet to be reached
        return False
    if topic_of(key) == "cells" or is_a_place(value):
        return isinstance(value, list | dict) or not _LOOKS.search(key)
    rows = value.strip().split("\n") if isinstance(value, str) else value
    if not isinstance(rows, list) or (is_row(rows) and len(rows) == height * width):
        return isinstance(rows, list)
    lists = [row for row in rows if isinstance(row, list)]
    lines = [row for row in rows if isinstance(row, str)]
    lengths = {*map(len, lists + lines), *(len(re.split("[ ,]+", line)) for line in lines)}
    places = range(max(height, width) + 1)
    are_places = lengths <= {2, 3} and all(each in places for row in lists for each in row[:2])
    return (len(rows) == height and width in lengths) or (lists == rows and are_places)


def _are_steps(value: object) -> bool:
    """Whether it is a program's list of the four directions, which says nothing of gravity."""
    return isinstance(value, list) and len(value) == 4 and all(map(is_row, value))


def is_a_direction(value: object) -> bool:
    return isinstance(value, str) and bool(
        _DIRECTION.fullmatch(value[:40]) or _FALLING.search(value)
    )


def is_a_place(value: object) -> bool:
    """Whether it is an object such as {"x": 1, "y": 2}, and holds no list."""
    if not isinstance(value, dict) or not is_row(list(islice(value.values(), MOST_KEYS))):
        return False
    return any(names <= value.keys() for names in _PLACES)
