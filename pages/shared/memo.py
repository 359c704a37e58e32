"""A bounded memory of results, for work that shows progress."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from engine.work import Progress
from pages.shared.feedback import progress_bar

Result = TypeVar("Result")


class Memo(Generic[Result]):
    """The latest results, shared by all sessions, so they must never be changed.

    Streamlit's caches won't do here: they replay a progress bar, and can't be interrupted by one.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: OrderedDict[Hashable, Result] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, label: str, work: Callable[[Progress], Result]) -> Result:
        """The result for `key`. If it is new, `work` finds it under a bar with this label."""
        with progress_bar(label) as progress:  # either way, so that the layout doesn't shift
            with self._lock:
                if key in self._results:
                    self._results.move_to_end(key)
                    return self._results[key]
            result = work(progress)
        with self._lock:
            self._results[key] = result
            if len(self._results) > self._size:
                self._results.popitem(last=False)
        return result
