from dataclasses import replace

from engine.lianliankan import Recipe, Rules, survey
from engine.lianliankan.experiments.comparison import TRIAL, compare_methods
from engine.lianliankan.generation.methods import METHODS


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
