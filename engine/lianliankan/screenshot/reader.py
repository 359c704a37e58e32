"""From a picture to its reading."""

from engine.lianliankan.screenshot.pictures import Picture
from engine.lianliankan.screenshot.reading import Box, NoBoardError, Reading


def read_picture(picture: Picture, size: tuple[int, int] | None, box: Box | None) -> Reading:
    raise NoBoardError("No board was found in the picture.")
