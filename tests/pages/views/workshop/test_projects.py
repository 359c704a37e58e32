"""The state, its actions, and its copy in the browser."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.maze import FoundMaze, comb, write_drawing
from engine.maze.editing import Side, set_hedges
from engine.maze.starters import blank_maze, example_maze
from pages.shared.storage import Stored
from pages.views.workshop import storage
from pages.views.workshop.projects import MOST_EDITS, MOST_PROJECTS, File, new_project
from pages.views.workshop.state import act

BLANK = blank_maze(3, 3)
MAZES = [FoundMaze(1, BLANK, ("Mind.",), "North", 133, "ice"), FoundMaze(2, BLANK)]
PARK = new_project("Park", MAZES, "park", File("Park.sv6", b"its bytes"))
OPENED = storage.example().opened(PARK)
SIDE, OTHER_SIDE = Side(2, 2, 1), Side(3, 3, 2)


def after(workshop, *actions):
    for ride, kind, *sides in actions:
        action = {"type": kind, "project": PARK.key, "ride": ride, "sides": sides, "grown": True}
        workshop = act(workshop, action)
    return workshop


def mazes_of(workshop):
    return [copy.maze for copy in workshop.project.copies.values()]


def saved(workshop):
    return json.loads(json.dumps(dict(storage.save(workshop))))


def reloaded(workshop, **shared):
    return storage.restore(Stored(saved(workshop), shared))


def test_each_maze_has_its_own_undo():
    both = after(OPENED, (1, "hedges", SIDE), (2, "choose"), (2, "hedges", OTHER_SIDE))
    undone = after(both, (1, "choose"), (1, "undo"), (1, "undo"), (1, "undo"))
    assert mazes_of(undone) == [BLANK, set_hedges(BLANK, [OTHER_SIDE], True)]
    assert mazes_of(after(undone, (1, "redo"), (1, "redo"))) == mazes_of(both)


def test_a_run_of_hedges_is_one_edit_and_an_edit_ends_redo():
    undone = after(OPENED, (1, "hedges", SIDE, OTHER_SIDE), (1, "undo"))
    assert mazes_of(undone) == [BLANK, BLANK]
    branched = after(undone, (1, "hedges", SIDE), (1, "redo"))
    assert mazes_of(branched)[0] == set_hedges(BLANK, [SIDE], True)


def test_a_refusal_lasts_until_the_next_action():
    refused = after(OPENED, (1, "hedges", Side(40, 40, 0)))
    assert "no tile" in refused.refusal
    assert after(refused, (2, "choose")).refusal == ""


def test_an_action_for_a_project_that_is_no_longer_on_show_changes_nothing():
    other = OPENED.started("Other", FoundMaze(1, comb(3)))
    assert after(other, (1, "hedges", SIDE)) == other


def test_history_is_bounded_and_still_leads_back_to_the_start():
    copy, pair = PARK.copy, [comb(1), comb(2)]
    for edit in range(MOST_EDITS + 9):
        copy = copy.edited(pair[edit % 2])
    assert len(copy.history.steps) == 1 + MOST_EDITS
    assert copy.stepped(-MOST_EDITS).maze == BLANK


def test_opening_other_things_loses_no_edits():
    workshop = edited = after(OPENED, (1, "hedges", SIDE))
    for length in range(1, 2 * MOST_PROJECTS):
        workshop = workshop.started("Comb", FoundMaze(0, comb(length)))
    assert len(workshop.earlier) == MOST_PROJECTS - 1
    assert mazes_of(workshop.opened(PARK)) == mazes_of(edited)


def test_edits_are_at_risk_only_once_every_kept_project_has_some():
    workshop = after(OPENED, (1, "hedges", SIDE))
    for length in range(1, MOST_PROJECTS):
        assert workshop.at_risk is None
        workshop = workshop.started("Comb", FoundMaze(0, comb(length))).edited(0, BLANK)
    assert workshop.at_risk.name == "Park"
    assert "Park" not in [each.name for each in workshop.started("New", MAZES[0]).earlier]


def test_a_new_maze_is_new_and_undo_brings_back_its_earlier_edits():
    fresh = FoundMaze(0, BLANK)
    copy = OPENED.started("Blank", fresh).edited(0, comb(1)).started("Blank", fresh).project.copy
    assert (copy.maze, copy.stepped(-1).maze) == (BLANK, comb(1))


def test_a_reload_keeps_everything_but_the_file():
    actions = (1, "hedges", SIDE), (2, "hedges", SIDE), (2, "hedges", OTHER_SIDE), (2, "undo")
    workshop = after(OPENED, *actions, (2, "choose"))
    assert reloaded(workshop) == workshop.showing(replace(workshop.project, file=None))


def test_a_reload_keeps_a_maze_that_is_too_large_to_edit():
    assert mazes_of(reloaded(OPENED.started("Long", FoundMaze(0, comb(5000))))) == [comb(5000)]


def test_two_tabs_on_two_mazes_keep_the_edits_of_both():
    one, other = after(OPENED, (1, "hedges", SIDE)), after(OPENED, (2, "hedges", OTHER_SIDE))
    assert mazes_of(reloaded(one, **saved(other))) == [mazes_of(one)[0], mazes_of(other)[1]]


@pytest.mark.parametrize("damage", [{"mazes": "1.abc"}, {"rides": 7}, {"version": 2}])
def test_one_damaged_project_leaves_the_others(damage):
    entries = saved(OPENED)
    entries[f"project/{PARK.key}"] |= damage
    assert mazes_of(storage.restore(Stored(entries, {}))) == [example_maze()]


def test_damaged_edits_cost_only_themselves_and_are_left_as_they_are():
    entries = saved(edited := after(OPENED, (1, "hedges", SIDE), (2, "hedges", SIDE)))
    entries[name := f"edits/{PARK.key}/1"]["done"] = 7
    workshop = storage.restore(stored := Stored(entries))
    assert (mazes_of(workshop), list(stored.faults)) == ([BLANK, mazes_of(edited)[1]], [name])
    assert stored.writer(()).entries(storage.save(edited))[name] == entries[name]


@pytest.mark.parametrize("undone", [0, 75, 150])
def test_a_long_history_comes_back_around_its_present_and_leads_to_the_start(undone):
    copy = PARK.copy
    for edit in range(150):
        copy = copy.edited(replace(BLANK, hedges=BLANK.hedges ^ edit + 1))
    copy = copy.stepped(-undone)
    back = reloaded(OPENED.showing(OPENED.project.with_copy(copy))).project.copy
    for steps in -999, -100, -1, 0, 1, 100:
        assert back.stepped(steps).maze == copy.stepped(steps).maze


def test_the_sample_of_version_1():
    entries = json.loads(Path(__file__).with_name("stored_version_1.json").read_text())
    project = storage.restore(Stored({}, entries)).project
    assert [copy.found for copy in project.copies.values()] == MAZES
    assert (project.name, project.source, project.ride) == ("Park", "park", 2)
    assert project.copy.maze == set_hedges(BLANK, [SIDE], True)


def test_what_the_first_release_kept_in_the_tab():
    kept = {
        "name": "phann, ride 1",
        "opened": write_drawing(BLANK),
        "latest": write_drawing(comb(2)),
    }
    workshop = storage.restore(Stored({"deadends-maze": kept}, saved(OPENED)))
    project = workshop.project
    assert (project.name, project.copy.found.maze, project.copy.maze) == (
        "phann, ride 1",
        BLANK,
        comb(2),
    )
    assert PARK.key in [project.key for project in workshop.earlier]
