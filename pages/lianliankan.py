"""Lianliankan boards: one board with its solution, and how well each method makes solvable ones."""

from functools import partial

import streamlit as st

from engine.lianliankan import Puzzle, generate
from pages.shared.board.settings import sample_control, settings_panel
from pages.shared.board.verdict import show_verdict
from pages.shared.feedback import input_errors
from pages.views.boards import depth
from pages.views.boards.comparison import show_comparison
from pages.views.studio.own import own_board
from pages.views.studio.packs import level_packs

st.title("Can this Lianliankan board be cleared?")
st.markdown("Two tiles of a kind can go if a path with at most two corners joins them.")
settings = settings_panel()

with st.container(), input_errors():
    show_verdict(
        "level", Puzzle(generate(settings.recipe, settings.seed).board), settings.recipe.rules
    )

comparison = st.container(border=True)
with comparison.container(horizontal=True, vertical_alignment="center"):
    st.subheader("How often is a new board solvable?", anchor=False)
    sample = sample_control(settings)

# Without this, a tab that is still empty would shorten the page and make it jump.
st.html("<style>.st-key-boards_tab { min-height: 90vh }</style>")
work, by_size, shuffling, stuck, article, own, packs = st.tabs(
    [
        "Work and difficulty",
        "Size and kinds",
        "Shuffling",
        "Getting stuck",
        "The article",
        "Your own board",
        "Level packs",
    ],
    key="boards_tab",
    on_change="rerun",
)
for tab, show in [
    (by_size, partial(depth.solvability_map, sample)),
    (shuffling, partial(depth.shuffle_curve, sample)),
    (stuck, partial(depth.rearrangements, sample)),
    (article, partial(depth.article, sample)),
    (own, partial(own_board, settings.recipe.rules)),
    (packs, partial(level_packs, settings)),
]:
    if tab.open:
        with tab, input_errors():
            show()

# Last, because it can take long, and a tab that has just been opened should not wait for it.
with comparison:
    show_comparison(sample, details=work if work.open else None)
