"""Screenshots of made-up games, drawn from a seed, with the boards that they show."""

import io
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

ART = 96  # faces are drawn this large, and then scaled to the tile


@dataclass(frozen=True)
class Style:
    rows: int = 8
    cols: int = 10
    copies: int = 4  # tiles of a kind
    left: float = 1.0  # the share of the pairs that are still on the board
    width: float = 48  # of a cell, in pixels
    aspect: float = 1.0
    gap: float = 0.06  # as a share of the cell
    faces: str = "sprites"
    frame: str = "rounded"
    background: str = "plain"
    clutter: bool = True
    selected: str | None = None
    hint: bool = False  # whether a pair is selected, and not one tile
    blank: bool = False
    sockets: bool = False  # whether an empty cell keeps its frame
    chequered: bool = False  # whether every other cell is a little darker
    stones: int = 0
    scale: float = 1.0
    quality: int | None = None  # of a JPEG; None for a PNG


@dataclass(frozen=True)
class Screenshot:
    image: Image.Image
    data: bytes
    cells: np.ndarray
    box: tuple


def random_style(seed):
    rng = np.random.default_rng([seed, 1])

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    style = Style(
        rows=pick(4, 6, 6, 8, 8, 10),
        cols=int(rng.integers(5, 17)),
        copies=pick(2, 4, 4, 4, 6, 8),
        left=pick(1, 1, 0.9, 0.7, 0.5, 0.3),
        width=pick(32, 40, 44.5, 50, 57.3, 64, 81.7),
        aspect=pick(1, 1, 1, 1.1, 1.25, 1.35, 0.85),
        gap=pick(0, 0, 0.04, 0.1, 0.22),
        faces=pick("sprites", "sprites", "sprites", "mahjong", "stripes", "letters", "colours"),
        frame=pick("rounded", "square", "raised", "none"),
        background=pick("plain", "gradient", "photo", "photo", "wallpaper"),
        clutter=pick(True, True, False),
        selected=pick(None, None, None, "tint", "dark", "ring", "larger"),
        scale=pick(1, 1, 0.7, 1.3),
        quality=pick(None, None, 75),
        chequered=pick(False, False, False, False, False, True),
    )
    if style.frame == "none":
        return replace(style, faces="sprites")
    return replace(style, blank=style.faces == "mahjong")


def draw(style, seed=0, painters=None):
    rng = np.random.default_rng(seed)
    cells = deal(style, rng)
    width, height = style.width, style.width * style.aspect
    margins = rng.integers(60, 220, 4) if style.clutter else rng.integers(0, 30, 4)
    left, top = int(margins[0]), int(margins[1])
    box = (left, top, left + style.cols * width, top + style.rows * height)
    image = BACKGROUNDS[style.background](rng, (int(box[2] + margins[2]), int(box[3] + margins[3])))
    if style.clutter:
        add_window(image, box, rng)
    size = round(width * (1 - style.gap)), round(height * (1 - style.gap))
    faces = (painters or FACES)[style.faces](rng, cells.max())
    if style.blank:
        faces[0] = canvas()[0]
    paper = tuple(rng.integers(215, 256, 3).tolist())
    tiles = {kind: tile(face, size, style.frame, paper) for kind, face in enumerate(faces, 1)}
    tiles[-1] = tile(stone(), size, style.frame, (120, 120, 125))
    chosen = [tuple(rng.choice(np.argwhere(cells > style.blank)))]
    if style.hint:
        chosen = [tuple(cell) for cell in np.argwhere(cells == cells[chosen[0]])[:2]]
    if style.sockets:
        tiles[0] = tile(canvas()[0], size, style.frame, paper)
    for (row, col), kind in np.ndenumerate(cells):
        if kind in tiles:
            x, y = left + (col + 0.5) * width, top + (row + 0.5) * height
            art = select(tiles[kind], style.selected) if (row, col) in chosen else tiles[kind]
            if style.chequered and (row + col) % 2:
                art = ImageEnhance.Brightness(art).enhance(0.93)
            if style.frame == "raised":
                add_side(image, x, y, size)
            image.paste(art, (round(x - art.width / 2), round(y - art.height / 2)), art)
    image = scaled(image, style.scale)
    box = tuple(side * style.scale for side in box)
    return Screenshot(image, saved(image, style.quality), cells, box)


def scaled(image, scale):
    size = round(image.width * scale), round(image.height * scale)
    return image.resize(size, Image.Resampling.LANCZOS)


def saved(image, quality=None):
    file = io.BytesIO()
    if quality:
        image.save(file, "JPEG", quality=quality)
    else:
        image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def same_board(read, drawn):
    """Whether two boards differ only in how their kinds are numbered."""
    if read.shape != drawn.shape or ((read == 0) != (drawn == 0)).any():
        return False
    return (
        len(set(zip(read.flat, drawn.flat, strict=True)))
        == len(set(read.flat))
        == len(set(drawn.flat))
    )


def trimmed(cells):
    """A board without the empty rows and columns around it, which a picture doesn't show."""
    rows, cols = np.nonzero(cells)
    return cells[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]


def deal(style, rng):
    count = style.rows * style.cols
    pairs = (count - style.stones) // 2
    kinds = np.arange(pairs) % min(max(2 * pairs // style.copies, 5), 42) + 1
    kept = rng.permutation(kinds)[: max(round(pairs * style.left), 6)]
    cells = np.concatenate([kept, kept, [-1] * style.stones, [0] * count])[:count]
    return rng.permutation(cells).astype(int).reshape(style.rows, style.cols)


def colour(rng, low=0, high=256):
    return tuple(rng.integers(low, high, 3).tolist())


def canvas():
    image = Image.new("RGBA", (ART, ART))
    return image, ImageDraw.Draw(image)


def sprites(rng, count):
    faces = []
    for _ in range(count):
        face, pen = canvas()
        for radius in (34, 24, 17, 12, 7):
            x, y = rng.uniform(radius + 4, ART - radius - 4, 2)
            sides, turn = int(rng.choice([3, 4, 5, 30])), rng.uniform(0, 360)
            pen.regular_polygon((x, y, radius), sides, turn, colour(rng), "black", 2)
        faces.append(face)
    return faces


def mahjong(rng, count):
    """Suits of dots, sticks and strokes, in which neighbours differ by one mark."""
    faces = []
    for kind in range(count):
        face, pen = canvas()
        suit, marks = divmod(kind, 9)
        ink = ["#205030", "#206040", "#202020", "#a03020", "#203080"][suit]
        for mark in range(marks + 1):
            y, x = (8 + 28 * place for place in divmod([4, 0, 8, 2, 6, 3, 5, 1, 7][mark], 3))
            if suit % 3 == 0:
                pen.ellipse((x, y, x + 23, y + 23), None, ink, 7)
            elif suit % 3 == 1:
                pen.rectangle((x + 8, y, x + 15, y + 24), ink)
            else:
                pen.line((x, y // 2 + 8, x + 24, y // 2 + 5), ink, 6)
                pen.text((48, 72), "#&", "#a03020", ImageFont.load_default(44), "mm")
        faces.append(face)
    return faces


def stripes(rng, count):
    """Faces that repeat within themselves, at a half or a third of the tile."""
    faces = []
    for kind in range(count):
        face, pen = canvas()
        step = ART // (2 + kind // 2 % 2)
        ink, other = PALETTE[kind // 4 % 6], PALETTE[(kind // 4 + 1 + kind // 24) % 6]
        for start in range(0, ART, step):
            pen.rectangle((start + 4, 4, start + step // 2, ART - 4), ink)
            pen.rectangle((start + step // 2, 30, start + step - 8, 66), other)
        faces.append(face.rotate(90 * (kind % 2)))
    return faces


def letters(rng, count):
    faces = []
    for text in rng.permutation([*"ABCDEFGHKLMNPRSTUVWXYZ", *map(str, range(10, 30))])[:count]:
        face, pen = canvas()
        pen.text((48, 48), text, "#202040", ImageFont.load_default(66), "mm", stroke_width=1)
        faces.append(face)
    return faces


def colours(rng, count):
    """A few shapes, each in several colours."""
    faces = []
    for kind in range(count):
        face, pen = canvas()
        sides, turn = [(3, 0), (4, 0), (30, 0), (4, 45), (3, 180), (5, 0), (3, 90)][kind // 6]
        pen.regular_polygon((48, 48, 40), sides, turn, PALETTE[kind % 6])
        faces.append(face)
    return faces


def look_alikes(rng, count):
    """One round face, whose kinds differ only in its eyes and mouth."""
    faces = []
    for kind in range(count):
        face, pen = canvas()
        pen.circle((48, 48), 44, "gold", "darkorange", 3)
        for x, is_open in (32, kind % 2), (64, kind // 2 % 2):
            pen.ellipse((x - 7, 34 - 8 * is_open, x + 7, 39 + 4 * is_open), "saddlebrown")
        pen.line([(30, 68), (48, 56 + 12 * (kind // 4)), (66, 68)], "saddlebrown", 5)
        faces.append(face)
    return faces


def stone():
    face, pen = canvas()
    pen.line([(10, 20), (45, 40), (35, 65), (80, 85)], "#303030", 6)
    pen.line([(45, 40), (85, 25)], "#303030", 6)
    return face


def tile(face, size, frame, paper):
    image, pen = canvas()
    if frame != "none":
        radius = 0 if frame == "square" else 12
        pen.rounded_rectangle((0, 0, ART - 1, ART - 1), radius, paper, "#707060", 2)
        face = face.resize((ART - 16, ART - 16), Image.Resampling.LANCZOS)
    image.alpha_composite(face, ((ART - face.width) // 2,) * 2)
    return image.resize(size, Image.Resampling.LANCZOS)


def add_side(image, x, y, size):
    """The side of a raised tile, which reaches into the cells to its right and below."""
    depth = size[0] / 8
    left, top = x - size[0] / 2 + depth, y - size[1] / 2 + depth
    side = (left, top, left + size[0], top + size[1])
    ImageDraw.Draw(image).rounded_rectangle(side, depth, "#b8a070", "#504030")


def select(art, how):
    if how == "tint":
        tinted = Image.blend(art, Image.new("RGBA", art.size, "#ffd020"), 0.35)
        return Image.composite(tinted, art, art)
    if how == "dark":
        return ImageEnhance.Brightness(art).enhance(0.4)
    if how == "larger":
        return scaled(art, 1.12)
    art = art.copy()
    if how == "ring":
        ImageDraw.Draw(art).rectangle((0, 0, *art.size), None, "red", art.width // 10)
    return art


def plain(rng, size):
    return Image.new("RGB", size, colour(rng))


def gradient(rng, size):
    return Image.composite(
        plain(rng, size), plain(rng, size), Image.linear_gradient("L").resize(size)
    )


def photo(rng, size):
    """Overlapping discs of all sizes, the "dead leaves" model of a natural picture."""
    image = plain(rng, size)
    pen = ImageDraw.Draw(image)
    tone = rng.integers(0, 110, 3)
    for radius in np.sort(4 / rng.uniform(0.0005, 1, size[0] * size[1] // 250) ** 0.5)[::-1]:
        ink = tone + rng.integers(0, 110) + rng.integers(0, 40, 3)
        pen.circle(tuple(rng.uniform(0, size)), radius, tuple(ink.tolist()))
    return image.filter(ImageFilter.GaussianBlur(rng.uniform(0.5, 3)))


def wallpaper(rng, size):
    """A pattern that repeats at a pitch of its own."""
    paper, step = np.array(colour(rng, 40, 200)), int(rng.integers(18, 90))
    image = Image.new("RGB", size, tuple(paper.tolist()))
    pen = ImageDraw.Draw(image)
    for x in range(0, size[0], step):
        for y in range(0, size[1], step):
            pen.regular_polygon((x, y, step / 3), 4, 45, tuple((paper + 25).tolist()))
    return image


def add_window(image, box, rng):
    """A title bar, a row of like buttons, a row of hearts, a time bar and a score."""
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(15)
    pen.rectangle((0, 0, image.width, 26), "#e8e8e8", "#606060")
    pen.text(
        (8, 4), "Game   Level   Options   Help        Score 001200   Time 00:00", "black", font
    )
    step = int(rng.integers(70, 110))
    for x, word in zip(range(20, image.width, step), ["Hint", "Mix", "Hint", "Quit"], strict=False):
        button = (x, image.height - 40, x + 60, image.height - 10)
        pen.rounded_rectangle(button, 6, "#4070c0", "white", 2)
        pen.text((x + 30, image.height - 25), word, "white", font, "mm")
    for life in range(5):
        pen.regular_polygon((22, box[1] + 32 * life, 12), 5, 0, "red", "white")
    pen.rounded_rectangle((box[0], 32, box[2], 44), 6, "#30c040", "black")
    pen.rectangle((0, 0, image.width - 1, image.height - 1), None, "#404040", 3)


PALETTE = ["#d02828", "#2060c8", "#208040", "#d08000", "#9030a8", "#303030"]
FACES = {each.__name__: each for each in (sprites, mahjong, stripes, letters, colours, look_alikes)}
BACKGROUNDS = {each.__name__: each for each in (plain, gradient, photo, wallpaper)}
