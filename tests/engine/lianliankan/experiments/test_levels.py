from dataclasses import replace

from engine.lianliankan import Recipe, Rules, survey
from engine.lianliankan.experiments.levels import LevelSurvey, survey_levels
from engine.lianliankan.experiments.survey import Survey


def result(recipe, count=200, seed=1):
    *_, found = survey(recipe, count, seed)
    return found


def test_each_level_has_the_figures_of_its_own_survey():
    recipes = [Recipe(4, 4, 4, "random"), Recipe(4, 6, 6, "random", Rules(shift="down"))] * 2
    levels = list(survey_levels(recipes, 50, 7))
    assert [level.shuffles for level in levels] == [result(recipe, 50, 7) for recipe in recipes]
    assert [(level.is_bad, level.cure) for level in levels] == [(False, None)] * 4
    assert levels[0].par_seconds < levels[1].par_seconds


def test_the_cure_is_the_most_kinds_that_a_survey_clears():
    (level,) = survey_levels([Recipe(6, 6, 18, "random")], 200, 1)
    cured = level.cure.recipe
    assert level.is_bad
    assert level.cure == result(cured)
    assert level.cure.share("solvable").low > 0.95
    for kinds in range(cured.kinds + 1, 18):
        assert result(replace(cured, kinds=kinds)).share("solvable").low < 0.95
    assert result(cured, 1000, seed=2).share("unsolvable").high < 0.05


def test_where_half_the_kinds_are_still_too_many_the_cure_is_a_method():
    inside = Rules(outside=False)
    recipes = [Recipe(1, 6, 2, "random", inside), Recipe(1, 16, 8, "random", inside)]
    cures = [level.cure for level in survey_levels(recipes, 100, 1, workers=1)]
    assert [(cure.recipe.method, cure.recipe.kinds) for cure in cures] == [
        ("retry", 2),
        ("peel", 8),
    ]
    assert {cure.share("solvable").value for cure in cures} == {1}


def test_undecided_boards_make_a_level_neither_bad_nor_sound():
    level = LevelSurvey(Survey(Recipe(4, 4), solvable=90, unsolvable=2, unknown=8), 10)
    assert (level.is_bad, level.is_undecided) == (False, True)
