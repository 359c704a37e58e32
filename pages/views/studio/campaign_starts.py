"""The ways to start a campaign: a proposed plan, a file, or the campaign before."""

from dataclasses import replace

import streamlit as st

from engine.inputs import MAX_SEED
from engine.lianliankan.campaign import propose_plan
from engine.lianliankan.campaign.plan import MAX_PLANNED
from pages.views.studio.campaign import USUAL_COUNT, Campaign
from pages.views.studio.level import OpenFile
from pages.views.studio.state import LASTING, STUDIO, on_click
from pages.views.studio.studio import Studio


def campaign_starts(studio: Studio) -> None:
    with st.popover("New plan", icon=":material/auto_awesome:", key=_new_key(studio, "new")):
        _proposal_form()
    with st.popover("Open", icon=":material/folder_open:", key=_new_key(studio, "open")):
        key = _new_key(studio, "upload")
        label = "A plan, a pack or a list of shapes"
        st.file_uploader(label, key=key, on_change=_take_upload, args=[key])
    undo = on_click(Studio.campaign_undone)
    st.button("Undo", icon=":material/undo:", disabled=not studio.earlier_campaigns, **undo)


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
    campaign = Campaign(propose_plan(count, seed, upright=upright), f"a new plan, seed {seed}")
    return _started(replace(studio.with_campaign(campaign), chosen=1), None)


def _take_upload(key: str) -> None:
    if upload := st.session_state[key]:
        STUDIO.set(_started(STUDIO.get(), OpenFile(upload.name, upload.getvalue())))


def _started(studio: Studio, file: OpenFile | None) -> Studio:
    return replace(studio, campaign_file=file, campaign_starts=studio.campaign_starts + 1)
