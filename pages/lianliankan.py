"""Lianliankan boards: one board, made and solved before your eyes, and the methods compared."""

import streamlit as st

from engine.lianliankan.generation.generate import GaveUpError
from pages.shared.components import PAGES
from pages.shared.controls import linked_tabs
from pages.shared.feedback import input_errors
from pages.views.boards import comparison, experiments, stage, state

TABS = {
    "methods": ("Which method?", comparison.which_method),
    "work": ("Work and difficulty", comparison.work_and_difficulty),
    "map": ("Size and kinds", experiments.solvability_map),
    "shuffling": ("Shuffling", experiments.shuffle_curve),
    "stuck": ("Getting stuck", experiments.rearrangements),
    "article": ("Is the article right?", experiments.article),
}

if "levels" in st.query_params or "spread" in st.query_params:  # a link to a level pack
    st.switch_page(PAGES / "studio.py", query_params=st.query_params.to_dict())

st.title("Can this Lianliankan board be cleared?")
st.markdown(
    "Two tiles of a kind go if a path with at most two corners joins them. "
    "The game is also called Onet, Shisen-Sho and 连连看."
)
table, side = st.columns([2, 1], gap="medium")
usual_controls, facts, rare_controls = side.container(), side.container(), side.container()

settings = None
with table, input_errors():
    settings = state.settings_panel(usual_controls, rare_controls)
    try:
        shown = stage.make_board(settings)
    except GaveUpError as refusal:
        stage.offer_peeling(refusal)
    else:
        view = stage.show_stage(shown)
        with facts:
            stage.explain(view, shown)
            stage.show_facts(shown)
            stage.show_buttons(shown)

if settings:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("How should a game make its boards?", anchor=False)
        sample = state.sample_control(settings)
    if sample.is_quick or st.toggle("Compare the methods, which takes minutes at this size"):
        # Without this, a tab that is still empty would shorten the page and make it jump.
        st.html("<style>.st-key-boards_tab { min-height: 75vh }</style>")
        tabs = linked_tabs("boards_tab", {name: label for name, (label, _) in TABS.items()})
        for name, (_, show) in TABS.items():
            if tabs[name].open:
                with tabs[name], input_errors():
                    show(sample)
