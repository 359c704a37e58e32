from math import log10

import pytest

from engine.reports import words


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1, "1"),
        (2.54, "2.5"),
        (5_237, "5,240"),
        (999_000, "999,000"),
        (999_900, "1 million"),
        (4_308_381, "4.3 million"),
        (138 * 10**8, "14 billion"),
        (17 * 10**58, "1.7 × 10⁵⁹"),
        (999 * 10**18_797, "10¹⁸⁸⁰⁰"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_numbers(value, text):
    assert words.number(log10(value)) == text


def test_times():
    assert words.real_time(log10(40 * 60)) == "1 minute"
    assert words.real_time(log10(131_072)) == "55 minutes"
    assert words.game_time(log10(131_072)) == "1 game year"
    assert words.game_time(log10(3 * 16_384)) == "3 game months"
    assert words.comparison(words.DAY) is None
    assert words.comparison(words.AGE_OF_THE_UNIVERSE + 2) == "100 times the age of the universe"


@pytest.mark.parametrize(
    ("value", "smallest", "text"),
    [
        (0.5, 1e-4, "50%"),
        (0.991, 1e-4, "99.1%"),
        (1.0, 1e-4, "over 99.99%"),
        (1e-6, 1e-4, "under 0.01%"),
        (1e-6, 0, "1 in 1 million"),
        (0.0, 0, "0%"),
    ],
)
def test_shares(value, smallest, text):
    assert words.share(value, smallest) == text


def test_exact_figures_are_shown_in_full_where_they_fit():
    texts = [words.exact_number(log10(value)) for value in (8.2, 250.333, 1_033, 4_308_381.4, 3e12)]
    assert texts == ["8.2", "250.3", "1,033", "4,308,381", "3 trillion"]


def test_the_ends_of_a_narrow_interval_differ():
    texts = words.told_apart(*map(log10, (4_300_000, 4_302_000, 4_298_000)))
    assert texts == ["4.3 million", "4.302 million", "4.298 million"]
