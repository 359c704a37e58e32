"""The tab for a campaign: its start, its curve, its levels and its pack."""

import io
from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
import streamlit as st
from PIL import Image, ImageDraw

from engine.inputs import MAX_SEED, InputError
from engine.lianliankan.board import SHIFT_TABLE, Board, Rules
from engine.lianliankan.campaign.plan import MAX_PLANNED, Plan, check_level_count
from engine.lianliankan.campaign.proposal import plan_for_shapes, propose_plan
from engine.lianliankan.formats.packs import (
    graded_level_of,
    par_scale_of,
    played_by,
    puzzle_of_level,
    write_pack_csv,
    write_pack_json,
)
from engine.lianliankan.formats.plans import is_plan
from engine.lianliankan.formats.puzzle import BadBoard, BoardFile
from engine.lianliankan.generation.grading import GradedLevel
from engine.reports.boards import describe_rules, risk_in_words
from engine.reports.levels import bumps_in_words, faults_by_level
from engine.reports.words import duration, percent
from engine.text import counted, numbered
from engine.work import Progress, part_of
from pages.shared import jobs
from pages.shared.board.drawing import board_data, show_board
from pages.shared.board.open_board import (
    OpenBoard,
    OpenFile,
    on_show,
    open_board,
    shapes_in,
    show_notes,
)
from pages.shared.board.opening import Answers, import_dialog, table_dialog
from pages.shared.board.verdict import show_difficulty
from pages.shared.controls import download
from pages.shared.feedback import as_text, input_errors
from pages.shared.handover import play_button
from pages.views.studio.plan_table import show_plan
from pages.views.studio.state import USUAL_COUNT, Campaign, Studio, campaign_of
from pages.views.studio.storage import STUDIO
from pages.views.studio.widgets import BLUE, LASTING, Series, go_to, show_levels_chart, uploader

MOST_BUMPS, MOST_NOTES = 3, 5
_KIND_COLOURS = [f"hsl({hue}, 70%, 85%)" for hue in range(0, 360, 30)]
"""A thumbnail tells so many kinds apart, which is enough to show how mixed a board is."""
_STONE = "#20262b"
_CELL = 6  # pixels of a thumbnail


def show(studio: Studio) -> None:
    campaign = studio.campaign
    with st.container(horizontal=True, vertical_alignment="center"):
        _campaign_starts(studio)
        st.markdown(on_show(campaign.source, campaign.is_edited), width="stretch")
        # While levels are dealt, the buttons for the earlier ones must not stay in reach.
        uses = st.container(horizontal=True, width="content") if campaign.levels else st.empty()
    with st.container():
        if studio.campaign_file:
            _file_section(studio, studio.campaign_file)
            return
        show_notes(campaign.notes)
    result = st.container()
    with st.container():  # first, so that a row that can't be dealt can be mended
        is_sound = show_plan(campaign)
    with result, input_errors():
        if campaign.levels is None:
            dealt = jobs.run(None, "Dealing the levels", campaign.all_dealt)
            STUDIO.rerun_with(replace(studio, campaigns=studio.campaigns.amended(dealt)))
        _show_levels(studio, campaign, campaign.levels)
        with uses:
            _play_and_save(campaign.levels, studio.par_scale, is_sound)


def _show_levels(studio: Studio, campaign: Campaign, levels: list[GradedLevel]) -> None:
    faults, chosen = faults_by_level(campaign.plan, levels), min(max(studio.chosen, 1), len(levels))
    st.markdown(_verdict(levels, studio.par_scale))
    left, right = st.columns([2, 1], gap="medium")
    with left:
        _show_curve(campaign.plan, levels, chosen, studio.par_scale)
        _show_gallery(levels, faults, chosen)
        if warnings := _warnings(levels, faults, chosen):
            st.warning("  \n".join(warnings), icon=":material/warning:")
    with right:
        _chosen_level(studio, campaign, levels[chosen - 1], chosen)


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
        f"Par is {_span(duration(pars[0]), duration(pars[-1]))}. Random play clears a "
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


# The ways to start a campaign: a proposed plan, a file, or the campaign before


def _campaign_starts(studio: Studio) -> None:
    with st.popover("New plan", icon=":material/auto_awesome:", key=_new_key(studio, "new")):
        _proposal_form()
    with st.popover("Open", icon=":material/folder_open:", key=_new_key(studio, "open")):
        uploader("A plan, a pack or a list of shapes", _new_key(studio, "upload"), _started)
    undo = STUDIO.on_click(lambda now: replace(now, campaigns=now.campaigns.stepped(-1)))
    st.button("Undo", icon=":material/undo:", disabled=not studio.campaigns.can_undo, **undo)


def _new_key(studio: Studio, name: str) -> str:
    """Each start gets new controls, so a popover closes and no old file looks loaded."""
    return f"studio_campaign_{name}_{studio.campaign_starts}"


def _proposal_form() -> None:
    with st.form("studio_proposal", border=False):
        st.number_input("Levels", 1, MAX_PLANNED, USUAL_COUNT, key="studio_count", **LASTING)
        st.number_input("Seed", 0, MAX_SEED, 1, key="studio_seed", **LASTING)
        st.toggle("Upright, for phones", key="studio_upright", **LASTING)
        st.form_submit_button("Propose and deal", type="primary", **STUDIO.on_click(_proposed))


def _proposed(studio: Studio) -> Studio:
    count, seed, upright = (
        st.session_state[f"studio_{name}"] for name in ("count", "seed", "upright")
    )
    campaign = Campaign(propose_plan(count, seed, upright=upright), f"a new plan, seed {seed}")
    return _started(replace(studio.with_campaign(campaign), chosen=1), None)


def _started(studio: Studio, file: OpenFile | None) -> Studio:
    return replace(studio, campaign_file=file, campaign_starts=studio.campaign_starts + 1)


# The levels as a chart and as thumbnails, and the one that is chosen among them


def _show_curve(plan: Plan, levels: Sequence[GradedLevel], chosen: int, scale: float) -> None:
    """Each level's targets as a line, and what was measured as a dot."""
    unsolved = [graded.level.solution is None for graded in levels]
    pars = [graded.difficulty.at_scale(scale).par_seconds for graded in levels]
    rates = [graded.difficulty.random_clear.value for graded in levels]
    seconds = [
        Series("Target", [row.par_seconds and row.par_seconds * scale for row in plan]),
        Series("Measured", pars, BLUE, unsolved),
    ]
    shares = [
        Series("Target", [row.clear_rate for row in plan]),
        Series("Measured", rates, BLUE, unsolved),
    ]
    titled = {"Par, s": seconds, "Clear rate": shares}
    show_levels_chart("campaign", range(1, len(plan) + 1), titled, chosen)


def _show_gallery(levels: Sequence[GradedLevel], faults: Mapping[int, str], chosen: int) -> None:
    def label(number: int) -> str:
        level, is_faulty = levels[number - 1].level, number in faults
        table = "#a13a2e" if level.solution is None else "#8a6508" if is_faulty else "#2a6b4c"
        arrows = SHIFT_TABLE[level.rules.shift].label.split()[0].removeprefix("None")
        picture = f'![Level]({_thumbnail(level.board, table)} "{faults.get(number, "")}")'
        return f"{picture} {number} {arrows} {'⚠' * is_faulty}"

    st.pills(
        "Level",
        range(1, len(levels) + 1),
        format_func=label,
        wrap=True,
        required=True,
        label_visibility="collapsed",
        **STUDIO.bound("studio_gallery", chosen, lambda now, level: replace(now, chosen=level)),
    )


@lru_cache(maxsize=MAX_PLANNED)
def _thumbnail(board: Board, table: str) -> str:
    """The board on a table of this colour, as a data URL."""
    picture = Image.new("P", (_CELL * (board.cols + 2), _CELL * (board.rows + 2)), table)
    pen, file = ImageDraw.Draw(picture), io.BytesIO()
    for (row, col), kind in np.ndenumerate(board.tiles):
        left, top = _CELL * (col + 1), _CELL * (row + 1)
        colour = _KIND_COLOURS[kind % len(_KIND_COLOURS)] if kind > 0 else _STONE if kind else table
        pen.rectangle((left, top, left + _CELL - 2, top + _CELL - 2), colour)
    picture.save(file, "PNG")
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


def _chosen_level(studio: Studio, campaign: Campaign, graded: GradedLevel, number: int) -> None:
    board, rules = graded.level.board, graded.level.rules
    level = open_board(puzzle_of_level(graded), f"level {number} of the campaign", rules)
    st.markdown(f"**Level {number}** &ensp;{as_text(campaign.plan[number - 1].note)}")
    with st.container(horizontal=True):
        deal = STUDIO.on_click(lambda studio: studio.with_campaign(campaign.dealt_again(number)))
        st.button("Deal again", icon=":material/casino:", **deal)
        edit = partial(_edit, replace(level, number=number))
        st.button("Open in the editor", icon=":material/edit:", on_click=edit)
    show_board("studio_chosen", board_data(board), height_share=0)
    if graded.level.solution is None:
        st.markdown(f":red-badge[:material/block: {risk_in_words(graded.difficulty)}]")
    else:
        show_difficulty(graded.difficulty.at_scale(studio.par_scale), "solvable")
    tiles = f"{counted(board.tile_count, 'tile')} of {counted(int(board.ranks.max()), 'kind')}"
    st.caption(f"{board.rows}×{board.cols}, {tiles}. {describe_rules(rules)}")


def _edit(level: OpenBoard) -> None:
    STUDIO.set(STUDIO.get().showing(level, is_editing=True))
    go_to("level")


# Opening a plan, a pack or a list of shapes


def _file_section(studio: Studio, file: OpenFile) -> None:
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
