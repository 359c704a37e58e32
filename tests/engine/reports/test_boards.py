import pytest

from engine.intervals import estimate_share
from engine.lianliankan import Difficulty, Recipe, generate, measure_difficulty
from engine.reports.boards import difficulty_in_words, risk_in_words


@pytest.mark.parametrize(
    ("wins", "words"), [(76, "Low"), (72, "Medium"), (20, "High"), (2, "High"), (1, "Extreme")]
)
def test_a_board_between_the_bands_is_named_after_the_nearer(wins, words):
    assert risk_in_words(Difficulty(estimate_share(wins, 100), 100, 9, 9)) == f"{words} risk"


def test_a_safe_board_with_many_kinds_doesnt_read_as_easy():
    difficulty = measure_difficulty(generate(Recipe(16, 24, 192, "peel"), 1).board, plays=20)
    assert difficulty.band == "easy"
    assert difficulty.par_seconds > 30 * 60
    assert difficulty_in_words(difficulty).startswith("Low risk of getting stuck; par ")
