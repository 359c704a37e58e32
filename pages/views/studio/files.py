"""The file that is open: its questions, the choice among its boards, and what else it can be."""

from dataclasses import replace

import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.campaign.plan import MAX_PLANNED
from engine.lianliankan.formats import BadBoard
from engine.lianliankan.formats.levels import played_by
from engine.lianliankan.formats.plans import is_plan
from engine.text import counted
from pages.shared.board.opening import Reading, read_asking
from pages.shared.feedback import as_text
from pages.shared.handover import play_button
from pages.views.studio.campaign_files import open_as_campaign, shapes_in
from pages.views.studio.editor import show_fixed
from pages.views.studio.level import OpenFile, level_of
from pages.views.studio.state import bound, go_on_with
from pages.views.studio.studio import Studio
from pages.views.studio.words import numbered


def file_section(studio: Studio, file: OpenFile) -> bool:
    """Whether the file is read beyond doubt, so that its board may be given a verdict."""
    try:
        reading = read_asking(file.key, file.data)
    except InputError as error:
        if is_plan(file.data):
            st.info("That is the plan of a campaign.", icon=":material/info:")
            st.button("Open as a campaign", type="primary", on_click=open_as_campaign, args=[file])
        else:
            st.error(as_text(str(error)), icon=":material/error:")
        return False
    if reading is None:
        return False
    entries = reading.file.entries
    index = min(file.shown[1], len(entries) - 1) if file.shown else 0
    if reading.file.questions:
        st.caption("The verdict waits for your answer. This is the board as it is read so far.")
        doubtful = next(entry for entry in (entries[index], *entries) if entry.questions)
        show_fixed("studio_as_read", level_of(doubtful, file.name, studio.level.draft.rules))
        return False
    if file.shown != (reading.options, index):
        studio = replace(studio, history=studio.history.without(file))
        go_on_with(_showing(studio, file, reading, index))
    if len(entries) > 1:
        _choice_of_board(studio, file, reading, index)
    return True


def _showing(studio: Studio, file: OpenFile, reading: Reading, index: int) -> Studio:
    entries = reading.file.entries
    source = file.name if len(entries) == 1 else f"board {index + 1:,} of {file.name}"
    level = level_of(entries[index], source, studio.level.draft.rules)
    return studio.showing(replace(level, file=replace(file, shown=(reading.options, index))))


def _choice_of_board(studio: Studio, file: OpenFile, reading: Reading, index: int) -> None:
    def change(studio: Studio, number: int) -> Studio:
        return _showing(studio, file, reading, number - 1)

    entries, puzzles, shapes = reading.file.entries, reading.file.puzzles, shapes_in(reading.file)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = bound(f"{file.key}_number", index + 1, change)
        st.number_input(f"Board, of {len(entries):,}", 1, len(entries), width=150, **number)
        deal = f"Deal a campaign on these {counted(len(entries), 'shape')}"
        st.button(deal if shapes else "Open as a campaign", on_click=open_as_campaign, args=[file])
        if not shapes and 1 < len(puzzles) <= MAX_PLANNED:
            rules = studio.level.draft.rules
            play_button([played_by(puzzle, rules) for puzzle in puzzles], key="studio_play_file")
    bad = [number for number, entry in enumerate(entries, 1) if isinstance(entry, BadBoard)]
    if bad and not shapes:
        st.warning(
            f"{numbered('Board', bad)} can’t be played as written. Choose a board to see why.",
            icon=":material/warning:",
        )
