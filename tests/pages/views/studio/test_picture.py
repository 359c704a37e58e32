import numpy as np
import pytest
from PIL import Image

from engine.lianliankan.screenshot import CAVEAT
from pages.shared import jobs
from pages.views.studio import keeping
from tests.engine.lianliankan.screenshot.games import Style, draw, same_board, saved
from tests.pages.headless import act, run_page
from tests.pages.views.studio.steps import press, reloaded, start_from, studio_of, text_of, upload

SHOT = draw(Style(4, 6, clutter=False, left=0.9), 1)


def opened(data, start="picture"):
    page = start_from(run_page("studio"), start)
    upload(page, "stuck.png", data)
    return page


def cells(page):
    return studio_of(page).level.draft.cells


def cells_where(chosen):
    return np.flatnonzero(chosen).tolist()


@pytest.mark.parametrize("start", ["picture", "file"])
def test_every_view_of_a_picture_says_that_the_verdict_rests_on_the_reading(start):
    page = opened(SHOT.data, start)
    assert same_board(cells(page), SHOT.cells)
    for view in "Reading", "Solution", "Edit":
        page.segmented_control("studio_view").set_value(view).run()
        assert CAVEAT in text_of(page)


def test_a_reload_keeps_the_board_and_its_faces_but_not_the_picture():
    page = opened(SHOT.data)
    before, after = studio_of(page), reloaded(page)
    assert CAVEAT in text_of(after)
    assert studio_of(after).level.faces == before.level.faces != {}
    assert before.level.screenshot.preview not in str(keeping.save(before))
    assert act(after, "studio", {"type": "box", "box": SHOT.box}).level.draft == before.level.draft


def test_no_picture_reaches_the_results_that_sessions_share(monkeypatch):
    shared = {}
    monkeypatch.setattr(jobs, "_finished", shared)
    opened(SHOT.data).segmented_control("studio_view").set_value("Solution").run()
    held = repr([(key, job.latest) for key, job in shared.items()])
    assert "Solution" in held
    assert not any(trace in held for trace in ("PNG", "Picture", "data:image"))


def test_odd_stones_wait_to_be_marked():
    shot = draw(Style(5, 5, stones=3, clutter=False), 2)
    page = opened(shot.data)
    assert "they may be stones" in text_of(page)
    act(page, "studio", {"type": "paint", "cells": cells_where(shot.cells == -1), "value": -1})
    assert CAVEAT in text_of(page)


def test_a_new_kind_takes_its_face_from_the_picture():
    page = opened(SHOT.data)
    faces, first = studio_of(page).level.faces, cells_where(cells(page) == 1)[:2]
    level = act(page, "studio", {"type": "new kind", "cells": first}).level
    assert cells_where(cells(page) == len(faces) + 1) == first
    shot = level.screenshot
    face = shot.picture.face(shot.reading.grid, *divmod(first[0], 6))
    assert level.faces == {**faces, len(faces) + 1: face}


def test_rows_that_were_set_hold_through_a_drag_until_reset():
    page = opened(SHOT.data)
    page.number_input("studio_picture_Rows").set_value(2).run()
    act(page, "studio", {"type": "box", "box": SHOT.box})
    assert cells(page).shape == (2, 6)
    press(page, "Reset")
    assert same_board(cells(page), SHOT.cells)


def test_a_picture_with_no_board_gets_the_manual_grid():
    page = opened(saved(Image.new("RGB", (300, 200), "teal")))
    assert "No board was found in the picture" in text_of(page)
    page.number_input("studio_picture_Columns").set_value(5).run()
    studio = act(page, "studio", {"type": "box", "box": [10, 20, 200, 180]})
    assert studio.level.screenshot.reading.grid == (8, 5, (10, 20, 200, 180))
    act(page, "studio", {"type": "box", "box": [10, 20, 12, 180]})
    assert "The box is too small" in text_of(page)


def test_a_damaged_picture_leaves_the_board_on_show():
    page = opened(SHOT.data[:2000])
    assert "damaged or cut short" in text_of(page)
    assert studio_of(page).level.source == "an example"


def test_only_the_latest_picture_is_held():
    page = opened(SHOT.data)
    studio = upload(start_from(page, "picture"), "again.png", SHOT.data)
    assert studio.history.past[-1].screenshot is None
    assert studio.history.past[-1].faces
