"""Controls for a level's rules and size, and for the scale of par."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

import streamlit as st

from engine.lianliankan.board import MAX_SIDE
from engine.lianliankan.difficulty.par import MAX_SCALE, MIN_SCALE
from engine.lianliankan.editing.draft import Draft
from pages.shared.board.words import GRAVITY_LABELS
from pages.views.studio.state import STUDIO, bound
from pages.views.studio.studio import Studio


def rules_controls(draft: Draft) -> None:
    def with_rule(name: str, studio: Studio, value: Any) -> Studio:
        draft = studio.level.draft
        return studio.with_draft(replace(draft, rules=replace(draft.rules, **{name: value})))

    shift = bound("studio_shift", draft.rules.shift, partial(with_rule, "shift"))
    st.selectbox("Gravity", list(GRAVITY_LABELS), format_func=GRAVITY_LABELS.__getitem__, **shift)
    outside = bound("studio_outside", draft.rules.outside, partial(with_rule, "outside"))
    st.toggle("Links may run around the board", **outside)


def size_control(draft: Draft) -> None:
    def with_side(axis: int, studio: Studio, length: int) -> Studio:
        size = list(studio.level.draft.cells.shape)
        size[axis] = length
        return studio.with_draft(studio.level.draft.resized(*size))

    with st.popover("Size", key="studio_size"):
        for axis, label in enumerate(["Rows", "Columns"]):
            side = bound(f"studio_{label}", draft.cells.shape[axis], partial(with_side, axis))
            st.number_input(label, 1, MAX_SIDE, **side)
        st.caption("Cells come and go at the bottom and on the right.")


def scale_control(key: str, look: Literal["secondary", "tertiary"] = "secondary") -> None:
    def change(studio: Studio, scale: float) -> Studio:
        return replace(studio, par_scale=round(scale, 2))

    scale = float(STUDIO.get().par_scale)
    label = "Scale par" if scale == 1 else f"Par × {scale:g}"
    with st.popover(label, type=look, icon=":material/timer:", key=f"{key}_panel"):
        control = bound(key, scale, change)
        st.number_input("Scale par by", MIN_SCALE, MAX_SCALE, step=0.05, **control)
        st.caption("Par is a model. If your testers take 90 s where par is 60 s, scale it by 1.5.")
