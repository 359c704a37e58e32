"""Telling the user what is going on: progress, compiling and bad input."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from numba.core import event
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx

from engine.inputs import InputError
from engine.work import CORES, Progress

WORKERS = max(1, CORES - 1)
"""The cores that one session's long job may take. One is left to answer everyone else."""

_SECONDS_BEFORE_BAR = 0.3
_SECONDS_BETWEEN_UPDATES = 0.1


def as_text(text: str) -> str:
    """Markdown that shows `text` as it is. Every name and message from a user goes through it."""
    # Streamlit finds emoji codes, colours and addresses after it has read the escapes, so a
    # word joiner also follows the characters that start those.
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
    return re.sub(r"\\[:@](?=\S)|(?<=www)\\\.", "\\g<0>\u2060", escaped)


@contextmanager
def input_errors() -> Iterator[None]:
    """Show an `InputError` as a message, and carry on after the block."""
    try:
        yield
    except InputError as error:
        st.error(as_text(str(error)), icon=":material/error:")


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar that appears if the work lasts. Each update lets Streamlit drop stale work."""
    slot, shown = st.empty(), False
    due = time.monotonic() + _SECONDS_BEFORE_BAR

    def report(share: float) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            slot.progress(min(1.0, max(0.0, share)), label)
            due, shown = time.monotonic() + _SECONDS_BETWEEN_UPDATES, True

    try:
        yield report
    finally:
        if shown:
            slot.empty()


@contextmanager
def compile_notice() -> Iterator[None]:
    """Say so while the block waits for numba, which happens once after each install."""
    notice = _CompileNotice()
    with event.install_listener("numba:compile", notice):
        yield
    if notice.shown:
        notice.slot.empty()


class _CompileNotice(event.Listener):
    def __init__(self) -> None:
        self.slot = st.empty()
        self.session = get_script_run_ctx()
        self.shown = False

    def on_start(self, _: event.Event) -> None:
        if not self.shown:
            self.shown = True
            # numba calls this on whichever thread compiles, where Streamlit must not raise.
            add_script_run_ctx(threading.Thread(target=self._show), self.session).start()

    def on_end(self, _: event.Event) -> None:
        """The notice stays until the page is done, since more kernels usually follow."""

    def _show(self) -> None:
        self.slot.info(
            "Compiling the engine for this computer. This happens only once.",
            icon=":material/hourglass_top:",
        )
