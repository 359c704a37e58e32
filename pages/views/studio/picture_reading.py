"""From a screenshot to the level on show, and the actions that change how it is read."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.screenshot import CAVEAT, Box, Grid, NoBoardError, Reading
from engine.lianliankan.screenshot.pictures import Picture, open_picture
from pages.shared.state import Action
from pages.views.studio.level import History, Level
from pages.views.studio.picture_state import Screenshot, ToRead
from pages.views.studio.studio import Studio

_FIRST_SIZE = 8, 12  # of the manual grid


def read(asked: ToRead) -> Screenshot:
    """Where no tiles are found, the result is an empty grid for the user to place."""
    from engine.lianliankan.screenshot.reader import read_picture  # SciPy is slow to load

    picture = asked.source if isinstance(asked.source, Picture) else open_picture(asked.source)
    for size in [asked.size] if asked.is_size_given else dict.fromkeys([None, asked.size]):
        with suppress(NoBoardError):
            reading = read_picture(picture, size, asked.box)
            break
    else:
        box = asked.box or Grid(10, 10, picture.box).part(1, 1, 8, 8).box  # the middle 80%
        size = asked.size or _FIRST_SIZE
        reading = Reading(Grid(*size, box), np.zeros(size, np.int32), (), {})
    return Screenshot(asked.name, picture, reading, asked.is_size_given)


def showing(studio: Studio, shot: Screenshot) -> Studio:
    """Only the latest picture is held. Earlier levels keep their tiles' faces."""

    def lightened(level: Level) -> Level:
        is_held = level.screenshot is None or level.screenshot.picture is shot.picture
        return level if is_held else replace(level, screenshot=None)

    draft = Draft(shot.reading.cells, studio.level.draft.rules)
    level = Level(draft, shot.name, faces=shot.reading.faces, caveat=CAVEAT, screenshot=shot)
    history = History(level, tuple(map(lightened, studio.history.then(level).past)))
    return replace(studio, history=history, start=None, is_editing=False, is_checking=True)


def grid_of(level: Level, shot: Screenshot) -> Grid:
    """Where the level's cells lie in the picture. The editor may have added some or cut some."""
    return shot.reading.grid.part(0, 0, *level.draft.cells.shape)


def act(studio: Studio, action: Action) -> Studio:
    """After a reload the picture is gone, and its actions do nothing."""
    if not (shot := studio.level.screenshot):
        return studio
    match action:
        case {"type": "box", "box": [_, _, _, _] as sides}:
            box, size = Box(*map(float, sides)), shot.reading.grid[:2]
            asked = ToRead(shot.name, shot.picture, box, size, shot.is_size_given)
            return replace(studio, to_read=asked)
        case {"type": "new kind", "cells": [_, *_] as cells}:
            level = _with_new_kind(studio.level, shot, cells)
            return replace(studio, history=studio.history.then(level))
    return studio


def _with_new_kind(level: Level, shot: Screenshot, cells: list[int]) -> Level:
    """Its face is cut from the first of the cells."""
    kind = max(0, level.draft.cells.max().item(), *level.faces) + 1
    draft, grid = level.draft.painted(cells, kind), grid_of(level, shot)
    face = shot.picture.face(grid, *divmod(cells[0], grid.cols))
    return replace(level.edited(draft), faces={**level.faces, kind: face})
