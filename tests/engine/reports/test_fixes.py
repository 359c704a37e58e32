import pytest

from engine.maze import analyse, comb
from engine.maze.editing import Side, set_hedges
from engine.maze.optimise.changes import Goal
from engine.reports.fixes import damage_in_words, from_to


@pytest.mark.parametrize(
    ("side", "grown", "damage"),
    [
        (Side(1, 8, 2), False, ""),
        (Side(1, 2, 2), False, "its shortest route is down from 22 steps to 8"),
        (Side(0, 4, 2), True, "2.5% of its paths are shut off"),  # one cell of 40
    ],
)
def test_damage(side, grown, damage):
    opened, now = (analyse(maze, "rct2") for maze in (comb(5), set_hedges(comb(5), [side], grown)))
    assert damage_in_words(opened, now, Goal()) == damage


@pytest.mark.parametrize(
    ("old", "new", "both"),
    [
        ("6.8 minutes", "2 minutes", "6.8 → 2 minutes"),
        ("2 hours", "2 minutes", "2 hours → 2 minutes"),
        ("Endless", "2 minutes", "Endless → 2 minutes"),
    ],
)
def test_a_unit_is_left_out_only_where_it_is_shared(old, new, both):
    assert from_to(old, new) == both
