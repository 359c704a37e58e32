"""Results that fill in as they come.

A *study* gives ever fuller results, of which the last is final. It runs on a thread of its own,
but only while the page *watches* it. So a click elsewhere on the page merely pauses it, and no
work goes on for a page that has been left.
"""

import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import CancelledError
from itertools import count
from typing import Any, Generic, TypeVar

import streamlit as st

from engine.work import Progress
from pages.shared.memo import Memo

Result = TypeVar("Result")
Start = Callable[[Progress], Iterator[Result]]

_LOOK_SECONDS = 0.1
_LOOKS_A_REPORT = 10
_PAUSE_SECONDS = 60.0

_finished: Memo[Any] = Memo(64)


def fill_in(
    name: str, key: Hashable, label: str, start: Start[Result], draw: Callable[[Result, str], None]
) -> Result:
    """Draw a study's results until it ends. `draw` is also given a key for its charts.

    A session has one study of each `name`, and a new `key` drops the one before.
    """
    bar, place = st.container(), st.empty()

    def watch(progress: Progress) -> Result | None:
        drawn = None
        for look in count():
            study = _study_for(name, key, start)
            latest = study.latest
            if _is_redraw(look) and latest is not None and latest is not drawn:
                with place.container():
                    draw(latest, f"{name}_{look}")
                drawn = latest
            if study.watch(_LOOK_SECONDS):
                break
            if look % _LOOKS_A_REPORT == _LOOKS_A_REPORT // 2:
                progress(study.share)
        return study.latest

    with bar:
        result: Result = _finished.get((name, key), label, watch)
    with place.container():
        draw(result, name)
    return result


class Study(Generic[Result]):
    def __init__(self, key: Hashable, start: Start[Result]) -> None:
        self.key = key
        self.latest: Result | None = None
        self.share = 0.0
        self.dropped = False
        self._error: Exception | None = None
        self._watched = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[start], daemon=True)
        self._thread.start()

    def watch(self, seconds: float) -> bool:
        """Let the study work for so long. Says whether it has ended."""
        self._watched.set()
        self._thread.join(seconds)
        self._watched.clear()
        if self._error:
            raise self._error
        return not (self._thread.is_alive() or self.dropped)

    def drop(self) -> None:
        self.dropped = True
        self._watched.set()

    def _run(self, start: Start[Result]) -> None:
        try:
            for result in start(self._report):
                self.latest = result
                self._report(self.share)
        except CancelledError:
            self.dropped = True
        except Exception as error:  # raised again where the page can show it
            self._error = error

    def _report(self, share: float) -> None:
        self.share = share
        if not self._watched.wait(_PAUSE_SECONDS) or self.dropped:
            raise CancelledError


def _is_redraw(look: int) -> bool:
    """Ever less often. New charts are hard work for a browser, and later results change little."""
    return look in (10, 30, 60) or look % 100 == 0


def _study_for(name: str, key: Hashable, start: Start[Result]) -> Study[Result]:
    slot = f"study_{name}"
    study: Study[Result] | None = st.session_state.get(slot)
    if study is None or study.key != key or study.dropped:
        if study:
            study.drop()
        study = st.session_state[slot] = Study(key, start)
    return study
