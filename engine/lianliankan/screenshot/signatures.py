"""Telling pictures from other files by their first bytes."""

import re

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF.{4}WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{4}\0{4}",
    "TIFF": rb"II\*\0|MM\0\*",
    "HEIC": rb".{4}ftyp(hei[cx]|mif1)",
    "AVIF": rb".{4}ftypavif",
}


def picture_format(data: bytes) -> str | None:
    matches = (name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL))
    return next(matches, None)


def is_picture(data: bytes) -> bool:
    """Whether a file begins as a picture does, even one in a format that we can't read."""
    return picture_format(data) is not None
