"""The *legend* of a board: which of its cells are tiles, of what kind, and which are marks."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.lianliankan.board import MAX_KIND
from engine.lianliankan.formats.marks import meaning_of, questions_about
from engine.lianliankan.formats.names import NOTHINGS, check_name, name_in, quoted
from engine.lianliankan.formats.options import Question, ReadOptions


class Legend(NamedTuple):
    """Boards with the same cells may share one, so nothing in it may be changed."""

    values: dict[str, int]
    """By the text of a cell: its kind, EMPTY or STONE."""
    names: dict[int, str]
    odd_kinds: tuple[int, ...]
    notes: tuple[str, ...]
    questions: tuple[Question, ...]


def legend_of(cells: Iterable[str], options: ReadOptions) -> Legend:
    """Tiles that are all named by numbers from 1 keep them. Others are numbered as they come."""
    name_of, counts = {}, dict[str, int]()
    for cell, count in Counter(cells).items():
        name = name_of[cell] = name_in(cell)
        counts[name] = counts.get(name, 0) + count
    marks = {name: value for name in counts if (value := meaning_of(name, options)) is not None}
    tiles = {name: count for name, count in counts.items() if name not in marks}
    for name in tiles:
        check_name(name)
    keeps_numbers = all(name.isdecimal() and 0 < int(name) <= MAX_KIND for name in tiles)
    kinds = {name: int(name) if keeps_numbers else kind for kind, name in enumerate(tiles, 1)}
    values = marks | kinds
    return Legend(
        {cell: values[name] for cell, name in name_of.items()},
        {kind: name for name, kind in kinds.items()},
        tuple(kinds[name] for name, count in tiles.items() if count % 2),
        tuple(
            f"{quoted(name)} was read as an empty cell."
            for name in marks
            if name in NOTHINGS and not options.explains(name)
        ),
        tuple(questions_about(tiles, counts.get("0", 0), options)),
    )
