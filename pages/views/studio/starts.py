"""The ways to start a level. Each has a panel, which closes once its board is on show."""

from dataclasses import replace

import numpy as np
import streamlit as st

from engine.lianliankan.board import MAX_SIDE
from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.generation.recipe import Recipe
from engine.lianliankan.screenshot import is_picture
from pages.shared.board.words import SHAPE_LABELS
from pages.shared.feedback import input_errors
from pages.views.studio import picture
from pages.views.studio.dealing import dealt, risk_control
from pages.views.studio.level import NOTHING, Level, OpenFile
from pages.views.studio.state import LASTING, STUDIO, bound, go_on_with, on_click
from pages.views.studio.studio import Studio

_STARTS = {
    "shape": "Shape",
    "blank": "Blank",
    "paste": "Paste",
    "file": "File",
    "picture": "Picture",
}
_EXAMPLE = "cat owl dog fox\ndog  .   .  owl\nfox cat bee bee"
_HOW_TO_PASTE = (
    "One row on a line, or an array from your code. Tiles are numbers, letters, words or emoji, "
    "and 0 or . is an empty cell."
)


def start_control(studio: Studio) -> None:
    st.markdown("Start from", width="content")
    st.segmented_control(
        "Start from",
        list(_STARTS),
        format_func=_STARTS.__getitem__,
        label_visibility="collapsed",
        **bound("studio_start", studio.start, lambda studio, start: replace(studio, start=start)),
    )


def start_panel(studio: Studio) -> None:
    panels = {
        "shape": _shape,
        "blank": _blank,
        "paste": _paste,
        "file": _file,
        "picture": picture.panel,
    }
    if studio.start:
        with st.container(border=True), input_errors():
            panels[studio.start](studio)


def _shape(studio: Studio) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names, label = list(SHAPE_LABELS), SHAPE_LABELS.__getitem__
        shape = st.selectbox("Shape", names, 1, label, "studio_shape", width=140, **LASTING)
        rows, cols = _size_controls()
        stones = st.number_input(
            "Stones", 0, MAX_SIDE**2, key="studio_stones", width=100, **LASTING
        )
        band = risk_control("studio_shape_risk")
        is_asked = st.button("Deal", type="primary")
    if is_asked:
        recipe = Recipe(rows, cols, rules=studio.level.draft.rules, layout=shape, stones=stones)
        level = dealt(recipe, band, f"a new {rows}×{cols} {shape}")
        go_on_with(replace(studio.showing(level), start=None))


def _blank(studio: Studio) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        draft = Draft(np.zeros(_size_controls(), np.int32), studio.level.draft.rules)
        if st.button("Start drawing", type="primary"):
            go_on_with(replace(studio.showing(Level(draft, "a blank grid")), start=None))


def _paste(studio: Studio) -> None:
    with st.form("studio_paste", border=False):
        st.text_area(
            "Paste a board", placeholder=_EXAMPLE, height=130, key="studio_text", **LASTING
        )
        st.caption(_HOW_TO_PASTE)
        st.form_submit_button("Solve", type="primary", **on_click(_with_paste))


def _file(studio: Studio) -> None:
    label = "Text, CSV or JSON with one board or many, a list of shapes, a pack or a saved game"
    st.file_uploader(label, key="studio_upload", on_change=_take_upload)


def _size_controls() -> tuple[int, int]:
    rows, cols = (
        st.number_input(label, 1, MAX_SIDE, usual, key=f"studio_new_{label}", width=100, **LASTING)
        for label, usual in (("Rows", 9), ("Columns", 11))
    )
    return rows, cols


def _with_paste(studio: Studio) -> Studio:
    """An empty box stands for the example that it shows."""
    text = st.session_state["studio_text"]
    return _opening(studio, OpenFile("your paste", text if text.strip() else _EXAMPLE))


def _take_upload() -> None:
    if not (upload := st.session_state["studio_upload"]):
        return
    if is_picture(data := upload.getvalue()):
        picture.take(upload.name, data)
    else:
        STUDIO.update(lambda studio: _opening(studio, OpenFile(upload.name, data)))


def _opening(studio: Studio, file: OpenFile) -> Studio:
    error = "It was not read to the end. Open it again."  # seen only if a reload comes first
    level = Level(Draft(NOTHING, studio.level.draft.rules), file.name, error=error, file=file)
    return replace(studio.showing(level), start=None)
