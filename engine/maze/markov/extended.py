"""Extended-range floats: the precision of a float, with no limit to the exponent.

A whole park holds a guest for some 10^18,800 steps, and floats end at 10^308. An *extended* number
is mantissa × 2^(256 × exponent). It travels as a complex number, mantissa in the real part and
exponent in the imaginary one, only because that is a pair of floats that NumPy and numba both
treat as a scalar. The exponent is so coarse that it is usually 0, and a sum is one addition.

A number is *normalised* if its mantissa is within 2^±128. Products and quotients take normalised
numbers. Sums take any, and their caller normalises the total.
"""

import math

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel

Extended = NDArray[np.complex128]

ZERO = complex(0, -math.inf)
_UNIT = 2.0**256
_LARGEST_MANTISSA = 2.0**128
LOG10_UNIT = math.log10(_UNIT)


@kernel
def normalised(number: complex) -> complex:
    """The same number, normalised. A float becomes extended as `normalised(complex(x))`."""
    mantissa, exponent = number.real, number.imag
    if mantissa == 0:
        return ZERO
    while abs(mantissa) > _LARGEST_MANTISSA:
        mantissa, exponent = mantissa / _UNIT, exponent + 1
    while abs(mantissa) < 1 / _LARGEST_MANTISSA:
        mantissa, exponent = mantissa * _UNIT, exponent - 1
    return complex(mantissa, exponent)


@kernel
def plus(a: complex, b: complex) -> complex:
    """a + b, not normalised."""
    if a.imag == b.imag:
        return complex(a.real + b.real, a.imag)
    if a.imag < b.imag:
        a, b = b, a
    if a.imag - b.imag > 2:  # even the mantissas of two products can't make up for that
        return a
    return complex(a.real + b.real / (_UNIT if a.imag - b.imag == 1 else _UNIT * _UNIT), a.imag)


@kernel
def times(a: complex, b: complex) -> complex:
    """a × b, not normalised."""
    return complex(a.real * b.real, a.imag + b.imag)


@kernel
def over(a: complex, b: complex) -> complex:
    """a / b, normalised."""
    return normalised(complex(a.real / b.real, a.imag - b.imag))


def from_log10(log10: float) -> complex:
    """The extended number with this logarithm."""
    if log10 == -math.inf:
        return ZERO
    exponent = round(log10 / LOG10_UNIT)
    return complex(10 ** (log10 - exponent * LOG10_UNIT), exponent)


def log10_of_sum(numbers: Extended) -> float:
    """The logarithm of the sum of numbers that are not negative, and not all zero."""
    log10_unit = float(numbers.imag.max() * LOG10_UNIT)
    return math.log10(to_floats(numbers, log10_unit).sum()) + log10_unit


def log10_of_largest(numbers: Extended) -> float:
    """The logarithm of the largest of some positive numbers."""
    return float((np.log10(numbers.real) + numbers.imag * LOG10_UNIT).max())


def to_floats(numbers: Extended, log10_unit: float = 0.0) -> NDArray[np.float64]:
    """The numbers in units of 10^`log10_unit`. Those too small for a float become 0."""
    unit = from_log10(log10_unit)
    return np.asarray(numbers.real / unit.real * np.exp2(256 * (numbers.imag - unit.imag)))
