"""Dead Ends: navigation and page settings. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.shared.components import MODULES, PAGES
from pages.shared.frame import frame
from pages.shared.housekeeping import EXCEPTION_HANDLERS, housekeeping


def main() -> None:
    mazes = [
        st.Page(PAGES / "escape.py", title="Maze escape", icon=":material/route:", default=True),
        st.Page(PAGES / "workshop.py", title="Maze workshop", icon=":material/content_cut:"),
    ]
    boards = [
        st.Page(PAGES / "lianliankan.py", title="Lianliankan boards", icon=":material/apps:"),
        st.Page(PAGES / "solve.py", title="Solve a board", icon=":material/footprint:"),
        st.Page(PAGES / "studio.py", title="Level studio", icon=":material/draw:"),
        st.Page(PAGES / "play.py", title="Play", icon=":material/play_circle:"),
    ]
    with frame({"RollerCoaster Tycoon mazes": mazes, "Lianliankan (Onet)": boards}) as page:
        page.run()


# As a plain script, a first request to a sub-page would bypass this file for the `pages` folder.
app = st.App(main, routes=[MODULES], lifespan=housekeeping, exception_handlers=EXCEPTION_HANDLERS)
