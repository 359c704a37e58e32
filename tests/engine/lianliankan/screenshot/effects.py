"""What a game draws over a pair that is hinted at or just played, on any picture of a board."""

import numpy as np
from PIL import Image, ImageDraw

from engine.lianliankan import Board, legal_moves
from engine.lianliankan.moves import link_path

COLOURS = (0, 120, 215), (255, 40, 40), (255, 220, 0), (40, 200, 60), (255, 80, 220), (255, 140, 0)


def tint(pixels, colour):
    return 0.6 * pixels + 0.4 * colour


def filtered(pixels, colour):
    return pixels * (0.35 + 0.65 * colour / 255)


def dark(pixels, _):
    return 0.5 * pixels


def faded(pixels, _):
    return 0.5 * pixels + 120


def paper(pixels, colour):
    """The commonest colour is painted over."""
    shades, counts = np.unique(pixels.reshape(-1, 3) // 16, axis=0, return_counts=True)
    distance = np.abs(pixels - (16 * shades[counts.argmax()] + 8)).max(axis=2, keepdims=True)
    return pixels + np.clip(2 - distance / 20, 0, 1) * (colour - pixels)


def ring(pixels, colour):
    width = max(len(pixels) // 12, 2)
    ringed = np.full_like(pixels, colour)
    ringed[width:-width, width:-width] = pixels[width:-width, width:-width]
    return ringed


def shrunk(pixels, colour):
    """The tile is pressed in, on a ground of the colour."""
    margin, pressed = len(pixels) // 12, np.full_like(pixels, colour)
    inner = pressed[margin:-margin, margin:-margin]
    inner[:] = Image.fromarray(pixels.astype(np.uint8)).resize(inner.shape[1::-1])
    return pressed


def covered(pixels, colour):
    """A spark hides the middle of the face."""
    y, x = np.ogrid[-1 : 1 : 1j * pixels.shape[0], -1 : 1 : 1j * pixels.shape[1]]
    return np.where((np.hypot(y, x) < 0.3)[..., None], colour, pixels)


def plain(pixels, _):
    return pixels


HIGHLIGHTS = {
    each.__name__: each
    for each in (tint, filtered, dark, faded, paper, ring, plain, shrunk, covered)
}


def highlighted(image, cells, box, how, has_link, seed):
    """The picture with one pair that can be played highlighted, and that pair's two cells."""
    rng = np.random.default_rng(seed)
    board, colour = Board(cells), COLOURS[rng.integers(len(COLOURS))]
    moves = legal_moves(board)
    move = moves[rng.integers(len(moves))]
    corner, size = np.array(box[:2]), np.subtract(box[2:], box[:2]) / cells.shape[::-1]
    pixels = np.array(image.convert("RGBA").convert("RGB"), float)
    for row, col in move[:2], move[2:]:
        (left, top), (right, bottom) = (
            np.round(corner + size * (col + side, row + side)).astype(int) for side in (0.03, 0.97)
        )
        part = np.s_[top:bottom, left:right]
        pixels[part] = HIGHLIGHTS[how](pixels[part], np.array(colour))
    image = Image.fromarray(pixels.astype(np.uint8))
    if has_link:
        points = [
            tuple(corner + size * (col + 0.5, row + 0.5)) for row, col in link_path(board, move)
        ]
        ImageDraw.Draw(image).line(points, colour, max(round(size[0] / 11), 2), "curve")
    return image, {move[:2], move[2:]}
