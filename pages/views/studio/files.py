"""The file that is open: its questions, the choice among its boards, and dealing on its shapes."""

from dataclasses import replace

import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.board import Rules
from engine.lianliankan.campaign.plan import MAX_PLANNED
from engine.lianliankan.campaign.proposal import plan_for_shapes
from engine.lianliankan.formats import BadBoard, BoardFile, Puzzle
from engine.lianliankan.generation.shapes import Shape
from engine.text import counted
from pages.shared.board.opening import Reading, read_asking
from pages.shared.feedback import as_text, warn
from pages.shared.handover import play_button
from pages.views.studio import tabs
from pages.views.studio.campaign import Campaign
from pages.views.studio.editor import show_unjudged
from pages.views.studio.level import OpenFile, level_of
from pages.views.studio.state import STUDIO, bound, go_on_with
from pages.views.studio.studio import Studio

MOST_NAMED = 10


def file_section(studio: Studio, file: OpenFile) -> bool:
    """Whether the file is read beyond doubt, so that its board may be given a verdict."""
    try:
        reading = read_asking(file.key, file.data)
    except InputError as error:
        st.error(as_text(str(error)), icon=":material/error:")
        return False
    if reading is None:
        return False
    entries = reading.file.entries
    index = min(file.shown[1], len(entries) - 1) if file.shown else 0
    if reading.file.questions:
        st.caption("The verdict waits for your answer. This is the board as it is read so far.")
        doubtful = next(entry for entry in (entries[index], *entries) if entry.questions)
        show_unjudged(level_of(doubtful, file.name, studio.level.draft.rules))
        return False
    if file.shown != (reading.options, index):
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

    count, shapes = len(reading.file.entries), _shapes_in(reading.file)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = bound(f"{file.key}_number", index + 1, change)
        st.number_input(f"Board, of {count:,}", 1, count, width=150, **number)
        if shapes:
            label = f"Deal a campaign on these {counted(len(shapes), 'shape')}"
            st.button(label, on_click=_deal_on, args=[shapes, file.name])
        elif len(puzzles := reading.file.puzzles) > 1:
            rules = studio.level.draft.rules
            play_button([_under(puzzle, rules) for puzzle in puzzles], key="studio_play_file")
    if not shapes and (bad := _numbers_of_bad_boards(reading.file)):
        named = ", ".join(f"{number:,}" for number in bad[:MOST_NAMED])
        more = f" and {len(bad) - MOST_NAMED:,} more" if len(bad) > MOST_NAMED else ""
        st.warning(
            f"{'Boards' if len(bad) > 1 else 'Board'} {named}{more} can’t be played as written. "
            "Choose one to see why.",
            icon=":material/warning:",
        )


def _under(puzzle: Puzzle, rules: Rules) -> Puzzle:
    return (
        puzzle
        if puzzle.rules
        else replace(puzzle, rules=rules, solution=puzzle.solution_under(rules))
    )


def _numbers_of_bad_boards(file: BoardFile) -> list[int]:
    return [number for number, entry in enumerate(file.entries, 1) if isinstance(entry, BadBoard)]


def _shapes_in(file: BoardFile) -> list[Shape]:
    """The file's boards, if each has one kind of tile only, and so is a shape to deal on."""
    shapes = []
    for entry in file.entries[: MAX_PLANNED + 1]:
        cells = level_of(entry, "", Rules()).draft.cells
        if len(set(cells[cells > 0].tolist())) != 1:
            return []
        shapes.append(Shape(cells))
    return shapes


def _deal_on(shapes: list[Shape], name: str) -> None:
    studio = STUDIO.get()
    try:
        plan = plan_for_shapes(shapes, studio.level.draft.rules)
    except InputError as error:
        warn(str(error))
    else:
        STUDIO.set(studio.with_campaign(Campaign(plan, f"the shapes of {name}")))
        tabs.go_to("campaign")
