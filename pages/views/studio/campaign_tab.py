"""The tab for a campaign: its curve, its levels, its plan and its pack."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.lianliankan.campaign import propose_plan
from engine.lianliankan.formats import write_pack_csv, write_pack_json
from engine.lianliankan.formats.levels import puzzle_of_level
from engine.lianliankan.generation.grading import GradedLevel
from engine.reports.campaigns import bumps_in_words, faults_by_level
from engine.reports.difficulty import par_in_words
from engine.text import counted
from pages.shared import jobs
from pages.shared.board.words import percent
from pages.shared.controls import download
from pages.shared.feedback import as_text, input_errors
from pages.shared.handover import play_button
from pages.views.studio.campaign import Campaign
from pages.views.studio.campaign_starts import USUAL_COUNT, campaign_starts
from pages.views.studio.curve_chart import show_curve
from pages.views.studio.gallery import chosen_level, show_gallery
from pages.views.studio.plan_table import show_plan
from pages.views.studio.side import scale_control
from pages.views.studio.state import go_on_with
from pages.views.studio.studio import Studio

MOST_NAMED = 12


def show(studio: Studio) -> None:
    campaign = studio.campaign
    if campaign is None:
        go_on_with(replace(studio, campaign=Campaign(propose_plan(USUAL_COUNT), "a proposed plan")))
    with st.container(), input_errors():
        campaign_starts(studio, campaign)
    if campaign.notes:
        st.info("  \n".join(map(as_text, campaign.notes)), icon=":material/info:")
    result, table = st.container(), st.container()
    with table:  # first, so that a row that can't be dealt can be mended
        is_sound = show_plan(campaign)
    with result, input_errors():
        if (levels := campaign.levels) is None:
            dealt = jobs.run(None, "Dealing the levels", campaign.all_dealt)
            go_on_with(replace(studio, campaign=dealt))
        _show_levels(studio, campaign, levels, is_sound)


def _show_levels(
    studio: Studio, campaign: Campaign, levels: list[GradedLevel], can_save: bool
) -> None:
    faults, chosen = faults_by_level(campaign.plan, levels), min(max(studio.chosen, 1), len(levels))
    st.markdown(_in_words(levels, studio.par_scale))
    left, right = st.columns([2, 1], gap="medium")
    with left:
        show_curve(campaign.plan, levels, chosen, studio.par_scale)
    with right, st.container(border=True):
        chosen_level(studio, campaign, levels[chosen - 1], chosen, faults.get(chosen))
    show_gallery(levels, faults, chosen)
    if warnings := [*_other_faults(levels, faults), *bumps_in_words(levels)[:MOST_NAMED]]:
        st.warning("  \n".join(warnings), icon=":material/warning:")
    with st.container(horizontal=True):
        scale = studio.par_scale
        play_button([puzzle_of_level(graded, scale) for graded in levels], key="studio_play_pack")
        if can_save:
            download("Pack as JSON", "pack.json", partial(write_pack_json, levels, par_scale=scale))
            download("Pack as CSV", "pack.csv", partial(write_pack_csv, levels, par_scale=scale))
        with st.popover("Scale par", icon=":material/timer:"):
            scale_control("studio_campaign_scale")


def _in_words(levels: Sequence[GradedLevel], scale: float) -> str:
    count = counted(len(levels), "level")
    if bad := [number for number, each in enumerate(levels, 1) if each.level.solution is None]:
        is_proved = all(levels[number - 1].difficulty.verdict == "unsolvable" for number in bad)
        fault = "can’t be cleared" if is_proved else "may not be solvable"
        return (
            f":red-badge[:material/block: Not ready] **{len(bad):,} of {count} {fault}:** "
            f"{_listed(bad)}. Deal them again, or repair them in the editor."
        )
    pars = [(each.difficulty.par_seconds or 0) * scale for each in levels]
    rates = [each.difficulty.random_clear.value for each in levels]
    return (
        f":green-badge[:material/check: Solvable] **{count}, each with its solution.** "
        f"Par runs from {par_in_words(min(pars))} to {par_in_words(max(pars))}, and random play "
        f"clears from {percent(max(rates))} down to {percent(min(rates))}."
    )


def _other_faults(levels: Sequence[GradedLevel], faults: dict[int, str]) -> list[str]:
    numbers = [number for number in faults if levels[number - 1].level.solution is not None]
    if len(numbers) == 1:
        return [f"Level {numbers[0]}: {faults[numbers[0]]}"]
    return [f"Off target or repeated: {_listed(numbers)}. Choose one to see why."] * bool(numbers)


def _listed(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - MOST_NAMED:,} more" if len(numbers) > MOST_NAMED else ""
    return f"level{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:MOST_NAMED]))}{more}"
