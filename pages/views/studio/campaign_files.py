"""Opening a plan, a pack or a list of shapes as a campaign."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.board import Rules
from engine.lianliankan.campaign.plan import check_level_count
from engine.lianliankan.campaign.proposal import plan_for_shapes
from engine.lianliankan.formats.packs import graded_level_of, par_scale_of, played_by
from engine.lianliankan.formats.plans import is_plan
from engine.lianliankan.formats.puzzle import BadBoard, BoardFile
from engine.text import numbered
from engine.work import Progress, part_of
from pages.shared import jobs
from pages.shared.board.open_board import OpenFile, shapes_in
from pages.shared.board.opening import Answers, import_dialog
from pages.shared.feedback import as_text, input_errors
from pages.views.studio.state import Campaign, Studio, campaign_of
from pages.views.studio.storage import STUDIO
from pages.views.studio.table_dialog import table_dialog

MOST_NOTES = 5


def file_section(studio: Studio, file: OpenFile) -> None:
    """Open the file. This section then goes, and so is seen only for a question or a fault."""
    with st.container(border=True):
        st.markdown(f"Opening **{as_text(file.name)}**")
        with input_errors():
            if opened := _plan(studio, file) if is_plan(file.data) else _boards(studio, file):
                STUDIO.rerun_with(replace(opened, campaign_file=None, chosen=1))
        st.button("Close it", **STUDIO.on_click(lambda studio: replace(studio, campaign_file=None)))


def _plan(studio: Studio, file: OpenFile) -> Studio | None:
    """The studio with this plan. None while the user has a question to answer."""
    table = table_dialog(file, Answers(file.key, file.options))
    if table is None or not table.plan:
        return None
    opened = Campaign(table.plan, file.name, table.notes)
    return studio.with_campaign(studio.campaign.followed_by(opened))


def _boards(studio: Studio, file: OpenFile) -> Studio | None:
    """The studio with these boards or shapes. None while the user has a question to answer."""
    if (reading := import_dialog(file.key, file.data, file.options)) is None:
        return None
    check_level_count(len(reading.file.entries))
    rules = file.rules
    if shapes := shapes_in(reading.file):
        notes = _gathered([entry.notes for entry in reading.file.entries])
        plan = plan_for_shapes(shapes, rules)
        return studio.with_campaign(Campaign(plan, f"the shapes of {file.name}", notes))
    campaign = jobs.run(None, "Checking the levels", partial(_pack, file.name, reading.file, rules))
    return replace(studio.with_campaign(campaign), par_scale=par_scale_of(reading.file.puzzles[0]))


def _pack(name: str, file: BoardFile, rules: Rules, progress: Progress) -> Campaign:
    levels, notes, fault = [], [], ""
    for index, entry in enumerate(file.entries):
        if isinstance(entry, BadBoard) or not entry.board.tile_count:
            fault = entry.error if isinstance(entry, BadBoard) else "It has no tiles."
            notes.append([f"Left out. {fault}"])
        else:
            share = part_of(progress, index, len(file.entries))
            levels.append(graded_level_of(played_by(entry, rules), share))
            notes.append(list(entry.notes))
    if not levels:
        raise InputError(fault)
    return campaign_of(levels, name, _gathered(notes))


def _gathered(notes_by_board: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Each note once, with the boards that it is about."""
    boards = defaultdict[str, list[int]](list)
    for number, notes in enumerate(notes_by_board, 1):
        for note in notes:
            boards[note].append(number)
    lines = [f"{numbered('Board', numbers)}: {note}" for note, numbers in boards.items()]
    if rest := list(boards.values())[MOST_NOTES:]:
        others = numbered("board", sorted({number for numbers in rest for number in numbers}))
        lines[MOST_NOTES:] = [f"Open the file under Solve a board to see the notes on {others}."]
    return tuple(lines)
