"""The tab that checks a maker's own game: which of its levels deal boards that can't be won."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.board import SHIFT_TABLE
from engine.lianliankan.difficulty.par import scaled
from engine.lianliankan.experiments.levels import WORST_SHARE, LevelSurvey
from engine.lianliankan.formats.plans import PlanTable, read_plan_table
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.tables import write_table
from engine.reports import surveys as report
from engine.reports.levels import recipe_in_words
from engine.reports.words import duration, share_with_interval
from engine.text import counted
from engine.work import Progress
from pages.shared import jobs
from pages.shared.board.open_board import OpenFile, on_show, show_notes
from pages.shared.board.opening import Answers, table_dialog
from pages.shared.controls import download
from pages.shared.style import NEUTRAL
from pages.views.studio.state import BOARD_COUNTS, Campaign, Game, Studio
from pages.views.studio.storage import STUDIO
from pages.views.studio.widgets import (
    BLUE,
    RED,
    Series,
    go_to,
    scale_control,
    show_levels_chart,
    uploader,
)

SEED = 1
"""That of the command, so that both give the same figures."""
MOST_CURES = 5
UPLOAD = "Your table of levels: JSON, a workbook or CSV"
EXAMPLE = b"""level,rows,cols,kinds,gravity,time
1,4,4,4,none,30
2,4,6,6,none,45
3,6,6,9,none,60
4,6,6,15,none,60
5,6,8,12,down,90
6,6,8,14,none,90
7,8,10,20,none,150
8,8,10,28,none,120
9,8,12,20,none,180
10,8,12,30,none,180
"""


def show(studio: Studio) -> None:
    game = studio.game
    if game.file is None:
        _start(game)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.popover("Open", icon=":material/folder_open:", key=f"{game.file.key}_open"):
            uploader(UPLOAD, f"studio_game_upload_{game.file.key}", _opened)
        st.markdown(on_show(game.file.name, is_edited=False), width="stretch")
        uses = st.container(horizontal=True, width="content", vertical_alignment="center")
    result, answers = st.container(), Answers(game.file.key, game.match)
    table = table_dialog(game.file, answers)
    headers = tuple(table.table.headers) if table else game.headers
    if (answers.options, headers) != (game.match, game.headers):
        matched = replace(game, match=answers.options, headers=headers)
        STUDIO.rerun_with(replace(studio, game=matched))
    if table and table.plan:
        with uses:
            _controls(game, table)
        with result:
            _check(table, game.boards, studio.par_scale)


def _start(game: Game) -> None:
    st.markdown(
        "**Does your game shuffle its tiles when a level starts?** Bring its table of levels, with "
        "each one's size, kinds of tile and gravity. You learn which levels deal boards that can’t "
        "be won, and the least change that cures each."
    )
    if game.headers:
        show_notes(["Your table was too large to store. Open it again: its match is stored."])
    uploader(UPLOAD, "studio_game_upload_first", _opened)
    example = partial(_opened, file=OpenFile("an example", EXAMPLE))
    st.button("Try an example", icon=":material/science:", **STUDIO.on_click(example))


def _opened(studio: Studio, file: OpenFile) -> Studio:
    """The studio with this table. It keeps the match of the last, if it has the same columns."""
    game = studio.game
    try:
        is_alike = tuple(read_plan_table(file.data, game.match).table.headers) == game.headers
    except InputError:
        is_alike = False
    match = game.match if is_alike else ReadOptions()
    return replace(studio, game=replace(game, file=file, match=match))


def _controls(game: Game, table: PlanTable) -> None:
    def with_boards(studio: Studio, boards: int) -> Studio:
        return replace(studio, game=replace(studio.game, boards=boards))

    def deal() -> None:
        campaign = Campaign(table.plan, game.file.name if game.file else "")
        STUDIO.set(replace(STUDIO.get().with_campaign(campaign), campaign_file=None, chosen=1))
        go_to("campaign")

    st.selectbox(
        "Shuffles a level",
        BOARD_COUNTS,
        format_func="{:,} shuffles a level".format,
        label_visibility="collapsed",
        width=210,
        **STUDIO.bound("studio_game_boards", game.boards, with_boards),
    )
    scale_control("studio_game_scale")
    st.button("Deal proved boards", type="primary", icon=":material/casino:", on_click=deal)


def _check(table: PlanTable, boards: int, par_scale: float) -> None:
    def so_far(progress: Progress) -> Iterator[tuple[LevelSurvey, ...]]:
        found = report.checked_levels(table, boards, SEED, workers=jobs.WORKERS, progress=progress)
        yield from accumulate((level,) for level in found)

    def draw(levels: Sequence[LevelSurvey], key: str) -> None:
        levels = [replace(each, par_seconds=scaled(each.par_seconds, par_scale)) for each in levels]
        _draw(levels, len(table.plan), key)

    show_notes(report.assumed_kinds(table))
    key = ("checked levels", table.plan, table.numbers, boards)
    jobs.stream(key, "Checking the levels", so_far, draw)


def _draw(levels: Sequence[LevelSurvey], total: int, key: str) -> None:
    answer, *remarks = report.levels_in_words(levels)
    bad = [level for level in levels if level.is_bad]
    if len(levels) < total:
        badge = f":gray-badge[:material/hourglass_top: {len(levels):,} of {total:,} so far]"
    elif bad:
        badge = f":red-badge[:material/block: {counted(len(bad), 'bad level')}]"
    elif any(level.is_undecided for level in levels):
        badge = ":gray-badge[:material/question_mark: Undecided]"
    else:
        badge = ":green-badge[:material/check: Sound]"
    st.markdown(f"{badge} **{answer}** {' '.join(remarks)}")
    _chart(levels, key)
    cures = [f"- **Level {each.number}.** {report.cure_in_words(each)}" for each in bad]
    if len(cures) > MOST_CURES:
        cures[MOST_CURES:] = [f"- The table has the cures for {len(cures) - MOST_CURES:,} more."]
    if cures:
        st.markdown("\n".join(cures))
    if len(levels) == total:
        rows = list(map(_row, levels))
        filled = [name for name in rows[0] if any(row[name] for row in rows) or name == "Level"]
        st.dataframe(rows, hide_index=True, column_order=filled, key="studio_plan_checked")
        st.caption(
            "The shares are sampled, with their 95% intervals in brackets. Careless play picks "
            "each move at random. Par is the time of a model player."
        )
        figures = partial(write_table, list(map(report.level_row, levels)))
        download("Figures as CSV", "levels-checked.csv", figures)


def _chart(levels: Sequence[LevelSurvey], key: str) -> None:
    surveys = [level.shuffles for level in levels]
    undecided = [each.share("unknown").value if each.unknown else None for each in surveys]
    seconds = [
        Series("Time limit", [level.time_limit_seconds for level in levels]),
        Series("Par", [level.par_seconds for level in levels], NEUTRAL),
    ]
    shares = [
        Series("Careless play gets stuck", [level.stuck for level in levels], BLUE),
        Series("Can’t be won", [each.share("unsolvable") for each in surveys], RED),
        Series("Undecided", undecided, "#A763C4"),
        Series(f"1 in {1 / WORST_SHARE:.0f}", [WORST_SHARE] * len(levels)),
    ]
    numbers = [level.number for level in levels]
    show_levels_chart(key, numbers, {"Seconds": seconds, "Share": shares}, height=380)


def _row(level: LevelSurvey) -> dict[str, object]:
    shuffles, limit, cure = level.shuffles, level.time_limit_seconds, level.cure
    recipe = shuffles.recipe
    rules = [SHIFT_TABLE[recipe.rules.shift].label] * (recipe.rules.shift != "none")
    rules += ["links stay inside"] * (not recipe.rules.outside)
    return {
        "Level": level.number,
        "Board": ", ".join([recipe_in_words(recipe), *rules]),
        "Can be cleared": share_with_interval(shuffles.share("solvable")),
        "Undecided": shuffles.unknown,
        "Cure": report.change_in_words(cure) if cure else "",
        "Careless play gets stuck": share_with_interval(level.stuck),
        "Par": duration(level.par_seconds),
        "Time limit": duration(limit) if limit else "",
    }
