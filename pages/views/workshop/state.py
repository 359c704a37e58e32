"""The page's one state object, and the way in which a section changes a maze."""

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


def apply(before: Maze, after: Maze, ride: int | None = None) -> None:
    """Make one edit to a ride, or to the one on show, unless its maze is no longer `before`."""
    workshop = WORKSHOP.get()
    ride = workshop.project.ride if ride is None else ride
    draft = workshop.project.drafts.get(ride)
    if draft and draft.maze == before:
        WORKSHOP.set(workshop.edited(ride, after))
