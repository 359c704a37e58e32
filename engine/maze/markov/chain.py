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


@dataclass(frozen=True, eq=False)
class Chain:
    """The moves of a doomed state all lead to `TRAPPED`, so every walk through a chain ends."""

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

    @property
    def exit_odds(self) -> NDArray[np.float64]:
        """For each state, the odds that the next step is the last."""
        odds = np.zeros(len(self))
        leaves = self.moves.target == ESCAPED
        np.add.at(odds, self.sources[leaves], self.moves.odds[leaves])
        return odds


def build_chain(maze: Maze, rule: str) -> Chain:
    """The chain of a maze under a rule. A maze that lacks a gate raises `InputError`."""
    starts, beside = start_states(maze), neighbours(maze)
    odds = step_table(rule).odds
    states, moves = explore(starts, open_sides(maze), nowhere_sides(beside), beside, odds)
    doomed = find_doomed(moves)
    moves.target[np.repeat(doomed, np.diff(moves.first))] = TRAPPED
    start = np.zeros(len(states))
    start[: len(starts)] = 1 / len(starts)
    return Chain(maze, rule, states, moves, start, doomed)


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


@kernel
def explore(
    starts: NDArray[np.int32],
    open_sides: NDArray[np.uint8],
    nowhere_sides: NDArray[np.uint8],
    beside: NDArray[np.int32],
    step_odds: NDArray[np.float64],
) -> tuple[NDArray[np.int32], Moves]:
    """The states that guests reach from `starts`, and their moves."""
    most = 4 * len(open_sides)
    number = np.full(most, -1, np.int32)
    states, first = np.empty(most, np.int32), np.zeros(most + 1, np.int32)
    target, odds = np.empty(4 * most, np.int32), np.empty(4 * most, np.float64)
    found = done = count = 0
    for state in starts:
        number[state], states[found] = found, state
        found += 1
    while done < found:
        cell, heading = states[done] // 4, states[done] % 4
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
        if count == first[done]:  # walled in
            target[count], odds[count] = TRAPPED, 1.0
            count += 1
        done += 1
        first[done] = count
    return states[:found], Moves(first[: found + 1], target[:count], odds[:count])


@kernel
def find_doomed(moves: Moves) -> NDArray[np.bool_]:
    """Search backwards from the exit. The states that are never found are doomed."""
    size = len(moves.first) - 1
    # The moves into each target form a linked list.
    last_into = np.full(size + 2, -1, np.int32)
    earlier, source = np.empty(len(moves.target), np.int32), np.empty(len(moves.target), np.int32)
    for state in range(size):
        for move in range(moves.first[state], moves.first[state + 1]):
            earlier[move], source[move] = last_into[moves.target[move]], state
            last_into[moves.target[move]] = move
    doomed = np.full(size, True, np.bool_)
    stack = np.full(size + 1, ESCAPED, np.int32)
    height = 1
    while height:
        height -= 1
        move = last_into[stack[height]]
        while move >= 0:
            if doomed[source[move]]:
                doomed[source[move]] = False
                stack[height] = source[move]
                height += 1
            move = earlier[move]
    return doomed
