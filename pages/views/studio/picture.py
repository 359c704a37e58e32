"""Solving from a screenshot: taking the picture in, and showing its reading over it."""

from base64 import b64decode
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.inputs import MAX_FILE_BYTES, MEGABYTE, InputError
from engine.lianliankan.board import MAX_SIDE
from engine.lianliankan.screenshot import Grid
from pages.shared import jobs
from pages.shared.components import hidden_key, mount, mount_hidden
from pages.shared.feedback import as_text, warn
from pages.views.studio import picture_reading
from pages.views.studio.level import Level
from pages.views.studio.picture_state import Screenshot, ToRead
from pages.views.studio.state import STUDIO, bound, go_on_with, on_click
from pages.views.studio.studio import Studio

_PASTE = "studio_pasted_picture"


def take(name: str, data: bytes) -> None:
    """From a callback: have this file read in the run that follows."""
    STUDIO.update(lambda studio: replace(studio, to_read=ToRead(name, data)))


def panel(studio: Studio) -> None:
    def on_change() -> None:
        if upload := st.session_state["studio_picture"]:
            take(upload.name, upload.getvalue())

    label = "Stuck in a game? Upload a screenshot (PNG, JPEG or WebP), or paste one with Ctrl+V."
    st.file_uploader(label, key="studio_picture", on_change=on_change)
    st.caption("The picture stays in your own session.")


def receive(studio: Studio) -> None:
    """Listen for a pasted picture, and read any picture that waits."""
    script = "views/studio/picture_paste.js"
    mount_hidden(script, _PASTE, {"mostBytes": MAX_FILE_BYTES}, on_file_change=_take_paste)
    if not (asked := studio.to_read):
        return
    studio = replace(studio, to_read=None)
    try:
        with st.spinner("Reading the picture"):
            shot = jobs.result(None, lambda _: picture_reading.read(asked))  # no key: not shared
    except InputError as error:
        STUDIO.set(studio)
        st.error(as_text(str(error)), icon=":material/error:")
    else:
        go_on_with(picture_reading.showing(studio, shot))


def _take_paste() -> None:
    if text := st.session_state[hidden_key(_PASTE)].file["base64"]:
        take("your pasted picture", b64decode(text))
    else:
        warn(f"The picture is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")


def what_is_missing(level: Level) -> str:
    """In place of a verdict, while the reading gives no board."""
    if level.draft.odd_cells:
        return (
            ":orange-badge[:material/rule: Check the reading] **The tiles marked red don’t pair "
            "up.** One may be misread, or they may be stones."
        )
    return (
        ":orange-badge[:material/search_off: No board] **No board was found in the picture.** "
        "If it has one, drag the box around the tiles, and set the rows and columns."
    )


def show_reading(studio: Studio, shot: Screenshot) -> None:
    level, as_read = studio.level, shot.reading.cells
    grid, cells = picture_reading.grid_of(level, shot), level.draft.cells
    data = {
        "picture": {"src": shot.preview, "size": shot.picture.box[2:]},
        "grid": grid._asdict(),
        "kinds": cells.ravel().tolist(),
        "faces": dict(level.faces),
        "doubtful": [
            row * grid.cols + col
            for row, col in shot.reading.doubtful
            if row < grid.rows and col < grid.cols and cells[row, col] == as_read[row, col]
        ],
        "canUndo": bool(studio.history.past),
        "answered": STUDIO.answered,
    }
    mount("views/studio/picture.js", "views/studio/picture.css", key="studio_reading", data=data)


def grid_controls(level: Level, shot: Screenshot) -> None:
    def with_side(grid: Grid, side: str, studio: Studio, length: int) -> Studio:
        rows, cols = (length, grid.cols) if side == "Rows" else (grid.rows, length)
        asked = ToRead(shot.name, shot.picture, grid.box, (rows, cols), is_size_given=True)
        return replace(studio, to_read=asked)

    grid = picture_reading.grid_of(level, shot)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for side, length in ("Rows", grid.rows), ("Columns", grid.cols):
            control = bound(f"studio_picture_{side}", length, partial(with_side, grid, side))
            st.number_input(side, 1, MAX_SIDE, width=130, **control)
        anew = on_click(lambda studio: replace(studio, to_read=ToRead(shot.name, shot.picture)))
        st.button("Reset", help="Find the board again, without your changes.", **anew)
    st.caption("A picture doesn’t show the rules. Set them as in your game:")
