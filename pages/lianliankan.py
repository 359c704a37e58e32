"""Lianliankan boards: one board, made and solved before your eyes, and the methods compared."""

import streamlit as st

from engine.lianliankan.generation.generate import GaveUpError
from pages.shared.controls import linked_tabs, linked_toggle
from pages.shared.feedback import input_errors
from pages.views.boards import stage, tabs
from pages.views.boards.settings import sample_control, settings_panel

TABS = {
    "methods": ("Which method?", tabs.which_method),
    "work": ("Work and difficulty", tabs.work_and_difficulty),
    "map": ("Size and kinds", tabs.solvability_map),
    "shuffling": ("Shuffling", tabs.shuffle_curve),
    "stuck": ("Getting stuck", tabs.rearrangements),
    "article": ("Is the article right?", tabs.article),
}
# Without this, the page would jump as the finding and a tab fill.
ROOM_FOR_RESULTS = ".st-key-finding { min-height: 2lh } .st-key-boards_tab { min-height: 75vh }"

st.title("Can this Lianliankan board be cleared?")
st.markdown(
    "Two tiles of a kind go if a path with at most two corners joins them. "
    "The game is also called Onet, Shisen-Sho and 连连看."
)
table, side = st.columns([2, 1], gap="medium")
finding = side.container(key="finding")
usual_controls, facts, rare_controls = side.container(), side.container(), side.container()

settings = None
with table, input_errors():
    settings = settings_panel(usual_controls, rare_controls)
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
        sample = sample_control(settings)
    slow = "Compare the methods, which takes minutes at this size"
    if sample.is_quick or linked_toggle(st.toggle, slow, "compare"):
        st.html(f"<style>{ROOM_FOR_RESULTS}</style>")
        panels = linked_tabs("boards_tab", {name: label for name, (label, _) in TABS.items()})
        with finding, input_errors():
            tabs.show_finding(sample)
        for name, (_, show) in TABS.items():
            if panels[name].open:
                with panels[name], input_errors():
                    show(sample)
