import contextlib
import csv
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from engine.inputs import InputError
from engine.lianliankan import solve
from engine.lianliankan.screenshot import CAVEAT, NoBoardError, read_screenshot

from . import effects, games
from .games import Style, draw, same_board, saved, trimmed

STYLES = {
    "small tiles that touch": Style(width=26, gap=0, frame="square"),
    "large tiles, wide gaps": Style(5, 6, width=110.4, gap=0.25, background="photo"),
    "mahjong": Style(8, 18, left=0.8, width=36, aspect=1.3, gap=0, faces="mahjong", blank=True),
    "raised tiles, sparse": Style(left=0.25, frame="raised", background="gradient"),
    "sparse on a photograph": Style(left=0.2, aspect=1.25, background="photo"),
    "striped tiles": Style(faces="stripes", gap=0, frame="square"),
    "striped and sparse": Style(faces="stripes", left=0.3, quality=75),
    "bare sprites": Style(frame="none", left=0.7, background="gradient"),
    "one shape in six colours": Style(6, 8, faces="colours", copies=8),
    "one pair of each kind": Style(6, 10, faces="letters", copies=2, scale=0.7, quality=75),
    "wallpaper": Style(left=0.6, background="wallpaper"),
    "two tints": Style(chequered=True, aspect=0.85, clutter=False),
    "a hint": Style(6, 8, selected="ring", hint=True),
    "empty cells that keep their frames": Style(6, 8, left=0.7, sockets=True),
}


@pytest.mark.parametrize(("seed", "name"), list(enumerate(STYLES)))
def test_a_board_is_found_and_read(seed, name):
    shot = draw(STYLES[name], seed)
    reading = read_screenshot(shot.data)
    assert same_board(reading.cells, trimmed(shot.cells))
    assert set(reading.faces) == set(reading.cells.flat) - {0}


def test_most_games_drawn_at_random_are_read():
    shots = [draw(games.random_style(seed), seed) for seed in range(500, 508)]
    right = [same_board(read_screenshot(shot.data).cells, trimmed(shot.cells)) for shot in shots]
    assert sum(right) >= 7


@pytest.mark.parametrize("selected", ["tint", "dark", "ring", "larger"])
def test_a_selected_tile_joins_its_kind(selected):
    shot = draw(Style(5, 8, copies=2, left=0.7, background="photo", selected=selected), 3)
    assert same_board(read_screenshot(shot.data).cells, trimmed(shot.cells))


@pytest.mark.parametrize(("seed", "how"), list(enumerate(effects.HIGHLIGHTS)))
def test_a_highlighted_and_linked_pair_joins_its_kind_and_is_doubtful(seed, how):
    shot = draw(Style(6, 8, background="gradient"), seed)
    image, pair = effects.highlighted(shot.image, shot.cells, shot.box, how, True, seed)
    reading = read_screenshot(saved(image))
    assert same_board(reading.cells, shot.cells)
    assert set(reading.doubtful) == pair
    assert set(reading.alternatives[0].cells) == pair


@pytest.mark.parametrize("how", ["shrunk", "covered"])
@pytest.mark.parametrize("left", [1, 0.9])
def test_a_pair_with_a_changed_face_is_doubtful_and_its_kind_is_offered(how, left):
    shot = draw(Style(6, 8, left=left, frame="none"), 4)
    image, pair = effects.highlighted(shot.image, shot.cells, shot.box, how, False, 4)
    reading = read_screenshot(saved(image, 75))
    readings = [reading.cells, *(each.applied_to(reading.cells) for each in reading.alternatives)]
    assert pair <= set(reading.doubtful)
    assert any(same_board(cells, shot.cells) for cells in readings[: 1 if left == 1 else None])


def test_a_highlighted_pair_that_is_the_last_of_its_kind_stays_so():
    shot = draw(Style(5, 8, copies=2), 1)
    image, pair = effects.highlighted(shot.image, shot.cells, shot.box, "tint", True, 1)
    reading = read_screenshot(saved(image))
    assert same_board(reading.cells, shot.cells)
    assert set(reading.doubtful) == pair


def test_kinds_that_differ_by_one_stroke_are_told_apart():
    shot = draw(Style(6, 8, faces="look_alikes", width=33.4), 1)
    assert same_board(read_screenshot(shot.data, grid=(6, 8), box=shot.box).cells, shot.cells)


def test_a_tile_that_is_half_hidden_is_doubtful():
    shot = draw(Style(4, 6), 1)
    left, top = shot.box[:2]
    ImageDraw.Draw(shot.image).ellipse((left + 70, top + 22, left + 90, top + 42), "white", "black")
    reading = read_screenshot(saved(shot.image))
    assert same_board(reading.cells, shot.cells)
    assert reading.doubtful == ((0, 1),)
    assert reading.notes[1:] == (CAVEAT, "Doubtful: row 1 column 2.")


def test_stones_are_a_kind_until_they_are_marked():
    shot = draw(Style(5, 7, stones=3), 2)
    reading = read_screenshot(shot.data)
    stones = int(reading.cells[shot.cells == -1][0])
    with pytest.raises(InputError, match=f"kind {stones} has 3 tiles"):
        solve(reading.board)
    assert ((reading.replacing(stones, -1).board.tiles == -1) == (shot.cells == -1)).all()
    with pytest.raises(InputError, match="no tile of kind 99"):
        reading.replacing(99, 0)


def test_a_plain_block_is_doubtful_since_it_may_be_a_stone():
    shot = draw(Style(6, 8, left=0.8), 1)
    row, col = np.argwhere(shot.cells == 0)[3]
    block = games.tile(games.canvas()[0], (45, 45), "rounded", "#c0b0a0")
    left, top = map(int, shot.box[:2])
    shot.image.paste(block, (left + 48 * col + 2, top + 48 * row + 2), block)
    assert read_screenshot(saved(shot.image)).doubtful == ((row, col),)


@pytest.fixture(scope="module")
def shot():
    return draw(Style(6, 8, left=0.8, background="photo"), 5)


@pytest.mark.parametrize(
    ("grid", "slips"),
    [((6, 8), (0, 0, 0, 0)), ((6, 8), (14, -11, -9, 15)), (None, (-12, 9, 13, 8)), ((6, 8), None)],
    ids=["both", "a rough box", "the box alone", "the size alone"],
)
def test_the_grid_can_be_given(shot, grid, slips):
    reading = read_screenshot(shot.data, grid=grid, box=slips and np.add(shot.box, slips).tolist())
    assert same_board(reading.cells, shot.cells)
    assert reading.grid.box == pytest.approx(shot.box, abs=4)


def test_a_size_can_add_empty_rows_but_not_drop_tiles(shot):
    cells = read_screenshot(shot.data, grid=(8, 8)).cells
    assert cells.shape == (8, 8)
    assert same_board(trimmed(cells), shot.cells)
    with pytest.raises(NoBoardError, match="seems to show 6×8 cells, not 4×8"):
        read_screenshot(shot.data, grid=(4, 8))


def test_the_last_two_pairs_are_read_with_the_grid_given():
    shot = draw(Style(2, 2, clutter=False, width=80), 0)
    reading = read_screenshot(shot.data, grid=(2, 2), box=shot.box)
    assert same_board(reading.cells, shot.cells)


@pytest.mark.parametrize(
    ("grid", "box", "cause"),
    [
        ((0, 8), None, "number of rows"),
        ((6, 61), None, "number of columns"),
        ((6, 8), (300, 0, 100, 200), "right and bottom the greater"),
        ((6, 8), (0, 0, float("nan"), 200), "right and bottom the greater"),
        ((6, 8), (0, 0, 5000, 200), "must lie in the picture"),
        ((6, 8), (0, 0, 20, 20), "too small"),
    ],
)
def test_a_grid_that_does_not_fit_is_refused(shot, grid, box, cause):
    with pytest.raises(InputError, match=cause):
        read_screenshot(shot.data, grid=grid, box=box)


def text_page(rng, size):
    image = Image.new("RGB", size, "white")
    words = re.findall(r"\w+", "the quick brown fox jumps over a lazy dog and runs to its den")
    lines = "\n".join(" ".join(rng.choice(words, 14)) for _ in range(20))
    ImageDraw.Draw(image).text((10, 10), lines, "black", ImageFont.load_default(16))
    return image


def menu(rng, size):
    image = Image.new("RGB", size, "teal")
    lines = "Play the garden\nSave the garden\nOpen the garden"
    ImageDraw.Draw(image).text((20, 40), lines, "white", ImageFont.load_default(56), spacing=20)
    return image


def icons(rng, size):
    """They lie on a grid, and their corners pair up, but no two are alike."""
    image = Image.new("RGB", size, "navy")
    for place, face in enumerate(games.sprites(rng, 20)):
        icon = games.tile(face, (64, 64), "rounded", "white")
        image.paste(icon, (15 + place % 5 * 95, 15 + place // 5 * 95), icon)
    return image


def noise(rng, size):
    return Image.fromarray(rng.integers(0, 256, (*size, 3), np.uint8))


def dot(rng, size):
    return Image.new("RGB", (1, 1))


@pytest.mark.parametrize("paint", [*games.BACKGROUNDS.values(), text_page, menu, icons, noise, dot])
def test_a_picture_of_something_else_has_no_board(paint):
    with pytest.raises(NoBoardError, match="No board was found"):
        read_screenshot(saved(paint(np.random.default_rng(0), (480, 400))))


SMALL = draw(Style(4, 5, width=30, clutter=False), 1).image


@settings(max_examples=25)
@given(
    st.tuples(*[st.integers(0, 80)] * 2),
    st.tuples(*[st.integers(1, 300)] * 2),
    st.none() | st.tuples(*[st.integers(1, 8)] * 2),
    st.none() | st.tuples(*[st.floats(-5, 20)] * 2, *[st.floats(20, 200)] * 2),
)
def test_a_cropped_and_stretched_picture_is_read_or_refused(corner, size, grid, box):
    data = saved(SMALL.crop((*corner, *SMALL.size)).resize(size))
    with contextlib.suppress(InputError):
        reading = read_screenshot(data, grid=grid, box=box)
        assert reading.cells.shape == (grid or reading.grid[:2])
        assert set(reading.faces) == set(reading.cells.flat) - {0}


@pytest.mark.parametrize("way", ["as it is", "with the grid", "as JPEG", "at 70%"])
def test_screenshots_of_real_games(player_files, way):
    folder, wrong = player_files / "screenshots", []
    with (folder / "sources.csv").open(encoding="utf-8") as file:
        samples = list(csv.DictReader(file))
    for sample in samples:
        cells = np.loadtxt(folder / f"{sample['name']}.txt", int)
        path = next(folder.glob(f"{sample['name']}.*g"))
        data, hints = path.read_bytes(), {}
        if way == "with the grid":
            hints = {"grid": cells.shape, "box": tuple(map(int, sample["box"].split()))}
        elif way != "as it is":
            image = Image.open(path).convert("RGBA").convert("RGB")
            data = saved(image, 75) if way == "as JPEG" else saved(games.scaled(image, 0.7))
        if not same_board(read_screenshot(data, **hints).cells, cells):
            wrong.append(sample["name"])
    assert len(samples) == 15
    assert wrong == []
