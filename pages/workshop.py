"""Maze workshop: open a maze, see where its guests get stuck, fix it, and take it away."""

import streamlit as st

from engine.maze.grid import MAX_EDITOR_TILES
from engine.maze.rules import GAMES
from pages.shared.maze.drawing import show_guests
from pages.shared.maze.solving import analysis_of
from pages.views.workshop import backup, editor, figures, fixing, opening, saving
from pages.views.workshop.bench import bench

backup.restore()
editor.take_clicks()

st.title("Why do guests get stuck in your maze?")
upload, beside_upload = st.columns([3, 2], vertical_alignment="bottom")
menu = beside_upload.container(horizontal=True)
with upload:
    opening.upload_control()
with menu:
    opening.new_maze_control()
    opening.paste_control()
with st.container():
    opening.park_picker()

work = bench()
maze, is_editable = work.maze, work.maze.tile_count <= MAX_EDITOR_TILES
with menu:
    saving.save_control(work.current)
    backup.back_up(work)
headline = opening.show_heading(work.current)

if is_editable:
    drawing, panel = st.columns([3, 2], border=True)
    with drawing:
        editor.show_editor(work)
else:
    with (panel := st.container(border=True)):
        editor.show_too_large()

if not maze.is_complete:
    headline.markdown("Guests can't use this maze, so it has no figures. It may be scenery.")
    panel.info("It needs an exit, and an entrance that faces one of its tiles.")
else:
    with panel.container(gap=None):
        rule = fixing.rule_control() if is_editable else GAMES[0]
        analyses = [analysis_of(maze, each) for each in GAMES]
    headline.markdown(figures.in_words(analyses))
    figures.show_cards(analyses)
    if is_editable:
        figures.show_depth(analyses)
        analysis = analyses[GAMES.index(rule)]
        with panel:
            figures.compare_with_original(analysis, work.current.original)
            advice, search = st.tabs(["Advice", "Search"], key="fix", on_change="rerun")
        with advice:
            changes = fixing.show_advice(analysis) if advice.open else ()
        with drawing:
            editor.lay_over_editor(analysis, changes)
        if search.open:
            with search:
                fixing.show_search(maze, rule)
    else:
        with panel:
            show_guests(analyses, key="park", view="heat")
