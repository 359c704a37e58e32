"""Level studio: a board of one's own, and packs of levels."""

import streamlit as st

from pages.shared.board.settings import settings_panel
from pages.views.studio.own import own_board
from pages.views.studio.packs import level_packs

st.title("Level studio")
settings = settings_panel()
own_board(settings.recipe.rules)
level_packs(settings)
