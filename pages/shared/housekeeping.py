"""Keeping the server quick, and giving memory back when users leave.

The one use of Streamlit's internals in Python is in this file.
"""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from starlette.websockets import WebSocketDisconnected
from streamlit.runtime import Runtime

from engine.inputs import MEGABYTE
from pages.shared import startup
from pages.shared.jobs import forget_results

_SECONDS_BETWEEN_ROUNDS = 15
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from glibc's malloc.h


@asynccontextmanager
async def housekeeping(_: object) -> AsyncIterator[None]:
    """The lifespan of the server."""
    # While one script runs, the server and the other sessions wait this long for each turn at the
    # interpreter. At the default of 5 ms a finished chart would queue behind the rest of its page.
    sys.setswitchinterval(0.0005)
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)  # the heaps of other threads are never trimmed in full
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, MEGABYTE)  # a large array goes back once it is freed
    startup.start()
    rounds = asyncio.create_task(_free_memory())
    yield
    rounds.cancel()


async def _ignore(*_: object) -> None:
    pass


EXCEPTION_HANDLERS: dict[Any, Any] = {WebSocketDisconnected: _ignore}
"""Streamlit would log a traceback for a tab that is closed while it is being sent a page."""


async def _free_memory() -> None:
    """An ended session is a cycle of references, which only a full collection frees.

    With numba loaded Python seldom starts one, and Streamlit's own, after each run, stalls every
    user. So that is turned off in `config.toml`, and done here by the clock.
    """
    is_in_use = False
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)
        was_in_use, is_in_use = is_in_use, _count_sessions() > 0
        if was_in_use and not is_in_use:
            forget_results()
            await asyncio.to_thread(startup.work_ahead)
        gc.collect()
        if _GLIBC:
            _GLIBC.malloc_trim(0)  # glibc keeps freed pages otherwise


def _count_sessions() -> int:
    """Counting also drops those that have run out, which Streamlit keeps until the next comes."""
    return Runtime.instance()._session_mgr.num_sessions()
