"""A player's words for methods, rules, shapes and figures."""

from dataclasses import astuple

from engine.intervals import Estimate
from engine.lianliankan.board import Rules
from engine.lianliankan.difficulty.risk import BANDS, Band
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.lianliankan.generation.shapes import SHAPES
from engine.reports.difficulty import RISK_WORDS

METHOD_LABELS = {name: method.title for name, method in METHOD_TABLE.items()}
SHAPE_LABELS = {name: name.capitalize() for name in SHAPES}

_GRAVITY = {
    "none": ("None", "Tiles stay where they are"),
    "down": ("↓ Down", "Tiles fall down"),
    "up": ("↑ Up", "Tiles rise"),
    "left": ("← Left", "Tiles slide to the left"),
    "right": ("→ Right", "Tiles slide to the right"),
    "gather-rows": ("↓↑ To the middle row", "Tiles slide toward the middle row"),
    "gather-cols": ("→← To the middle column", "Tiles slide toward the middle column"),
    "split-rows": ("↑↓ To top and bottom", "Tiles slide away from the middle row"),
    "split-cols": ("←→ To both sides", "Tiles slide away from the middle column"),
}
GRAVITY_LABELS = {shift: label for shift, (label, _) in _GRAVITY.items()}


def describe_rules(rules: Rules) -> str:
    links = "may run around the outside" if rules.outside else "must stay inside the board"
    when = "" if rules.shift == "none" else " after each move"
    return f"Links {links}. {_GRAVITY[rules.shift][1]}{when}."


def describe_bands() -> str:
    """A list in Markdown."""
    return "\n".join(f"- **{RISK_WORDS[name]}**: {_describe(band)}" for name, band in BANDS.items())


def _describe(band: Band) -> str:
    rate = f"Random play clears {band.low:.0%} to {band.high:.0%}"
    if band.max_neighbours is None:
        return f"{rate}."
    return f"{rate}, and at most {band.max_neighbours} pairs lie side by side."


def duration(seconds: float) -> str:
    """To a tenth of a second, or in milliseconds to two digits."""
    milliseconds = float(f"{1000 * seconds:.2g}")
    return f"{seconds:.1f}\u00a0s" if seconds >= 1 else f"{milliseconds:g}\u00a0ms"


def percent(share: float) -> str:
    """A share, with a decimal where rounding would make it look like none or all."""
    return f"{share:.0%}" if share in (0, 1) or 0.0095 <= share <= 0.99 else f"{share:.1%}"


def share_with_interval(share: Estimate) -> str:
    """The word joiners keep the interval on one line."""
    value, low, high = (f"{100 * each:.{0 if each in (0, 1) else 1}f}" for each in astuple(share))
    return f"{value}% ({low}\u2060–\u2060{high})"


def mean_with_interval(mean: Estimate) -> str:
    if mean.low == mean.high:
        return f"{mean.value:g}"
    digits = 0 if mean.value >= 100 else 1 if mean.value >= 3 else 2
    value, low, high = (f"{each:,.{digits}f}" for each in astuple(mean))
    return f"{value} ({low}\u2060–\u2060{high})"
