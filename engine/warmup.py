"""Getting every kernel ready before it is needed, by using the engine on tiny inputs.

The work comes in *stages*, in the order in which people need them. What is not yet on disk is
compiled by a process for each stage, since numba holds the GIL and uses one core. This process
only loads the results, unless there is nowhere to keep them.
"""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from engine.jit.kernels import compiles
from engine.jit.random import random_below, stream
from engine.lianliankan import Board, Move, Recipe, Rules, generate, moves, solve
from engine.lianliankan.core.position import new_position
from engine.lianliankan.difficulty.risk import measure_difficulty, play_randomly
from engine.lianliankan.generation import dealing, peeling
from engine.lianliankan.solver.batches import solve_all
from engine.maze import analyse, comb, read_mazes, sample_guests, write_design
from engine.maze.formats import packing
from engine.maze.markov.chain import build_chain
from engine.maze.markov.exact import solve_exactly
from engine.maze.optimise import advice, annealing, graph, objective

Call = Callable[[], object]

_POLL_SECONDS = 0.1


def _escape() -> Sequence[Call]:
    return (
        lambda: build_chain(comb(1), "rct2"),
        lambda: solve_exactly(build_chain(comb(1), "rct2")),
        lambda: analyse(comb(1), "rct2"),
        lambda: sample_guests(analyse(comb(1), "rct2"), guests=1_000, seed=1, workers=1),
    )


def _boards() -> Sequence[Call]:
    board, move, random = Board([[1, 1]]), Move(0, 0, 0, 1), stream(0)
    position, odd = new_position(Rules()), np.ones((1, 3), np.int32)  # one of its tiles gets stuck
    return (
        partial(moves.link_path, board, move),
        partial(moves.legal_moves, board),
        partial(moves.play_move, board, move),
        partial(solve, Board([[1, 2], [2, 1]])),
        partial(solve, board, Rules(shift="down")),
        partial(measure_difficulty, board),
        partial(play_randomly, position, random),
        partial(generate, Recipe(2, 2, method="grow"), 1),
        partial(peeling.peel, position, odd, random),
        partial(dealing.swap_at_random, board.tiles.copy(), 1, random),
        partial(dealing.separate, board.tiles.copy(), 0, random),
        partial(random_below, random, 2),
    )


def _workshop() -> Sequence[Call]:
    maze, random = graph.graph_of(comb(1), "rct2"), stream(0)
    aim = objective.mean_steps_objective(maze, 0)
    return (
        lambda: advice.advise(analyse(comb(1), "rct2"), budget=1),
        lambda: annealing.Annealer(maze, aim, random).run(1, annealing.Parameters(1.0)),
        lambda: annealing.straightened(maze, 0, random),
        lambda: read_mazes(write_design(comb(1))),
        lambda: packing.fnv1a(bytes(8)),
        lambda: packing.decode_chunk(2, packing.encode_runs(b"\xff\0")),
    )


def _commands() -> Sequence[Call]:
    return (lambda: list(solve_all([(Board([[1, 1]]), Rules())] * 32, workers=1)),)


STAGES = {"escape": _escape, "boards": _boards, "workshop": _workshop, "commands": _commands}


def warm_up(first_alone: bool = False) -> Iterator[float]:
    """Load or compile every kernel. Yields how many stages are done, as in 1.5, while it waits.

    With `first_alone`, no later stage takes a core until the caller goes on past the first.
    """
    compilers: dict[str, subprocess.Popen[bytes]] = {}
    for index, (stage, list_calls) in enumerate(STAGES.items()):
        for done, call in enumerate(calls := list_calls()):
            while compiles(call):
                if stage not in compilers:
                    stages = [stage] if first_alone and index == 0 else list(STAGES)[index:]
                    compilers |= {name: _compile(name) for name in stages}
                if compilers[stage].poll() is not None:
                    call()
                    break
                yield index + done / len(calls)
                time.sleep(_POLL_SECONDS)
        yield index + 1
    for compiler in compilers.values():
        compiler.wait()


def _compile(stage: str) -> subprocess.Popen[bytes]:
    """If it fails, its caller meets the same fault, and reports it."""
    command = [sys.executable, "-m", "engine.warmup", stage]
    return subprocess.Popen(command, cwd=Path(__file__).parents[1], stderr=subprocess.DEVNULL)


if __name__ == "__main__":
    gc.disable()  # compiling makes millions of objects, and collecting them takes a fifth longer
    if hasattr(os, "nice"):  # the pages, and then each stage, go before those that follow
        os.nice(3 * list(STAGES).index(sys.argv[1]))
    for each in STAGES[sys.argv[1]]():
        each()
