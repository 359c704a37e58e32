"""The board in the editor. The browser paints each edit at once, and sends it as an action."""

from collections.abc import Sequence

from pages.shared.board.drawing import BOARD_STYLES
from pages.shared.components import mount
from pages.views.studio.level import History, Level
from pages.views.studio.state import STUDIO

HEIGHT_SHARE = 0.5
"""Of the window, so that the controls under a board are on a laptop's first screen."""


def show_editor(history: History, stuck: Sequence[int] = (), ringed: Sequence[int] = ()) -> None:
    """`stuck` are the cells that the best attempt leaves, and `ringed` those of a repair."""
    steps = {
        "answered": STUDIO.answered,
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
    }
    marks = {"odd": history.present.draft.odd_cells, "stuck": stuck, "ringed": ringed}
    _mount("studio_editor", history.present, heightShare=HEIGHT_SHARE, **steps, **marks)


def show_fixed(key: str, level: Level, *, is_small: bool = False) -> None:
    """A board with no tools."""
    _mount(key, level, isFixed=True, heightShare=0 if is_small else HEIGHT_SHARE)


def _mount(key: str, level: Level, **data: object) -> None:
    cells = level.draft.cells
    board = {
        "rows": cells.shape[0],
        "cols": cells.shape[1],
        "kinds": cells.ravel().tolist(),
        "names": dict(level.names),
        "faces": dict(level.faces),
    }
    styles = BOARD_STYLES, "views/studio/editor.css"
    mount(
        "views/studio/editor.js",
        *styles,
        key=key,
        data={"board": board, "source": level.source, **data},
    )
