"""A guest's times of any size, in plain words. Each comes as the base-10 logarithm of ticks."""

import math

from engine.maze.markov.clock import TICKS_A_GAME_YEAR, TICKS_A_SECOND
from engine.reports.words import number

SECOND = math.log10(TICKS_A_SECOND)
MINUTE = SECOND + math.log10(60)
HOUR = MINUTE + math.log10(60)
DAY = HOUR + math.log10(24)
YEAR = DAY + math.log10(365.25)
LIFETIME = YEAR + math.log10(80)
SINCE_THE_DINOSAURS = YEAR + math.log10(66e6)
AGE_OF_THE_UNIVERSE = YEAR + math.log10(13.8e9)
GAME_YEAR = math.log10(TICKS_A_GAME_YEAR)

_REAL_UNITS = {"second": SECOND, "minute": MINUTE, "hour": HOUR, "day": DAY, "year": YEAR}
_GAME_UNITS = {
    "game day": GAME_YEAR - math.log10(245),  # the game's year runs from March to October
    "game month": GAME_YEAR - math.log10(8),
    "game year": GAME_YEAR,
}
_LONG_TIMES = {
    "a human life": LIFETIME,
    "recorded history": YEAR + math.log10(5_000),
    "the time since the dinosaurs": SINCE_THE_DINOSAURS,
    "the age of the universe": AGE_OF_THE_UNIVERSE,
}


def real_time(log10_ticks: float) -> str:
    """A time on the player's clock, such as "7 minutes" or "51 days"."""
    return _in_units(log10_ticks, _REAL_UNITS)


def game_time(log10_ticks: float) -> str:
    """A time in the game's calendar, such as "1,350 game years"."""
    return _in_units(log10_ticks, _GAME_UNITS)


def comparison(log10_ticks: float) -> str | None:
    """A time beyond a human life, as in "3 times the age of the universe"."""
    shorter = [name for name, size in _LONG_TIMES.items() if size + math.log10(1.1) < log10_ticks]
    if not shorter:
        return None
    return f"{number(log10_ticks - _LONG_TIMES[shorter[-1]])} times {shorter[-1]}"


def _in_units(log10_ticks: float, units: dict[str, float]) -> str:
    fitting = [name for name, size in units.items() if size <= log10_ticks + 1e-9]
    name = fitting[-1] if fitting else next(iter(units))
    count = number(log10_ticks - units[name])
    return f"{count} {name}" if count == "1" else f"{count} {name}s"
