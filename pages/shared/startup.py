"""Getting ready in the background: the kernels, and the pages' modules and first results.

A page that is asked for too early waits for its stage of the warm-up, under a progress bar.
"""

import pkgutil
import threading
import time
import webbrowser
from collections.abc import Callable
from functools import cache
from importlib import import_module

import streamlit as st

from engine.inputs import USUAL_PORT
from engine.warmup import STAGES, warm_up
from pages.shared.components import PAGES
from pages.shared.feedback import progress_bar

_STAGE_OF_PAGE = {"": "escape", "workshop": "workshop"}  # by URL; the others need "boards"
_LOOK_SECONDS = 0.02
_SECONDS_FOR_THE_HOME_PAGE = 4

_is_awaited = threading.Event()  # set once someone has asked for another page
_ahead: list[Callable[[], object]] = []
_stages_done = float(len(STAGES))  # with no server, as in a test, nothing is waited for


def start() -> None:
    """Begin to get ready, and open the browser once the home page is."""
    global _stages_done
    _stages_done = 0.0
    threading.Thread(target=_get_ready, daemon=True).start()


def ahead(work: Callable[[], object]) -> Callable[[], object]:
    """Mark a view's function that runs the `jobs` of its page's defaults, and no Streamlit call."""
    _ahead.append(work)
    return work


def work_ahead() -> None:
    """Have the results that each page opens with remembered before anyone asks."""
    for work in reversed(_ahead):  # the first were for the home page's other tabs, which can wait
        work()


def wait_until_ready(page: st.Page) -> None:
    needed = list(STAGES).index(_STAGE_OF_PAGE.get(page.url_path, "boards")) + 1
    if needed > 1:
        _is_awaited.set()
    label = f"Getting “{page.title}” ready. The first start compiles the engine for this computer."
    with progress_bar(label) as progress:
        while _stages_done < needed:
            progress(_stages_done / needed)
            time.sleep(_LOOK_SECONDS)


def _get_ready() -> None:
    """The home page comes first, and then has the cores to itself while it is drawn."""
    global _stages_done
    has_greeted = False
    try:
        for _stages_done in warm_up(first_alone=True):
            _import_views("escape")
            if _stages_done == 1 and not has_greeted:
                has_greeted = True
                _greet()
                _is_awaited.wait(_SECONDS_FOR_THE_HOME_PAGE)
    finally:
        _stages_done = len(STAGES)  # after a fault, a page meets it for itself and shows it
    _import_views()
    work_ahead()


@cache
def _import_views(page: str = "") -> None:
    for module in pkgutil.walk_packages([str(PAGES / "views")], "pages.views."):
        if module.name.startswith(f"pages.views.{page}"):
            import_module(module.name)


def _greet() -> None:
    port = st.get_option("server.port")
    if port != USUAL_PORT:
        print(
            f"  Dead Ends is on port {port}, not {USUAL_PORT}. A browser keeps your work for each\n"
            f"  port apart. What you did on port {USUAL_PORT} is safe, and shows only there.",
            flush=True,
        )
    if not st.get_option("server.headless"):
        url = f"http://localhost:{port}/{st.get_option('server.baseUrlPath').strip('/')}"
        # With some browsers `open` returns only once they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
