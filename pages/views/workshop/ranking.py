"""The mazes of a park with their figures, in order from the worst."""

from dataclasses import dataclass

from engine.maze import Analysis
from engine.work import part_of
from pages.shared.feedback import progress_bar
from pages.views.workshop.goal import goal
from pages.views.workshop.projects import Draft, Project
from pages.views.workshop.settings import Settings


@dataclass(frozen=True)
class Row:
    """A maze that guests can't use has no analysis."""

    draft: Draft
    as_opened: Analysis | None
    now: Analysis | None

    @property
    def needs_a_fix(self) -> bool:
        return self.now is not None and not goal().is_met_by(self.now)


def worst_first(project: Project, settings: Settings) -> list[Row]:
    """In the order of the mazes as they were opened, so that an edit doesn't move them."""
    rows = []
    with progress_bar("Solving the park’s mazes") as progress:
        for index, draft in enumerate(project.drafts.values()):
            part = part_of(progress, index, len(project.drafts))
            mazes = draft.found.maze, draft.maze
            analyses = [
                settings.analyse(maze, part) if maze.is_complete else None for maze in mazes
            ]
            rows.append(Row(draft, *analyses))
    return sorted(rows, key=_badness, reverse=True)


def _badness(row: Row) -> tuple[float, ...]:
    """Traps are the worst, and scenery comes last. Between equal shares, more steps are worse."""
    if (opened := row.as_opened) is None:
        return ()
    share = round(opened.share_want_out, 4)  # as finely as it is ever shown
    return opened.status == "traps", share, opened.log10_steps_inside
