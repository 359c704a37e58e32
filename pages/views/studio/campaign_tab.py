"""The tab for a campaign: its curve, its levels, its plan and its pack."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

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
from pages.views.studio.campaign import Campaign, example_campaign
from pages.views.studio.campaign_files import file_section
from pages.views.studio.campaign_starts import campaign_starts
from pages.views.studio.curve_chart import show_curve
from pages.views.studio.gallery import chosen_level, show_gallery
from pages.views.studio.plan_table import show_plan
from pages.views.studio.state import go_on_with
from pages.views.studio.studio import Studio
from pages.views.studio.words import numbered, on_show

MOST_BUMPS = 3


def show(studio: Studio) -> None:
    if (campaign := studio.campaign) is None:
        go_on_with(replace(studio, campaign=example_campaign()))
    with st.container(horizontal=True, vertical_alignment="center"):
        campaign_starts(studio)
        st.markdown(on_show(campaign.source, campaign.is_edited), width="stretch")
        # While levels are dealt, the buttons for the earlier ones must not stay in reach.
        uses = st.container(horizontal=True, width="content") if campaign.levels else st.empty()
    with st.container():
        if studio.campaign_file:
            file_section(studio, studio.campaign_file)
            return
        if campaign.notes:
            st.info("  \n".join(map(as_text, campaign.notes)), icon=":material/info:")
    result = st.container()
    with st.container():  # first, so that a row that can't be dealt can be mended
        is_sound = show_plan(campaign)
    with result, input_errors():
        if campaign.levels is None:
            dealt = jobs.run(None, "Dealing the levels", campaign.all_dealt)
            go_on_with(replace(studio, campaign=dealt))
        _show_levels(studio, campaign, campaign.levels)
        with uses:
            _play_and_save(campaign.levels, studio.par_scale, is_sound)


def _show_levels(studio: Studio, campaign: Campaign, levels: list[GradedLevel]) -> None:
    faults, chosen = faults_by_level(campaign.plan, levels), min(max(studio.chosen, 1), len(levels))
    st.markdown(_verdict(levels, studio.par_scale))
    left, right = st.columns([2, 1], gap="medium")
    with left:
        show_curve(campaign.plan, levels, chosen, studio.par_scale)
        show_gallery(levels, faults, chosen)
        if warnings := _warnings(levels, faults, chosen):
            st.warning("  \n".join(warnings), icon=":material/warning:")
    with right:
        chosen_level(studio, campaign, levels[chosen - 1], chosen)


def _play_and_save(levels: list[GradedLevel], scale: float, can_save: bool) -> None:
    play_button([puzzle_of_level(graded, scale) for graded in levels], key="studio_play_pack")
    with st.popover("Save the pack", icon=":material/download:", disabled=not can_save):
        st.caption("Each level with its rules, solution, figures, time limit and star times.")
        download("Pack as JSON", "pack.json", partial(write_pack_json, levels, par_scale=scale))
        download("Pack as CSV", "pack.csv", partial(write_pack_csv, levels, par_scale=scale))


def _verdict(levels: Sequence[GradedLevel], scale: float) -> str:
    count = counted(len(levels), "level")
    if bad := [number for number, each in enumerate(levels, 1) if each.level.solution is None]:
        is_proved = all(levels[number - 1].difficulty.verdict == "unsolvable" for number in bad)
        fault = "can’t be cleared" if is_proved else "may not be solvable"
        return (
            f":red-badge[:material/block: Not ready] **{len(bad):,} of {count} {fault}:** "
            f"{numbered('level', bad)}. Choose one, and deal it again or repair it in the editor."
        )
    pars = sorted((each.difficulty.par_seconds or 0) * scale for each in levels)
    rates = sorted(each.difficulty.random_clear.value for each in levels)
    return (
        f":green-badge[:material/check: Solvable] **{count}, each with its solution.** "
        f"Par is {_span(par_in_words(pars[0]), par_in_words(pars[-1]))}. Random play clears a "
        f"level {_span(percent(rates[0]), percent(rates[-1]))} of the time."
    )


def _span(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"


def _warnings(levels: Sequence[GradedLevel], faults: Mapping[int, str], chosen: int) -> list[str]:
    """Levels that can't be cleared are in the verdict already."""
    numbers = [number for number in faults if levels[number - 1].level.solution is not None]
    warnings = [f"Level {n}: {faults[n]}" for n in numbers if n == chosen or len(numbers) == 1]
    if len(numbers) > 1:
        which = numbered("Level", numbers)
        warnings.append(f"{which} are off target or repeated. Choose one to see why.")
    bumps = bumps_in_words(levels)
    warnings += bumps[:MOST_BUMPS]
    if len(bumps) > MOST_BUMPS:
        warnings.append(f"The curve has {counted(len(bumps) - MOST_BUMPS, 'more bump')}.")
    return warnings
