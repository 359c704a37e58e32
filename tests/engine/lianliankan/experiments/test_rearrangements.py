from engine.lianliankan import Recipe
from engine.lianliankan.experiments.rearrangements import rearrangements_needed
from tests.engine.lianliankan.sampling import allowance


def test_with_two_copies_one_rearrangement_of_ours_is_enough():
    """Random play then clears any solvable board, and 27.91% of these shuffles are."""
    *_, found = rearrangements_needed(Recipe(6, 6, 18), 500, 1)
    assert (found.games, found.article.total, found.ours.most) == (500, 500, 1)
    assert found.ours.counts[0] == found.article.counts[0]
    assert abs(found.ours.counts[0] / 500 - 0.2791) <= allowance(0.2791, 500)
    assert found.article.mean.low > found.ours.mean.high
