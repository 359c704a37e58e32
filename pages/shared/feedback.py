"""Telling the user what is going on: progress and bad input."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from engine.inputs import InputError
from engine.work import Progress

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


def warn(text: str) -> None:
    """A passing message, for a fault that the page has got round."""
    st.toast(as_text(text), icon=":material/warning:", duration="long")


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar that appears if the work lasts. Each report lets Streamlit drop a stale run."""
    slot, shown = st.empty(), False
    due = time.monotonic() + _SECONDS_BEFORE_BAR

    def report(share: float) -> None:
        nonlocal due, shown
        st.session_state.get("visit")  # any use of the session lets Streamlit interrupt the script
        if time.monotonic() >= due:
            slot.progress(min(1.0, max(0.0, share)), label)
            due, shown = time.monotonic() + _SECONDS_BETWEEN_UPDATES, True

    try:
        yield report
    finally:
        if shown:
            slot.empty()
