"""What a person does on each page, for the load test. A *visit* yields after each action.

Everyone brings the same mazes and boards, so that they meet in the server's memory of results.
But each person's files carry that person's name, which no one else may ever be sent.
"""

import re
from collections import Counter
from collections.abc import Iterator
from random import Random

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.driver import Server
from benchmarks.tab import Tab
from engine.lianliankan import Level, Recipe, generate, write_board
from engine.lianliankan.formats.records import write_code
from engine.maze import Maze, write_drawing
from engine.maze.starters import generate_maze

Visit = Iterator[None]

_NAME = re.compile(rb"person[0-9]+x")
_FILES = 4  # different mazes, and boards


class Person:
    def __init__(self, server: Server, number: int) -> None:
        self.name, self.random = f"person{number}x", Random(number)
        self.names_seen = Counter[str]()
        self.errors: list[str] = []
        self._server = server
        self.tab = Tab(server, self._watch)
        self.tabs = [self.tab]

    def new_tab(self) -> Tab:
        self.tabs.append(Tab(self._server, self._watch))
        return self.tabs[-1]

    def leave(self) -> None:
        for tab in self.tabs:
            tab.close()

    def _watch(self, message: ForwardMsg) -> None:
        self.names_seen.update(map(bytes.decode, _NAME.findall(message.SerializeToString())))
        element = message.delta.new_element
        if element.HasField("exception"):
            self.errors.append(f"{element.exception.type}: {element.exception.message}")
        if element.HasField("alert") and element.alert.format == element.alert.ERROR:
            self.errors.append(element.alert.body)


def slide(person: Person) -> Visit:
    tab, random = person.tab, person.random
    tab.open("", f"seed={random.randrange(1000)}")
    for step in range(12):
        yield
        if step == 6:
            tab.reload()
        else:
            tab.set("tiles", double_array_value={"data": [random.randint(1, 100)]})


def edit_maze(person: Person) -> Visit:
    tab, random = person.tab, person.random
    tab.open("workshop")
    yield
    open_maze(tab, generate_maze(6, 6, random.randrange(_FILES)), person.name)
    for step in range(10):
        yield
        if step == 5:
            tab.reload()
            continue
        editor = tab.data("editor")
        side = [random.randint(1, 10), random.randint(1, 10), random.randrange(4)]
        ride = {"project": editor["project"], "ride": editor["ride"]}
        tab.push(type="hedges", sides=[side], grown=False, **ride)


def watch_boards(person: Person) -> Visit:
    tab, random = person.tab, person.random
    method = random.choice(["retry", "repair", "grow", "peel"])
    tab.open("lianliankan", f"method={method}&seed={random.randrange(1000)}")
    for step in range(8):
        yield
        if step == 4:
            tab.reload()
        else:
            tab.set("seed", double_value=random.randrange(1000))


def edit_level(person: Person) -> Visit:
    tab, random = person.tab, person.random
    tab.open("solve", "new=true")
    yield
    level = _level(person)
    open_boards(tab, write_board(level.board), person.name)
    yield
    tab.open("studio", f"board={write_code(level.board)}")
    for step in range(10):
        yield
        if step == 5:
            tab.reload()
        else:
            tab.push(type="swap", cells=random.sample(range(level.board.tile_count), 2))


def play(person: Person) -> Visit:
    tab, level = person.tab, _level(person)
    tab.open("play")
    yield
    open_game(tab, write_board(level.board, {1: person.name}).encode())
    cols = level.board.cols
    for step, (row, col, other_row, other_col) in enumerate((level.solution or ())[:16]):
        yield
        if step == 8:
            tab.reload()
        tiles = [row * cols + col, other_row * cols + other_col]
        tab.push(type="pair", tiles=tiles, game=tab.data("game")["game"]["id"], seconds=step)


def abandon_tabs(person: Person) -> Visit:
    """Close one tab in the middle of a long survey, and forget another that has finished."""
    busy, idle = person.new_tab(), person.new_tab()
    busy.open("lianliankan", f"sample=100000&seed={person.random.randrange(1000)}")
    yield
    idle.open("workshop")
    yield
    busy.close()


VISITS = slide, edit_maze, watch_boards, edit_level, play, abandon_tabs


def open_maze(tab: Tab, maze: Maze, name: str) -> None:
    drawing = write_drawing(maze).encode()
    tab.upload("upload_0", f"{name}.txt", drawing)


def open_boards(tab: Tab, text: str, name: str) -> None:
    tab.upload("solve_upload_0", f"{name}.txt", text.encode())


def open_game(tab: Tab, content: bytes) -> None:
    tab.widget("game")
    tab.push(type="open", dialog="Open a file", clocks={})
    tab.upload("A saved game, your progress, a board or a pack of levels", "game", content)
    tab.wait_until_idle()


def _level(person: Person) -> Level:
    return generate(Recipe(8, 12), person.random.randrange(_FILES))
