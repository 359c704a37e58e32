"""Bytes as a short code for a link or a browser's store: deflated, in URL-safe base 64."""

import base64
import zlib

from engine.inputs import InputError


def to_code(data: bytes) -> str:
    """The code that `from_code` turns back into these bytes."""
    return base64.urlsafe_b64encode(zlib.compress(data, level=9)).decode().rstrip("=")


def from_code(code: str, max_bytes: int, damaged: str) -> bytes:
    """The bytes of a code, in either alphabet of base 64 and with or without its padding.

    A code that is cut short, is altered or unpacks to more than `max_bytes` raises `InputError`
    with the message `damaged`. Unpacking stops at that size, so a small code can't fill the memory.
    """
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(code + "=="), max_bytes + 1)
    except (ValueError, zlib.error):
        raise InputError(damaged) from None
    if not inflater.eof or len(data) > max_bytes:
        raise InputError(damaged)
    return data
