"""The odds at one junction of the comb, read from a rule's table."""

from dataclasses import dataclass

from engine.maze.grid import EAST, NORTH, SOUTH, WEST
from engine.maze.rules import decision_odds


@dataclass(frozen=True)
class Junction:
    """What guests do where a dead end opens off the corridor."""

    turns_in: float
    """The odds that a guest on the way to the exit turns into the dead end."""
    comes_out_backwards: float
    """The odds that it then heads for the entrance."""

    @property
    def turns_back(self) -> float:
        """The odds that a guest leaves the junction the way it came."""
        return self.turns_in * self.comes_out_backwards

    def never_turns_back(self, junctions: int) -> float:
        """The odds of passing this many junctions in a row."""
        return (1 - self.turns_back) ** junctions


def junction(rule: str, mirror: bool = False) -> Junction:
    """A corridor with the exit to the north and a dead end on the left, or mirrored the right."""
    inward, outward = (EAST, WEST) if mirror else (WEST, EAST)
    odds = decision_odds(rule)[1 << NORTH | 1 << SOUTH | 1 << inward]
    return Junction(float(odds[NORTH, inward]), float(odds[outward, SOUTH]))


def slowdown(rule: str, mirror: bool = False) -> float:
    """The odds of getting past a dead end on the way back, over those on the way out.

    Above 1, the mean steps of a long comb grow by this factor for each dead end: 1.4 in RCT2.
    At 1 they grow as the square of the length, unless nobody turns back, and below 1 linearly.
    """
    return (1 - junction(rule, not mirror).turns_back) / (1 - junction(rule, mirror).turns_back)
