"""Maze workshop: open a maze, see where its guests get stuck, fix it, and take it away."""

import streamlit as st

from engine.maze.grid import MAX_DESIGN_TILES
from engine.maze.rules import RULE_NAMES, RULES
from pages.views.controls import linked_choice
from pages.views.feedback import as_text
from pages.views.maze.drawing import show_guests
from pages.views.maze.solving import analysis_of
from pages.views.workshop import editor, figures, fixing, opening, saving
from pages.views.workshop.bench import bench, keep

editor.take_clicks()

st.title("Why do guests get stuck in your maze?")
upload, menu = st.columns([3, 2], vertical_alignment="bottom")
with upload:
    opening.upload_control()
with (menu := menu.container(horizontal=True)):
    opening.new_maze_control()
    opening.paste_control()
with st.container():
    opening.park_picker()

work = bench()
maze, is_editable = work.maze, work.maze.tile_count <= MAX_DESIGN_TILES
with menu:
    saving.save_control(work.current)
with st.container(gap="xsmall"):
    st.subheader(
        f"{as_text(work.current.name)} :gray[:small[{opening.size_in_words(maze)}]]", False
    )
    headline = st.container()
    for warning in work.current.warnings:
        st.warning(as_text(warning), icon=":material/warning:")

if is_editable:
    drawing, side = st.columns([3, 2], border=True)
    with drawing:
        editor.show_editor(work)
else:
    with (side := st.container()):
        st.caption(f"The editor holds {MAX_DESIGN_TILES:,} tiles, so this maze can't be changed.")
        st.button("Back to the last maze", on_click=lambda: keep(bench().moved(-1)))

if not maze.is_complete:
    headline.markdown("Guests can't use this maze, so it has no figures. It may be scenery.")
    side.info("It needs an exit, and an entrance that faces one of its tiles.")
    st.stop()

with side:
    with st.container(gap=None):
        analyses = {rule: analysis_of(maze, rule) for rule in RULES}
    both = list(analyses.values())
    headline.markdown(figures.in_words(both))
    if is_editable:
        rule = linked_choice(
            st.segmented_control,
            "Your game",
            "workshop_rule",
            RULE_NAMES,
            "openrct2",
            parameter="rule",
            required=True,
        )
        figures.compare_with_original(analyses[rule], work.current.original)
        advice, search = st.tabs(["Advice", "Search"], key="fix", on_change="rerun")
    else:
        show_guests(both, key="park", view="heat")

figures.show_cards(both)

if is_editable:
    figures.show_depth(both)
    with advice:
        changes = fixing.show_advice(analyses[rule]) if advice.open else ()
    with drawing:
        st.caption("The stronger the colour, the more time guests spend there. Crosses mark traps.")
        editor.lay_over_editor(analyses[rule], changes)
    if search.open:
        with search:
            fixing.show_search(maze, rule)
