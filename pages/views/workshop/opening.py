"""Opening a project from a file or a link."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from engine.inputs import InputError
from engine.maze import FoundMaze
from engine.maze.formats.codes import read_code
from engine.maze.formats.design import Design
from engine.maze.formats.files import MazeFile, open_file
from engine.maze.formats.park import Park
from pages.shared import jobs
from pages.views.workshop.projects import File, Project, Source, new_project
from pages.views.workshop.ranking import worst_first
from pages.views.workshop.settings import Settings
from pages.views.workshop.state import WORKSHOP

MOST_MAZES = 255
"""As many rides as an RCT2 park can have."""


def take_link() -> None:
    """Open the maze in the URL. It then leaves the URL, so that a reload shows the edits."""
    if "maze" in st.query_params:
        with errors_kept():
            found = FoundMaze(0, read_code(st.query_params["maze"])[0])
            start(st.query_params.get("name", "Shared maze"), found)
        for parameter in "maze", "name":
            st.query_params.pop(parameter, None)


def take_upload(settings: Settings) -> None:
    """Open a file that has come in. A park opens at its worst maze."""
    for box, take in ("upload", _open_file), ("upload_again", _attach_park):
        if upload := st.session_state.get(upload_key(box)):
            with errors_kept():
                take(File(upload.name, upload.getvalue()), settings)
            WORKSHOP.update(lambda workshop: replace(workshop, uploads=workshop.uploads + 1))


def upload_key(box: str) -> str:
    """The key of an upload box. It changes with each file taken, which empties the box."""
    return f"{box}_{WORKSHOP.get().uploads}"


def _read(file: File) -> MazeFile:
    try:
        return jobs.run(None, "Opening", lambda _: open_file(file.data, file.name, MOST_MAZES))
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None


def _open_file(file: File, settings: Settings) -> None:
    mazes, content = _read(file)
    if len(mazes) > MOST_MAZES:
        raise InputError(f"The zip has over {MOST_MAZES} mazes. Unzip it, and open one file.")
    sources: dict[type, Source] = {Park: "park", Design: "design"}
    project = new_project(
        PurePath(file.name).stem, mazes, sources.get(type(content), "other"), file
    )
    if len(mazes) > 1:
        project = replace(project, ride=worst_first(project, settings)[0].draft.found.ride)
    put_on_show(project)


def _attach_park(file: File, _: Settings) -> None:
    """Any save of the park will do, as long as the changed mazes are in it as they were."""
    workshop, (mazes, content) = WORKSHOP.get(), _read(file)
    project = workshop.project
    saved = {found.ride: found.maze for found in mazes} if isinstance(content, Park) else {}
    rebuilt = {
        ride for ride, draft in project.drafts.items() if draft.found.maze != saved.get(ride)
    }
    if any(draft.found.ride in rebuilt for draft in project.changed):
        raise InputError(f"{file.name} is not the park that these mazes came from.")
    file = replace(file, rebuilt_rides=frozenset(rebuilt))
    WORKSHOP.set(workshop.showing(replace(project, file=file)))


def put_on_show(project: Project) -> None:
    WORKSHOP.update(lambda workshop: workshop.opened(project))


def start(name: str, found: FoundMaze) -> None:
    WORKSHOP.update(lambda workshop: workshop.started(name, found))


@contextmanager
def errors_kept() -> Iterator[None]:
    """Keep a refusal in the state, where it stays until the user does something else."""
    try:
        yield
    except InputError as error:
        WORKSHOP.set(replace(WORKSHOP.get(), error=str(error)))


def upload_control() -> None:
    # No list of endings: files are told apart by their content.
    st.file_uploader(
        "Open your park or design",
        key=upload_key("upload"),
        help="A park from OpenRCT2 (.park), RCT2 (.sv6, .sc6), RCT1 (.sv4, .sc4) or RCT Classic "
        "(.sea), a design (.td6, .td7, .td4), a text drawing, or a zip of these. OpenRCT2 keeps "
        "your parks in the `save` folder of its user folder.",
    )
