"""The user's work, as values that never change. So undo is free."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from time import time
from typing import Literal

from engine.maze import FoundMaze, Maze
from engine.maze.formats.codes import write_code
from engine.maze.formats.found import plain_name
from engine.maze.grid import differ_only_in_hedges
from engine.maze.optimise.changes import shut_in_cells
from pages.shared.undo import UndoStack

MOST_PROJECTS = 12
MOST_EDITS = 500

_LONGEST_NAME = 60
_MOST_TILES_IN_HISTORY = 500_000  # 5 MB, so a large maze has fewer edits to undo

Source = Literal["park", "design", "other"]


@dataclass(frozen=True)
class WorkingCopy:
    """One maze, with its own history of edits."""

    found: FoundMaze
    """The maze as it was opened."""
    history: UndoStack[Maze]
    """That maze, and then the maze after each edit."""

    @property
    def maze(self) -> Maze:
        return self.history.present

    @property
    def is_changed(self) -> bool:
        return self.maze != self.found.maze

    @property
    def keeps_its_ground(self) -> bool:
        """Whether it has the tiles and the gates that it was opened with."""
        return differ_only_in_hedges(self.maze, self.found.maze)

    def edited(self, maze: Maze) -> "WorkingCopy":
        most = min(MOST_EDITS, _MOST_TILES_IN_HISTORY // maze.tile_count)
        return self if maze == self.maze else WorkingCopy(self.found, self.history.then(maze, most))

    def stepped(self, steps: int) -> "WorkingCopy":
        return WorkingCopy(self.found, self.history.stepped(steps))


@dataclass(frozen=True)
class File:
    """A file as it was uploaded."""

    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Project:
    """One thing that was opened, such as a park, with a working copy of each of its mazes."""

    key: str
    """The same whenever the same thing is opened."""
    name: str
    source: Source
    copies: dict[int, WorkingCopy]
    """By ride."""
    ride: int
    """The one on show."""
    opened_at: float
    file: File | None = None
    """Needed to write a park. Only the project on show has it, and the browser doesn't store it."""

    @property
    def copy(self) -> WorkingCopy:
        return self.copies[self.ride]

    @property
    def changed(self) -> list[WorkingCopy]:
        return [copy for copy in self.copies.values() if copy.is_changed]

    @property
    def has_guests(self) -> bool:
        """Whether guests may be inside its mazes already."""
        return self.source == "park"

    def shut_in(self, copy: WorkingCopy) -> list[int]:
        """The cells where the edits shut in any guest who stands there in the saved park."""
        is_in_use = self.has_guests and copy.maze.is_complete  # a ride with no entrance is empty
        if not (is_in_use and copy.is_changed and copy.keeps_its_ground):
            return []
        return list(map(int, shut_in_cells(copy.found.maze, copy.maze)))

    def name_of(self, copy: WorkingCopy) -> str:
        is_alone = len(self.copies) == 1
        return copy.found.name or (self.name if is_alone else f"Ride {copy.found.ride}")

    def with_copy(self, copy: WorkingCopy) -> "Project":
        return replace(self, copies=self.copies | {copy.found.ride: copy})


def new_project(
    name: str, mazes: Sequence[FoundMaze], source: Source = "other", file: File | None = None
) -> Project:
    """A project with no edits, at its first maze."""
    content = file.data if file else write_code(found.maze for found in mazes).encode()
    name = plain_name(name, _LONGEST_NAME) or "Maze"
    copies = {found.ride: WorkingCopy(found, UndoStack((found.maze,))) for found in mazes}
    key = sha256(content).hexdigest()[:16]
    return Project(key, name, source, copies, mazes[0].ride, time(), file)


@dataclass(frozen=True)
class Workshop:
    """The page's state: the last few projects, so that opening one loses nothing of another."""

    project: Project
    """The one on show."""
    earlier: tuple[Project, ...] = ()
    """The latest first."""
    error: str = ""
    """Why the last thing could not be opened."""
    refusal: str = ""
    """Why the last edit changed nothing."""
    uploads: int = 0
    """How many files have been taken. Each gets a new upload box, so none lingers there."""

    @property
    def at_risk(self) -> Project | None:
        """The project whose edits would go if one more thing were opened."""
        stored = self.project, *self.earlier
        return stored[-1] if sum(bool(each.changed) for each in stored) >= MOST_PROJECTS else None

    def showing(self, project: Project) -> "Workshop":
        """Change the project on show. Messages about the old one no longer apply."""
        return replace(self, project=project, error="", refusal="")

    def edited(self, ride: int, maze: Maze) -> "Workshop":
        return self.showing(self.project.with_copy(self.project.copies[ride].edited(maze)))

    def started(self, name: str, found: FoundMaze) -> "Workshop":
        """Put exactly this maze on show. If it was edited before, Undo brings that back."""
        return self.opened(new_project(name, [found])).edited(found.ride, found.maze)

    def opened(self, project: Project) -> "Workshop":
        """Put a project on show. One that was open before comes back with its edits."""
        others = []
        for known in self.project, *self.earlier:
            if known.key == project.key:
                project = replace(project, copies=known.copies, ride=known.ride)
            else:
                others.append(replace(known, file=None))
        while len(others) >= MOST_PROJECTS:  # the oldest goes, but one with no edits if possible
            others.remove(min(reversed(others), key=lambda other: bool(other.changed)))
        return Workshop(replace(project, opened_at=time()), tuple(others), uploads=self.uploads)
