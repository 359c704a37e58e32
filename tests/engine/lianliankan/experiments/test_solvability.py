import pytest

from engine.lianliankan import Recipe, Rules
from engine.lianliankan.experiments import solvability
from engine.lianliankan.experiments.solvability import (
    curve_swaps,
    shuffle_curve,
    solvability_map,
)
from tests.engine.lianliankan.sampling import allowance


def test_the_map_shows_the_cliff_and_leaves_out_what_has_no_room(monkeypatch):
    monkeypatch.setattr(solvability, "MAP_SIZES", [(8, 12), (12, 24)])
    monkeypatch.setattr(solvability, "MAP_KINDS", [24, 72])
    cells = solvability_map(30, 1, Rules())
    shares = {(cell.recipe.rows, cell.recipe.kinds): cell.share("solvable") for cell in cells}
    assert list(shares) == [(8, 24), (12, 24), (12, 72)]
    assert abs(shares[8, 24].value - 0.9527) <= allowance(0.9527, 300)
    assert abs(shares[12, 72].value - 0.0117) <= allowance(0.0117, 300)


def test_the_curve_runs_from_pairs_side_by_side_to_an_even_shuffle():
    recipe = Recipe(6, 6, 18)
    curve = dict(shuffle_curve(recipe, 300, 1))
    assert list(curve) == curve_swaps(recipe)
    assert (curve[0].solvable, curve[0].neighbouring_pairs.counts) == (300, {18: 300})
    assert abs(curve[max(curve)].solvable / 300 - 0.2791) <= allowance(0.2791, 300)


@pytest.mark.parametrize("shift", ["none", "down"])
def test_pairs_lie_side_by_side_along_lines_of_odd_length_too(shift):
    size = (4, 5) if shift == "none" else (5, 4)
    _, found = next(shuffle_curve(Recipe(*size, 10, rules=Rules(shift=shift)), 5, 1))
    assert found.neighbouring_pairs.counts == {10: 5}
