"""The board in the browser, and the playback of frames on it. Cells are counted row by row."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypedDict, Unpack

from engine.lianliankan.board import Board, Move, Rules, Tiles, ranks_of
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.moves import Point, link_path, origins_after, play_move, slides
from engine.lianliankan.solver.decide import Solution
from engine.work import Progress, silent
from pages.shared import jobs
from pages.shared.components import mount

BOARD_STYLES = "shared/board/board.css"

_PLAYBACK = "shared/board/playback.js"
_CORNERS = "a straight line", "a path with one corner", "a path with two corners"


class Frame(TypedDict, total=False):
    """One picture of a playback: how the board changes, in this order, and what it then shows."""

    kinds: list[int]  # a whole new board
    take: list[int]  # cells that lose their tiles
    slides: list[tuple[int, int]]  # from, to
    put: list[tuple[int, int]]  # a cell and the kind that it gets
    path: list[Point]
    chosen: list[int]
    blocked: bool  # show what keeps the two chosen tiles apart
    stuck: list[int]
    ringed: list[int]  # cells, which may be empty
    say: str
    beats: float  # how long it stays, where a move takes 1


class Showing(TypedDict, total=False):
    """How a playback is shown. playback.js has the defaults."""

    unit: str  # what its counter calls a frame
    start: int  # the frame at which it opens
    autoplay: bool
    zoom: bool  # a board whose tiles would be small starts zoomed in, and follows each link
    height_share: float  # of the window, which the board may take
    has_reading: bool  # following.js leaves room for it
    margin: int  # around the board, where a cell is 40 wide
    script: str  # one that extends playback.js, with a style sheet of the same name


def board_data(
    board: Board | Tiles,
    names: Mapping[int, str] | None = None,
    *,
    faces: Mapping[int, str] | None = None,
    outside: bool = True,
) -> dict[str, Any]:
    """A board, or any grid of kinds, as board.js deals it. `faces` are addresses of pictures."""
    tiles = board.tiles if isinstance(board, Board) else board
    # Faces go by rank only where the kinds' own numbers are too large to have one each.
    kinds = (tiles if tiles.max() <= tiles.size else ranks_of(tiles)).ravel().tolist()
    shown = dict(zip(tiles.ravel().tolist(), kinds, strict=True))
    return {
        "rows": tiles.shape[0],
        "cols": tiles.shape[1],
        "kinds": kinds,
        "names": {shown[kind]: name for kind, name in (names or {}).items() if kind in shown},
        "faces": {shown[kind]: face for kind, face in (faces or {}).items() if kind in shown},
        "outside": outside,
    }


def playback(
    key: str,
    puzzle: Puzzle,
    solution: Solution,
    faces: Mapping[int, str] | None = None,
    ringed: Sequence[int] = (),
    **showing: Unpack[Showing],
) -> None:
    """Play back a solution, or a best attempt with the tiles that it leaves marked.

    The `ringed` cells are outlined until the first move.
    """
    board, rules = puzzle.board, puzzle.rules or Rules()
    dealt = board_data(board, puzzle.names, faces=faces, outside=rules.outside)
    dealt["stuck"] = stuck_cells(puzzle, solution)
    first, *others = traced(board, rules, solution.moves)
    show_board(key, dealt, [first | {"ringed": list(ringed)}, *others], **showing)


def stuck_cells(puzzle: Puzzle, solution: Solution) -> list[int]:
    left = origins_after(puzzle.board, solution.moves, puzzle.rules or Rules())
    return [int(cell) for cell in left[left >= 0]]


def show_board(
    key: str, board: Mapping[str, Any], frames: Sequence[Frame] = ({},), **showing: Unpack[Showing]
) -> None:
    """Show `board_data`, and play back its frames if it has several. A change starts it over."""
    script = showing.pop("script", _PLAYBACK)
    styles = dict.fromkeys(each.replace(".js", ".css") for each in (_PLAYBACK, script))
    data = {"board": board, "frames": frames, **showing}
    mount(script, BOARD_STYLES, *styles, key=key, data=data)


def traced(board: Board, rules: Rules, moves: Sequence[Move]) -> list[Frame]:
    return jobs.solved("Tracing the links", partial(frames_of_moves, board, rules, tuple(moves)))


def frames_of_moves(
    board: Board, rules: Rules, moves: Sequence[Move], progress: Progress = silent
) -> list[Frame]:
    """A frame before each move, which shows its link, and one after the last."""

    def cells(row: int, col: int, other_row: int, other_col: int) -> tuple[int, int]:
        return row * board.cols + col, other_row * board.cols + other_col

    frames: list[Frame] = [{}]
    for move in moves:
        progress(len(frames) / (len(moves) + 1))
        path, ends = link_path(board, move, rules), list(cells(*move))
        assert path, "the moves are legal"
        say = f"{board.tile_count:,} tiles left. These two join by {_CORNERS[len(path) - 2]}."
        frames[-1] |= {"path": path, "chosen": ends, "say": say}
        frames.append({"take": ends, "slides": [cells(*s) for s in slides(board, move, rules)]})
        board = play_move(board, move, rules)
    left = board.tile_count
    frames[-1]["say"] = (
        f"A dead end, with {left:,} tiles left." if left else "The board is cleared."
    )
    return frames
