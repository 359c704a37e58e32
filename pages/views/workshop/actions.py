"""What each action from the browser does. `sketch.js` paints the same edits ahead of the server."""

from dataclasses import replace

from engine.inputs import InputError
from engine.maze import Gate, Maze, editing
from pages.shared.state import Action
from pages.views.workshop.projects import Workshop


def act(workshop: Workshop, action: Action) -> Workshop:
    """An action names its project and its ride, since another may be on show by now."""
    project, ride = workshop.project, action["ride"]
    if action["project"] != project.key or ride not in project.drafts:
        return workshop
    if action["type"] == "choose":
        return workshop.showing(replace(project, ride=ride))
    if steps := {"undo": -1, "redo": 1}.get(action["type"]):
        return workshop.showing(project.with_draft(ride, lambda draft: draft.stepped(steps)))
    try:
        return workshop.edited(ride, edited(project.drafts[ride].maze, action))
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
