"""Play Lianliankan: a game that rearranges its tiles whenever no move is left."""

import streamlit as st

from engine.lianliankan.formats import read_size
from pages.shared.board.settings import deal_controls
from pages.shared.feedback import input_errors
from pages.views.play import seating
from pages.views.play.game import show_game

st.title("Play Lianliankan")

with st.container(gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Next game", width="content")
        size, band, rules = deal_controls(on_change=seating.ask_for_deal)
        st.button("New game", on_click=seating.ask_for_deal, icon=":material/refresh:")
    with input_errors():
        seating.follow_link()
    if not seating.greet_browser():
        st.stop()
    if seating.wants_deal():
        with input_errors():
            seating.deal(read_size(size), band, rules)

if seating.seated():
    show_game()
