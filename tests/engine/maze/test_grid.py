import pytest

from engine.inputs import InputError
from engine.maze import Maze


@pytest.mark.parametrize(
    ("tiles", "hedges", "cause"),
    [
        ([(0, 0)], [70_000], "hedges must be whole numbers from 0 to 65,535"),
        ([(0, 0)], [-1], "hedges must be"),
        ([(0, 0)], [1.5], "hedges must be"),
        ([(0, 0)], ["hedge"], "hedges must be"),
        ([(0, 0)], [10**400], "hedges must be"),
        ([(0, 2**70)], [0], "x and y must be"),
        ([(0, float("nan"))], [0], "x and y must be"),
        ([(0, 0, 0)], [0], "hedges for each tile"),
        ([], [], "at least one tile"),
        ([(0, 0), (0, 0)], [0, 0], "one place"),
    ],
)
def test_a_value_that_the_game_cannot_hold_is_refused(tiles, hedges, cause):
    with pytest.raises(InputError, match=cause):
        Maze(tiles, hedges)


@pytest.mark.parametrize("gate", [(0.5, -1, 1), (0, -1), (0, float("nan"), 1), (0, -1, 4)])
def test_a_gate_that_the_game_cannot_hold_is_refused(gate):
    with pytest.raises(InputError, match="whole number"):
        Maze([(0, 0)], [0], gate)
