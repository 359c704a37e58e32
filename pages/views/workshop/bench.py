"""The user's work. It lives in the session, so it outlasts a change of page.

A *version* is a maze at one moment. The *bench* holds the versions that undo and redo reach.
Opening another maze is one more version, so nothing that the user made is lost by it.
"""

from dataclasses import dataclass, replace
from itertools import accumulate

import streamlit as st

from engine.maze import Maze
from engine.maze.starters import EXAMPLE_NAME, example_maze

MOST_VERSIONS = 500
_MOST_TILES_KEPT = 500_000


@dataclass(frozen=True)
class Version:
    maze: Maze
    original: Maze
    """The maze as it was opened."""
    name: str
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Bench:
    versions: tuple[Version, ...]
    index: int = 0
    clicks_seen: tuple[str, int] = ("", 0)
    """The editor that last sent clicks, and how many of them have been dealt with."""
    refusal: str = ""
    """Why the latest click changed nothing."""

    @property
    def current(self) -> Version:
        return self.versions[self.index]

    @property
    def maze(self) -> Maze:
        return self.current.maze

    def edited(self, maze: Maze) -> "Bench":
        return self._then(replace(self.current, maze=maze))

    def opened(self, maze: Maze, name: str, warnings: tuple[str, ...] = ()) -> "Bench":
        return self._then(Version(maze, maze, name, warnings))

    def resumed(self, maze: Maze, name: str, warnings: tuple[str, ...]) -> "Bench":
        """Like `opened`, but with the edits that were last made to this maze."""
        earlier = [
            version for version in self.versions[: self.index + 1] if version.original == maze
        ]
        return self._then(earlier[-1]) if earlier else self.opened(maze, name, warnings)

    def moved(self, steps: int) -> "Bench":
        """Undo (-1) or redo (1), if there is anything to."""
        index = min(max(self.index + steps, 0), len(self.versions) - 1)
        return replace(self, index=index, refusal="")

    def _then(self, version: Version) -> "Bench":
        if version == self.current:
            return replace(self, refusal="")
        versions = (*self.versions[: self.index + 1], version)[-MOST_VERSIONS:]
        totals = accumulate(each.maze.tile_count for each in reversed(versions))
        kept = sum(total <= _MOST_TILES_KEPT for total in totals)
        return replace(self, versions=versions[-kept:], index=kept - 1, refusal="")


def bench() -> Bench:
    if "bench" not in st.session_state:
        example = example_maze()
        keep(Bench((Version(example, example, EXAMPLE_NAME),)))
    current: Bench = st.session_state["bench"]
    return current


def keep(new: Bench) -> None:
    """One assignment, so a run that Streamlit stops halfway can't leave half a change."""
    st.session_state["bench"] = new
