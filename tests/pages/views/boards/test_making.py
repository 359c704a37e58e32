from dataclasses import replace

import numpy as np
import pytest

from engine.lianliankan import Recipe, Rules, generate, solve
from engine.lianliankan.generation.generate import EXAMPLE, EXAMPLE_SEED, had_work
from engine.lianliankan.generation.grading import make_level
from engine.lianliankan.generation.methods import METHODS
from pages.views.boards.making import frames_of_making
from tests.engine.lianliankan import plain


def story(recipe, seed, band=None):
    history = []
    level = make_level(recipe, band, seed, history=history).level
    frames = frames_of_making(level, history, solve(level.board, level.rules, budget=10**6))
    assert all(0 < len(frame["say"]) < 125 for frame in frames)
    return level, frames


def grids(level, frames):
    """The board at each frame, by the rules that `Frame` states."""
    for frame in frames:
        if "kinds" in frame:
            kinds = np.array(frame["kinds"])
        sources, targets = np.array(frame.get("slides", []), int).reshape(-1, 2).T
        sliding = kinds[sources]
        kinds[[*frame.get("take", []), *sources]] = 0
        kinds[targets] = sliding
        for cell, kind in frame.get("put", []):
            kinds[cell] = kind
        yield kinds.reshape(level.board.tiles.shape).copy()


def saying(frames, text):
    return [frame for frame in frames if text in frame["say"]]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("shift", "stones"), [("none", 0), ("down", 3)])
def test_the_steps_are_legal_and_lead_to_the_board_on_show(method, shift, stones):
    recipe = Recipe(7, 9, 16, method, Rules(shift=shift), layout="heart", stones=stones)
    level, frames = story(recipe, 2)
    assert level == generate(recipe, 2)
    boards = list(grids(level, frames))
    assert np.array_equal(boards[-2], level.board.tiles)
    for frame, board in zip(frames, boards, strict=True):
        if "path" in frame:
            ends = [divmod(cell, 9) for cell in frame["chosen"]]
            assert plain.segments_needed(board, *ends, True) == len(frame["path"]) - 1


@pytest.mark.parametrize(
    ("method", "text", "count"),
    [
        ("retry", "thrown away", lambda work: work.attempts - 1),
        ("repair", "change places", lambda work: work.swaps),
        ("grow", "is taken back", lambda work: work.backtracks),
        ("peel", "noted as a pair", lambda work: 48),
        ("random", "finds no way", lambda work: 1),
    ],
)
def test_each_method_has_work_to_do_on_the_example_and_shows_all_of_it(method, text, count):
    level, frames = story(replace(EXAMPLE, method=method), EXAMPLE_SEED)
    assert had_work(level, solve(level.board).verdict)
    assert len(saying(frames, text)) == count(level.work) > 0
    assert not saying(frames, "Left out")


@pytest.mark.parametrize("shift", ["none", "down"])
def test_a_repair_shows_a_real_dead_end_and_swaps_two_of_its_tiles(shift):
    rules = Rules(shift=shift)
    level, frames = story(Recipe(6, 8, 24, "repair", rules), 1)
    boards = list(grids(level, frames))
    picks = [at for at, frame in enumerate(frames[:9]) if "picked" in frame["say"]]
    assert picks
    for at in picks:
        assert plain.moves(boards[at], rules) == []
        assert frames[at - 1]["stuck"] == np.flatnonzero(boards[at]).tolist()
        picked, swapped = (boards[each].flat[frames[each]["chosen"]] for each in (at, at + 1))
        assert sorted(picked) == sorted(swapped)


@pytest.mark.parametrize(
    ("recipe", "band", "text"),
    [
        (Recipe(8, 12, 40), None, "Left out here"),
        (Recipe(6, 8, 24, "repair", Rules(outside=False)), None, "Left out here"),
        (Recipe(8, 12, layout="ring"), "hard", "tiles of the nearest deal are swapped"),
        (Recipe(8, 12, method="grow"), None, "more pairs taken back"),
        (Recipe(16, 24, method="peel"), None, "One in 3 is shown"),
        (Recipe(2, 4, 1), "hard", "the nearest deal is kept"),
        (Recipe(6, 10), "hard", "the risk that was asked for"),
    ],
)
def test_a_long_run_is_thinned_and_says_so(recipe, band, text):
    level, frames = story(recipe, 2, band)
    for frame, board in zip(frames, grids(level, frames), strict=True):
        assert board.flat[frame.get("chosen", [])].all()
    assert saying(frames, text)
    assert len(frames) < 200
