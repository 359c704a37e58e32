"""Proposals: the fewest hedges that stop guests wanting to get out, and keep the maze a maze.

The best fixes of one maze differ widely, and annealing seldom gets from one to another. So several
annealers start, most of them from a straightened maze, and after each round the worse ones stop.
That is multi-start annealing, with the work shared out by successive halving. The last resort is
one *corridor* through every cell, where guests have no turning to get lost at.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine.inputs import check_range, check_seed
from engine.jit.random import stream
from engine.maze.analysis import Analysis, analyse
from engine.maze.grid import Maze, as_flags
from engine.maze.markov.clock import Energy
from engine.maze.optimise.annealing import Annealer, Front, Parameters, merged, straightened
from engine.maze.optimise.changes import Change, Goal, change_to, freed_graph, helps
from engine.maze.optimise.graph import GROWN, NO_SIDE, OPEN, MazeGraph, cheapest_tree, find_routes
from engine.maze.optimise.objective import log_odds, want_out_objective
from engine.work import CORES, Progress, map_in_order, part_of, silent

_A_FEW = 3
_LEAST_GAIN = 0.05  # of a proposal over the one before it, unless it meets the goal
_MOST_WORKERS = 1_000

# These were tuned on players' and generated mazes, for few hedges within a few seconds.
_SPARING = Parameters(temperature=0.05, penalty=0.02, excess_penalty=0.15)
_AT_ANY_COST = Parameters(temperature=0.02, penalty=0.005, excess_penalty=0.15)
_BUDGET = 80_000_000  # of work; the other budgets are multiples of it
_STRAIGHTENINGS = 12
_ROUNDS = ((1 + _STRAIGHTENINGS, 0.4), (4, 2), (2, 2), (2, 2))  # annealers, and budgets for each
_EXTRA_ROUNDS = 3  # for a goal that is still not met
_CELLS_AN_EXTRA_BUDGET, _MOST_EXTRA_BUDGETS = 100, 10  # in each of those
_EASY_CHANGES = 16  # a goal that is met with fewer gets less work, in proportion
_LOSS_A_CHANGE = 0.04  # what one more changed hedge usually gains
_ROUGHNESS = 0.25  # of a loss: the clock changes with the hedges, and an objective's doesn't
_TREES = 8  # of tiles, for corridors

# Each use of chance has a random stream of its own, so the order of the threads doesn't matter.
_STRAIGHTENING, _ANNEALING, _LESSER = range(3)


@dataclass(frozen=True, eq=False)
class Proposal(Change):
    """A way to fix a maze, as `propose_fixes` gives it. Its tiles and gates are as they were.

    Attributes:
        maze: The changed maze.
        analysis: Its figures.
        cut: The hedges to cut. Each is the (x, y, direction) of a cell's side.
        grown: The hedges to grow, likewise.
        changes: How many hedges are cut or grown.
        meets_goal: Whether nobody is trapped, and few enough guests want to get out.
    """

    meets_goal: bool

    def __repr__(self) -> str:
        return (
            f"<Proposal to cut {len(self.cut)} and grow {len(self.grown)}: share_want_out "
            f"{self.analysis.share_want_out:.3g}, meets_goal {self.meets_goal}>"
        )


def propose_fixes(
    maze: Maze,
    rule: str = "openrct2",
    energy: Energy = "queued",
    *,
    want_out: float = Goal.want_out,
    route: float = Goal.route,
    seed: int = 1,
    workers: int = CORES,
    progress: Progress = silent,
) -> tuple[Proposal, ...]:
    """Find hedges to cut and grow so that few guests want to get out, without ruining the maze.

    Every proposal keeps the tiles and the gates, keeps every path in reach, frees trapped guests,
    and shuts in nobody who is already inside. The work is counted, not timed, so a seed gives the
    same proposals on any machine.

    Args:
        maze: A maze of up to 2,000 tiles, with an entrance and an exit.
        rule: How guests choose their way, as in `analyse`.
        energy: How fast they walk, as in `analyse`.
        want_out: The goal: at most this share of guests thinks "I want to get out".
        route: Keep at least this share of the shortest route's steps.
        seed: Another seed may find other hedges.
        workers: How many threads to use. The proposals don't depend on it.
        progress: Called with the share of the work that is done. It may cancel by raising.

    Returns:
        One to three proposals, with the fewest hedges first. The last has as few as were found to
        meet the goal or, if `meets_goal` is false, is the nearest. It has no `changes` if the maze
        needs none, or if none helped.

    Raises:
        InputError: If the maze lacks a gate or is too large, if no tiles join its gates, or if a
            setting is out of range.

    Example:
        >>> from engine.maze import comb
        >>> fix = propose_fixes(comb(6))[-1]
        >>> fix.meets_goal, fix.analysis.share_want_out <= 0.05
        (True, True)
    """
    goal = Goal(want_out, route)
    check_seed(seed)
    check_range("The number of workers", workers, 1, _MOST_WORKERS)
    start = freed_graph(maze, rule).constrained(route, guests_inside=True)
    before = analyse(maze, rule, energy)
    changes = [freed := change_to(start, start.ways, before)]
    if not goal.is_met_by(freed.analysis):
        search = _MultiStart(before, freed.analysis, goal, start, seed, workers)
        changes = _worth_offering(_of_three_sizes(search, progress), before, goal) or changes
    return tuple(
        Proposal(each.analysis, each.cut, each.grown, goal.is_met_by(each.analysis))
        for each in changes
    )


def _of_three_sizes(search: "_MultiStart", progress: Progress) -> list[Change]:
    """The best with a few changes, the best with half as many as the goal takes, and the last."""
    front = search.run(progress)
    last = search.best(front)
    sizes = sorted({min(_A_FEW, last.changes // 2), (last.changes + 1) // 2} - {0, last.changes})
    front = merged(front, *map_in_order(search.front_within, sizes, search.workers))
    rows = [front.nearest(0, size) for size in sizes]
    return [*(change_to(search.start, front.ways[row], search.before) for row in rows), last]


def _worth_offering(changes: list[Change], before: Analysis, goal: Goal) -> list[Change]:
    """The changes that clearly beat all with fewer hedges, up to one that meets the goal."""
    offered: list[Change] = []
    for change in changes:
        is_enough = goal.is_met_by(change.analysis)
        previous = offered[-1].analysis if offered else before
        if is_enough or helps(previous, change.analysis, _LEAST_GAIN):
            offered = [each for each in offered if each.changes < change.changes] + [change]
        if is_enough:
            break
    return offered


@dataclass
class _MultiStart:
    """One search for the fewest changes that meet a goal."""

    before: Analysis
    freed: Analysis
    goal: Goal
    start: MazeGraph
    seed: int
    workers: int
    budget: float = 0.0
    """`_BUDGET`, or less once the maze has proved easy."""
    enough: float = 0.0
    """The loss that truly meets the goal, as the latest analysis of a leader shows."""
    is_ceiling: bool = False

    def run(self, progress: Progress) -> Front:
        """The best mazes that any annealer has met."""
        parts = (part_of(progress, part, len(_ROUNDS) + 2) for part in range(len(_ROUNDS) + 2))
        home = self._annealer(self.start, _ANNEALING, 0).run(_BUDGET, _SPARING, self.enough)
        self.is_ceiling, fewest = home.objective.is_ceiling, home.front.fewest(-_ROUGHNESS)
        self.budget = _BUDGET * (1 if fewest is None else min(1, fewest / _EASY_CHANGES))
        leaders = everyone = [home, *self._straightened(next(parts))]
        for count, budgets in _ROUNDS:
            leaders = self._round(leaders[:count], budgets, _SPARING, next(parts))
        front = merged(*(each.front for each in everyone))
        if self.goal.is_met_by(self.best(front).analysis):
            return front
        return merged(front, *(each.front for each in self._press_on(leaders, next(parts))))

    def front_within(self, most_changes: int) -> Front:
        """A front that is good for this many changes, which `run` has no reason to make."""
        parameters = _SPARING._replace(excess_penalty=2 * _SPARING.excess_penalty)
        annealer = self._annealer(self.start, _LESSER, most_changes)
        return annealer.run(self.budget, parameters._replace(most_changes=most_changes)).front

    def best(self, front: Front) -> Change:
        """The first on the front that an analysis shows to meet the goal, or else the nearest."""
        if self.is_ceiling:
            for row in np.flatnonzero(front.losses <= self.enough + _ROUGHNESS):
                change = change_to(self.start, front.ways[row], self.before)
                if self.goal.is_met_by(change.analysis):
                    return change
        return change_to(self.start, front.ways[front.nearest(_AT_ANY_COST.penalty)], self.before)

    def _annealer(self, graph: MazeGraph, use: int, number: int) -> Annealer:
        objective = want_out_objective(graph, self.freed, self.goal.want_out)
        return Annealer(graph, objective, stream(self.seed, use, number))

    def _straightened(self, progress: Progress) -> Iterator[Annealer]:
        streams = (stream(self.seed, _STRAIGHTENING, each) for each in range(_STRAIGHTENINGS))
        straighten = partial(straightened, self.start, self.budget)
        for number, graph in enumerate(map_in_order(straighten, streams, self.workers), 1):
            progress(number / _STRAIGHTENINGS)
            if (annealer := self._annealer(graph, _ANNEALING, number)).is_feasible:
                yield annealer

    def _press_on(self, leaders: list[Annealer], progress: Progress) -> list[Annealer]:
        """More rounds, in which hedges count for less. A corridor joins if it does better."""
        corridors = corridors_in(self.start, np.random.default_rng(self.seed))
        others = [self._annealer(each, _ANNEALING, 1 + _STRAIGHTENINGS) for each in corridors]
        other = min(leaders[1:] + others, key=lambda each: each.front.losses.min(), default=None)
        annealers = [leaders[0], other] if other and other.is_feasible else leaders
        budgets = min(len(self.start.beside) / _CELLS_AN_EXTRA_BUDGET, _MOST_EXTRA_BUDGETS)
        for done in range(_EXTRA_ROUNDS):
            self._round(annealers, budgets, _AT_ANY_COST, part_of(progress, done, _EXTRA_ROUNDS))
        return annealers

    def _round(
        self, annealers: list[Annealer], budgets: float, parameters: Parameters, progress: Progress
    ) -> list[Annealer]:
        """Run each annealer, and put the most promising first."""
        work = budgets * self.budget
        run = partial(Annealer.run, work=work, parameters=parameters, enough=self.enough)
        for done, _ in enumerate(map_in_order(run, annealers, self.workers), 1):
            progress(done / len(annealers))
        self._calibrate(min(annealers, key=self._changes_needed).front)
        return sorted(annealers, key=self._changes_needed)

    def _changes_needed(self, annealer: Annealer) -> float:
        """An estimate of how many it will take to meet the goal."""
        shortfall = (annealer.front.losses - self.enough).clip(min=0)
        return float((np.arange(len(shortfall)) + shortfall / _LOSS_A_CHANGE).min())

    def _calibrate(self, front: Front) -> None:
        """Correct `enough` by the analysis of a maze that comes close to the goal."""
        row = front.fewest(self.enough + _ROUGHNESS)
        if self.is_ceiling and row is not None:
            share = change_to(self.start, front.ways[row], self.before).analysis.share_want_out
            self.enough = front.losses[row] - (log_odds(share) - log_odds(self.goal.want_out))


def corridors_in(graph: MazeGraph, rng: np.random.Generator) -> Iterator[MazeGraph]:
    """Corridors round a few random trees, through the tiles that guests can reach.

    Join the tiles in a spanning tree, and walk round that tree with a hand on its outline. The walk
    passes each cell once and comes back, since a tile is two cells wide. Both gates lie on this
    loop, and a hedge beside the exit parts it. The stretch that is not the route becomes a dead end
    at the entrance, so the tree follows the outer hedge to keep that stretch short.
    """
    is_used = np.zeros(len(graph.beside) // 4, bool)
    is_used[find_routes(graph).reached // 4] = True
    cells = np.flatnonzero(is_used.repeat(4))
    is_touched = is_used[graph.near // 4] | is_used[graph.far // 4]
    for _ in range(_TREES):
        # Quadrant d leaves in direction d if its tile is joined that way, or else turns clockwise.
        is_joined = _tree_of_tiles(graph, is_used, rng)[cells]
        loop = graph.side_at[cells, (cells + ~is_joined) % 4]
        ways = np.where(is_touched, GROWN, graph.ways)
        ways[loop[loop != NO_SIDE]] = OPEN
        for side in np.intersect1d(loop[loop != NO_SIDE], graph.side_at[graph.exit_cells]):
            yield graph.with_ways(np.where(np.arange(len(ways)) == side, GROWN, ways))


def _tree_of_tiles(
    graph: MazeGraph, is_used: NDArray[np.bool_], rng: np.random.Generator
) -> NDArray[np.bool_]:
    """For cell 4t + d, whether the tree joins tile t to the next in direction d."""
    cell = np.arange(len(graph.beside))
    tile, way, beyond = cell // 4, cell % 4, graph.beside[cell, cell % 4]
    is_inside = (graph.beside >= 0) & is_used[graph.beside // 4]
    can_join = is_used[tile] & is_inside[cell, way]

    # Seen from each of its two tiles, a join opens one side and closes another.
    is_open = as_flags(graph.open_sides).astype(int)
    changes = 1 - is_open[cell, way] + is_open[cell, (way + 1) % 4]
    back = beyond // 4 * 4 + (way ^ 2)
    is_on_outline = ~is_inside[cell, (way - 1) % 4] & ~is_inside[beyond, (way - 1) % 4]
    chance = 1 - rng.random(len(cell))  # never 0, which would be no join at all
    costs = chance + np.where(is_on_outline, 0, 1 + changes + changes[back])

    tree = cheapest_tree(len(is_used), tile[can_join], beyond[can_join] // 4, costs[can_join])
    return np.asarray(can_join & (tree[tile, beyond.clip(min=0) // 4] > 0))
