"""The boards that are the same for every player: the journey and the daily board.

The *journey* is a campaign, in one form for upright screens and one for all others. The daily board
gets harder as the week goes on.
"""

from datetime import date
from functools import cache

from engine.lianliankan.board import Rules
from engine.lianliankan.campaign.plan import Plan
from engine.lianliankan.campaign.proposal import propose_plan
from engine.lianliankan.generation.generate import RECTANGLE, Recipe
from engine.lianliankan.generation.grading import GradedLevel, make_level
from engine.work import Progress, silent

JOURNEY_LEVELS = 40
"""So many that stones, a shape and gravity have all come within a quarter of an hour."""


DAILY_ROWS, DAILY_COLS = 10, 8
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


@cache
def journey(upright: bool) -> Plan:
    """The plan of the levels. Each is dealt only when a player gets to it."""
    return propose_plan(JOURNEY_LEVELS, upright=upright)


def novelties(upright: bool) -> dict[int, str]:
    """A word for each level that brings something new, as in `{5: "stones", 10: "heart"}`."""
    first_levels: dict[str, int] = {}
    for number, level in enumerate(journey(upright), 1):
        has = {
            "stones": level.stones > 0,
            str(level.shape): level.shape != RECTANGLE,
            "gravity": level.rules.shift != "none",
            "walls": not level.rules.outside,
        }
        for word in filter(has.get, has):
            first_levels.setdefault(word, number)
    return {number: word for word, number in first_levels.items()}


def daily_level(day: date, progress: Progress = silent) -> GradedLevel:
    """The board of a day. The date's number in the calendar is the seed."""
    band, shape, stones, shift = _WEEK[day.weekday()]
    recipe = Recipe(DAILY_ROWS, DAILY_COLS, rules=Rules(shift=shift), layout=shape, stones=stones)
    return make_level(recipe, band, day.toordinal(), progress)
