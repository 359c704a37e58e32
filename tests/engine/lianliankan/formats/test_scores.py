import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.lianliankan.formats.scores import read_scores, write_scores
from engine.lianliankan.game.scores import Score, best_scores
from tests.engine.lianliankan.formats.damage import check_damaged_copies

SAMPLE = (Path(__file__).parent / "samples" / "progress_version_1.json").read_text()

categories = st.sampled_from(["journey/1", "journey/2", "8x12/easy", "daily/2026-01-31"])
scores = st.builds(Score, categories, st.booleans(), st.integers(0, 9999), st.integers(1, 3))


def test_version_1_opens():
    opened = read_scores(SAMPLE)
    assert opened[1] == Score("8x12/easy", helped=True, seconds=150, stars=3)
    assert json.loads(write_scores(opened)) == json.loads(SAMPLE)


@given(st.lists(scores).map(best_scores))
def test_any_scores_open_as_they_were_saved(best):
    assert read_scores(write_scores(best).encode("utf-16")) == best


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":2', "version 2.*Update"),
        ("deadends-progress", "other", "not a file of progress"),
        ('"stars":2', '"stars":4', "Score 1 .*stars"),
        ('"seconds":21,', "", "Score 4 .*seconds"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_scores(SAMPLE.replace(old, new))


def test_damage_gives_our_error():
    check_damaged_copies(read_scores, SAMPLE)
