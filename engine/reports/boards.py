"""A board's rules, its risk and its par, in words. A band of risk says nothing of the effort."""

from engine.lianliankan.board import SHIFT_TABLE, Rules
from engine.lianliankan.difficulty.par import TimeLimits
from engine.lianliankan.difficulty.risk import BANDS, Band, Difficulty
from engine.reports.words import duration, percent


def rules_in_words(rules: Rules) -> str:
    changes = [] if rules.shift == "none" else [f"shift {rules.shift}"]
    if not rules.outside:
        changes.append("no outside")
    return f" under {' and '.join(changes)}" if changes else ""


RISK_WORDS = {
    "easy": "Low risk",
    "medium": "Medium risk",
    "hard": "High risk",
    "expert": "Extreme risk",
}


def risk_in_words(difficulty: Difficulty) -> str:
    """The risk of getting stuck. A board between two bands is named after the nearer."""
    if difficulty.verdict == "unsolvable":
        return "Can’t be cleared"
    if difficulty.verdict == "unknown":
        return "No solution known"
    rate = difficulty.random_clear.value
    gaps = {name: max(band.low - rate, rate - band.high, 0) for name, band in BANDS.items()}
    return RISK_WORDS[min(reversed(gaps), key=gaps.__getitem__)]


def limits_in_words(limits: TimeLimits) -> str:
    """Such as "★★★ 25 s, ★★ 37 s, time limit 1 min 1 s". A line breaks only at the commas."""
    names = "★★★", "★★", "time limit"
    parts = (f"{name} {duration(seconds)}" for name, seconds in zip(names, limits, strict=True))
    return ", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)


def difficulty_in_words(difficulty: Difficulty) -> str:
    """Such as "Low risk of getting stuck; par 3 min 20 s for a model player"."""
    risk = risk_in_words(difficulty)
    if not difficulty.may_be_solvable:
        return risk
    if difficulty.par_seconds is None:
        return f"{risk} of getting stuck"
    return f"{risk} of getting stuck; par {duration(difficulty.par_seconds)} for a model player"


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
