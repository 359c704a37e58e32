"""Play Lianliankan: levels, a daily board or any board, in a game that is never stuck or lost."""

import streamlit as st

from engine.reports.boards import describe_rules
from pages.shared.controls import followed
from pages.shared.feedback import as_text
from pages.shared.handover import HANDOVER
from pages.views.play.dialogs import show_dialog
from pages.views.play.game import PLAYER, show_game, with_light
from pages.views.play.starting import address_of, arrive

st.title("Play Lianliankan")

with st.container(gap=None):
    with st.container():  # progress and notices come and go in here, so the game keeps its place
        player = PLAYER.receive()
        if PLAYER.name not in followed():
            player = arrive(player, st.query_params, HANDOVER.get())
        PLAYER.set(player := with_light(player))
        followed().add(PLAYER.name)
        HANDOVER.set(None)
        PLAYER.send()
        if (address := address_of(player.attempt)) != st.query_params.to_dict():
            st.query_params.from_dict(address)
        if player.notice:
            st.warning(as_text(player.notice), icon=":material/warning:")
            st.space("xxsmall")

    show_game(player, PLAYER.answered)

rules = describe_rules(player.attempt.game.rules)
st.caption(f"{rules} Lianliankan (连连看) is also known as Onet and Shisen-Sho.")

if player.dialog:
    show_dialog(player.dialog)
