from dataclasses import replace

import pytest

from engine.maze import Gate, analyse, comb, write_design, write_drawing
from engine.maze.editing import Side, set_hedges
from engine.maze.formats.codes import write_code
from engine.maze.starters import blank_maze, example_maze
from engine.reports.times import real_time
from pages.views.workshop.saving import file_stem
from tests.engine.maze.formats.builders import moved, zipped
from tests.engine.maze.optimise.plain import shut_in
from tests.engine.maze.test_editing import drawn
from tests.pages.headless import entries_of, run_page
from tests.pages.views.workshop.steps import LAWN, do, maze_on, park_of, press, project_on, upload

TRAP = drawn("#.X.##### #...>...# #.#.#.#.# #...#...# #.E.#####")
# Guests start in either cell by the entrance, and one of the two is hedged in.
HALF_TRAPPED = replace(
    drawn("######### #.......# #.#.#.### #.....#.# #.X.#####"), entrance=Gate(1, -1, 1)
)


def workshop(maze=LAWN, **query):
    """A small maze has little to propose, which keeps these tests quick."""
    return run_page("workshop", maze=write_code([maze]), **query)


def metric(page, label):
    (value,) = [metric.value for metric in page.metric if metric.label == label]
    return value


def says(elements, text):
    return any(text in element.value.replace("\\", "") for element in elements)


def open_save_menu(page):
    page.session_state["save"] = True
    page.run()
    assert not page.exception
    return [button.label for button in page.get("download_button")]


@pytest.mark.parametrize(
    ("query", "rule", "energy"),
    [({}, "openrct2", "queued"), ({"rule": "rct2", "energy": "tiring"}, "rct2", "tiring")],
)
def test_figures_are_for_the_players_game_and_guests(query, rule, energy):
    page, analysis = workshop(comb(2), capacity=32, **query), analyse(comb(2), rule, energy)
    assert metric(page, "Mean time") == real_time(analysis.log10_mean_ticks)
    an_hour = 32 * 3600 * 40 / 10**analysis.log10_mean_ticks
    assert float(metric(page, "Guests an hour").replace(",", "")) == pytest.approx(an_hour, 0.01)
    assert (metric(page, "Excitement"), metric(page, "Cost to build")) == ("1.34", "£110")


@pytest.mark.parametrize(
    ("maze", "tab", "answer"),
    [
        (
            drawn("######### #...#...# #.#.#.#.# #...#...# #.E.#.X.#"),
            "time",
            "**100%** of guests never",
        ),
        (TRAP, "guests", "of guests never get out"),
        (replace(LAWN, exits=()), "figures", "no figures"),
        (blank_maze(1, 1), "time", "**Under 0.01%** of guests"),
        (comb(1001), "figures", "typical guest needs"),
    ],
)
def test_every_kind_of_maze_gets_an_answer(maze, tab, answer):
    page = workshop(maze, tab=tab)
    assert not page.error
    assert says(page.markdown, answer)


def test_a_link_opens_its_maze_and_then_leaves_the_address():
    page = workshop(name="*Mine*")
    assert maze_on(page) == LAWN
    assert page.subheader[0].value.startswith(r"\*Mine\*")
    assert "maze" not in page.query_params


def test_a_refusal_keeps_the_work_and_goes_with_the_next_edit():
    page = workshop()
    upload(page, "cut.td6", write_design(comb(5))[:40])
    assert says(page.error, "cut.td6: The design is cut off")
    assert maze_on(page) == LAWN
    do(page, "hedges", sides=[(5, 6, 2)], grown=True)
    assert not page.error


def test_other_mazes_are_new_pasted_or_opened_earlier():
    page = workshop(name="Lawn")
    page.text_area[0].set_value(write_drawing(comb(1)) + "........\n")
    press(page, "Open the drawing")
    assert maze_on(page) == comb(1)
    for key in "new_width", "new_height":
        page.number_input(key).set_value(100)
    press(page, "Generated maze")
    assert says(page.error, "smaller width")
    press(page, "Lawn")
    assert (maze_on(page), len(page.error)) == (LAWN, 0)


def test_a_cut_off_link_says_so():
    page = run_page("workshop", maze=write_code([LAWN])[:-9])
    assert says(page.error, "cut off")
    assert maze_on(page) == example_maze()


def test_a_park_opens_at_its_worst_maze_with_the_rides_own_capacity():
    scenery = replace(moved(blank_maze(9, 9), 30, 2), entrance=None, exits=())
    page = workshop()
    upload(page, "my.park", park_of([scenery, LAWN, moved(TRAP, 9, 9)], ["Roof", "Lawn", "Pit"]))
    assert page.subheader[0].value.startswith("Pit")
    assert says(page.markdown, "**my**: 1 of 2 mazes needs a fix.")
    assert "with 24 inside" in next(m.help for m in page.metric if m.label == "Guests an hour")


def test_one_click_proposes_a_fix_for_each_maze_that_needs_one():
    mazes = {"lawn": LAWN, "pit": TRAP, "too large": comb(1001), "half": HALF_TRAPPED}
    page = workshop()
    upload(page, "my.zip", zipped({f"{name}.txt": write_drawing(mazes[name]) for name in mazes}))
    press(page, "Propose fixes for all")
    assert says(page.error, "2,000 tiles")
    press(page, "Apply all 2 fixes")
    copies = project_on(page).copies.values()
    assert [copy.is_changed for copy in copies] == [False, True, False, True]
    assert says(page.markdown, "1 of 4 mazes needs a fix")


def test_with_half_of_the_guests_trapped_there_is_no_typical_time():
    page = workshop(HALF_TRAPPED)
    assert says(page.markdown, "**50%** of guests never get out")
    assert (metric(page, "Typical time"), metric(page, "Mean time")) == ("None", "Endless")


def test_warns_before_saving_a_trap():
    page = workshop(TRAP, name="Pit")
    assert "Download the design (.td6)" in open_save_menu(page)
    assert says(page.warning, "Pit traps guests")


def test_a_maze_with_other_tiles_is_offered_as_a_design_and_not_in_its_park():
    page = workshop()
    upload(page, "my.park", park_of([LAWN], ["Lawn"]))
    do(page, "tile", place=(2, 4))
    assert open_save_menu(page) == ["Download the design (.td6)", "Download the text drawing"]
    assert says(page.warning, "only hedges can go back into the park")


def test_a_park_with_cells_shut_in_is_offered_only_after_the_cuts_or_a_deliberate_choice():
    page, corners = workshop(), [(4, 7, 2), (4, 7, 3), (7, 7, 0), (7, 7, 3)]
    upload(page, "my.park", park_of([LAWN], ["Lawn"]))
    do(page, "hedges", sides=corners[:2], grown=True)
    assert says(page.caption, "is shut in")
    assert "Download the fixed park" not in open_save_menu(page)
    page.checkbox[0].check()
    assert "Download the fixed park" in open_save_menu(page)

    do(page, "hedges", sides=corners[2:], grown=True)
    assert "Download the fixed park" not in open_save_menu(page)
    assert says(page.warning, "shut in 2 cells of Lawn")
    page.session_state["save"] = True
    press(page, "Cut 2 hedges to let them out")
    assert "Download the fixed park" in open_save_menu(page)
    assert not shut_in(LAWN, maze_on(page))


def test_a_maze_with_an_exit_and_no_entrance_goes_back_into_its_park():
    page = workshop()
    upload(page, "my.park", park_of([replace(LAWN, entrance=None)]))
    do(page, "hedges", sides=[(4, 7, 2), (4, 7, 3)], grown=True)
    assert "Download the fixed park" in open_save_menu(page)


def test_a_maze_outside_a_park_has_no_guests_to_shut_in():
    page = workshop()
    do(page, "hedges", sides=[(4, 7, 2), (4, 7, 3)], grown=True)
    assert shut_in(LAWN, maze_on(page))
    assert not says(page.caption, "shut in")


def test_a_maze_that_was_rebuilt_in_a_later_save_is_not_overwritten():
    other = moved(LAWN, 9, 0)
    page = workshop()
    upload(page, "my.park", park_of([LAWN, other], ["Lawn", "Other"]))
    do(page, "hedges", ride=0, sides=[(5, 6, 2)], grown=True)
    page = run_page("workshop", stored={"tab": entries_of(page, "workshop")})
    open_save_menu(page)
    rebuilt = set_hedges(other, [Side(23, 7, 2)], grown=True)
    upload(page, "later.park", park_of([LAWN, rebuilt], ["Lawn", "Other"]), box=1)
    edited = set_hedges(LAWN, [Side(5, 6, 2)], grown=True)
    assert [copy.maze for copy in project_on(page).copies.values()] == [edited, rebuilt]
    assert "Download the fixed park" in open_save_menu(page)
    assert says(page.caption, "Only the hedges of 1 maze differ")


@pytest.mark.parametrize(
    ("name", "stem"), [("../My park, ride 3", "my-park-ride-3"), ("<>", "maze"), ("迷宫", "迷宫")]
)
def test_file_names(name, stem):
    assert file_stem(name) == stem
