"""Long work. Everything that a page waits for goes through this module.

A *job* is a piece of work on a thread of its own, known by a *key* that holds its whole input,
such as `("analysis", maze, rule)`. So only someone who brings the same input can get its result.

- Results are remembered, up to a size, and shared by all sessions. Never change one.
- Sessions that ask for the same key at once wait for the same job.
- A job works only while someone *watches* it. A moved slider pauses it at its next report of
  progress, and it is cancelled unless the page soon asks for it again.
- *Heavy* jobs, which can take gigabytes, run one at a time.

Work must not call Streamlit, whose own caches won't do here: they replay a progress bar, and
can't be interrupted by one.
"""

import copy
import gc
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import count
from types import FunctionType, ModuleType
from typing import Any, Generic, TypeVar, cast

import numpy as np
import streamlit as st
from cachetools import LRUCache

from engine.inputs import MEGABYTE, InputError
from engine.work import CORES, Progress, silent
from pages.shared.feedback import progress_bar

Result = TypeVar("Result")
Task = Callable[[Progress], Result]

WORKERS = max(1, CORES - 1)
"""The cores that one job may take. One is left to answer everyone else."""

MEMORY_BYTES = 48 * MEGABYTE
PAUSE_SECONDS = 5.0
"""How long a job that no one watches waits to be asked for again."""

_LOOK_SECONDS = 0.05
_SECONDS_BEFORE_PREPARING = 0.3  # for the page that has just run to be sent and drawn
_REDRAW_LOOKS = 4, 20, 60, 120, 200
"""New charts are hard work for a browser, and later results change little."""


def run(
    key: Hashable | None,
    label: str,
    work: Task[Result],
    progress: Progress | None = None,
    *,
    heavy: bool = False,
) -> Result:
    """The result of `work`, under a progress bar if it lasts, unless the caller has its own.

    With None for a key, the result is neither shared nor remembered.
    """
    with nullcontext(progress) if progress else progress_bar(label) as bar:
        return result(key, work, bar, heavy=heavy)


def solved(
    label: str, call: partial[Result], progress: Progress | None = None, heavy: bool = False
) -> Result:
    """`run` for a call that takes `progress` and whose arguments can be hashed."""
    key = call.func, call.args, tuple(call.keywords.items())
    return run(key, label, lambda progress: call(progress=progress), progress, heavy=heavy)


def result(
    key: Hashable | None, work: Task[Result], progress: Progress = silent, *, heavy: bool = False
) -> Result:
    """`run` with no bar."""
    with _watching(key, lambda progress: [work(progress)], heavy) as job:
        while not job.wait(progress):
            pass
        return job.outcome()


def stream(
    key: Hashable,
    label: str,
    results: Task[Iterable[Result]],
    draw: Callable[[Result, str], None],
) -> Result:
    """Draw ever fuller `results` as they come, and return the last.

    `draw` is also given a key for its charts, which is `label` for the final result.
    """
    with progress_bar(label) as progress, _watching(key, results, heavy=False) as job:
        place, drawn = st.empty(), None
        for look in count(1):
            if job.wait(progress):
                break
            is_due = look in _REDRAW_LOOKS or look % _REDRAW_LOOKS[-1] == 0
            if is_due and (latest := job.latest) is not drawn:
                with place.container():
                    draw(cast(Result, drawn := latest), f"{label} {look}")
    with place.container():
        draw(job.outcome(), label)
    return job.outcome()


def prepare(works: Mapping[Hashable, Task[Any]]) -> None:
    """Do these in the background, in order, in case they are asked for next.

    They are dropped as soon as a page waits for any other job, or a later call takes their place.
    """
    global _to_prepare
    _to_prepare = works
    _preparer.submit(_prepare, works)


def forget_results() -> None:
    with _lock:
        _finished.clear()


class _Job(Generic[Result]):
    def __init__(self, key: Hashable, results: Task[Iterable[Result]], heavy: bool) -> None:
        self.key = key
        self.latest: Result | None = None
        self.watchers = 0
        self._share = 0.0
        self._error: Exception | None = None
        self._ended = threading.Event()
        threading.Thread(target=self._run, args=[results, heavy], daemon=True).start()

    def wait(self, progress: Progress) -> bool:
        """Wait a moment, pass on the news, and say whether the job has ended."""
        if self._ended.wait(_LOOK_SECONDS):
            return True
        progress(self._share)
        return False

    def outcome(self) -> Result:
        if isinstance(self._error, InputError):
            raise copy.copy(self._error)  # a traceback would tie the caller to a remembered job
        if self._error:
            raise self._error
        return cast(Result, self.latest)

    def _run(self, results: Task[Iterable[Result]], heavy: bool) -> None:
        try:
            with self._turn() if heavy else nullcontext():
                for latest in results(self._report):
                    self.latest = latest
        except CancelledError:
            return
        except InputError as error:  # remembered too, since the same input is refused again
            self._error = copy.copy(error)
        except Exception as error:
            self._error = error
        self._finish()

    def _finish(self) -> None:
        is_remembered = self.key is not None and isinstance(self._error, InputError | None)
        # A result too large for the memory counts as half of it, or each run would repeat the job.
        self.size = min(_size_of(self), MEMORY_BYTES // 2) if is_remembered else 0
        with _lock:
            _running.pop(self.key, None)
            if is_remembered:
                _finished[self.key] = self
        self._ended.set()

    def _report(self, share: float) -> None:
        self._share = share
        with _lock:
            if not _lock.wait_for(lambda: self.watchers, PAUSE_SECONDS):
                if _running.get(self.key) is self:
                    del _running[self.key]
                raise CancelledError

    @contextmanager
    def _turn(self) -> Iterator[None]:
        while not _heavy_turn.acquire(timeout=_LOOK_SECONDS):
            self._report(0.0)
        try:
            yield
        finally:
            _heavy_turn.release()


_lock = threading.Condition()
_heavy_turn = threading.Lock()
_running: dict[Hashable, _Job[Any]] = {}
_finished: LRUCache[Hashable, _Job[Any]] = LRUCache(MEMORY_BYTES, getsizeof=lambda job: job.size)
_preparer = ThreadPoolExecutor(1)
_to_prepare: Mapping[Hashable, Task[Any]] = {}


@contextmanager
def _watching(
    key: Hashable | None, results: Task[Iterable[Result]], heavy: bool
) -> Iterator[_Job[Result]]:
    with _lock:
        job = _finished.get(key) or _running.get(key)
        if job is None:
            job = _Job(key, results, heavy)
            if key is not None:
                _running[key] = job
        job.watchers += 1
        _lock.notify_all()
    try:
        yield job
    finally:
        with _lock:
            job.watchers -= 1


def _prepare(works: Mapping[Hashable, Task[Any]]) -> None:
    if works is _to_prepare:
        time.sleep(_SECONDS_BEFORE_PREPARING)
    for key, work in works.items():
        with _lock:
            is_busy = any(job.watchers for job in _running.values())
        if is_busy or works is not _to_prepare:
            return
        result(key, work)


def _size_of(root: object) -> int:
    """The bytes of an object and of all that it holds."""
    seen: set[int] = set()
    waiting, size = [root], 0
    while waiting:
        held = waiting.pop()
        if id(held) not in seen and not isinstance(held, type | ModuleType | FunctionType):
            seen.add(id(held))
            size += sys.getsizeof(held)
            waiting += [held.base] if isinstance(held, np.ndarray) else gc.get_referents(held)
    return size
