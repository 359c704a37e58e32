"""Controls that several pages share.

A *linked* control keeps its value in the URL, and through a change of page. Streamlit's own
binding won't do: it puts a choice's label in the URL, where rewording it would break links, and
it fails on a number such as `inf`.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from engine.inputs import MAX_SEED

Value = TypeVar("Value", str, int)


def seed_control() -> int:
    about = "The same seed gives the same result, so a link shows others what you see."
    return linked_number(st.number_input, "Seed", "seed", range(MAX_SEED + 1), 1, help=about)


def linked_choice(
    widget: Callable[..., Any],
    label: str,
    key: str,
    labels: Mapping[str, str],
    default: str,
    *,
    parameter: str | None = None,
    **options: Any,
) -> str:
    """One of the keys of `labels`, chosen with `widget`. The URL calls it `parameter` or `key`."""
    show = partial(widget, label, list(labels), format_func=labels.get, **options)
    return _linked(
        show, key, parameter or key, default, lambda text: text if text in labels else None
    )


def own_choices(key: str, parameter: str, pattern: str) -> list[str]:
    """What a link or the user has put in a linked choice, so that it can join the list."""
    texts = st.query_params.get(parameter, ""), st.session_state.get(key) or ""
    return [text for text in texts if re.fullmatch(pattern, text)]


def linked_number(
    widget: Callable[..., Any],
    label: str,
    key: str,
    values: range,
    default: int,
    *,
    parameter: str | None = None,
    **options: Any,
) -> int:
    """One of `values`, chosen with `st.slider` or `st.number_input`."""

    def read(text: str) -> int | None:
        return int(text) if re.fullmatch("[0-9]{1,18}", text) and int(text) in values else None

    show = partial(widget, label, values[0], values[-1], **options)
    return _linked(show, key, parameter or key, default, read)


def _linked(
    show: Callable[..., Value],
    key: str,
    parameter: str,
    default: Value,
    read: Callable[[str], Value | None],
) -> Value:
    text = st.query_params.get(parameter, "")
    # Only at first does the URL decide. Later it can lag behind a slider that moves fast.
    if read(str(st.session_state.get(key, ""))) is None:
        linked = read(text)
        st.session_state[key] = default if linked is None else linked
    value = show(key=key, persist_state="session")
    if value == default:
        st.query_params.pop(parameter, None)
    elif text != str(value):
        st.query_params[parameter] = str(value)
    return value


def download(label: str, file_name: str, content: Callable[[], bytes | str]) -> None:
    """A button that builds its file when it is clicked."""
    st.download_button(label, content, file_name, on_click="ignore", icon=":material/download:")


def download_csv(label: str, file_name: str, table: Callable[[], pd.DataFrame]) -> None:
    download(label, file_name, lambda: table().to_csv(index=False))
