"""Taking the work away: the whole park, or one maze as a design, a picture, a link or text."""

import re
from urllib.parse import urlencode

import streamlit as st

from engine.inputs import InputError
from engine.maze import Maze, WrittenFile, write_design, write_drawing, write_mazes
from engine.maze.editing import changed_sides
from engine.maze.formats.codes import write_code
from engine.maze.formats.design import MOST_CAPACITY, design_suffix
from engine.maze.grid import with_clear_gates
from engine.maze.optimise.changes import with_fewest_cuts
from engine.text import counted
from pages.shared import jobs
from pages.shared.controls import download
from pages.shared.feedback import as_text, input_errors
from pages.views.workshop.fixing import draw_changes
from pages.views.workshop.projects import File, Project, WorkingCopy, Workshop
from pages.views.workshop.settings import Settings
from pages.views.workshop.state import apply, upload_key

MENU = "save"
_LONGEST_LINK = 8_000  # what servers and forums commonly take
_LONGEST_TEXT_SHOWN = 50_000


def save_control(workshop: Workshop, settings: Settings, capacity: int) -> None:
    """The menu. Nothing is written until it is opened, so that edits stay quick."""
    project = workshop.project
    is_park = project.source == "park"
    menu = st.popover(
        "Get your park back" if is_park else "Save or share",
        icon=":material/download:",
        type="primary" if project.changed else "secondary",
        key=MENU,
        on_change="rerun",
    )
    if not menu.open:
        return
    with menu, st.container(width=440):
        _warn_of_traps(project, settings)
        if is_park:
            _offer_park(project, workshop.error)
            st.markdown(f"**Or only {as_text(project.name_of(project.copy))}**")
        elif len(project.copies) > 1:
            st.caption("This zip has several files. To get a park back, open that park alone.")
        game, hand, link, text = st.tabs(["Design", "By hand", "Link", "Text"])
        with game:
            _offer_design(project, capacity)
        with hand:
            _offer_picture(project)
        with link:
            _offer_link(project, capacity)
        with text, input_errors():
            _offer_text(project)


def _warn_of_traps(project: Project, settings: Settings) -> None:
    others = [copy for copy in project.changed if copy is not project.copy]
    for copy in project.copy, *others:
        if copy.maze.is_complete and settings.analyse(copy.maze).status == "traps":
            _warn(f"{project.name_of(copy)} traps guests: some would never get out.")


def _offer_park(project: Project, error: str) -> None:
    copies = [copy for copy in project.changed if copy.keeps_its_ground]
    mazes = {copy.found.ride: copy.maze for copy in copies}
    for copy in project.changed:
        if not copy.keeps_its_ground:
            _warn(
                f"{project.name_of(copy)} has other tiles or gates now, and only hedges can go "
                "back into the park. It stays as it was there, so save it as a design."
            )
    if not mazes:
        st.markdown("Change some hedges or apply a fix, and then download your park here.")
    elif project.file is None:
        label = f"Your edits were kept, but not the park. Open {as_text(project.name)} once more."
        st.file_uploader(label, key=upload_key("upload_again"))
        if error:
            st.error(as_text(error), icon=":material/error:")
    elif _shut_in_is_settled(project, copies):
        with input_errors():
            park = _written(project.file, mazes)
            name = f"{file_stem(project.name)}-fixed{park.suffix}"
            download("Download the fixed park", name, lambda: park.data, type="primary")
            st.caption(
                f"Only the hedges of {counted(len(mazes), 'maze')} differ from your park. "
                f"Load {as_text(name)} in the game."
            )


def _shut_in_is_settled(project: Project, copies: list[WorkingCopy]) -> bool:
    """Whether no guest is shut in, or the user has chosen that. Offers the cuts that free them."""
    shut = [(copy, cells) for copy in copies if (cells := project.shut_in(copy))]
    if not shut:
        return True
    places = (f"{counted(len(cells), 'cell')} of {project.name_of(each)}" for each, cells in shut)
    _warn(
        f"Your hedges shut in {' and '.join(places)}. A guest who stands there in your park "
        "would never get out."
    )
    fixes = [(copy, _reopened(copy.found.maze, copy.maze)) for copy, _ in shut]
    cuts = sum(len(changed_sides(copy.maze, maze)[0]) for copy, maze in fixes)

    def cut() -> None:
        for copy, maze in fixes:
            apply(copy.maze, maze, copy.found.ride)

    st.button(f"Cut {counted(cuts, 'hedge')} to let them out", type="primary", on_click=cut)
    return st.checkbox(
        "Leave them shut. In the game I will close the ride twice, which puts its guests out.",
        key=f"leave shut {hash(tuple(copy.maze for copy, _ in shut))}",  # anew after an edit
    )


def _reopened(before: Maze, after: Maze) -> Maze:
    key = "fewest cuts", before, after
    return jobs.run(key, "Finding the cuts", lambda _: with_fewest_cuts(before, after))


def _written(file: File, mazes: dict[int, Maze]) -> WrittenFile:
    key = "written", file, tuple(mazes.items())
    return jobs.run(key, "Writing the file", lambda _: write_mazes(file.data, mazes, file.name))


def _offer_design(project: Project, capacity: int) -> None:
    copy, suffix = project.copy, design_suffix(project.copy.maze)
    try:
        if project.source == "design" and project.file:
            design = _written(project.file, {project.ride: copy.maze}).data
        else:
            design = write_design(copy.maze, capacity, copy.found.wall)
    except InputError as error:
        _warn(f"This maze can’t be saved as a design. {error}")
        return
    if with_clear_gates(copy.maze) != copy.maze:
        _warn("Building it clears the hedges at the gates, which changes the figures.")
    download(f"Download the design ({suffix})", _name(project, suffix), lambda: design)
    notes = ["Put it in the game’s folder of track designs, and pick it when you build a maze."]
    if capacity > MOST_CAPACITY:
        notes.append(f"A design holds {MOST_CAPACITY} guests at most.")
    if project.source == "design" and project.file is None:
        notes.append("If your design had scenery, open its file again first to keep that.")
    st.caption(" ".join(notes))


def _offer_picture(project: Project) -> None:
    copy = project.copy
    if not any(changed_sides(copy.found.maze, copy.maze)):
        st.caption("Once you have changed hedges, a picture here shows which to cut and to grow.")
        return
    name = project.name_of(copy)
    file_name = f"{file_stem(name)}-changes.png"
    draw_changes(copy.found.maze, copy.maze, "changes", title=name, fileName=file_name)


def _offer_link(project: Project, capacity: int) -> None:
    maze = {"name": project.name_of(project.copy), "maze": write_code([project.copy.maze])}
    query = st.query_params.to_dict() | {"capacity": capacity} | maze
    link = f"{st.context.url}?{urlencode(query)}"
    if len(link) > _LONGEST_LINK:
        st.caption("This maze is too large for a link. Share its design instead.")
    else:
        st.code(link, language=None)
        st.caption("The link holds the whole maze, as it is now.")


def _offer_text(project: Project) -> None:
    drawing = write_drawing(project.copy.maze)
    download("Download the text drawing", _name(project, ".txt"), lambda: drawing)
    if len(drawing) < _LONGEST_TEXT_SHOWN:
        st.code(drawing, language=None, height=200)


def _warn(text: str) -> None:
    st.warning(as_text(text), icon=":material/warning:")


def _name(project: Project, ending: str) -> str:
    """A file's name. A changed maze gets another, so that it can't replace the one that came in."""
    return file_stem(project.name_of(project.copy)) + "-fixed" * project.copy.is_changed + ending


def file_stem(name: str) -> str:
    """The name, as far as any system takes it for a file."""
    return re.sub(r"\W+", "-", name).strip("-").lower() or "maze"
