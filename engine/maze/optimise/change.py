"""What proposals, advice and search all return: a maze with some hedges changed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.maze.analysis import Analysis, analyse
from engine.maze.editing import Side, changed_sides, with_open_sides
from engine.maze.grid import Maze


@dataclass(frozen=True, eq=False)
class Change:
    """A maze with some hedges cut and some grown. Its tiles and gates are as they were."""

    analysis: Analysis
    """The figures of the changed maze."""
    cut: tuple[Side, ...]
    grown: tuple[Side, ...]
    """Each hedge as the (x, y, direction) of a cell's side."""

    @property
    def maze(self) -> Maze:
        """The changed maze."""
        return self.analysis.maze

    @property
    def changes(self) -> int:
        """How many hedges are cut or grown."""
        return len(self.cut) + len(self.grown)


def change_to(open_sides: NDArray[np.uint8], before: Analysis) -> Change:
    """The change from an analysed maze to other open sides, for the same guests."""
    maze = with_open_sides(before.maze, open_sides)
    after = before if maze == before.maze else analyse(maze, before.rule, before.energy)
    return Change(after, *changed_sides(before.maze, maze))
