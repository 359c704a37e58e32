"""The page's one state object, and the way in which a section changes the maze on show."""

from engine.maze import Maze
from pages.shared.state import KeptState
from pages.views.workshop import actions, storage

WORKSHOP = KeptState(
    "workshop",
    storage.example,
    act=actions.act,
    save=storage.save,
    restore=storage.restore,
    older_keys=[storage.FIRST_RELEASE_KEY],
)


def apply(before: Maze, after: Maze) -> None:
    """Make one edit, unless the maze on show is no longer the one that it was meant for."""
    workshop = WORKSHOP.get()
    if workshop.project.draft.maze == before:
        WORKSHOP.set(workshop.edited(workshop.project.ride, after))
