"""Maze workshop: open a park, see where its guests get stuck, fix its mazes, and get it back."""

import streamlit as st

from engine.maze.grid import MAX_EDITOR_TILES
from pages.shared.components import PAGES
from pages.shared.feedback import as_text
from pages.shared.maze.drawing import show_guests
from pages.views.workshop import figures, fixing, opening, park, saving
from pages.views.workshop.settings import Settings, capacity_control, game_control, guests_control
from pages.views.workshop.state import WORKSHOP, show_editor

WORKSHOP.receive()
st.html(PAGES / "views/workshop/page.css")
st.title("Fix the mazes in your park")

# The places are laid out first, and then filled from the quickest to the slowest.
controls = st.container(key="controls", gap=None)
ways_in, ways_out = (
    column.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall")
    for column in controls.columns([5, 7], gap="medium", vertical_alignment="bottom")
)
refusal, mazes, heading, body, details = (st.container(gap="xsmall") for _ in range(5))
assumptions = st.container(horizontal=True)

with ways_out:
    rule = game_control()
with assumptions:
    settings = Settings(rule, guests_control())
with controls:
    opening.take_arrivals(settings)
workshop = WORKSHOP.get()
WORKSHOP.send()
if workshop.error:
    refusal.error(as_text(workshop.error), icon=":material/error:")
elif oldest := workshop.at_risk:
    refusal.warning(
        f"There is no room for more. If you open anything new, your edits to {as_text(oldest.name)}"
        " are dropped. To keep them, open it from **Other mazes** and save it.",
        icon=":material/warning:",
    )

project, copy = workshop.project, workshop.project.copy
maze, is_editable = copy.maze, copy.maze.tile_count <= MAX_EDITOR_TILES
with ways_in:
    opening.upload_control()
    opening.other_mazes_menu(workshop)
with assumptions:
    capacity = capacity_control(copy.found)
with heading:
    figures.show_name(project)
    answer = st.container(key="answer")
    for warning in copy.found.warnings:
        st.warning(as_text(warning), icon=":material/warning:")

drawing, fixes = body.columns([5, 7], gap="medium") if is_editable else (body, body)
drawing = drawing.container(gap="xsmall")
with drawing:
    if is_editable:
        show_editor(workshop)
    else:
        st.info(f"This maze is too large to change here: the limit is {MAX_EDITOR_TILES:,} tiles.")

if maze.is_complete:
    with drawing:
        analysis = settings.analyse(maze)
        was_usable = copy.is_changed and copy.found.maze.is_complete
        as_opened = settings.analyse(copy.found.maze) if was_usable else None
        answer.markdown(figures.in_words(analysis, as_opened))
        if is_editable:
            figures.show_heat(analysis, project.shut_in(copy))
        else:
            show_guests([analysis], key="large", view="heat", parameter="overview")
    with details:
        figures.show(analysis, capacity)
else:
    answer.markdown("Guests can’t use this maze, so it has no figures. It may be scenery.")
    fixes.info("To be used it needs an exit, and an entrance that faces one of its tiles.")

with ways_out:
    st.space("stretch")
    saving.save_control(workshop, settings, capacity)
if len(project.copies) > 1:
    with mazes.container(border=True, gap="xsmall"):
        park.show(workshop, settings)
if maze.is_complete and is_editable:
    with fixes:
        fixing.show(analysis)
