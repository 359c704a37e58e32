"""The workshop as the entries that the browser keeps, in version 1.

| Entry | Holds |
|---|---|
| `project/KEY` | A project's name, and its mazes as they were opened |
| `edits/KEY/RIDE` | The latest edits of one maze. So two tabs on two mazes keep the work of both |
| `showing` | The key and the ride on show |

Mazes are in the code of `engine.maze.formats.codes`.
"""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from engine.maze import FoundMaze, Maze, read_mazes
from engine.maze.formats.codes import read_code, write_code
from engine.maze.starters import EXAMPLE_NAME, example_maze
from pages.shared.feedback import warn
from pages.shared.state import Entries, Kept
from pages.views.workshop.projects import Draft, Project, Workshop, new_project

VERSION = 1
FIRST_RELEASE_KEY = "deadends-maze"

_MOST_EDITS_KEPT = 100
_MOST_TILES_KEPT = 20_000  # in those edits together, since each run sends them to the browser
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def example() -> Workshop:
    return Workshop(new_project(EXAMPLE_NAME, [FoundMaze(0, example_maze())]))


def save(workshop: Workshop) -> Entries:
    entries: dict[str, Any] = {"showing": [workshop.project.key, workshop.project.ride]}
    for project in workshop.project, *workshop.earlier:
        mazes = [draft.found for draft in project.drafts.values()]
        entries[f"project/{project.key}"] = {
            "version": VERSION,
            "name": project.name,
            "source": project.source,
            "openedAt": project.opened_at,
            "rides": [[f.ride, f.warnings, f.name, f.capacity, f.wall] for f in mazes],
            "mazes": _code(tuple(found.maze for found in mazes)),
        }
        for ride, draft in project.drafts.items():
            if draft.edits:
                entries[f"edits/{project.key}/{ride}"] = _latest_edits(draft)
    return entries


def _latest_edits(draft: Draft) -> dict[str, Any]:
    reach = max(1, min(_MOST_EDITS_KEPT, _MOST_TILES_KEPT // draft.maze.tile_count))
    first = max(0, draft.done - reach)
    return {"mazes": _code(draft.edits[first : draft.done + reach]), "done": draft.done - first}


@lru_cache(32)  # each run saves everything, and a run changes one maze at most
def _code(mazes: tuple[Maze, ...]) -> str:
    return write_code(mazes)


def restore(kept: Kept) -> Workshop:
    """The workshop that `save` gave these entries for. A damaged project is left out."""
    entries, projects = kept.entries, []
    for key in [name.removeprefix("project/") for name in entries if name.startswith("project/")]:
        try:
            projects.append(_project(key, entries))
        except _DAMAGE:
            warn("One of the mazes that this browser kept can’t be read, so it was left out.")
    key, ride = entries.get("showing", ("", 0))
    projects.sort(key=lambda project: (project.key != key, -project.opened_at))
    workshop = Workshop(projects[0], tuple(projects[1:])) if projects else example()
    if workshop.project.key == key and ride in workshop.project.drafts:
        workshop = workshop.showing(replace(workshop.project, ride=ride))
    if FIRST_RELEASE_KEY in kept.tab and "showing" not in kept.tab:
        with suppress(*_DAMAGE):
            return _with_first_release(workshop, kept.tab[FIRST_RELEASE_KEY])
    return workshop


def _project(key: str, entries: Entries) -> Project:
    entry, drafts = entries[f"project/{key}"], {}
    if entry["version"] != VERSION:
        raise ValueError("The entry is from a later release.")
    for (ride, warnings, *rest), maze in zip(
        entry["rides"], read_code(entry["mazes"]), strict=True
    ):
        drafts[ride] = Draft(FoundMaze(int(ride), maze, tuple(warnings), *rest))
        if edits := entries.get(f"edits/{key}/{ride}"):
            undone = replace(drafts[ride], edits=tuple(read_code(edits["mazes"])))
            drafts[ride] = undone.stepped(edits["done"])
    name, opened_at = str(entry["name"]), float(entry["openedAt"])
    return Project(key, name, entry["source"], drafts, next(iter(drafts)), opened_at)


def _with_first_release(workshop: Workshop, entry: Any) -> Workshop:
    """That release kept one maze in the tab, as two text drawings."""
    (opened,), (latest,) = (read_mazes(str(entry[key])) for key in ("opened", "latest"))
    return workshop.started(str(entry["name"]), opened).edited(0, latest.maze)
