"""Numbers with the precision of a float and no limit to their range.

A whole park holds a guest for some 10^18,800 steps, and floats end at 10^308. A *wide* number
is mantissa × 2^(256 × exponent). It travels as a complex number, mantissa in the real part and
exponent in the imaginary one, only because that is a pair of floats that NumPy and numba both
treat as a scalar. The exponent is so coarse that it is usually 0, and a sum is one addition.

A number is *tidy* if its mantissa is within 2^±128. Products and quotients take tidy numbers.
Sums take any, and their caller tidies the total.
"""

import math
import sys

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel

WideArray = NDArray[np.complex128]

ZERO = complex(0, -math.inf)
_UNIT = 2.0**256
_LARGEST_TIDY = 2.0**128
_LOG10_UNIT = math.log10(_UNIT)


@kernel
def tidy(number: complex) -> complex:
    """The same number in tidy form. A float becomes wide as `tidy(complex(x))`."""
    mantissa, exponent = number.real, number.imag
    if mantissa == 0:
        return ZERO
    while abs(mantissa) > _LARGEST_TIDY:
        mantissa, exponent = mantissa / _UNIT, exponent + 1
    while abs(mantissa) < 1 / _LARGEST_TIDY:
        mantissa, exponent = mantissa * _UNIT, exponent - 1
    return complex(mantissa, exponent)


@kernel
def plus(a: complex, b: complex) -> complex:
    """a + b, which may be untidy."""
    if a.imag == b.imag:
        return complex(a.real + b.real, a.imag)
    if a.imag < b.imag:
        a, b = b, a
    if a.imag - b.imag > 2:  # even two untidy mantissas can't make up for that
        return a
    return complex(a.real + b.real / (_UNIT if a.imag - b.imag == 1 else _UNIT * _UNIT), a.imag)


@kernel
def times(a: complex, b: complex) -> complex:
    """a × b, which may be untidy."""
    return complex(a.real * b.real, a.imag + b.imag)


@kernel
def over(a: complex, b: complex) -> complex:
    """a / b, tidy."""
    return tidy(complex(a.real / b.real, a.imag - b.imag))


@kernel
def to_log10(number: complex) -> float:
    """The logarithm of a positive wide number."""
    return float(np.log10(number.real) + number.imag * _LOG10_UNIT)


def from_log10(log10: float) -> complex:
    """The wide number with this logarithm."""
    if log10 == -math.inf:
        return ZERO
    exponent = round(log10 / _LOG10_UNIT)
    return complex(10 ** (log10 - exponent * _LOG10_UNIT), exponent)


def as_float(log10: float | None) -> float | None:
    """The number with this logarithm, or None if a float can't hold it."""
    return None if log10 is None or log10 >= math.log10(sys.float_info.max) else 10**log10


def log10_of_sum(numbers: WideArray) -> float:
    """For numbers that are not negative, and not all zero."""
    exponent = numbers.imag.max()
    total = (numbers.real * _scales(numbers.imag - exponent)).sum()
    return float(math.log10(total) + exponent * _LOG10_UNIT)


def log10_of_largest(numbers: WideArray) -> float:
    """For positive numbers."""
    return float((np.log10(numbers.real) + numbers.imag * _LOG10_UNIT).max())


def to_floats(numbers: WideArray, log10_unit: float = 0.0) -> NDArray[np.float64]:
    """The numbers in units of 10^`log10_unit`. Those too small for a float become 0."""
    unit = from_log10(log10_unit)
    return numbers.real / unit.real * _scales(numbers.imag - unit.imag)


def _scales(exponents: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.exp2(256 * exponents))
