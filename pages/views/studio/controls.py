"""What all of the studio's tabs share: the tabs themselves, uploads, and the scale of par."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import streamlit as st

from engine.lianliankan.difficulty.par import MAX_SCALE, MIN_SCALE
from pages.shared.board.open_board import OpenFile
from pages.views.studio.state import Studio
from pages.views.studio.storage import STUDIO

TABS = {"level": "One level", "campaign": "A campaign", "game": "Check my game"}
TABS_KEY = "studio_tab"
LASTING: dict[str, Any] = {"persist_state": "session"}
"""For a control that keeps its value while its panel is closed."""


def go_to(tab: str) -> None:
    """Open a tab, from a callback or before the tabs are drawn."""
    st.session_state[TABS_KEY] = TABS[tab]
    st.query_params["tab"] = tab


def uploader(label: str, key: str, change: Callable[[Studio, OpenFile], Studio]) -> None:
    def take() -> None:
        if upload := st.session_state[key]:
            STUDIO.set(change(STUDIO.get(), OpenFile(upload.name, upload.getvalue())))

    st.file_uploader(label, key=key, on_change=take)


def scale_control(key: str, look: Literal["secondary", "tertiary"] = "secondary") -> None:
    def change(studio: Studio, scale: float) -> Studio:
        return replace(studio, par_scale=round(scale, 2))

    scale = float(STUDIO.get().par_scale)
    label = "Scale par" if scale == 1 else f"Par × {scale:g}"
    with st.popover(label, type=look, icon=":material/timer:", key=f"{key}_panel"):
        control = STUDIO.bound(key, scale, change)
        st.number_input("Scale par by", MIN_SCALE, MAX_SCALE, step=0.05, **control)
        st.caption("Par is a model. If your testers take 90 s where par is 60 s, scale it by 1.5.")
