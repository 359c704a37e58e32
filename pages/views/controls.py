"""Controls that several pages share."""

from collections.abc import Callable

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


def download(label: str, file_name: str, content: Callable[[], bytes | str]) -> None:
    """A button that builds its file when it is clicked."""
    st.download_button(label, content, file_name, on_click="ignore", icon=":material/download:")


def download_csv(label: str, file_name: str, table: Callable[[], pd.DataFrame]) -> None:
    download(label, file_name, lambda: table().to_csv(index=False))
