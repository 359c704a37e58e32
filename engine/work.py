"""Long work in short pieces: reporting progress, and spreading the pieces over cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from typing import TypeVar

Piece = TypeVar("Piece")
Result = TypeVar("Result")

Progress = Callable[[float], None]
"""Told the share of the work that is done, between pieces. It cancels the work by raising."""

CORES = os.cpu_count() or 1

_PIECES_A_WORKER = 4  # under way at once, so that one slow piece doesn't leave the others idle


def silent(share: float) -> None:
    """The `Progress` of a caller who isn't watching."""


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """The `Progress` of part `index` (from 0) among `count` equal parts."""
    return lambda share: progress((index + share) / count)


def map_in_order(
    function: Callable[[Piece], Result],
    pieces: Iterable[Piece],
    workers: int = CORES,
    executor: Executor | None = None,
) -> Iterator[Result]:
    """Like `map`, on `workers` threads of its own or on an executor with that many workers.

    Unlike `Executor.map` it keeps only a few pieces under way, so memory doesn't grow with
    their number, and a caller who stops reading leaves little work behind.
    """
    if executor is None and workers == 1:
        yield from map(function, pieces)
        return
    waiting = iter(pieces)
    under_way: deque[Future[Result]] = deque()
    with ExitStack() as stack:
        if executor is None:
            executor = ThreadPoolExecutor(workers)
            stack.callback(executor.shutdown, wait=False)
        stack.callback(_cancel, under_way)
        while True:
            for piece in islice(waiting, _PIECES_A_WORKER * workers - len(under_way)):
                under_way.append(executor.submit(function, piece))
            if not under_way:
                return
            yield under_way.popleft().result()


def _cancel(futures: Iterable[Future[Result]]) -> None:
    for future in futures:
        future.cancel()
