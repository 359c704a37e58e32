"""Proposals: the fewest hedges that stop guests wanting to get out, and keep the maze a maze."""

from dataclasses import dataclass

from engine.inputs import check_range, check_seed
from engine.maze.analysis import Analysis, analyse
from engine.maze.grid import Maze
from engine.maze.markov.clock import Energy
from engine.maze.optimise.annealing import merged
from engine.maze.optimise.change import Change, change_to
from engine.maze.optimise.freeing import freed_graph
from engine.maze.optimise.goal import Goal, helps
from engine.maze.optimise.graph import check_size
from engine.maze.optimise.multistart import MultiStart
from engine.maze.optimise.objective import want_out_objective
from engine.maze.optimise.routes import constraints_of, find_routes
from engine.work import CORES, Progress, map_in_order, silent

_A_FEW = 3
_LEAST_GAIN = 0.05  # of a proposal over the one before it, unless it meets the goal
_MOST_WORKERS = 1_000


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

    Every proposal keeps the tiles and the gates, keeps every path in reach, and frees trapped
    guests. The work is counted, not timed, so a seed gives the same proposals on any machine.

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
    check_size(maze)
    before, start = analyse(maze, rule, energy), freed_graph(maze, rule)
    changes = [freed := change_to(start.open_sides, before)]
    if not goal.is_met_by(freed.analysis):
        constraints = constraints_of(find_routes(start), route)
        objective = want_out_objective(freed.analysis, want_out, constraints.route_steps)
        search = MultiStart(before, goal, start, objective, constraints, seed, workers)
        changes = _worth_offering(_of_three_sizes(search, progress), before, goal) or changes
    return tuple(
        Proposal(each.analysis, each.cut, each.grown, goal.is_met_by(each.analysis))
        for each in changes
    )


def _of_three_sizes(search: MultiStart, progress: Progress) -> list[Change]:
    """The best with a few changes, the best with half as many as the goal takes, and the last."""
    front = search.run(progress)
    last = search.best(front)
    sizes = sorted({min(_A_FEW, last.changes // 2), (last.changes + 1) // 2} - {0, last.changes})
    front = merged(front, *map_in_order(search.front_within, sizes, search.workers))
    rows = [front.nearest(0, size) for size in sizes]
    return [*(change_to(front.open_sides[row], search.before) for row in rows), last]


def _worth_offering(changes: list[Change], before: Analysis, goal: Goal) -> list[Change]:
    """Those that do clearly better than all with fewer hedges, up to one that meets the goal."""
    offered: list[Change] = []
    for change in changes:
        is_enough = goal.is_met_by(change.analysis)
        previous = offered[-1].analysis if offered else before
        if is_enough or helps(previous, change.analysis, _LEAST_GAIN):
            offered = [each for each in offered if each.changes < change.changes] + [change]
        if is_enough:
            break
    return offered
