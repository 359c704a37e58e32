import threading
import webbrowser

import streamlit as st

from pages.shared import startup


def test_a_browser_that_stays_open_does_not_hold_up_the_other_pages(monkeypatch):
    options = {"server.port": 8501, "server.headless": False, "server.baseUrlPath": ""}
    opened, closed = threading.Event(), threading.Event()
    monkeypatch.setattr(st, "get_option", options.get)
    monkeypatch.setattr(webbrowser, "open", lambda _: (opened.set(), closed.wait()))
    monkeypatch.setattr(startup, "warm_up", lambda first_alone: iter([1, 2]))
    monkeypatch.setattr(startup, "_SECONDS_FOR_THE_HOME_PAGE", 0)
    monkeypatch.setattr(startup, "work_ahead", (ready := threading.Event()).set)
    startup.start()
    try:
        assert opened.wait(30)
        assert ready.wait(30)
    finally:
        closed.set()
