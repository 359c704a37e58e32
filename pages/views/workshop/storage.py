"""The workshop as the entries that the browser stores. Mazes are in the code of `write_code`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from msgspec import Struct

from engine.maze import FoundMaze, Maze, read_mazes
from engine.maze.formats.codes import read_code, write_code
from engine.maze.starters import EXAMPLE_NAME, example_maze
from pages.shared.storage import Entry, Item, Stored
from pages.shared.undo import UndoStack
from pages.views.workshop.projects import Project, Source, WorkingCopy, Workshop, new_project

_MOST_EDITS = 100  # on each side of the present
_MOST_TILES = 20_000  # in those edits together, since each run sends them to the browser


class StoredProject(Struct, rename="camel"):
    """A project, with its mazes as they were opened."""

    name: str
    source: Source
    opened_at: float
    rides: list[tuple[int, tuple[str, ...], str | None, int | None, str]]
    """The fields of each `FoundMaze`, but for its maze."""
    mazes: str


class StoredEdits(Struct):
    """The latest edits of one maze, and how many of them are not undone."""

    mazes: str
    done: int


class TabMaze(Struct):
    """The one maze that release 1.0 stored in a tab, as two text drawings."""

    name: str
    opened: str
    latest: str


PROJECT = Entry("project/", "one of your parks or mazes", StoredProject)
EDITS = Entry("edits/", "your edits to a maze", StoredEdits)
"""Under KEY/RIDE, so that two tabs on two mazes keep the work of both."""
SHOWING = Entry("showing", "which maze was on show", tuple[str, int])
TAB_MAZE = Entry("deadends-maze", "your maze", TabMaze)


def example() -> Workshop:
    return Workshop(new_project(EXAMPLE_NAME, [FoundMaze(0, example_maze())]))


def save(workshop: Workshop) -> Iterator[Item]:
    yield SHOWING.item((workshop.project.key, workshop.project.ride))
    for project in workshop.project, *workshop.earlier:
        found = [copy.found for copy in project.copies.values()]
        rides = [(each.ride, each.warnings, each.name, each.capacity, each.wall) for each in found]
        mazes = _code(tuple(each.maze for each in found))
        stored = StoredProject(project.name, project.source, project.opened_at, rides, mazes)
        yield PROJECT.item(stored, project.key)
        for ride, copy in project.copies.items():
            if len(copy.history.steps) > 1:
                yield EDITS.item(_latest_edits(copy.history), f"{project.key}/{ride}")


def _latest_edits(history: UndoStack[Maze]) -> StoredEdits:
    near = history.nearest(_MOST_TILES, lambda m: max(m.tile_count, _MOST_TILES // _MOST_EDITS))
    skipped = near.at == history.at  # the first step is stored with the project
    return StoredEdits(_code(near.steps[skipped:]), near.at + 1 - skipped)


@lru_cache(32)  # each run saves everything, and a run changes one maze at most
def _code(mazes: tuple[Maze, ...]) -> str:
    return write_code(mazes)


def restore(stored: Stored) -> Workshop:
    read = (stored.read(PROJECT, partial(_project, stored, k), k) for k in stored.keys(PROJECT))
    key, ride = stored.read(SHOWING, lambda showing: showing) or ("", 0)
    projects = sorted(filter(None, read), key=lambda each: (each.key != key, -each.opened_at))
    workshop = Workshop(projects[0], tuple(projects[1:])) if projects else example()
    if workshop.project.key == key and ride in workshop.project.copies:
        workshop = workshop.showing(replace(workshop.project, ride=ride))
    if SHOWING.name in stored.tab:
        return workshop
    return stored.read(TAB_MAZE, partial(_with_tab_maze, workshop)) or workshop


def _project(stored: Stored, key: str, entry: StoredProject) -> Project:
    copies = {}
    for fields, maze in zip(entry.rides, read_code(entry.mazes), strict=True):
        ride, warnings, name, capacity, wall = fields
        history = stored.read(EDITS, partial(_history, maze), f"{key}/{ride}")
        found = FoundMaze(ride, maze, warnings, name, capacity, wall)
        copies[ride] = WorkingCopy(found, history or UndoStack((maze,)))
    return Project(key, entry.name, entry.source, copies, next(iter(copies)), entry.opened_at)


def _history(first: Maze, edits: StoredEdits) -> UndoStack[Maze]:
    return UndoStack((first, *read_code(edits.mazes)), edits.done)


def _with_tab_maze(workshop: Workshop, entry: TabMaze) -> Workshop:
    (opened,), (latest,) = read_mazes(entry.opened), read_mazes(entry.latest)
    return workshop.started(entry.name, opened).edited(0, latest.maze)
