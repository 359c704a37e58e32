import json
import re

import numpy as np
import pytest
from PIL import Image

from engine.lianliankan.screenshot import CAVEAT
from pages.shared import jobs
from pages.views.solve.state import MOST_EARLIER
from tests.engine.lianliankan.screenshot.games import Style, draw, same_board, saved
from tests.pages.headless import (
    act,
    entries_of,
    passed_on,
    press,
    reloaded,
    run_page,
    text_of,
    upload,
)
from tests.pages.views.solve.steps import cells, opened, solving_of, typed

SHOT = draw(Style(4, 6, clutter=False, left=0.9), 1)


def cells_where(chosen):
    return np.flatnonzero(chosen).tolist()


def test_the_reading_the_verdict_and_the_solution_come_together():
    page = opened(SHOT.data)
    assert same_board(cells(page), SHOT.cells)
    assert CAVEAT in text_of(page)
    solution, reading = (json.loads(part.proto.json) for part in page.get("bidi_component")[-2:])
    assert solution["board"]["faces"] == reading["faces"] != {}
    assert len(solution["frames"]) > 1


def test_a_reload_keeps_the_board_and_its_faces_but_not_the_picture():
    page = opened(SHOT.data)
    before, after = solving_of(page), reloaded(page, "solve")
    assert CAVEAT in text_of(after)
    assert solving_of(after).board.faces == before.board.faces != {}
    assert before.screenshot.preview not in str(entries_of(page, "solve"))
    assert act(after, "solve", {"type": "box", "box": SHOT.box}).board.draft == before.board.draft


def in_doubt(kinds):
    """A picture's board that can't be cleared, whose bottom row might hold these kinds instead."""
    board = {"cells": [[1, 2], [2, 1]], "outside": False, "shift": "none", "source": "a.png"}
    board |= {"is_edited": False, "names": {}, "caveat": CAVEAT, "notes": [], "number": None}
    board |= {"doubtful": [[1, 0], [1, 1]], "alternatives": [[[[1, 0], [1, 1]], kinds]]}
    work = {"board": board, "faces": {}, "file": None, "index": 0}
    return run_page("solve", stored={"tab": {"board/1": work}})


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("It is as read", "No order of moves"), ("It is the other", "can be cleared** in 2")],
)
def test_a_doubtful_cell_that_decides_the_verdict_is_asked_about_first(answer, verdict):
    page = in_doubt([1, 2])
    for each in (
        page,
        reloaded(page, "solve"),
        passed_on(in_doubt([1, 2]), "Edit in the studio", "studio"),
    ):
        assert "row 2" in text_of(each).lower()
        assert not re.search("No order of moves|can be cleared\\*\\* in", text_of(each))
    assert verdict in text_of(reloaded(press(page, answer), "solve"))


def test_a_doubt_that_changes_no_verdict_is_not_asked_about():
    page = in_doubt([2, 1])
    assert "No order of moves" in text_of(page)


def test_no_picture_reaches_the_results_that_sessions_share(monkeypatch):
    shared = {}
    monkeypatch.setattr(jobs, "_finished", shared)
    opened(SHOT.data)
    held = repr([(key, job.latest) for key, job in shared.items()])
    assert "Solution" in held
    assert not any(trace in held for trace in ("PNG", "Picture", "data:image"))


def test_odd_stones_wait_to_be_marked():
    shot = draw(Style(5, 5, stones=3, clutter=False), 2)
    page = opened(shot.data)
    assert "they may be stones" in text_of(page)
    act(page, "solve", {"type": "paint", "cells": cells_where(shot.cells == -1), "value": -1})
    assert "No verdict" not in text_of(page)


def test_a_new_kind_takes_its_face_from_the_picture():
    page = opened(SHOT.data)
    faces, first = solving_of(page).board.faces, cells_where(cells(page) == 1)[:2]
    solving = act(page, "solve", {"type": "new kind", "cells": first})
    assert cells_where(cells(page) == len(faces) + 1) == first
    face = solving.screenshot.picture.face(solving.grid, *divmod(first[0], 6))
    assert solving.board.faces == {**faces, len(faces) + 1: face}


def test_rows_that_were_set_hold_through_a_drag_until_reset():
    page = opened(SHOT.data)
    page.number_input("solve_Rows").set_value(2).run()
    act(page, "solve", {"type": "box", "box": SHOT.box})
    assert cells(page).shape == (2, 6)
    press(page, "Reset")
    assert same_board(cells(page), SHOT.cells)


def test_a_picture_with_no_board_gets_the_manual_grid():
    page = opened(saved(Image.new("RGB", (300, 200), "teal")))
    assert "No board was found in the picture" in text_of(page)
    page.number_input("solve_Columns").set_value(5).run()
    solving = act(page, "solve", {"type": "box", "box": [10, 20, 200, 180]})
    assert solving.grid == (8, 5, (10, 20, 200, 180))
    act(page, "solve", {"type": "box", "box": [10, 20, 12, 180]})
    assert "The box is too small" in text_of(page)


def test_a_damaged_picture_leaves_the_board_before():
    page = upload(press(typed("1 1"), "Another board"), "stuck.png", SHOT.data[:2000])
    assert "damaged or cut short" in text_of(page)
    assert "**your rows**" in text_of(press(page, "Back to the board before"))


def test_a_corrected_board_outlasts_the_boards_that_are_brought_after_it():
    page = opened(SHOT.data)
    act(page, "solve", {"type": "paint", "cells": cells_where(cells(page) == 1), "value": -1})
    corrected = solving_of(page).board
    for kind in range(1, MOST_EARLIER + 2):
        typed(f"{kind} {kind}", page)
    page = press(reloaded(page, "solve"), "Another board")
    assert len(solving_of(page).earlier) == MOST_EARLIER
    press(page, r"stuck\.png, edited")
    assert solving_of(page).board == corrected
    assert solving_of(page).earlier[0].board.draft.cells.tolist() == [[kind, kind]]


def test_two_tabs_overwrite_none_of_each_others_boards():
    first = typed("1 1")
    second = typed("2 2", run_page("solve", stored={"browser": entries_of(first, "solve")}))
    first.toggle("solve_outside").set_value(False).run()
    browser = entries_of(second, "solve") | entries_of(first, "solve")
    for tab, kinds in ({}, [2, 1]), (entries_of(first, "solve"), [1, 2]):
        boards = solving_of(run_page("solve", stored={"tab": tab, "browser": browser})).boards
        assert [each.board.draft.cells[0, 0] for each in boards] == kinds
