"""Starting the app, and `deadends compile`, which gets its engine ready beforehand."""

import os
from contextlib import closing
from pathlib import Path

import click

from engine.inputs import USUAL_PORT, InputError

from .terminal import say


@click.command("compile")
def compile_engine() -> None:
    """Compile the engine now, so that no page or command has to wait for it."""
    from engine.warmup import STAGES, warm_up

    with click.progressbar(length=100, label="Compiling the engine", show_eta=False) as bar:
        for stages_done in warm_up():
            bar.update(round(100 * stages_done / len(STAGES)) - bar.pos)


def start_app(options: list[str]) -> None:
    """Serve the app, with these options for Streamlit. A second start opens the first one."""
    if not options and "STREAMLIT_SERVER_PORT" not in os.environ and is_running(USUAL_PORT):
        import webbrowser

        import streamlit as st

        say(f"Dead Ends is already running at {(url := f'http://localhost:{USUAL_PORT}')}")
        if not st.get_option("server.headless"):
            webbrowser.open(url)
        return

    from streamlit.web.cli import main as streamlit

    app = Path(__file__).parents[1] / "app.py"
    try:
        streamlit.main(["run", str(app), *options], "deadends", standalone_mode=False)
    except (OSError, OverflowError) as error:  # an address or a port that can't be used
        raise InputError(f"The app can't start: {error}") from None


def is_running(port: int) -> bool:
    """Whether Dead Ends is on this port. Any other Streamlit app would answer with its page."""
    from http.client import HTTPConnection, HTTPException

    try:
        with closing(HTTPConnection("localhost", port, timeout=3)) as connection:
            connection.request("GET", "/modules/shared/frame.js")
            return "javascript" in connection.getresponse().getheader("Content-Type", "")
    except (OSError, HTTPException):
        return False
