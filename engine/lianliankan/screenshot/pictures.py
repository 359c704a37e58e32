"""Opening a picture file, and cutting the picture into cells."""

import base64
import io
import math
import struct
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from engine.inputs import InputError, check_file_size
from engine.lianliankan.screenshot.reading import Box, Grid, picture_format

MAX_MEGAPIXELS = 50
_KEPT_PIXELS = 2_500_000  # a larger picture is reduced, which leaves its tiles large enough
_FACE_PIXELS = 96  # the longer side of a tile's picture
_PREVIEW_PIXELS = 1400  # and of the whole picture, on a page
_DECODERS: dict[str, Callable[[io.BytesIO], Image.Image]] = {
    "PNG": PngImageFile,
    "JPEG": JpegImageFile,
    "WebP": WebPImageFile,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Labels = NDArray[np.intp]


@dataclass(frozen=True)
class Picture:
    """An upright, opaque picture. Boxes are in the file's pixels, though `image` may have fewer."""

    image: Image.Image
    width: int
    height: int

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def resampled(self, box: Box, width: int, height: int, fine: bool = False) -> NDArray[np.uint8]:
        """The colours in a box, at a new size. Beyond the picture, its edge is repeated.

        `fine` is slower, and blurs by the same amount wherever between pixels the box lies.
        """
        left, right, before, after = _overlap(box.left, box.right, width, self.width)
        top, bottom, above, below = _overlap(box.top, box.bottom, height, self.height)
        across, down = self.image.size
        inside = self.image.resize(
            (width - before - after, height - above - below),
            Image.Resampling.BICUBIC if fine else Image.Resampling.BILINEAR,
            (left * across, top * down, right * across, bottom * down),
        )
        if inside.size == (width, height):
            return np.asarray(inside)
        return np.pad(np.asarray(inside), ((above, below), (before, after), (0, 0)), "edge")

    def cut(self, grid: Grid, side: int) -> Floats:
        """Each cell as a square of `side` pixels, in reading order: [cell, y, x, colour]."""
        pixels = self.resampled(grid.box, grid.cols * side, grid.rows * side)
        return split(pixels.astype(np.float32), side)

    def cut_at(self, grid: Grid, places: NDArray[np.float64], side: int) -> Floats:
        """`cut` for the cells at these rows and these columns, which need not be whole numbers."""
        boxes = (grid.part(row, col, 1, 1).box for row, col in places.T.tolist())
        return np.array([self.resampled(box, side, side, fine=True) for box in boxes], np.float32)

    def face(self, grid: Grid, row: int, col: int) -> str:
        """One cell, as a `data:` URL."""
        scale = _FACE_PIXELS / max(grid.cell_width, grid.cell_height)
        size = math.ceil(grid.cell_width * scale), math.ceil(grid.cell_height * scale)
        return _data_url(Image.fromarray(self.resampled(grid.part(row, col, 1, 1).box, *size)))

    def preview(self) -> str:
        """The whole picture at a size for a page, as a `data:` URL."""
        image = self.image.copy()
        image.thumbnail((_PREVIEW_PIXELS, _PREVIEW_PIXELS))
        return _data_url(image)


def open_picture(data: bytes) -> Picture:
    """The picture in a file. One that is too large is refused before it is unpacked."""
    check_file_size(data)
    name = picture_format(data)
    if name is None or name not in _DECODERS:
        what = f"a picture in {name} format" if name else "not a picture"
        raise InputError(f"That is {what}. Save the screenshot as PNG, JPEG or WebP.")
    try:
        with _DECODERS[name](io.BytesIO(data)) as file:
            _check_pixels(*file.size)
            ImageOps.exif_transpose(file, in_place=True)
            factor = math.ceil(math.sqrt(file.width * file.height / _KEPT_PIXELS))
            return Picture(_opaque(file, factor), *file.size)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(f"The {name} picture is damaged or cut short.") from None


def split(pixels: Floats, side: int) -> Floats:
    """The squares of `side` pixels that make up a picture, in reading order."""
    rows, cols = pixels.shape[0] // side, pixels.shape[1] // side
    squares = pixels.reshape(rows, side, cols, side, -1).swapaxes(1, 2)
    return squares.reshape(rows * cols, side, side, -1)


def _data_url(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=80)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def _check_pixels(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise InputError(
            f"At {width:,}×{height:,}, the picture is larger than the limit of "
            f"{MAX_MEGAPIXELS} megapixels."
        )


def _opaque(image: Image.Image, factor: int) -> Image.Image:
    """The image in 8-bit colour on white, reduced by a factor."""
    if image.mode == "I;16":
        image = image.point(lambda grey: grey / 256)
    if not image.has_transparency_data:
        return (image if image.mode == "RGB" else image.convert("RGB")).reduce(factor)
    image = (image if image.mode == "RGBA" else image.convert("RGBA")).reduce(factor)
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _overlap(start: float, stop: float, count: int, length: int) -> tuple[float, float, int, int]:
    """Where `count` samples from start to stop meet a picture of this length.

    Returns the two ends of that stretch, as shares of the length, and how many samples lie
    before it and after it.
    """
    step = (stop - start) / count
    before = min(max(math.ceil(-start / step), 0), count - 1)
    after = min(max(math.ceil((stop - length) / step), 0), count - 1 - before)
    first = min(max(start + before * step, 0), length - 1)
    last = min(max(stop - after * step, first + 1), length)
    return first / length, last / length, before, after
