"""The controls that say which board to make. Each is in the URL, spelled as on the command line.

Several pages have controls of the same names, so each `page` keeps its own under a key of its own.
"""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from engine.lianliankan.board import MAX_SIDE, SHIFT_TABLE, SHIFTS, Rules
from engine.lianliankan.generation.generate import RECTANGLE
from pages.shared.board.words import GRAVITY_LABELS, SHAPE_LABELS, gravity_picture
from pages.shared.controls import linked_choice, linked_number, own_choices

_SIZES = ("4x6", "6x8", "8x12", "9x16", "8x18", "11x15", "12x24", "16x24")
_KINDS = ("6", "12", "18", "24", "32", "36", "48", "72", "96")


def size_control(page: str, **options: Any) -> str:
    """The size as it was typed, for `read_size`."""
    labels = {
        size: size.replace("x", "×")
        for size in [*_SIZES, *own_choices(f"{page}_size", "size", ".{1,12}")]
    }
    about = f"Rows × columns. Type any other size, up to {MAX_SIDE}x{MAX_SIDE}."
    return choice(
        page, "size", "Size", labels, "8x12", accept_new_options=True, help=about, **options
    )


def kinds_control(page: str, **options: Any) -> int | None:
    counts = sorted({*_KINDS, *own_choices(f"{page}_kinds", "kinds", "[0-9]{1,9}")}, key=int)
    labels = {"auto": "To suit the board"} | {count: count for count in counts}
    options |= {"accept_new_options": True, "help": "Type any other number."}
    kinds = choice(page, "kinds", "Kinds of tile", labels, "auto", **options)
    return None if kinds == "auto" else int(kinds)


def shape_control(page: str, **options: Any) -> str:
    return choice(page, "shape", "Shape", SHAPE_LABELS, RECTANGLE, **options)


def stones_control(page: str, **options: Any) -> int:
    options |= {"parameter": "stones", "help": "A stone blocks links, and never moves or goes."}
    counts = range(MAX_SIDE**2)
    return linked_number(st.number_input, "Stones", f"{page}_stones", counts, 0, **options)


def gravity_picker(label: str, shifts: Sequence[str] = SHIFTS, *, key: str, **options: Any) -> str:
    """A widget, used like `st.pills`, that shows each gravity as a picture of arrows."""

    def picture(shift: str) -> str:
        name = GRAVITY_LABELS[shift].split(" ", 1)[-1]
        return f'![{name}]({gravity_picture(shift)} "{name}")'

    options |= {"format_func": picture, "required": True}
    with st.container(key=f"gravity_{key}", gap="xsmall"):
        shift = str(st.pills(label, shifts, key=key, **options))
        st.caption(f"Tiles {SHIFT_TABLE[shift].movement}.")
    return shift


def rules_controls(page: str, **options: Any) -> Rules:
    shift = linked_choice(
        gravity_picker,
        "Gravity",
        f"{page}_shift",
        GRAVITY_LABELS,
        "none",
        parameter="shift",
        **options,
    )
    labels = {"true": "May run around the board", "false": "Must stay on the board"}
    return Rules(choice(page, "outside", "Links", labels, "true", **options) == "true", shift)


def choice(
    page: str, name: str, label: str, labels: dict[str, str], default: str, **options: Any
) -> str:
    """A list to choose from, which the URL calls `name`."""
    return linked_choice(
        st.selectbox, label, f"{page}_{name}", labels, default, parameter=name, **options
    )
