"""Solve a board: whether a screenshot, a file or typed rows can be cleared, and how."""

from dataclasses import replace

import streamlit as st

from pages.shared.board.open_board import OpenBoard, on_show
from pages.shared.components import PAGES
from pages.shared.controls import take_link, true_or_false
from pages.shared.feedback import as_text, input_errors
from pages.shared.handover import take_passed
from pages.views.solve import answer, bringing
from pages.views.solve.state import SOLVING

solving = SOLVING.receive()
st.html(PAGES / "views/solve/page.css")
heading = st.container(
    horizontal=True, vertical_alignment="center", gap="xsmall", key="solve_heading"
)
heading.title("Solve a board", width="stretch")
bringing.listen_for_pastes()
with st.container(key="solve_notices"), input_errors():
    SOLVING.set(solving := bringing.read_picture(solving))
    if solving.error:
        st.error(as_text(solving.error), icon=":material/error:")
    if isinstance(passed := take_passed(), OpenBoard):
        SOLVING.set(solving := solving.showing(passed))
    elif take_link("new", true_or_false):
        SOLVING.set(solving := replace(solving, is_choosing=True))
SOLVING.send()

board, file = solving.board, solving.to_open or solving.file
if solving.is_choosing or not (board or file):
    bringing.show_start(solving)
    st.stop()

with heading:
    if board and not solving.to_open:
        st.markdown(on_show(board.source, board.is_edited), width="content")
        answer.rules_button(solving)
    another = SOLVING.on_click(lambda now: replace(now, is_choosing=True, error=""))
    st.button("Another board", icon=":material/upload:", **another)
with st.container(key="solve_file"):
    is_read = file is None or bringing.show_file(solving, file)
if board and is_read:
    answer.show_answer(solving, board)
