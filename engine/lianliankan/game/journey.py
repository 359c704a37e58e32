"""The journey: a campaign that is the same for every player with the same kind of screen."""

from functools import cache

from engine.lianliankan.campaign.plan import Plan
from engine.lianliankan.campaign.proposal import propose_plan

LEVELS = 40
"""So many that stones, a shape and gravity have all come within a quarter of an hour."""


@cache
def journey(upright: bool) -> Plan:
    """The plan of the levels. Each is dealt only when a player gets to it."""
    return propose_plan(LEVELS, upright=upright)
