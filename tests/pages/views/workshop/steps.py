"""What a player does on the workshop page, without a browser."""

from engine.maze import comb
from engine.maze.starters import blank_maze
from tests.engine.maze.formats.builders import moved, openrct2_park, openrct2_rides, pieces
from tests.pages.headless import act, state_of

LAWN, COMB = moved(blank_maze(2, 2), 2, 2), moved(comb(8), 10, 2)


def park_of(mazes, names=()):
    """Rides are numbered from 0, and each holds 24 guests."""
    rides = openrct2_rides({ride: (name, ride, 24, 2) for ride, name in enumerate(names)})
    track = [piece for ride, maze in enumerate(mazes) for piece in pieces(maze, ride)]
    return openrct2_park(track, rides=rides)


def press(page, label):
    next(button for button in page.button if button.label == label).click().run()
    assert not page.exception


def upload(page, name, data, box=0):
    page.file_uploader[box].set_value((name, data, "application/octet-stream")).run()
    assert not page.exception


def project_on(page):
    return state_of(page, "workshop").project


def maze_on(page):
    return project_on(page).copy.maze


def do(page, kind, **details):
    project = project_on(page)
    act(page, "workshop", {"type": kind, "project": project.key, "ride": project.ride, **details})
