"""The making of one board: its tools, its budget, the work done, and the events on the way.

A job notes its events only if someone is watching, who can then play them back.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.jit.random import Stream
from engine.lianliankan.board import SHIFT_TABLE, Rules, Tiles
from engine.lianliankan.core.position import MoveArray, clears, lay_out, moves_played
from engine.lianliankan.generation.blank import Blank
from engine.lianliankan.generation.dealing import (
    Numbers,
    Pairs,
    deal_evenly,
    deal_lightly,
    deal_onto,
)
from engine.lianliankan.generation.growing import Growth
from engine.lianliankan.generation.peeling import Peeled, peel
from engine.lianliankan.solver.decide import QUICK_BUDGET, Solver, Verdict
from engine.work import Progress, silent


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
Events = list[Event]


MAX_STEPS = 300_000_000
MAX_TRIES = 1_000
"""A job gives up after so many steps of search, or so many attempts and swaps."""


class Deal(NamedTuple):
    """A board, with the moves that clear it if they are known."""

    tiles: Tiles
    solution: MoveArray | None = None


@dataclass(frozen=True)
class Work:
    """What a board cost: fresh starts, swaps of two tiles, pairs taken back, and processor time."""

    attempts: int = 1
    swaps: int = 0
    backtracks: int = 0
    seconds: float = field(default=0.0, compare=False)


@dataclass
class Job:
    """Everything that a method needs. A seed's board rests on the order of its random draws."""

    blank: Blank
    deck: Numbers
    rules: Rules
    solver: Solver
    random: Stream
    progress: Progress = silent
    history: Events | None = None
    started: float = field(default_factory=time.thread_time)
    attempts: int = 0
    swaps: int = 0
    backtracks: int = 0
    steps: int = 0
    first_verdict: Verdict | None = None

    @property
    def spent(self) -> float:
        """The share of its budget that the job has used."""
        return min(max(self.steps / MAX_STEPS, (self.attempts + self.swaps) / MAX_TRIES), 1.0)

    @property
    def work(self) -> Work:
        return Work(self.attempts, self.swaps, self.backtracks, time.thread_time() - self.started)

    def each_attempt(self) -> Iterator[None]:
        while self.spent < 1:
            self.carry_on()
            self.attempts += 1
            yield

    def carry_on(self, _share_of_a_part: float = 0.0) -> None:
        """Report progress, which lets the caller cancel."""
        self.progress(self.spent)

    def note(self, event: Event) -> None:
        if self.history is not None:
            self.history.append(event)

    def shuffled(self) -> Tiles:
        return deal_evenly(self.blank.tiles, self.blank.cells, self.deck, self.random)

    def lightly_shuffled(self, swaps: int) -> Tiles:
        """Pairs side by side, along the shift if there is one, after so many swaps."""
        vertical = SHIFT_TABLE[self.rules.shift].is_vertical
        return deal_lightly(self.blank.tiles, self.deck, swaps, vertical, self.random)

    def peeled(self) -> Peeled:
        return self.blank.peeled or peel(self.solver.position, self.blank.tiles, self.random)

    def painted(self, pairs: Pairs) -> Tiles:
        return deal_onto(self.blank.tiles, pairs, self.deck, self.random)

    def solved(self, tiles: Tiles, budget: int = QUICK_BUDGET) -> Deal | None:
        """The board with its solution, if the solver soon finds one."""
        verdict = self.solver.decide(tiles, budget, self.carry_on)
        self.steps += self.solver.steps
        self.first_verdict = self.first_verdict or verdict
        self.note(Checked(tiles, verdict))
        if verdict != Verdict.SOLVABLE:
            return None
        return Deal(tiles, moves_played(self.solver.position))

    def replayed(self, deal: Deal) -> Deal:
        """The same deal, once its solution has been played through."""
        if deal.solution is not None:
            lay_out(self.solver.position, deal.tiles)
            if not clears(self.solver.position, deal.solution):
                raise AssertionError("A board was dealt with a solution that doesn't clear it.")
        return deal
