import numpy as np

from engine.lianliankan import Rules
from engine.lianliankan.doubts import deciding_doubt
from engine.lianliankan.screenshot import Reading
from engine.lianliankan.screenshot.reading import Alternative, Box, Grid
from tests.engine.lianliankan import plain

CROSSED = (1, 2), (2, 1)
CORNERS = (0, 1), (1, 0)


def reading_of(*alternatives):
    grid = Grid(2, 2, Box(0, 0, 2, 2))
    cells = np.array(CROSSED, np.int32)
    return Reading(grid, cells, {}, doubtful=CORNERS, alternatives=alternatives)


def doubt_in(reading):
    return deciding_doubt(reading.cells, reading.alternatives, Rules(), "unsolvable")


def test_the_doubt_is_the_first_alternative_with_another_verdict():
    harmless, odd, deciding = (Alternative(CORNERS, kinds) for kinds in [(3, 3), (1, 2), (1, 1)])
    reading = reading_of(harmless, odd, deciding)
    assert not plain.solvable(CROSSED, Rules())
    doubt = doubt_in(reading)
    assert (doubt.alternative, doubt.verdict) == (deciding, "solvable")
    assert plain.solvable(plain.grid_of(doubt.board), Rules())
    assert "row 1 column 2, row 2 column 1, which may be of another kind" in doubt.question


def test_a_confirmed_cell_leaves_no_doubt():
    reading = reading_of(Alternative(CORNERS, (0, 0)))
    assert "may be empty" in doubt_in(reading).question
    assert doubt_in(reading.settled([(0, 1)])) is None
