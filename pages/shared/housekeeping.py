"""Keeping the server quick, and giving memory back when users leave.

The one use of Streamlit's internals in Python is in this file.
"""

import asyncio
import ctypes
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from streamlit.runtime import Runtime

from pages.shared.jobs import forget_results

_SECONDS_BETWEEN_ROUNDS = 15


@asynccontextmanager
async def housekeeping(_: object) -> AsyncIterator[None]:
    """The lifespan of the server."""
    # While one script runs, the server and the other sessions wait this long for each turn at the
    # interpreter. At the default of 5 ms a finished chart would queue behind the rest of its page.
    sys.setswitchinterval(0.0005)
    rounds = asyncio.create_task(_free_memory())
    yield
    rounds.cancel()


async def _free_memory() -> None:
    """An ended session is a cycle of references, which only a full collection frees.

    With numba loaded Python seldom starts one, and Streamlit's own, after each run, stalls every
    user. So that is turned off in `config.toml`, and done here by the clock.
    """
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)
        if not _count_sessions():
            forget_results()
        gc.collect()
        if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)  # glibc keeps freed pages otherwise


def _count_sessions() -> int:
    """Counting also drops those that have run out, which Streamlit keeps until the next comes."""
    return Runtime.instance()._session_mgr.num_sessions()
