"""Dead Ends: navigation and page settings. Start it with `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

from pages.shared.feedback import compile_notice, input_errors

PAGES = Path(__file__).parent / "pages"

# While one script runs, the server and the other sessions wait this long for each turn at the
# interpreter. At the default of 5 ms a finished chart would queue behind the rest of its page.
sys.setswitchinterval(0.0005)


def main() -> None:
    # Without an icon of our own, Streamlit would fetch the page's from another host.
    st.set_page_config(page_icon=PAGES / "shared" / "icon.svg", layout="wide")
    pages = [
        st.Page(PAGES / "escape.py", title="Maze escape", icon=":material/route:", default=True),
        st.Page(PAGES / "workshop.py", title="Maze workshop", icon=":material/content_cut:"),
        st.Page(PAGES / "lianliankan.py", title="Lianliankan boards", icon=":material/apps:"),
        st.Page(PAGES / "play.py", title="Play Lianliankan", icon=":material/play_circle:"),
    ]
    page = st.navigation(pages, position="top")
    with compile_notice(), input_errors():
        page.run()


# As a plain script, a first request to a sub-page would bypass this file for the `pages` folder.
app = st.App(main)
