"""A maze and a rule as a Markov chain.

A guest's *state* is its cell and heading, coded as 4 × cell + heading. The chain holds the states
that guests reach, numbered in breadth-first order from the entrance. A *move* is one step from
a state to its *target*: another state, `ESCAPED` or `TRAPPED`. A state is *doomed* if no moves
lead from it to an exit.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.jit.kernels import kernel
from engine.maze.grid import EXIT, NOWHERE, Maze, as_mask, neighbours, open_sides, tile_index
from engine.maze.rules import step_table

# As negative indexes, these two are the spare places at the end of an array over the states.
ESCAPED = -1
TRAPPED = -2


class Moves(NamedTuple):
    """The moves of state s are those from `first[s]` up to `first[s + 1]`."""

    first: NDArray[np.int32]
    target: NDArray[np.int32]
    odds: NDArray[np.float64]


class Exploration(NamedTuple):
    """What `explore` fills in: the states in the order found, and their moves."""

    states: NDArray[np.int32]
    number: NDArray[np.int32]
    """For each state, its place in that order, or -1."""
    moves: Moves


@dataclass(frozen=True, eq=False)
class Chain:
    """The states that guests reach, and their moves.

    The moves of a doomed state all lead to `TRAPPED`, so every walk through a chain ends.
    """

    maze: Maze
    rule: str
    states: NDArray[np.int32]
    moves: Moves
    start: NDArray[np.float64]
    """The odds of starting in each state."""
    doomed: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.states)

    @property
    def sources(self) -> NDArray[np.int32]:
        """The state that each move leaves."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.moves.first))


def build_chain(maze: Maze, rule: str, starts: NDArray[np.int32] | None = None) -> Chain:
    """The chain of a maze under a rule, for guests who come in or who are in these states.

    A maze that lacks a gate raises `InputError`.
    """
    starts, beside = start_states(maze) if starts is None else starts, neighbours(maze)
    found, step_odds = blank_exploration(beside.size), step_table(rule).odds
    size = explore(starts, open_sides(maze), nowhere_sides(beside), beside, step_odds, found)
    first, target, odds = found.moves
    moves = Moves(first[: size + 1], target[: first[size]], odds[: first[size]])
    start = np.zeros(size)
    start[: len(starts)] = 1 / len(starts)
    chain = Chain(maze, rule, found.states[:size], moves, start, doomed=np.ones(size, bool))
    last_into, earlier = np.full(size + 2, -1, np.int32), np.empty_like(moves.target)
    stack = np.full(size + 1, ESCAPED, np.int32)
    _search_back(chain.sources, moves.target, last_into, earlier, stack, chain.doomed)
    moves.target[np.repeat(chain.doomed, np.diff(moves.first))] = TRAPPED
    return chain


def start_states(maze: Maze) -> NDArray[np.int32]:
    """The two states, equally likely, in which a guest comes in."""
    if maze.entrance is None or not maze.is_complete:
        raise InputError("The maze needs an exit, and an entrance that faces one of its tiles.")
    tile, inward = tile_index(maze, maze.entrance.faced_tile), maze.entrance.direction
    # The two cells that touch the entrance. In each, the guest faces away from the other.
    quadrants, headings = (inward + np.array([2, 3])) % 4, (inward + np.array([1, 3])) % 4
    return np.asarray(4 * (4 * tile + quadrants) + headings, np.int32)


def nowhere_sides(beside: NDArray[np.int32]) -> NDArray[np.uint8]:
    """For each cell, the mask of sides that cost a lost turn if they are open."""
    return as_mask(beside == NOWHERE)


def shortest_route(chain: Chain) -> NDArray[np.int32]:
    """The cells of a quickest escape, one for each step, or none if nobody escapes."""
    sources, target = chain.sources, chain.moves.target
    # Moves are in breadth-first order, so the first to reach a target is on a shortest route.
    targets, firsts = np.unique(target, return_index=True)
    came_from = np.full(len(chain) + 2, -1)
    came_from[targets] = sources[firsts]
    came_from[np.flatnonzero(chain.start)] = -1
    route = []
    state = came_from[ESCAPED]
    while state >= 0:
        route.append(state)
        state = came_from[state]
    return chain.states[route[::-1]] // 4


def blank_exploration(size: int) -> Exploration:
    """Room for this many states, with four moves each."""
    moves = Moves(np.zeros(size + 1, np.int32), np.empty(4 * size, np.int32), np.empty(4 * size))
    return Exploration(np.empty(size, np.int32), np.empty(size, np.int32), moves)


@kernel
def explore(
    starts: NDArray[np.int32],
    open_sides: NDArray[np.uint8],
    nowhere_sides: NDArray[np.uint8],
    beside: NDArray[np.int32],
    step_odds: NDArray[np.float64],
    out: Exploration,
) -> int:
    """Find the states that guests reach from `starts`, and their moves. Returns how many."""
    states, number, (first, target, odds) = out
    for state in range(len(number)):
        number[state] = -1
    found, done, count = len(starts), 0, 0
    for place in range(found):
        number[starts[place]], states[place] = place, starts[place]
    while done < found:
        cell, heading = states[done] >> 2, states[done] & 3
        for direction in range(4):
            odds[count] = step_odds[open_sides[cell], nowhere_sides[cell], heading, direction]
            if odds[count] == 0:
                continue
            if beside[cell, direction] == EXIT:
                target[count] = ESCAPED
            else:
                state = 4 * beside[cell, direction] + direction
                if number[state] < 0:
                    number[state], states[found] = found, state
                    found += 1
                target[count] = number[state]
            count += 1
        if count == first[done]:  # a guest who is walled in stays for good
            target[count], odds[count] = done, 1.0
            count += 1
        done += 1
        first[done] = count
    return found


@kernel
def _search_back(
    source: NDArray[np.int32],
    target: NDArray[np.int32],
    last_into: NDArray[np.int32],
    earlier: NDArray[np.int32],
    stack: NDArray[np.int32],
    doomed: NDArray[np.bool_],
) -> None:
    """Clear `doomed` for each state that leads to the one on the stack."""
    for move in range(len(target)):  # the moves into each target form a linked list
        earlier[move], last_into[target[move]] = last_into[target[move]], move
    height = 1
    while height:
        height -= 1
        move = last_into[stack[height]]
        while move >= 0:
            if doomed[source[move]]:
                doomed[source[move]], stack[height] = False, source[move]
                height += 1
            move = earlier[move]
