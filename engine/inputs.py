"""Refusing bad input: the error, the limits that both games share, and the checks."""

from numbers import Integral

MEGABYTE = 2**20
MAX_FILE_BYTES = 64 * MEGABYTE
MAX_SEED = 2**32 - 1
USUAL_PORT = 8501
"""Streamlit's own choice. A browser keeps its stored work for each port apart."""
USUAL_WANT_OUT, USUAL_ROUTE = 0.05, 0.75
"""The goal of a maze's fix. It stands here so that the command's help need not load the engine."""


class InputError(ValueError):
    """A file or setting that can't be used. The message is one line for the user to read."""


def check_range(name: str, value: int, low: int, high: int) -> None:
    """Refuse anything but a whole number from `low` to `high`."""
    if not isinstance(value, Integral) or not low <= value <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value}.")


def check_seed(seed: int) -> None:
    """Refuse anything but a whole number from 0 to `MAX_SEED`."""
    check_range("The seed", seed, 0, MAX_SEED)


def check_file_size(data: bytes) -> None:
    """Refuse a file of more than `MAX_FILE_BYTES`."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")
