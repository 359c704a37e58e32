from dataclasses import replace

from engine.lianliankan import Recipe, Rules, survey
from engine.lianliankan.experiments.article import (
    CLAIM_COUNT,
    TRIAL,
    article_claims,
    compare_methods,
    rearrangements_needed,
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
