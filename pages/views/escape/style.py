"""The looks of the escape page."""

from pathlib import Path

import streamlit as st

from pages.shared.style import rule_colour

_STYLES = Path(__file__).with_name("escape.css").read_text("utf-8")


def use_styles() -> None:
    st.html(f"<style>{_STYLES}</style>")


def in_colour(rule: str, text: str) -> str:
    """HTML for `text` in the colour of a rule. It stays on one line."""
    return f'<b class="rule" style="--rule: {rule_colour(rule)}">{text}</b>'
