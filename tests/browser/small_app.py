"""A small app on the shared mechanisms, so that their tests don't depend on a real page."""

import time

import streamlit as st

from pages.shared import jobs
from pages.shared.components import MODULES
from pages.shared.controls import download, linked_number, linked_tabs
from pages.shared.frame import frame
from pages.shared.state import StoredState
from pages.shared.storage import Entry

ENTRY = Entry("word", "your word", str)
WORD = StoredState(
    "word",
    str,
    act=lambda word, action: word + action["letter"],
    save=lambda word: [ENTRY.item(word)],
    restore=lambda stored: stored.read(ENTRY, str) or "",
)


def spelling():
    WORD.receive()
    st.title("Spelling")

    @st.fragment
    def show():
        st.text(f"The word is [{WORD.receive()}]")
        WORD.send()

    show()


def waiting():
    st.title("Waiting")
    seconds = linked_number(st.number_input, "Seconds", "seconds", range(1000), 0)
    linked_tabs("tabs", {"one": "First tab", "two": "Second tab"})

    def wait(progress):
        for step in range(20 * seconds):
            time.sleep(0.05)
            progress(step / (20 * seconds))
        return str(seconds)

    text = jobs.run(("wait", seconds), "Working", wait)
    download("Result", "result.txt", lambda: text)


def main():
    with frame({"": [st.Page(spelling, default=True), st.Page(waiting)]}) as page:
        page.run()


app = st.App(main, routes=[MODULES])
