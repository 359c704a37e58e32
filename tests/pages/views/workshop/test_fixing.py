import pytest

from engine.maze import analyse, comb
from engine.maze.formats.codes import write_code
from engine.maze.optimise import proposals, search
from engine.maze.starters import example_maze
from pages.shared import jobs
from tests.engine.maze.formats.builders import moved
from tests.engine.maze.optimise.plain import keeps, shut_in
from tests.pages.headless import run_page
from tests.pages.views.workshop.steps import do, maze_on, park_of, upload


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(proposals, "_BUDGET", 5_000_000)
    monkeypatch.setattr(search, "WORK_AN_EFFORT", 300_000_000)
    yield
    jobs.forget_results()


def button(page, label, index=0):
    return [each for each in page.button if each.label == label][index]


def run(page):
    """A headless page forgets that the section is unfolded."""
    page.session_state["more_ways"] = True
    page.session_state["workshop_fix"] = "Search for a time"
    assert not page.run().exception
    return page


def reports(page):
    return [each.value for each in page.info if "mean time of" in each.value]


def test_the_last_proposal_meets_the_goal_in_the_link():
    page = run_page("workshop", want_out=4, route=80)
    assert any("at most 4% of guests" in each.value for each in page.markdown)
    button(page, "Apply", -1).click().run()
    assert analyse(maze_on(page), "openrct2", "queued").share_want_out <= 0.04
    assert keeps(example_maze(), maze_on(page), route=0.8)
    assert [each.value for each in page.success] == ["This maze meets the goal."]
    assert "Apply" not in [each.label for each in page.button]


def test_one_small_fix_after_another_keeps_the_route_of_the_maze_as_opened():
    page = run_page("workshop")
    while not page.success:
        button(page, "Apply").click().run()
    assert keeps(example_maze(), maze_on(page))


@pytest.mark.parametrize("typed", ["0", "soon", "nan"])
def test_a_search_with_an_invalid_target_does_not_run_on_the_previous_one(typed):
    page = run(run_page("workshop", fix="search"))
    page.text_input("search_minutes").set_value(typed)
    button(page, "Start the search").click()
    assert "Give the minutes as a number" in run(page).error[0].value
    assert maze_on(page) == example_maze()
    page.text_input("search_minutes").set_value("3")
    assert not run(page).error
    assert maze_on(page) == example_maze()


def test_a_result_goes_when_its_target_or_its_maze_does():
    page = run(run_page("workshop", want_out=50))
    button(page, "Start the search").click()
    run(page)
    assert reports(run(page))[0].startswith("On target")
    assert keeps(example_maze(), maze_on(page))
    page.text_input("search_minutes").set_value("7")
    assert not reports(run(page))
    page.text_input("search_minutes").set_value("2")
    assert reports(run(page))
    do(page, "undo")
    assert not reports(run(page))


def test_a_search_that_is_allowed_to_ruin_the_maze_says_that_it_did():
    page = run(run_page("workshop", short_cuts="true"))
    page.text_input("search_minutes").set_value("0.1")
    button(page, "Start the search").click()
    run(page)
    assert not keeps(example_maze(), maze_on(page))
    assert "But " in reports(run(page))[0]
    assert not page.success
    assert "Few enough guests want to get out" in page.warning[0].value


def test_in_a_park_that_search_shuts_nobody_in():
    first, page = moved(example_maze(), 2, 2), run_page("workshop", short_cuts="true")
    upload(page, "my.park", park_of([first], ["Garden"]))
    run(page).text_input("search_minutes").set_value("0.1")
    button(page, "Start the search").click()
    assert maze_on(run(page)) != first
    assert not shut_in(first, maze_on(page))


def test_the_link_has_the_advice_just_while_it_is_on_show():
    page = run_page("workshop", want_out=50)
    page.session_state["more_ways"] = True
    shared = run_page("workshop", **page.run().query_params)
    assert any("single changes" in each.value for each in shared.caption)
    shared.session_state["more_ways"] = False
    assert "fix" not in shared.run().query_params


def test_a_goal_out_of_reach_is_said_to_be_and_the_nearest_is_offered():
    page = run_page("workshop", maze=write_code([comb(170)]), route=100)
    assert "No fix was found that meets the goal" in page.warning[0].value
    assert any("[Nearest]" in each.value for each in page.markdown)
