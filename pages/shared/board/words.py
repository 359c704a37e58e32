"""A player's words for methods, rules and shapes, and the pictures of gravity."""

import cmath
import math
from itertools import product
from urllib.parse import quote

from engine.lianliankan.board import SHIFT_TABLE, Rules
from engine.lianliankan.difficulty.risk import BANDS, Band
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.lianliankan.generation.shapes import SHAPES
from engine.reports.boards import RISK_WORDS
from engine.reports.words import percent

METHOD_LABELS = {name: method.title for name, method in METHOD_TABLE.items()}
SHAPE_LABELS = {name: name.capitalize() for name in SHAPES}

GRAVITY_LABELS = {name: shift.label for name, shift in SHIFT_TABLE.items()}
_HEADINGS = {"→": 1, "↓": 1j, "←": -1, "↑": -1j}


def gravity_picture(shift: str) -> str:
    """The address of a small picture: a board with an arrow, or a dot, in each quarter."""
    marks = []
    for quarter, (y, x) in enumerate(product((9, 23), repeat=2)):
        heading = sum(_HEADINGS[arrows[quarter]] for arrows in SHIFT_TABLE[shift].passes)
        line = "M-4.5 0H4.5M1 -3.5L4.5 0L1 3.5" if heading else "M0 0h0.1"
        turn = math.degrees(cmath.phase(heading))
        marks.append(f'<path d="{line}" transform="translate({x} {y}) rotate({turn:g})"/>')
    return "data:image/svg+xml," + quote(
        '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" fill="none" '
        'stroke="#256B42" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">'
        f'<rect width="32" height="32" rx="6" fill="#E4EFE2" stroke="none"/>{"".join(marks)}</svg>'
    )


def describe_rules(rules: Rules) -> str:
    links = "may run around the outside" if rules.outside else "must stay inside the board"
    tiles = "Tiles" if rules.shift == "none" else "After each move, tiles"
    return f"Links {links}. {tiles} {SHIFT_TABLE[rules.shift].movement}."


def describe_bands() -> str:
    """A list in Markdown."""
    return "\n".join(f"- **{RISK_WORDS[name]}**: {_describe(band)}" for name, band in BANDS.items())


def _describe(band: Band) -> str:
    low, high = (percent(share, decimals=0) for share in (band.low, band.high))
    rate = f"Random play clears {low} to {high}"
    if band.max_neighbours is None:
        return f"{rate}."
    return f"{rate}, and at most {band.max_neighbours} pairs lie side by side."
