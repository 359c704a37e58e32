import contextlib
import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from engine.inputs import InputError
from engine.lianliankan.screenshot import is_picture, read_screenshot
from engine.lianliankan.screenshot.pictures import open_picture
from engine.lianliankan.screenshot.reading import Box

from .games import Style, draw, same_board, scaled

SHOT = draw(Style(4, 5, clutter=False), 1)
ORIENTATION = 0x0112


def file_of(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def on_its_side(kind):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    return file_of(SHOT.image.rotate(90, expand=True), kind, exif=exif)


def with_noise_behind_a_clear_background():
    pixels = np.array(SHOT.image.convert("RGBA"))
    clear = (pixels == pixels[0, 0]).all(axis=2)
    pixels[clear] = np.random.default_rng(0).integers(0, 256, (clear.sum(), 4)) * (1, 1, 1, 0)
    return file_of(Image.fromarray(pixels), "PNG")


FILES = {
    "WebP": lambda: file_of(SHOT.image, "WEBP"),
    "progressive JPEG": lambda: file_of(SHOT.image, "JPEG", progressive=True),
    "CMYK": lambda: file_of(SHOT.image.convert("CMYK"), "JPEG"),
    "palette": lambda: file_of(SHOT.image.quantize(), "PNG", transparency=255),
    "16-bit grey": lambda: file_of(
        Image.fromarray(np.uint16(SHOT.image.convert("L")) * 257), "PNG"
    ),
    "turned JPEG": lambda: on_its_side("JPEG"),
    "turned PNG": lambda: on_its_side("PNG"),
    "transparent": with_noise_behind_a_clear_background,
}


@pytest.mark.parametrize("name", FILES)
def test_a_picture_reads_the_same_however_it_is_saved(name):
    data = FILES[name]()
    assert is_picture(data)
    assert same_board(read_screenshot(data).cells, SHOT.cells)


def test_the_box_of_a_large_picture_is_in_its_own_pixels():
    reading = read_screenshot(file_of(scaled(SHOT.image, 8), "JPEG"))
    assert same_board(reading.cells, SHOT.cells)
    assert reading.grid.box == pytest.approx(np.multiply(SHOT.box, 8), abs=32)


def test_beyond_the_picture_its_edge_is_repeated():
    picture = open_picture(file_of(Image.fromarray(np.uint8([[10, 20, 30]])), "PNG"))
    assert picture.resampled(Box(-2, 0, 4, 1), 6, 1)[0, :, 0].tolist() == [10, 10, 10, 20, 30, 30]


@pytest.mark.parametrize("side", [7072, 60_000])
def test_a_picture_past_the_limit_is_refused_unopened(side):
    header = b"IHDR" + struct.pack(">II", side, side) + SHOT.data[24:29]
    data = SHOT.data[:12] + header + struct.pack(">I", zlib.crc32(header)) + SHOT.data[33:]
    with pytest.raises(InputError, match="limit of 50 megapixels"):
        read_screenshot(data)


@pytest.mark.parametrize("kind", ["GIF", "BMP", "TIFF"])
def test_another_format_is_named(kind):
    data = file_of(SHOT.image, kind)
    assert is_picture(data)
    with pytest.raises(InputError, match=f"{kind} format. Save the screenshot as PNG"):
        read_screenshot(data)


@pytest.mark.parametrize("text", [b"", b"1 2\n2 1\n", b"BM BM\nII II\n", b"RIFF GIF8\nGIF8 RIFF"])
def test_a_board_file_is_no_picture(text):
    assert not is_picture(text)


SMALL = [file_of(scaled(SHOT.image, 0.2), kind) for kind in ("PNG", "JPEG", "WEBP")]


@given(st.sampled_from(SMALL), st.floats(0.01, 0.9))
def test_a_cut_file_is_refused(data, share):
    with pytest.raises(InputError, match="damaged or cut short"):
        open_picture(data[: max(round(len(data) * share), 12)])


@given(
    st.sampled_from([*SMALL, on_its_side("JPEG")]),
    st.dictionaries(st.integers(0, 40) | st.integers(0, 600), st.integers(0, 255), max_size=6),
)
def test_an_altered_file_opens_or_is_refused(data, changes):
    altered = bytes(changes.get(place, byte) for place, byte in enumerate(data))
    with contextlib.suppress(InputError):
        picture = open_picture(altered)
        assert picture.image.mode == "RGB"
        assert picture.image.width * picture.image.height < 3_000_000


def test_telling_a_picture_loads_no_picture_library():
    check = (
        "import sys, engine.lianliankan.screenshot; print({'PIL', 'scipy.fft'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
