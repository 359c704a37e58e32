"""Starting the app, and `deadends compile`, which gets its engine ready beforehand."""

from contextlib import closing
from pathlib import Path

import click

from engine.inputs import USUAL_PORT, InputError

from .terminal import say

_PLACE = "server_port", "server_address", "server_baseUrlPath"
_SECONDS_TO_ANSWER = 30  # a server that is still starting has its port, and answers late


@click.command("compile")
def compile_engine() -> None:
    """Compile the engine now, so that no page or command has to wait for it."""
    from engine.warmup import STAGES, warm_up

    with click.progressbar(length=100, label="Compiling the engine", show_eta=False) as bar:
        for stages_done in warm_up():
            bar.update(round(100 * stages_done / len(STAGES)) - bar.pos)


def start_app(options: list[str]) -> None:
    """Serve the app, with these options for Streamlit.

    A second start opens the first one, unless the options or the environment name a place.
    """
    import webbrowser

    import streamlit as st
    from streamlit.web.cli import main_run

    app = Path(__file__).parents[1] / "app.py"
    run = main_run.make_context("deadends", [str(app), *options], help_option_names=[])
    if not any(run.params[option] for option in _PLACE) and is_running(USUAL_PORT):
        say(f"Dead Ends is already running at {(url := f'http://localhost:{USUAL_PORT}')}")
        headless = run.params["server_headless"]
        if not (st.get_option("server.headless") if headless is None else headless):
            webbrowser.open(url)
        return
    try:
        main_run.invoke(run)
    except (OSError, OverflowError) as error:  # an address or a port that can't be used
        raise InputError(f"The app can't start: {error}") from None


def is_running(port: int) -> bool:
    """Whether Dead Ends is on this port. Any other Streamlit app would answer with its page."""
    from http.client import HTTPConnection, HTTPException

    try:
        with closing(HTTPConnection("localhost", port, timeout=_SECONDS_TO_ANSWER)) as connection:
            connection.request("GET", "/modules/shared/frame.js")
            return "javascript" in connection.getresponse().getheader("Content-Type", "")
    except (OSError, HTTPException):
        return False
