"""The ways to start a campaign: a proposed plan, or a plan or a pack from a file."""

from dataclasses import replace

import streamlit as st

from engine.inputs import MAX_SEED, InputError
from engine.lianliankan.campaign import propose_plan
from engine.lianliankan.campaign.plan import MAX_PLANNED, check_level_count
from engine.lianliankan.formats import BadBoard, BoardFile
from engine.lianliankan.formats.levels import graded_level_of, par_scale_of
from engine.lianliankan.formats.plans import is_plan, read_plan_file
from engine.text import EncodingError, decode
from engine.work import Progress, part_of
from pages.shared import jobs
from pages.shared.board.opening import ask_encoding, read_asking
from pages.shared.feedback import as_text
from pages.views.studio.campaign import Campaign, campaign_of
from pages.views.studio.level import OpenFile
from pages.views.studio.state import LASTING, STUDIO, go_on_with, on_click
from pages.views.studio.studio import Studio

USUAL_COUNT = 30
MOST_NOTES = 8


def campaign_starts(studio: Studio, campaign: Campaign) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.popover("New plan", icon=":material/auto_awesome:", key=_new_key(studio, "new")):
            _proposal_form()
        with st.popover("Open", icon=":material/folder_open:", key=_new_key(studio, "open")):
            key = _new_key(studio, "upload")
            st.file_uploader("A plan or a pack", key=key, on_change=_take_upload, args=[key])
        undo = on_click(Studio.campaign_undone)
        st.button("Undo", icon=":material/undo:", disabled=not studio.earlier_campaigns, **undo)
        st.markdown(f"On show: **{as_text(campaign.source)}**", width="content")
    if studio.campaign_file:
        _open(studio, studio.campaign_file)


def _new_key(studio: Studio, name: str) -> str:
    """Each start gets new controls, so a popover closes and no old file looks loaded."""
    return f"studio_campaign_{name}_{studio.campaign_starts}"


def _proposal_form() -> None:
    with st.form("studio_proposal", border=False):
        st.number_input("Levels", 1, MAX_PLANNED, USUAL_COUNT, key="studio_count", **LASTING)
        st.number_input("Seed", 0, MAX_SEED, 1, key="studio_seed", **LASTING)
        st.toggle("Upright, for phones", key="studio_upright", **LASTING)
        st.form_submit_button("Propose and deal", type="primary", **on_click(_proposed))


def _proposed(studio: Studio) -> Studio:
    count, seed, upright = (
        st.session_state[f"studio_{name}"] for name in ("count", "seed", "upright")
    )
    campaign = Campaign(propose_plan(count, seed, upright=upright), f"a proposed plan, seed {seed}")
    return _started(studio.with_campaign(campaign), None)


def _take_upload(key: str) -> None:
    if upload := st.session_state[key]:
        STUDIO.set(_started(STUDIO.get(), OpenFile(upload.name, upload.getvalue())))


def _started(studio: Studio, file: OpenFile | None) -> Studio:
    return replace(studio, campaign_file=file, campaign_starts=studio.campaign_starts + 1)


def _open(studio: Studio, file: OpenFile) -> None:
    with st.container(border=True):
        st.markdown(f"Opening **{as_text(file.name)}**")
        try:
            if opened := _opened(studio, file):
                go_on_with(replace(opened, campaign_file=None, chosen=1))
        except InputError as error:
            st.error(as_text(str(error)), icon=":material/error:")
        st.button("Close it", **on_click(lambda studio: replace(studio, campaign_file=None)))


def _opened(studio: Studio, file: OpenFile) -> Studio | None:
    """None while the user has a question to answer."""
    if isinstance(file.data, bytes) and is_plan(file.data):
        try:
            text = decode(file.data)
        except EncodingError:
            if not (encoding := ask_encoding(file.key, file.data)):
                return None
            text = decode(file.data, encoding)
        plan, notes = read_plan_file(text)
        return studio.with_campaign(Campaign(plan, file.name, notes))
    reading = read_asking(file.key, file.data)
    if reading is None or reading.file.questions:
        return None
    campaign = jobs.run(None, "Checking the levels", lambda go: _pack(file.name, reading.file, go))
    scale = par_scale_of(reading.file.puzzles[0])
    return replace(studio.with_campaign(campaign), par_scale=scale)


def _pack(name: str, file: BoardFile, progress: Progress) -> Campaign:
    check_level_count(len(file.entries))
    levels, notes = [], []
    for number, entry in enumerate(file.entries, 1):
        notes += [f"Board {number}: {note}" for note in entry.notes]
        if isinstance(entry, BadBoard):
            notes.append(f"Board {number} was left out. {entry.error}")
        elif not entry.board.tile_count:
            notes.append(f"Board {number} was left out. It has no tiles.")
        else:
            levels.append(graded_level_of(entry, part_of(progress, number - 1, len(file.entries))))
    if not levels:
        raise InputError(f"{notes[-1]} To deal on a list of shapes, open it under One level.")
    more = [f"There are {len(notes) - MOST_NOTES:,} more notes."] * (len(notes) > MOST_NOTES)
    return campaign_of(levels, name, [*notes[:MOST_NOTES], *more])
