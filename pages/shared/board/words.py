"""Plain words for methods, rules and figures."""

from collections.abc import Mapping

from engine.intervals import Estimate
from engine.lianliankan.board import Rules
from engine.lianliankan.difficulty.risk import BANDS, Band
from engine.lianliankan.generation.job import Work
from engine.lianliankan.generation.recipe import Recipe
from engine.text import counted

METHOD_WORDS = {
    "random": "One even shuffle, unchecked.",
    "repair": "Shuffle, then swap stuck tiles until it is solvable (the article’s method 1).",
    "grow": "Lay linkable pairs from the centre outward (the article’s method 2).",
    "retry": "Shuffle again until the board is solvable (the article’s method 3).",
    "peel": "Clear a board of blank tiles, then give each pair a kind. It can’t fail.",
}
SHIFT_WORDS = {
    "none": "Tiles stay where they are.",
    "down": "Tiles fall down after each move.",
    "up": "Tiles rise after each move.",
    "left": "Tiles close up to the left after each move.",
    "right": "Tiles close up to the right after each move.",
    "gather-rows": "Tiles close up toward the middle row after each move.",
    "gather-cols": "Tiles close up toward the middle column after each move.",
    "split-rows": "Tiles move away from the middle row after each move.",
    "split-cols": "Tiles move away from the middle column after each move.",
}


def describe_rules(rules: Rules) -> str:
    links = "may run around the outside" if rules.outside else "must stay inside the board"
    return f"Links {links}. {SHIFT_WORDS[rules.shift]}"


def describe_recipe(recipe: Recipe) -> str:
    return f"{recipe.rows}×{recipe.cols} with {counted(recipe.kinds, 'kind')}"


def describe_band(band: Band) -> str:
    rate = f"Random play clears {band.low:.0%} to {band.high:.0%}"
    if band.max_neighbours is None:
        return f"{rate}."
    return f"{rate}, and at most {band.max_neighbours} pairs lie side by side."


def describe_bands() -> str:
    return as_list({name: describe_band(band) for name, band in BANDS.items()})


def describe_work(work: Work) -> str:
    counts = {"attempt": work.attempts, "swap": work.swaps, "backtrack": work.backtracks}
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    return f"{', '.join(parts)} and {duration(work.seconds)}"


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{float(f'{1000 * seconds:.2g}'):g} ms"


def percent(share: float) -> str:
    """A share, with a decimal where rounding would make it look like none or all."""
    return f"{share:.0%}" if share in (0, 1) or 0.0095 <= share <= 0.99 else f"{share:.1%}"


def share_with_interval(share: Estimate) -> str:
    """The word joiners keep the interval on one line."""
    return f"{share.value:.1%} ({100 * share.low:.1f}\u2060–\u2060{100 * share.high:.1f})"


def mean_with_interval(mean: Estimate) -> str:
    if mean.low == mean.high:
        return f"{mean.value:g}"
    digits = 0 if mean.value >= 100 else 1 if mean.value >= 3 else 2
    return f"{mean.value:,.{digits}f}\u00a0±\u00a0{mean.high - mean.value:,.{digits}f}"


def as_list(words: Mapping[str, str]) -> str:
    return "\n".join(f"- **{name}**: {meaning}" for name, meaning in words.items())
