"""The daily board: the same for everyone on a date, and harder as the week goes on."""

from datetime import date

from engine.lianliankan.board import Rules
from engine.lianliankan.generation.grading import GradedLevel, make_level
from engine.lianliankan.generation.recipe import Recipe
from engine.work import Progress, silent

ROWS, COLS = 10, 8
"""Upright and narrow enough for a phone, so that every screen shows the very same board."""

_WEEK = (  # from Monday: the difficulty, the shape, the stones and the shift
    ("easy", "rectangle", 0, "none"),
    ("easy", "rectangle", 0, "down"),
    ("medium", "ring", 0, "none"),
    ("medium", "rectangle", 6, "none"),
    ("medium", "rectangle", 0, "gather-cols"),
    ("hard", "rectangle", 4, "none"),
    ("hard", "rectangle", 4, "down"),
)


def daily_level(day: date, progress: Progress = silent) -> GradedLevel:
    """The date's number in the calendar is the seed."""
    band, shape, stones, shift = _WEEK[day.weekday()]
    recipe = Recipe(ROWS, COLS, rules=Rules(shift=shift), layout=shape, stones=stones)
    return make_level(recipe, band, day.toordinal(), progress)
