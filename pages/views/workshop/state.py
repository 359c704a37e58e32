"""The page's one state object, and what each action does to it.

`sketch.js` paints the same edits ahead of the server.
"""

from dataclasses import replace

from engine.inputs import InputError
from engine.maze import Gate, Maze, editing
from pages.shared.state import Action, StoredState
from pages.shared.undo import UNDO_STEPS
from pages.views.workshop import storage
from pages.views.workshop.projects import Workshop


def act(workshop: Workshop, action: Action) -> Workshop:
    """Do an action. It names its project and its ride, since another may be on show by now."""
    project, ride = workshop.project, action["ride"]
    if action["project"] != project.key or ride not in project.copies:
        return workshop
    if action["type"] == "choose":
        return workshop.showing(replace(project, ride=ride))
    if steps := UNDO_STEPS.get(action["type"]):
        return workshop.showing(project.with_copy(project.copies[ride].stepped(steps)))
    try:
        return workshop.edited(ride, edited(project.copies[ride].maze, action))
    except InputError as error:
        return replace(workshop, refusal=str(error), error="")


def edited(maze: Maze, action: Action) -> Maze:
    """The maze after one use of a tool. An edit that can't be made raises `InputError`."""
    match action["type"]:
        case "hedges":
            sides = [editing.Side(*side) for side in action["sides"]]
            return editing.set_hedges(maze, sides, action["grown"])
        case "tile":
            return editing.toggle_tile(maze, *action["place"])
        case "entrance":
            return editing.move_entrance(maze, Gate(*action["place"]))
        case "exit":
            return editing.move_exit(maze, Gate(*action["place"]))
    raise InputError("The page is out of date. Reload it.")


WORKSHOP = StoredState(
    "workshop",
    storage.example,
    act=act,
    save=storage.save,
    restore=storage.restore,
    older_keys=[storage.TAB_MAZE.name],
)


def apply(before: Maze, after: Maze, ride: int | None = None) -> None:
    """Make one edit to a ride, or to the one on show, unless its maze is no longer `before`."""
    workshop = WORKSHOP.get()
    ride = workshop.project.ride if ride is None else ride
    copy = workshop.project.copies.get(ride)
    if copy and copy.maze == before:
        WORKSHOP.set(workshop.edited(ride, after))


def upload_key(box: str) -> str:
    """The key of an upload box. It changes with each file taken, which empties the box."""
    return f"{box}_{WORKSHOP.get().uploads}"
