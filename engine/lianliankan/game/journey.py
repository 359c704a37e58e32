"""The journey: a campaign that is the same for every player with the same kind of screen."""

from functools import cache

from engine.lianliankan.campaign.plan import Plan
from engine.lianliankan.campaign.proposal import propose_plan
from engine.lianliankan.generation.recipe import RECTANGLE

LEVELS = 40
"""So many that stones, a shape and gravity have all come within a quarter of an hour."""


@cache
def journey(upright: bool) -> Plan:
    """The plan of the levels. Each is dealt only when a player gets to it."""
    return propose_plan(LEVELS, upright=upright)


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
