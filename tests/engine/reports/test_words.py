from math import log10

import pytest

from engine.reports import times, words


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
    assert times.real_time(log10(40 * 60)) == "1 minute"
    assert times.real_time(log10(131_072)) == "55 minutes"
    assert times.game_time(log10(131_072)) == "1 game year"
    assert times.game_time(log10(3 * 16_384)) == "3 game months"
    assert times.comparison(times.DAY) is None
    assert times.comparison(times.AGE_OF_THE_UNIVERSE + 2) == "100 times the age of the universe"


@pytest.mark.parametrize(
    ("value", "smallest", "text"),
    [
        (0.5, 1e-4, "50%"),
        (0.991, 1e-4, "99.1%"),
        (1.0, 1e-4, "over 99.99%"),
        (1e-6, 1e-4, "under 0.01%"),
        (1e-6, 0, "1 in 1 million"),
        (0.0, 0, "0%"),
        (1.0, 0, "100%"),
        (0.9996, 0, "99.96%"),
        (1 - 1e-9, 0, "over 99.99%"),
    ],
)
def test_shares(value, smallest, text):
    assert words.percent(value, smallest=smallest) == text


def test_an_exact_share_keeps_its_decimals():
    assert [words.percent(share, decimals=3) for share in (0.375, 0.75)] == ["37.5%", "75%"]


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0, "0 s"),
        (0.0123, "12 ms"),
        (0.999, "1 s"),
        (4.54, "4.5 s"),
        (59.6, "1 min"),
        (200, "3 min 20 s"),
        (3599.7, "1 h"),
        (3910, "1 h 5 min"),
    ],
)
def test_durations(seconds, text):
    assert words.duration(seconds) == text


def test_exact_figures_are_shown_in_full_where_they_fit():
    texts = [words.exact_number(log10(value)) for value in (8.2, 250.333, 1_033, 4_308_381.4, 3e12)]
    assert texts == ["8.2", "250.3", "1,033", "4,308,381", "3 trillion"]


def test_the_ends_of_a_narrow_interval_differ():
    texts = words.told_apart(*map(log10, (4_300_000, 4_302_000, 4_298_000)))
    assert texts == ["4.3 million", "4.302 million", "4.298 million"]
