"""Maze escape: how long the comb of dead ends holds a guest under each pathing rule."""

import streamlit as st

from engine.maze import comb
from pages.shared.maze.drawing import show_guests
from pages.shared.maze.headline import times_card
from pages.shared.maze.solving import analysis_of
from pages.views.escape import answer, depth
from pages.views.escape.settings import deadline_control, settings_panel

st.title("How long to escape a RollerCoaster Tycoon 2 maze?")
headline = st.container(gap=None)
settings = settings_panel()
maze = comb(settings.length, settings.mirror)
*cards, deadline_card = st.columns(len(settings.rules) + 1, border=True)
guests_card, histogram_card = st.container(border=True), st.container(border=True)

with headline:
    analyses = [analysis_of(maze, rule, settings.energy) for rule in settings.rules]
    histograms = answer.histograms_of(analyses, settings.guests, settings.seed)
with histogram_card:  # sent first, since the browser takes longest to draw it
    answer.show_histogram(histograms, settings.guests)

headline.markdown(answer.in_words(analyses))
for analysis, card in zip(analyses, cards, strict=True):
    with card:
        times_card(analysis)
with deadline_card:
    deadline = deadline_control()
    answer.show_chances(analyses, deadline)
with guests_card:
    show_guests(analyses, key="comb")

why, over_time, by_length, experiment, verdicts = st.tabs(
    ["Why it happens", "Over time", "Longer mazes", "The experiment", "The article"],
    key="escape_tab",
    on_change="rerun",
)
if why.open:
    with why:
        depth.why(settings)
if over_time.open:
    with over_time:
        depth.over_time(analyses, deadline, settings)
if by_length.open:
    with by_length:
        depth.by_length(settings.energy)
if experiment.open:
    with experiment:
        depth.experiment(settings)
if verdicts.open:
    with verdicts:
        depth.verdicts()
