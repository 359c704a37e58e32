"""Numbers and times of any size in plain words. Each comes as its base-10 logarithm."""

import math

from engine.maze.markov.clock import TICKS_A_GAME_YEAR, TICKS_A_SECOND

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
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(log10: float, digits: int | None = None) -> str:
    """2.5, 73, 5,240, 4.3 million or 1.7 × 10⁵⁹. Unless told, it has two or three digits."""
    if -3 < log10 < math.log10(999_500):  # more rounds to a million
        rounded = float(f"{10**log10:.{digits or (2 if log10 < 2 else 3)}g}")
        if rounded < 10**6:
            return f"{rounded:,g}"
    mantissa, carry = f"{10 ** (log10 % 1):.{(digits or 2) - 1}e}".split("e")  # 9.96 is 1.0e+01
    exponent = math.floor(log10) + int(carry)
    if 6 <= exponent < 15:
        scale = ("million", "billion", "trillion")[exponent // 3 - 2]
        return f"{float(mantissa) * 10 ** (exponent % 3):g} {scale}"
    power = power_of_ten(exponent)
    return power if float(mantissa) == 1 else f"{float(mantissa):g} × {power}"


def power_of_ten(exponent: int) -> str:
    return f"10{str(exponent).translate(_SUPERSCRIPTS)}"


def told_apart(*log10s: float) -> list[str]:
    """Numbers with as many digits, from three to six, as it takes for them to differ."""
    for digits in range(3, 7):
        texts = [number(log10, digits) for log10 in log10s]
        if len(set(texts)) == len(texts):
            break
    return texts


def exact_number(log10: float) -> str:
    """In full where it fits: 8.2, 250.3, 1,033 or 4,308,381. From a trillion on, as `number`."""
    if log10 >= 12:
        return number(log10)
    return f"{10**log10:,.0f}" if log10 >= 3 else f"{10**log10:.4g}"


def real_time(log10_ticks: float) -> str:
    """On the player's clock, such as "7 minutes" or "51 days"."""
    return _in_units(log10_ticks, _REAL_UNITS)


def game_time(log10_ticks: float) -> str:
    """In the game's calendar, such as "1,350 game years"."""
    return _in_units(log10_ticks, _GAME_UNITS)


def comparison(log10_ticks: float) -> str | None:
    """Such as "3 times the age of the universe", for a time beyond a human life."""
    shorter = [name for name, size in _LONG_TIMES.items() if size + math.log10(1.1) < log10_ticks]
    if not shorter:
        return None
    return f"{number(log10_ticks - _LONG_TIMES[shorter[-1]])} times {shorter[-1]}"


def share(value: float, smallest: float = 1e-4) -> str:
    """A percentage that claims no more than is known: shares under `smallest` are not."""
    if value > 1 - max(smallest, 1e-4):
        return f"over {100 - max(smallest, 1e-4) * 100:.4g}%"
    if value < smallest:
        return f"under {smallest * 100:.2g}%"
    if value < 1e-4:
        return f"1 in {number(-math.log10(value))}" if value else "0%"
    digits = 2 if min(value, 1 - value) < 0.001 else 1 if min(value, 1 - value) < 0.1 else 0
    return f"{value:.{digits}%}"


def _in_units(log10_ticks: float, units: dict[str, float]) -> str:
    fitting = [name for name, size in units.items() if size <= log10_ticks + 1e-9]
    name = fitting[-1] if fitting else next(iter(units))
    count = number(log10_ticks - units[name])
    return f"{count} {name}" if count == "1" else f"{count} {name}s"
