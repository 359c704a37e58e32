"""What happened while a board was made: the events that a job notes, if someone is watching."""

from typing import NamedTuple

from engine.lianliankan.board import Tiles
from engine.lianliankan.generation.dealing import Pairs
from engine.lianliankan.generation.growing import Growth
from engine.lianliankan.generation.peeling import Peeled
from engine.lianliankan.solver.decide import Verdict


class Shuffled(NamedTuple):
    """The whole deck was dealt at random."""

    tiles: Tiles


class Checked(NamedTuple):
    """The solver looked for a solution."""

    tiles: Tiles
    verdict: Verdict


class Swapped(NamedTuple):
    """Two tiles of a dead end changed places, which gave these `tiles`."""

    tiles: Tiles
    one: tuple[int, int]
    other: tuple[int, int]


class Painted(NamedTuple):
    """Each pair of blank tiles was given a kind."""

    tiles: Tiles
    pairs: Pairs


class Measured(NamedTuple):
    """A deal was tried for a band. `clear_rate` is None if no solution was found."""

    tiles: Tiles
    clear_rate: float | None = None
    miss: float = 0.0
    """Above 0 if it is too easy, and below 0 if it is too hard."""
    extra_neighbours: int = 0
    is_climbed: bool = False
    """True if it is no fresh deal, but an earlier one with tiles swapped."""


Event = Shuffled | Checked | Swapped | Growth | Peeled | Painted | Measured
History = list[Event]
