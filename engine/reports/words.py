"""Figures in plain words. A number that may be of any size comes as its base-10 logarithm."""

import math
from dataclasses import astuple

from engine.intervals import Estimate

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


def percent(share: float, *, smallest: float = 0, decimals: int | None = None) -> str:
    """A share such as 50%, 99.1% or 1 in 2 million, which rounding never turns into none or all.

    Args:
        share: From 0 to 1.
        smallest: A share nearer than this to 0 or 1 isn't known, and is given as a bound.
        decimals: The most that an exact share, such as 37.5%, may have.
    """
    if smallest and share < smallest:
        return f"under {100 * smallest:.2g}%"
    if share > 1 - (gap := max(smallest, 1e-4)) and (smallest or share < 1):
        return f"over {100 - 100 * gap:.4g}%"
    if 0 < share < 1e-4:
        return f"1 in {number(-math.log10(share))}"
    if decimals is not None or share in (0, 1):
        return f"{round(100 * share, decimals):g}%"
    edge = min(share, 1 - share)
    return f"{share:.{2 if edge < 0.001 else 1 if edge < 0.1 else 0}%}"


def share_with_interval(share: Estimate) -> str:
    """Such as "95.3% (95.1% to 95.5%)"."""
    return "{} ({} to {})".format(
        *(f"{each:.{0 if each in (0, 1) else 1}%}" for each in astuple(share))
    )


def mean_with_interval(mean: Estimate) -> str:
    """Such as "5.4 (5.3 to 5.5)", or the mean alone if it never varied."""
    if mean.low == mean.high:
        return f"{mean.value:g}"
    digits = 0 if mean.value >= 100 else 1 if mean.value >= 3 else 2
    return f"{mean.value:,.{digits}f} ({mean.low:,.{digits}f} to {mean.high:,.{digits}f})"


def duration(seconds: float) -> str:
    """A time on a stopwatch, such as "12 ms", "4.5 s", "3 min 20 s" or "1 h 5 min"."""
    if 0 < (milliseconds := float(f"{1000 * seconds:.2g}")) < 1000:
        return f"{milliseconds:g} ms"
    if seconds < 10:
        return f"{round(seconds, 1):g} s"
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes if minutes < 60 else round(seconds / 60), 60)
    parts = {"h": hours, "min": minutes} if hours else {"min": minutes, "s": rest}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)
