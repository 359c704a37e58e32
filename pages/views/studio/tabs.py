"""The studio's two tabs."""

import streamlit as st

KEY = "studio_tab"
LABELS = {"level": "One level", "campaign": "A campaign"}


def go_to(name: str) -> None:
    """From a callback, or before the tabs are drawn."""
    st.session_state[KEY] = LABELS[name]
    st.query_params["tab"] = name
