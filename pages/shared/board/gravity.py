"""Choosing a board's gravity among small pictures of arrows."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any
from urllib.parse import quote

import streamlit as st

from engine.lianliankan.board import SHIFT_TABLE, SHIFTS, Rules
from pages.shared.state import PageState, State

GRAVITY_LABELS = {name: shift.label for name, shift in SHIFT_TABLE.items()}
_HEADINGS = {"→": 1, "↓": 1j, "←": -1, "↑": -1j}


def _picture(shift: str) -> str:
    """A picture in Markdown: a board with an arrow, or a dot, in each quarter."""
    marks = []
    for quarter, (y, x) in enumerate(product((9, 23), repeat=2)):
        heading = sum(_HEADINGS[arrows[quarter]] for arrows in SHIFT_TABLE[shift].passes)
        line = "M-4.5 0H4.5M1 -3.5L4.5 0L1 3.5" if heading else "M0 0h0.1"
        turn = math.degrees(cmath.phase(heading))
        marks.append(f'<path d="{line}" transform="translate({x} {y}) rotate({turn:g})"/>')
    address = "data:image/svg+xml," + quote(
        '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" fill="none" '
        'stroke="#256B42" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">'
        f'<rect width="32" height="32" rx="6" fill="#E4EFE2" stroke="none"/>{"".join(marks)}</svg>'
    )
    name = SHIFT_TABLE[shift].label.split(" ", 1)[-1]
    return f'![{name}]({address} "{name}")'


def gravity_picker(label: str, shifts: Sequence[str] = SHIFTS, *, key: str, **options: Any) -> str:
    """A widget that is used like `st.pills`."""
    options |= {"format_func": _picture, "required": True}
    with st.container(key=f"gravity_{key}", gap="xsmall"):
        shift = str(st.pills(label, shifts, key=key, **options))
        st.caption(f"Tiles {SHIFT_TABLE[shift].movement}.")
    return shift


def rules_controls(
    page: PageState[State], rules: Rules, change: Callable[[State, Rules], State]
) -> None:
    """Controls that show the `rules` of a page's board, and `change` them."""

    def bound(name: str) -> dict[str, Any]:
        def with_rule(state: State, value: Any) -> State:
            return change(state, replace(rules, **{name: value}))

        return page.bound(f"{page.name}_{name}", getattr(rules, name), with_rule)

    gravity_picker("Gravity", **bound("shift"))
    st.toggle("Links may run around the board", **bound("outside"))
