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
        return (1 - self.turns_back) ** junctions


def junction(rule: str, mirror: bool = False) -> Junction:
    """A corridor with the exit to the north and a dead end on the left, or mirrored the right."""
    inward, outward = (EAST, WEST) if mirror else (WEST, EAST)
    odds = decision_odds(rule)[1 << NORTH | 1 << SOUTH | 1 << inward]
    return Junction(float(odds[NORTH, inward]), float(odds[outward, SOUTH]))
