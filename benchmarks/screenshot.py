"""The CPU time and memory that it takes to read a phone's screenshot."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.measure import report
from engine.lianliankan import Recipe, generate

SCREEN = 1290, 2796  # a large phone's
ROWS, COLS, KINDS, CELL = 14, 9, 30, 136

# A fresh process, so that loading Pillow and SciPy is timed too, and the peak is this reading's.
READ = """
import pathlib, re, sys, time
from engine.lianliankan import read_screenshot
start = time.process_time()
import engine.lianliankan.screenshot.recognition
loaded = time.process_time()
board = read_screenshot(pathlib.Path(sys.argv[1]).read_bytes()).board
peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(time.process_time() - loaded, loaded - start, int(peak) / 1024)
print(board.tile_count, board.tiles.max())
"""


def main() -> None:
    for kind in "PNG", "JPEG":
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "screenshot")
            file.write_bytes(screenshot(kind))
            runs = [subprocess.check_output([sys.executable, "-c", READ, file]) for _ in range(3)]
        best = min(tuple(map(float, run.split())) for run in runs)
        seconds, loading, megabytes, tiles, kinds = best
        assert (tiles, kinds) == (ROWS * COLS, KINDS), "the board was misread"
        what = f"Screenshot, {SCREEN[0]}×{SCREEN[1]} {kind}"
        report(f"{what}: CPU seconds", seconds, at_most=1.5)
        report(f"{what}: with loading SciPy, once", seconds + loading, at_most=1.5)
        report(f"{what}: MB", megabytes, "the whole process's peak", at_most=300)


def screenshot(kind: str) -> bytes:
    """A full board of blotchy tiles, on a background as hard to compress as a photograph."""
    rng = np.random.default_rng(1)

    def blotches(across: int, size: tuple[int, int]) -> Image.Image:
        colours = rng.integers(0, 256, (across * size[1] // size[0], across, 3), np.uint8)
        return Image.fromarray(colours).resize(size)

    image = blotches(60, SCREEN)
    pen = ImageDraw.Draw(image)
    faces = [blotches(6, (CELL - 40, CELL - 40)) for _ in range(KINDS)]
    for (row, col), tile in np.ndenumerate(generate(Recipe(ROWS, COLS, KINDS), 1).board.tiles):
        x, y = 36 + col * CELL, 500 + row * CELL
        pen.rounded_rectangle((x, y, x + CELL - 8, y + CELL - 8), 16, "ivory", "tan", 3)
        image.paste(faces[tile - 1], (x + 16, y + 16))
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


if __name__ == "__main__":
    main()
