"""Level studio: draw and repair one level, deal a campaign, or check a game's own levels."""

from dataclasses import replace

import streamlit as st

from pages.shared.board.open_board import OpenFile
from pages.shared.components import PAGES
from pages.shared.controls import linked_tabs
from pages.shared.feedback import input_errors
from pages.shared.handover import take_passed
from pages.views.studio import campaign_tab, game_tab, level_tab
from pages.views.studio.storage import STUDIO
from pages.views.studio.widgets import TABS, TABS_KEY, go_to

studio = STUDIO.receive()
st.title("Level studio")
st.html(PAGES / "views/studio/studio.css")
with st.container(), input_errors():
    is_linked = "board" in st.query_params
    if isinstance(work := take_passed(), OpenFile):
        STUDIO.set(replace(studio, campaign_file=work))
        go_to("campaign")
    elif work:
        STUDIO.set(studio.showing(work, is_editing=not is_linked))
        go_to("level")
STUDIO.send()

tabs = linked_tabs(TABS_KEY, TABS)
for name, view in {"level": level_tab, "campaign": campaign_tab, "game": game_tab}.items():
    if tabs[name].open:
        with tabs[name], input_errors():
            view.show(STUDIO.get())
