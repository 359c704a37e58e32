"""The game on the page, and the buttons that save, open and share it."""

import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.formats import write_code, write_game
from pages.shared.board.drawing import BOARD_STYLES
from pages.shared.board.words import describe_rules
from pages.shared.components import mount
from pages.shared.controls import download
from pages.shared.feedback import as_text
from pages.views.play import seating
from pages.views.play.table import Table, answer, table_data, unanswered


@st.fragment
def show_game() -> None:
    """A click reruns this alone."""
    with st.container():
        refusal = _open_file() if st.session_state.pop("has_new_file", False) else None
    sent = st.session_state.get("game", {}).get("input") or {}
    before: Table = st.session_state["table"]
    table = st.session_state["table"] = answer(before, sent)
    if any(action["type"] == "next" for action in unanswered(before, sent)):
        seating.ask_for_deal()
        st.rerun()
    data = table_data(table) | {"aside": seating.aside_to_keep()}
    mount(
        "views/play/play.js",
        BOARD_STYLES,
        "views/play/play.css",
        key="game",
        data=data,
        on_input_change=lambda: None,
    )
    game = table.game
    st.caption(
        f"{game.dealt.rows}×{game.dealt.cols}. {describe_rules(game.rules)} "
        "Keys on the board: arrows and Enter to pick, H for a hint, Z to undo, Y to redo."
    )
    _keepsakes(table, refusal)


def _keepsakes(table: Table, refusal: str | None) -> None:
    with st.container(horizontal=True):
        download("Save game", "lianliankan-game.json", lambda: write_game(table.saved))
        with st.popover("Open a file", icon=":material/folder_open:"):
            st.file_uploader("A saved game, or a board", key="game_file", on_change=_note_file)
            if refusal:
                st.error(as_text(refusal), icon=":material/error:")
        with st.popover("Share", icon=":material/link:"):
            code = write_code(table.game.dealt, table.game.rules, table.names)
            st.caption("This link holds the board itself, as it was dealt.")
            st.code(f"{st.context.url or ''}?board={code}", language=None, width=300)
        if seating.has_game_aside():
            label = "Back to my unfinished game"
            st.button(label, icon=":material/history:", on_click=seating.bring_back)


def _note_file() -> None:
    """A large file takes time, and a callback can show no progress."""
    st.session_state["has_new_file"] = st.session_state["game_file"] is not None


def _open_file() -> str | None:
    """Seat the game in the file, or return why not."""
    try:
        seating.open_file(st.session_state["game_file"].getvalue())
    except InputError as error:
        return str(error)
    return None
