"""What the game rates a maze, and what it costs. Both follow its tiles alone, not its hedges."""

from typing import NamedTuple

from engine.maze.grid import Maze

MOST_SCENERY_BONUS = 0.79
"""What scenery within five tiles of the entrance can add to the excitement."""

_MOST_TILES_RATED = 100
_POUNDS_A_TILE = 27.5


class Ratings(NamedTuple):
    """The game's three ratings, without scenery, and the cost in pounds on flat ground."""

    excitement: float
    intensity: float
    nausea: float
    build_cost: float


def ratings(maze: Maze) -> Ratings:
    """A maze's ratings. 20 tiles have excitement 1.50, intensity 0.90, no nausea, and cost £550."""
    rated = min(maze.tile_count, _MOST_TILES_RATED)
    # The game counts ratings in hundredths.
    excitement, intensity = 130 + rated, 50 + 2 * rated
    return Ratings(excitement / 100, intensity / 100, 0.0, _POUNDS_A_TILE * maze.tile_count)
