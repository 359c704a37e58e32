"""The engine's long calls as jobs, each remembered by its function and its arguments."""

from functools import partial
from typing import TypeVar

from engine.work import Progress
from pages.shared import jobs

Result = TypeVar("Result")


def solved(
    label: str, call: partial[Result], progress: Progress | None = None, heavy: bool = False
) -> Result:
    """`jobs.run` for a call that takes `progress` and whose arguments can be hashed."""
    key = call.func, call.args, tuple(call.keywords.items())
    return jobs.run(key, label, lambda progress: call(progress=progress), progress, heavy=heavy)
