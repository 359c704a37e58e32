"""Maze escape: how long the comb of dead ends holds a guest under each pathing rule."""

import streamlit as st

from pages.shared.components import PAGES
from pages.shared.maze.drawing import show_guests
from pages.views.escape import answer, article, histogram, lengths, tables, why
from pages.views.escape.settings import settings_panel, tabs_control

TABS = {
    "why": ("Why it happens", why.show),
    "odds": ("Escape odds", lengths.show_odds),
    "lengths": ("Longer mazes", lengths.show_growth),
    "experiment": ("The experiment", article.show_experiment),
    "article": ("The article", article.show_claims),
    "figures": ("All figures", tables.show_figures),
}

st.html(PAGES / "views/escape/escape.css")
with st.container(key="first_screen", gap=None):
    st.title("How long to escape a RollerCoaster Tycoon 2 maze?", anchor=False)
    sentences = st.container(key="answer")
    settings = settings_panel()
    outcome = answer.outcome_of(settings)
    sentences.html(answer.in_words(outcome))
    show_guests(outcome.analyses, key="comb")
    histogram.show(outcome.chart, outcome.analyses)

tabs = tabs_control({name: label for name, (label, _) in TABS.items()})
for name, (_, show) in TABS.items():
    if tabs[name].open:
        with tabs[name]:
            show(outcome)

answer.prepare_neighbours(settings)
