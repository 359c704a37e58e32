"""The page's one state object, the editor that shows it, and what each action does to it.

`sketch.js` paints the same edits ahead of the server.
"""

from dataclasses import replace
from typing import Any

from engine.inputs import InputError
from engine.maze import Gate, Maze, editing
from engine.maze.grid import MAX_EDITOR_TILES
from pages.shared.components import mount
from pages.shared.maze.drawing import maze_data
from pages.shared.state import Action, StoredState
from pages.shared.undo import UNDO_STEPS
from pages.views.workshop import storage
from pages.views.workshop.projects import Project, Workshop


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


def addressed(project: Project) -> dict[str, Any]:
    """What a component needs to send actions, and to know which of them are answered."""
    return {"project": project.key, "ride": project.ride, "answered": WORKSHOP.answered}


def show_editor(workshop: Workshop) -> None:
    """The maze to draw on. It is shown before any solving, so that an edit never waits."""
    copy = workshop.project.copy
    data = addressed(workshop.project) | {
        "id": str(hash(copy.maze)),
        "maze": maze_data(copy.maze),
        "mostTiles": MAX_EDITOR_TILES,
        "refusal": workshop.refusal,
        "canUndo": copy.history.can_undo,
        "canRedo": copy.history.can_redo,
    }
    mount("views/workshop/editor.js", "views/workshop/editor.css", key="editor", data=data)
