"""Simulated annealing of a maze's hedges toward an objective.

A *trial* changes a few hedges at random. It is dropped if it traps guests or breaks a constraint,
kept if it lowers the *cost*, and otherwise kept with odds that fall with the temperature. The cost
is the loss plus a penalty for each changed hedge. Once the objective has been met, every hedge
from that many on costs more, which presses the search toward meeting it with fewer.

Most mazes are nearly trees. There a lone cut is a short cut and a lone new hedge shuts cells off,
so the useful change is an *exchange*: cut one hedge, and grow another on the loop that this opens.

A *straightened* maze is a rough first fix to start from. Guests get lost at the turnings off their
route, so a good maze has a route with few of them, and the rest of its paths lie *behind the exit*,
where only a guest who walks past it goes. Getting there means moving the whole route, which takes
far more trials than scoring allows. So a spanning tree of the cells is annealed instead, by a rule
of thumb that is a hundred times cheaper.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream, random_below
from engine.maze.grid import as_flags
from engine.maze.optimise.graph import (
    DEGREE,
    GROWN,
    NO_CELL,
    NO_SIDE,
    OPEN,
    MazeGraph,
    Routes,
    Ways,
    find_routes,
    set_all_ways,
    set_ways,
    side_between,
)
from engine.maze.optimise.objective import Objective, evaluate
from engine.work import Progress, silent

Weights = NDArray[np.float64]

_MOST_ROWS = 512  # of a front; nobody changes more hedges by hand
_WORK_A_PIECE = 20_000_000  # between two reports of progress
WORK_A_CELL = 20  # of drawing a change, and again of checking it
_SPARE_LOSS = 0.3  # beating a ceiling by this much is worth a hedge or two, and by more is not

# Of 20 trials, 3 toggle one side, 2 toggle a cluster of up to 4, and the rest are exchanges.
_TRIALS, _SINGLES, _CLUSTERS, _LARGEST_CLUSTER = 20, 3, 2, 4

# How many times likelier a side is to be drawn, if toggling it...
_ENDS_A_FORK = 5.0  # leads a dead end on, or closes one way of a junction (at each of its cells)
_CLEARS_THE_ROUTE = 3.0  # closes a turning off the shortest route
_TAKES_A_CHANGE_BACK = 3.0
_NEARBY = 20  # a side that is this far off the route is a quarter as likely

# Straightening's rule of thumb, in changed hedges. It was tuned on players' and generated mazes.
_A_JUNCTION = 0.2
_A_TURNING = 5.0  # off the route
_A_LATE_TURNING = 4.0  # more, times the share of the maze that a guest who turns back walks again
_ALL_BEFORE_THE_EXIT = 56.0  # times the share of the cells that are not behind it
_A_MISSING_STEP = 1.4  # of the route, when hottest; it rises so that the route ends long enough

_TEMPERATURES = np.geomspace(2.4, 0.6, 32)  # from a few hedges' worth to less than one
_WORK_A_TRIAL, _WORK_A_TREE_CELL = 20, 3  # found by timing them against the objective's legs
_ONE_IN_PLAIN = 6  # how often a side with no dead end or junction beside it is considered


class Front(NamedTuple):
    """The Pareto front: for each number of changed hedges, the best maze that has been met.

    The last row stands for that many changes or more.
    """

    losses: NDArray[np.float64]
    ways: Ways

    def fewest(self, loss: float) -> int | None:
        """The fewest changes that have at most this loss."""
        rows = np.flatnonzero(self.losses <= loss)
        return int(rows[0]) if len(rows) else None

    def nearest(self, penalty: float, most_changes: int = _MOST_ROWS) -> int:
        """The number of changes with the lowest cost."""
        losses = self.losses[: most_changes + 1]
        return int((losses + penalty * np.arange(len(losses))).argmin())


def merged(*fronts: Front) -> Front:
    """The best of these fronts for each number of changes."""
    losses = np.array([front.losses for front in fronts])
    best = enumerate(losses.argmin(axis=0))
    return Front(losses.min(axis=0), np.array([fronts[i].ways[row] for row, i in best]))


class Parameters(NamedTuple):
    """How an annealer weighs a trial, in units of the loss."""

    temperature: float
    penalty: float = 0.0
    """For each changed hedge."""
    excess_penalty: float = 0.0
    """More, for each change past `most_changes`."""
    most_changes: int = _MOST_ROWS


class Annealer:
    """One random walk through the mazes of a footprint. It needs a start that `is_feasible`."""

    def __init__(self, graph: MazeGraph, objective: Objective, random: Stream) -> None:
        self.graph, self.objective, self.random = graph.with_ways(graph.ways), objective, random
        self.loss, self.work = evaluate(graph, find_routes(graph), objective, False)
        self.trials, self.is_feasible = 1, self.work > 0
        rows = min(len(graph.ways) + 1, _MOST_ROWS)
        self.front = Front(np.full(rows, np.inf), np.zeros((rows, len(graph.ways)), np.int8))
        row = min(int(np.count_nonzero(graph.ways != graph.first_ways)), rows - 1)
        self.front.losses[row], self.front.ways[row] = self.loss, graph.ways

    def run(
        self,
        work: float,
        parameters: Parameters,
        enough: float = -math.inf,
        progress: Progress = silent,
    ) -> "Annealer":
        """Go on for this much more work. A loss of `enough` meets the objective."""
        first = self.work
        while (done := self.work - first) < work:
            progress(done / work)
            if (fewest := self.front.fewest(enough)) is not None:
                parameters = parameters._replace(most_changes=fewest - 1)
            piece = int(min(_WORK_A_PIECE, work - done + 1))
            self.loss, trials, spent = _anneal(
                self.graph, self.loss, self.objective, parameters, self.front, piece, self.random
            )
            self.trials, self.work = self.trials + trials, self.work + spent
        return self


@kernel
def _anneal(
    graph: MazeGraph,
    loss: float,
    objective: Objective,
    parameters: Parameters,
    front: Front,
    budget: int,
    random: Stream,
) -> tuple[float, int, int]:
    """Make trials. Returns the loss of the graph as it is left, the mazes scored and the work."""
    kept_ways, routes = graph.ways.copy(), find_routes(graph)
    weights = weigh_sides(graph, routes)
    cost = max(loss, -_SPARE_LOSS) + _penalties(graph, parameters)[0]
    trials = work = 0
    while work < budget:
        _change_at_random(graph, routes, weights, random)
        # Metropolis's rule is drawn first, so that a trial with too many changes needs no score.
        allowed = cost - parameters.temperature * math.log(_random_share(random))
        penalties, changes = _penalties(graph, parameters)
        work += WORK_A_CELL * len(graph.beside)
        if penalties - _SPARE_LOSS * objective.is_ceiling <= allowed:
            new_routes = find_routes(graph)
            new_loss, more = evaluate(graph, new_routes, objective, False)
            trials, work = trials + (more > 0), work + more + WORK_A_CELL * len(graph.beside)
            row = min(changes, len(front.losses) - 1)
            if new_loss < front.losses[row]:
                front.losses[row] = new_loss
                for side in range(len(kept_ways)):  # a slice would take seconds to compile
                    front.ways[row, side] = graph.ways[side]
            new_cost = max(new_loss, -_SPARE_LOSS) + penalties
            if more and new_cost <= allowed:
                loss, cost, routes, kept_ways = new_loss, new_cost, new_routes, graph.ways.copy()
                weights = weigh_sides(graph, routes)
        set_all_ways(graph, kept_ways)
    return loss, trials, work


@inline_kernel
def _penalties(graph: MazeGraph, parameters: Parameters) -> tuple[float, int]:
    """What the changed hedges cost, and how many there are."""
    changes = 0
    for side in range(len(graph.ways)):
        changes += graph.ways[side] != graph.first_ways[side]
    excess = max(0, changes - parameters.most_changes)
    return parameters.penalty * changes + parameters.excess_penalty * excess, changes


@kernel
def weigh_sides(graph: MazeGraph, routes: Routes) -> Weights:
    """How likely a change to each free side is to help, in no particular unit."""
    weights = np.empty(len(graph.ways), np.float64)
    for side in range(len(weights)):
        near, far, ways = graph.near[side], graph.far[side], graph.ways[side]
        remoteness = 1 + min(routes.detour[near], routes.detour[far]) / _NEARBY
        weight = 1 / (remoteness * remoteness)
        for cell in near, far:
            degree = DEGREE[graph.open_sides[cell]]
            if ways == GROWN and degree == 1:
                weight *= _ENDS_A_FORK
            elif ways != GROWN and degree > 2:
                weight *= _ENDS_A_FORK * (_CLEARS_THE_ROUTE if routes.detour[cell] == 0 else 1)
        if ways != graph.first_ways[side]:
            weight = (1 + weight) * _TAKES_A_CHANGE_BACK
        weights[side] = weight
    return weights


@kernel
def _change_at_random(graph: MazeGraph, routes: Routes, weights: Weights, random: Stream) -> None:
    """Make one trial's change. The routes and the weights are those of the graph as it stands."""
    side, kind = _draw(weights, random), random_below(random, _TRIALS)
    if side == NO_SIDE:
        return
    if kind < _CLUSTERS:  # a few sides along a random walk
        cell = graph.near[side]
        for _ in range(1 + random_below(random, _LARGEST_CLUSTER - 1)):
            onward = graph.beside[cell, random_below(random, 4)]
            cell = onward if onward >= 0 else cell
            _toggle(graph, graph.side_at[cell, random_below(random, 4)], random)
    elif kind >= _CLUSTERS + _SINGLES:
        partners = np.zeros(len(weights), np.float64)
        if graph.ways[side] == GROWN:
            _mark_loop(graph, routes, side, partners)
        else:
            _mark_ways_back_in(graph, routes, side, partners)
        for partner in range(len(weights)):
            partners[partner] *= weights[partner]
        _toggle(graph, _draw(partners, random), random)
    _toggle(graph, side, random)


@inline_kernel
def _random_share(random: Stream) -> float:
    """A random number above 0 and at most 1."""
    return (1 + random_below(random, 2**30)) / 2**30


@kernel
def _draw(weights: Weights, random: Stream) -> int:
    """A side, with odds in proportion to its weight. `NO_SIDE` if none has any."""
    total = 0.0
    for side in range(len(weights)):
        total += weights[side]
    left = total * _random_share(random)
    for side in range(len(weights)):
        left -= weights[side]
        if left <= 0 and weights[side] > 0:
            return side
    return NO_SIDE


@kernel
def _toggle(graph: MazeGraph, side: int, random: Stream) -> None:
    """Take a change back, or make one. A one-way gap is either opened or closed."""
    if side != NO_SIDE:
        ways, first = graph.ways[side], graph.first_ways[side]
        opens = ways == GROWN or (ways != OPEN and random_below(random, 2) == 1)
        set_ways(graph, side, first if ways != first else OPEN if opens else GROWN)


@inline_kernel
def _mark_loop(graph: MazeGraph, routes: Routes, hedge: int, marks: Weights) -> None:
    """Mark the sides of the loop that cutting a hedge opens: up the tree from its two cells."""
    deeper, other = graph.near[hedge], graph.far[hedge]
    while deeper != other:
        if routes.from_entrance[deeper] < routes.from_entrance[other]:
            deeper, other = other, deeper
        if routes.parent[deeper] == NO_CELL:
            return
        side = side_between(graph, deeper, routes.parent[deeper])
        if side != NO_SIDE:
            marks[side] = 1
        deeper = routes.parent[deeper]


@inline_kernel
def _mark_ways_back_in(graph: MazeGraph, routes: Routes, gap: int, marks: Weights) -> None:
    """Mark the hedges round the branch of the tree that closing a gap cuts off."""
    near, far, parent = graph.near, graph.far, routes.parent
    is_cut_off = np.zeros(len(parent), np.int32)
    is_cut_off[near[gap]] = parent[near[gap]] == far[gap]
    is_cut_off[far[gap]] = parent[far[gap]] == near[gap]
    for cell in routes.reached[2:]:  # the two starts have no parent
        is_cut_off[cell] |= is_cut_off[parent[cell]]
    for side in range(len(marks)):
        marks[side] = is_cut_off[near[side]] != is_cut_off[far[side]] and graph.ways[side] == GROWN


class _Tree(NamedTuple):
    """A spanning tree of the cells. Its root, which comes after them, stands for all the exits."""

    cells: NDArray[np.int64]
    parent: NDArray[np.int64]
    """The next cell on the way out."""
    size: NDArray[np.int64]
    """The cells whose way out leads through this one, itself included. 0 outside the tree."""
    degree: NDArray[np.int64]


def straightened(graph: MazeGraph, work: float, random: Stream) -> MazeGraph:
    """A straighter version of a maze that traps nobody. It may break a constraint."""
    tree, budget = _tree_of(graph), int(work / len(_TEMPERATURES))
    for temperature in _TEMPERATURES:
        missing_step = _A_MISSING_STEP * (_TEMPERATURES[0] / temperature) ** 2
        _anneal_tree(graph, tree, missing_step, temperature, budget, random)
    return graph.with_ways(_ways_of_tree(graph, tree))


def _tree_of(graph: MazeGraph) -> _Tree:
    """The shortest way out from each cell. The two cells of the entrance share theirs."""
    routes, root = find_routes(graph), len(graph.beside)
    to_exit, cells = routes.to_exit, routes.reached.astype(np.int64)
    leads_out = as_flags(graph.open_sides) & (graph.beside >= 0)
    leads_out &= to_exit[graph.beside] == to_exit[:, None] - 1
    onward = graph.beside[np.arange(root), leads_out.argmax(axis=1)]
    parent = np.append(np.where(leads_out.any(axis=1), onward, root), root)
    nearer, farther = sorted(graph.starts // 4, key=lambda cell: to_exit[cell])
    parent[farther] = nearer
    size = np.zeros(root + 1, np.int64)
    size[cells] = size[root] = 1
    for cell in cells[np.lexsort((cells != farther, -to_exit[cells]))]:
        size[parent[cell]] += size[cell]
    degree = 1 + np.bincount(parent[cells], minlength=root + 1)
    return _Tree(cells, parent, size, degree)


def _ways_of_tree(graph: MazeGraph, tree: _Tree) -> NDArray[np.integer]:
    """The tree's own sides are open. Loops that stay within one branch are left as they were."""
    near, far, parent = graph.near, graph.far, tree.parent
    is_route = np.zeros(len(parent), bool)
    for cell in graph.starts // 4:
        while not is_route[cell]:
            is_route[cell], cell = True, parent[cell]
    is_route[graph.exit_cells] = True
    branch = np.arange(len(parent))  # named by its cell beside the route
    for cell in tree.cells[np.argsort(-tree.size[tree.cells], kind="stable")]:
        if not is_route[cell] and not is_route[parent[cell]]:
            branch[cell] = branch[parent[cell]]
    is_left = (branch[near] == branch[far]) | (tree.size[near] == 0) | (tree.size[far] == 0)
    is_in_tree = (parent[near] == far) | (parent[far] == near)
    return np.select([is_in_tree, is_left], [OPEN, graph.ways], GROWN)


@kernel
def _anneal_tree(
    graph: MazeGraph, tree: _Tree, missing_step: float, heat: float, budget: int, random: Stream
) -> None:
    """Anneal the tree. Each trial joins a cell to a neighbour, and parts its old way out."""
    cells, parent, size, degree = tree
    cost, _ = _route_cost(graph, tree, missing_step)
    while budget > 0:
        budget -= _WORK_A_TRIAL
        cell, direction = cells[random_below(random, len(cells))], random_below(random, 4)
        opened, neighbour = graph.side_at[cell, direction], graph.beside[cell, direction]
        if opened == NO_SIDE or size[neighbour] == 0:
            continue
        if parent[cell] == neighbour or parent[neighbour] == cell:
            continue
        is_plain = min(degree[cell], degree[neighbour]) > 1 and graph.first_ways[opened] != OPEN
        if is_plain and random_below(random, _ONE_IN_PLAIN):
            continue
        top, meeting, loop = _where_to_part(tree, cell, neighbour, random)
        budget -= _WORK_A_TREE_CELL * loop
        closed = NO_SIDE if top == NO_CELL else side_between(graph, top, parent[top])
        if closed == NO_SIDE:
            continue

        old_parent = parent[top]
        hedges = 2 * (graph.first_ways[closed] == OPEN) - 2 * (graph.first_ways[opened] == OPEN)
        junctions = _regraft(tree, top, cell, neighbour, meeting)
        new_cost, steps = _route_cost(graph, tree, missing_step)
        budget -= _WORK_A_TREE_CELL * (2 * loop + steps)
        rise = new_cost - cost + hedges + _A_JUNCTION * junctions
        if rise <= -heat * math.log(_random_share(random)):
            cost = new_cost
        else:
            _regraft(tree, cell, top, old_parent, meeting)


@inline_kernel
def _where_to_part(tree: _Tree, cell: int, neighbour: int, random: Stream) -> tuple[int, int, int]:
    """A random cell on the way out of `cell`, before that meets the neighbour's.

    Also the cell where they meet, and the length of the loop that they make.
    """
    _, parent, size, degree = tree
    own, other, top, choices, loop = cell, neighbour, NO_CELL, 0, 0
    while own != other:
        loop += 1
        if size[own] > size[other]:
            other = parent[other]
            continue
        is_likely = (
            own == cell or parent[own] == neighbour or max(degree[own], degree[parent[own]]) > 2
        )
        if parent[own] < len(parent) - 1 and (
            is_likely or random_below(random, _ONE_IN_PLAIN) == 0
        ):
            choices += 1
            top = own if random_below(random, choices) == 0 else top  # reservoir sampling
        own = parent[own]
    return top, own, loop


@kernel
def _regraft(tree: _Tree, top: int, cell: int, stock: int, meeting: int) -> int:
    """Part the branch under `top`, and hang it from `stock` by `cell`. Returns the new turnings."""
    _, parent, size, degree = tree
    turnings = 0
    for joined in cell, stock:
        degree[joined] += 1
        turnings += degree[joined] > 2
    for parted in top, parent[top]:
        turnings -= degree[parted] > 2
        degree[parted] -= 1
    moved = size[top]
    for above, gain in (parent[top], -moved), (stock, moved):
        while above != meeting:
            size[above] += gain
            above = parent[above]
    below = 0
    while stock != top:  # the way from `cell` up to `top` now runs the other way
        following, size_before = parent[cell], size[cell]
        parent[cell], size[cell] = stock, moved - below
        stock, cell, below = cell, following, size_before
    return turnings


@inline_kernel
def _route_cost(graph: MazeGraph, tree: _Tree, missing_step: float) -> tuple[float, int]:
    """What the rule of thumb charges along the route, and the route's steps."""
    cells, parent, size, degree = tree
    cell, other_start = graph.starts[0] >> 2, graph.starts[1] >> 2
    cell = other_start if parent[cell] == other_start else cell
    cost, steps, passed = 0.0, 1, 0
    while parent[cell] < len(parent) - 1:
        cost += max(degree[cell] - 2, 0) * (_A_TURNING * len(cells) + _A_LATE_TURNING * passed)
        cell, steps, passed = parent[cell], steps + 1, size[cell]
    too_short = missing_step * max(0, graph.route_steps - steps)
    return (cost + _ALL_BEFORE_THE_EXIT * passed) / len(cells) + too_short, steps
