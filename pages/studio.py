"""Level studio: solve or draw one level, or plan and deal a whole campaign."""

import streamlit as st

from pages.shared.components import PAGES
from pages.shared.controls import linked_tabs
from pages.shared.feedback import input_errors
from pages.views.studio import campaign_tab, level_tab, tabs
from pages.views.studio.links import follow_link
from pages.views.studio.state import STUDIO

STUDIO.receive()
st.title("Level studio")
st.html(PAGES / "views/studio/studio.css")
with st.container(key="studio_link"), input_errors():
    follow_link()
STUDIO.send()

shown = linked_tabs(tabs.KEY, tabs.LABELS)
for name, show in ("level", level_tab.show), ("campaign", campaign_tab.show):
    if shown[name].open:
        with shown[name], input_errors():
            show(STUDIO.get())
