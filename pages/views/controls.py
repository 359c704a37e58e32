"""Controls that several pages share."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from engine.inputs import MAX_SEED


def seed_control() -> int:
    return st.number_input(
        "Seed",
        min_value=0,
        max_value=MAX_SEED,
        value=1,
        key="seed",
        bind="query-params",
        help="The same seed gives the same result, so a link shows others what you see.",
    )


def linked_choice(
    widget: Callable[..., Any],
    label: str,
    key: str,
    labels: Mapping[str, str],
    default: str,
    **options: Any,
) -> str:
    """One of the keys of `labels`, chosen with `widget` and kept in the URL as `key`.

    Streamlit's own binding would put the label in the URL, where rewording it would break links.
    """
    if st.session_state.get(key) not in labels:
        linked = st.query_params.get(key)
        st.session_state[key] = linked if linked in labels else default
    value: str = widget(
        label, list(labels), format_func=labels.get, key=key, persist_state="session", **options
    )
    if value == default:
        st.query_params.pop(key, None)
    elif st.query_params.get(key) != value:
        st.query_params[key] = value
    return value


def download(label: str, file_name: str, content: Callable[[], bytes | str]) -> None:
    """A button that builds its file when it is clicked."""
    st.download_button(label, content, file_name, on_click="ignore", icon=":material/download:")


def download_csv(label: str, file_name: str, table: Callable[[], pd.DataFrame]) -> None:
    download(label, file_name, lambda: table().to_csv(index=False))
