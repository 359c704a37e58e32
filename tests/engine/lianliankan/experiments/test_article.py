from dataclasses import replace

import pytest

from engine.lianliankan import Recipe, Rules, survey
from engine.lianliankan.experiments import article
from engine.lianliankan.experiments.article import (
    CLAIM_COUNT,
    TRIAL,
    article_claims,
    compare_methods,
    curve_swaps,
    rearrangements_needed,
    shuffle_curve,
    solvability_map,
)
from engine.lianliankan.generation.methods import METHODS
from tests.engine.lianliankan.sampling import allowance


def test_a_comparison_ends_with_each_methods_own_survey():
    recipe, shares = Recipe(7, 9, layout="ring", stones=3), []
    *_, found = compare_methods(recipe, 30, 4, shares.append)
    assert found == [list(survey(replace(recipe, method=each), 30, 4))[-1] for each in METHODS]
    assert shares == sorted(shares)
    assert shares[0] == 0 < shares[-1] <= 1


def test_a_method_that_only_gives_up_is_asked_for_no_more():
    *_, found = compare_methods(Recipe(10, 10, 50, rules=Rules(outside=False)), 8, 1)
    by_method = {each.recipe.method: each for each in found}
    assert by_method["retry"].gave_up == by_method["retry"].boards == TRIAL
    assert by_method["peel"].solvable == 8


def test_with_two_copies_one_rearrangement_of_ours_is_enough():
    """Random play then clears any solvable board, and 27.91% of these shuffles are."""
    *_, found = rearrangements_needed(Recipe(6, 6, 18), 500, 1)
    assert (found.games, found.article.total, found.ours.most) == (500, 500, 1)
    assert found.ours.counts[0] == found.article.counts[0]
    assert abs(found.ours.counts[0] / 500 - 0.2791) <= allowance(0.2791, 500)
    assert found.article.mean.low > found.ours.mean.high


def test_the_articles_claims_are_measured():
    shares = []
    claims = list(article_claims(250, 1, progress=shares.append))
    light, usual, more_kinds, inside, failures, backtracks, few, grown, retried = (
        claim.measured for claim in claims
    )
    assert len(claims) == CLAIM_COUNT
    assert shares == sorted(shares)
    assert light.low > 0.98
    expected = {usual: 0.9527, more_kinds: 0.45, inside: 0.4247, failures: (1 - 0.4247) ** 4}
    for measured, share in expected.items():
        assert abs(measured.value - share) <= allowance(share, 250)
    assert backtracks.low > 3
    assert few.high < 0.5
    assert grown.low > retried.high


def test_the_map_shows_the_cliff_and_leaves_out_what_has_no_room(monkeypatch):
    monkeypatch.setattr(article, "MAP_SIZES", [(8, 12), (12, 24)])
    monkeypatch.setattr(article, "MAP_KINDS", [24, 72])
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
