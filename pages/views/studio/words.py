"""Phrases that both of the studio's tabs use."""

from collections.abc import Sequence

from pages.shared.feedback import as_text

MOST_NAMED = 12


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """Such as "level 3" or "levels 3, 5 and 8"."""
    names = [str(number) for number in numbers[:MOST_NAMED]]
    if len(numbers) > MOST_NAMED:
        names.append(f"{len(numbers) - MOST_NAMED:,} more")
    *others, last = names
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun} {last}"


def on_show(source: str, is_edited: bool) -> str:
    return f"On show: **{as_text(source)}**{', edited' if is_edited else ''}"
