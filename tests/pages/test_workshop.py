from dataclasses import replace

import pytest

from engine.maze import comb, write_design, write_drawing
from engine.maze.editing import Side, toggle_hedge
from engine.maze.starters import blank_maze, example_maze
from pages.views.workshop.bench import MOST_VERSIONS, Bench, Version
from pages.views.workshop.editor import after_clicks
from pages.views.workshop.saving import file_stem
from tests.engine.maze.formats.builders import moved, pieces, rct2_park
from tests.engine.maze.test_editing import drawn
from tests.pages.headless import run_page

BLANK = blank_maze(3, 3)
FRESH = Bench((Version(BLANK, BLANK, "Blank"),))
CLICKS = [("hedge", 2, 2, 1), ("hedge", 3, 3, 2), ("hedge", 1, 4, 2)]


def press(page, label):
    next(button for button in page.button if button.label == label).click().run()
    assert not page.exception


def upload(page, name, data):
    page.file_uploader[0].set_value((name, data, "application/octet-stream")).run()
    assert not page.exception


def metrics(page, label):
    return [metric.value for metric in page.metric if metric.label == label]


def maze_on(page):
    return page.session_state["bench"].maze


def test_clicks_count_once_however_they_are_sent():
    expected = BLANK
    for _, *side in CLICKS:
        expected = toggle_hedge(expected, Side(*side))
    work = FRESH
    for first, last in (0, 1), (0, 2), (0, 1), (1, 3), (1, 3):
        work = after_clicks(work, "one", first, CLICKS[first:last])
    assert (work.maze, work.clicks_seen) == (expected, ("one", 3))
    assert after_clicks(work, "another", 0, CLICKS).maze == BLANK


def test_a_refused_click_is_explained_and_loses_no_other():
    outer = ("hedge", 0, 3, 0)
    assert "outer hedge" in after_clicks(FRESH, "one", 0, [outer]).refusal
    work = after_clicks(FRESH, "one", 0, [outer, CLICKS[0]])
    assert (work.maze, work.refusal) == (toggle_hedge(BLANK, Side(2, 2, 1)), "")


def test_history_is_bounded_and_an_edit_ends_redo():
    work = after_clicks(FRESH, "one", 0, CLICKS[:1] * (MOST_VERSIONS + 9))
    assert len(work.versions) == MOST_VERSIONS
    assert FRESH.moved(-1) == FRESH.moved(1) == FRESH
    branched = FRESH.edited(comb(1)).moved(-1).edited(comb(2))
    assert [version.maze for version in branched.versions] == [BLANK, comb(2)]


def test_going_back_to_a_maze_of_a_park_keeps_its_edits():
    work = FRESH.edited(comb(1)).opened(comb(2), "Other")
    assert work.resumed(BLANK, "Blank", ()).maze == comb(1)


@pytest.mark.parametrize(
    ("name", "stem"), [("../My park, ride 3", "my-park-ride-3"), ("<>", "maze"), ("迷宫", "迷宫")]
)
def test_file_names(name, stem):
    assert file_stem(name) == stem


def test_figures_of_a_design():
    page = run_page("workshop", capacity=32)
    upload(page, "comb.sv6", write_design(comb(5)))
    assert any("Exact mean: 5,240 steps" in caption.value for caption in page.caption)
    assert metrics(page, "Shortest route") == ["22 steps", "22 steps"]
    minutes = float(metrics(page, "Mean")[1].removesuffix(" minutes"))
    assert float(metrics(page, "Guests an hour")[1]) == pytest.approx(32 * 60 / minutes, rel=0.03)


def test_advice_gives_what_it_promises():
    page = run_page("workshop", rule="junk", capacity="inf")
    promise = next(text.value for text in page.markdown if "fewer steps" in text.value)
    press(page, "Cut 1")
    assert maze_on(page) != example_maze()
    assert f"Mean time {metrics(page, 'Mean time')[0]};" in promise


def test_a_failed_upload_keeps_the_work():
    page = run_page("workshop")
    press(page, "Blank maze")
    upload(page, "cut.td6", write_design(comb(5))[:40])
    assert "cut off" in page.error[0].value
    assert maze_on(page) == blank_maze(7, 7)


def test_a_park_opens_at_its_largest_usable_maze():
    scenery = replace(moved(blank_maze(9, 9), 30, 30), entrance=None, exits=())
    rides = [scenery, moved(comb(1), 5, 5), moved(comb(3), 15, 5)]
    page = run_page("workshop")
    upload(page, "*park*.sv6", rct2_park([p for r, m in enumerate(rides) for p in pieces(m, r)]))
    assert maze_on(page) == rides[2]
    assert page.subheader[0].value.startswith(r"\*park\*\, ride 2")


@pytest.mark.parametrize(
    ("maze", "answer"),
    [
        (drawn("######### #...#...# #.#.#.#.# #...#...# #.E.#.X.#"), "**100%** of guests never"),
        (drawn("#.X.##### #...>...# #.#.#.#.# #...#...# #.E.#####"), "of guests never get out"),
        (replace(BLANK, exits=()), "no figures"),
        (blank_maze(1, 1), "typical guest needs"),
        (comb(1001), "× 10⁵"),
    ],
)
@pytest.mark.parametrize("tabs", [{}, {"fix": "Search", "depth": "Over time"}])
def test_every_kind_of_maze_gets_an_answer(maze, answer, tabs):
    page = run_page("workshop")
    page.text_area[0].set_value(write_drawing(maze))
    for key, tab in tabs.items():
        page.session_state[key] = tab
    press(page, "Open the drawing")
    assert not page.error
    assert any(answer in text.value for text in page.markdown)


def test_a_size_past_the_limit_is_refused():
    page = run_page("workshop")
    for number in page.number_input[:2]:
        number.set_value(100)
    press(page, "Generated maze")
    assert "smaller width" in page.error[0].value
    assert maze_on(page) == example_maze()
