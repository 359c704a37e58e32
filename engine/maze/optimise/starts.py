"""Mazes for annealing to start from, where the maze as it stands is too far from the objective.

A *straightened* maze is a rough first fix. Guests get lost at the turnings off their route, so a
good maze has a route with few of them, and the rest of its paths lie *behind the exit*, where only
a guest who walks past it goes. Getting there means moving the whole route, which takes far more
trials than scoring allows. So a spanning tree of the cells is annealed instead, by a rule of thumb
that is a hundred times cheaper.

One *corridor* through every cell is the last resort, where guests have no turning to get lost at.

A *comb* is very slow. It follows a *lane*, which is a path of tiles that ends at an exit, and keeps
to the right-hand cells, so that the others can be dead ends on the left. A *lawn* has no hedges.
"""

import math
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream, random_below
from engine.maze.grid import Maze, as_flags, tile_index
from engine.maze.optimise.annealing import random_share
from engine.maze.optimise.graph import (
    GROWN,
    NO_CELL,
    NO_SIDE,
    OPEN,
    MazeGraph,
    find_routes,
    side_between,
    with_ways,
)
from engine.maze.optimise.objective import Objective, evaluate
from engine.work import Progress

# The rule of thumb, in changed hedges. Its weights were tuned on players' and generated mazes.
_A_JUNCTION = 0.2
_A_TURNING = 5.0  # off the route
_A_LATE_TURNING = 4.0  # more, times the share of the maze that a guest who turns back walks again
_ALL_BEFORE_THE_EXIT = 56.0  # times the share of the cells that are not behind it
_A_MISSING_STEP = 1.4  # of the route, when hottest; it rises so that the route ends long enough

_TEMPERATURES = np.geomspace(2.4, 0.6, 32)  # from a few hedges' worth to less than one
_WORK_A_TRIAL, _WORK_A_CELL = 20, 3  # found by timing them against the objective's legs
_ONE_IN_PLAIN = 6  # how often a side with no dead end or junction beside it is considered

_TREES = 8  # of tiles, for corridors

_Lane = tuple[tuple[int, int], ...]
"""Each tile, and the way out of it."""
_WORK_A_COMB_CELL = 3_000  # a comb is laid in plain Python
_LAWN_SHARES = (0, 0.25, 0.5)  # of a lane's tiles
_AT_A_GATE, _CORRIDOR, _DEAD_END, _LONGER_DEAD_END, _FORK = range(1, 6)
"""The order in which a comb opens its sides, as long as they close no loop."""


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
    return with_ways(graph, _ways_of_tree(graph, tree))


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
        budget -= _WORK_A_CELL * loop
        closed = NO_SIDE if top == NO_CELL else side_between(graph, top, parent[top])
        if closed == NO_SIDE:
            continue

        old_parent = parent[top]
        hedges = 2 * (graph.first_ways[closed] == OPEN) - 2 * (graph.first_ways[opened] == OPEN)
        junctions = _regraft(tree, top, cell, neighbour, meeting)
        new_cost, steps = _route_cost(graph, tree, missing_step)
        budget -= _WORK_A_CELL * (2 * loop + steps)
        rise = new_cost - cost + hedges + _A_JUNCTION * junctions
        if rise <= -heat * math.log(random_share(random)):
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
            yield with_ways(graph, np.where(np.arange(len(ways)) == side, GROWN, ways))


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

    tree = _cheapest_tree(len(is_used), tile[can_join], beyond[can_join] // 4, costs[can_join])
    return np.asarray(can_join & (tree[tile, beyond.clip(min=0) // 4] > 0))


def nearest_comb(
    maze: Maze, graph: MazeGraph, objective: Objective, work: float, progress: Progress
) -> MazeGraph:
    """Of the combs that the work covers, the one with the least loss, unless `graph` has less."""
    best, (least, _), spent = graph, evaluate(graph, find_routes(graph), objective, False), 0
    for comb in _combs_in(maze, graph):
        loss, more = evaluate(comb, find_routes(comb), objective, False)
        spent += more + _WORK_A_COMB_CELL * len(comb.beside)
        if loss < least:
            best, least = comb, loss
        if spent >= work:
            break
        progress(spent / work)
    return best


def _combs_in(maze: Maze, graph: MazeGraph) -> Iterator[MazeGraph]:
    """Combs along lanes that wind through the footprint in every way, some ending in a lawn.

    Dead ends on the left turn guests back under RCT2. Under OpenRCT2 nothing does, and a lawn at
    the far end holds them longest.
    """
    gate = maze.exits[0]
    first_tile, last_tile = int(graph.starts[0]) // 16, int(tile_index(maze, gate.faced_tile))
    if last_tile < 0:
        return
    # Quadrant d of a tile touches its edge in direction d.
    tiles_beside = (graph.beside.reshape(-1, 4, 4).diagonal(axis1=1, axis2=2) // 4).tolist()
    tiles_of_sides = np.array([graph.near, graph.far]) // 4
    end = ((last_tile, gate.direction ^ 2),)
    for order in permutations(range(4)):
        longest = max(_lanes(tiles_beside, end, order, None), key=len)
        yield with_ways(graph, _comb_along(graph, longest))
        lanes = _lanes(tiles_beside, end, order, first_tile)
        through = max((lane for lane in lanes if lane[0][0] == first_tile), key=len, default=end)
        comb, tiles = _comb_along(graph, through), [tile for tile, _ in through]
        for share in _LAWN_SHARES:
            is_lawn = np.isin(tiles_of_sides, tiles[: int(share * len(tiles))]).all(axis=0)
            yield with_ways(graph, np.where(is_lawn, OPEN, comb))


def _lanes(
    tiles_beside: list[list[int]], end: _Lane, order: tuple[int, ...], stop_at: int | None
) -> Iterator[_Lane]:
    """The lanes of a depth-first search back from the exit. None runs on through `stop_at`."""
    seen, waiting = set(), [end]
    while waiting:
        lane = waiting.pop()
        if (tile := lane[0][0]) >= 0 and tile not in seen:
            yield lane
            if tile != stop_at:
                seen.add(tile)
                beside = tiles_beside[tile]
                waiting += [((beside[d], d ^ 2), *lane) for d in order if beside[d] not in seen]


def _comb_along(graph: MazeGraph, lane: _Lane) -> NDArray[np.int64]:
    """The ways of a tree over all cells: the corridor, its dead ends, and then the rest."""
    corridor = []
    for (_, way_in), (tile, way) in pairwise([lane[0], *lane]):
        # Anticlockwise round the tile, from its near right quadrant to the right of the way out.
        cell, quadrant = 4 * tile, way_in ^ 2
        while quadrant != (way + 1) % 4:
            corridor.append((cell + quadrant, quadrant ^ 2))
            quadrant = (quadrant - 1) % 4
        corridor.append((cell + quadrant, way))
    cells, ways = np.array(corridor).T
    size, is_straight = len(graph.beside), ways == np.roll(ways, 1)
    is_corridor = np.isin(np.arange(size), cells)
    cost = np.where(is_corridor[:, None] | is_corridor[graph.beside], _FORK, _LONGER_DEAD_END)
    cost[cells[is_straight], (ways[is_straight] - 1) % 4] = _DEAD_END
    cost[cells, ways] = _CORRIDOR
    all_grown = with_ways(graph, np.full(len(graph.near), GROWN))
    cost[as_flags(all_grown.open_sides)] = _AT_A_GATE

    is_side = graph.beside >= 0
    tree = _cheapest_tree(size, is_side.nonzero()[0], graph.beside[is_side], cost[is_side])
    return np.where(tree[graph.near, graph.far] > 0, OPEN, GROWN)


def _cheapest_tree(
    size: int, near: NDArray[np.integer], far: NDArray[np.integer], costs: NDArray[Any]
) -> Any:
    """The minimum spanning tree of these edges, as a symmetric sparse matrix."""
    from scipy.sparse import coo_array, csgraph  # slow to load, and few searches need it

    tree = csgraph.minimum_spanning_tree(coo_array((costs, (near, far)), (size, size)).tocsr())
    return tree + tree.T
