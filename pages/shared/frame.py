"""What surrounds every page: the name and mark, the styles, and the notices."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from pages.shared.components import mount_hidden
from pages.shared.controls import enter_page
from pages.shared.feedback import input_errors
from pages.shared.startup import wait_until_ready

_HERE = Path(__file__).parent
_ICON, _LOGO, _STYLES = (
    (_HERE / name).read_text("utf-8") for name in ("icon.svg", "logo.svg", "frame.css")
)


@contextmanager
def frame(menu: Mapping[str, Sequence[st.Page]]) -> Iterator[st.Page]:
    """Show the menu, and surround the page that is chosen in it."""
    # Without an icon of our own, Streamlit would fetch the page's from another host.
    st.set_page_config(page_icon=_ICON, layout="wide")
    page = st.navigation(menu, position="top")
    st.set_page_config(page_title=f"{page.title} · Dead Ends")
    st.logo(_LOGO, size="large")
    st.html(f"<style>{_STYLES}</style>")
    mount_hidden(
        "shared/frame.js",
        "frame",
        {"isHome": not page.url_path},
        on_reconnected_change=lambda: None,
    )
    enter_page(page.title)
    wait_until_ready(page)
    with input_errors():
        yield page
