"""A player's words for methods, rules and shapes."""

from engine.lianliankan.board import SHIFT_TABLE, Rules
from engine.lianliankan.difficulty.risk import BANDS, Band
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.lianliankan.generation.shapes import SHAPES
from engine.reports.boards import RISK_WORDS
from engine.reports.words import percent

METHOD_LABELS = {name: method.title for name, method in METHOD_TABLE.items()}
SHAPE_LABELS = {name: name.capitalize() for name in SHAPES}
GRAVITY_LABELS = {name: shift.label for name, shift in SHIFT_TABLE.items()}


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
