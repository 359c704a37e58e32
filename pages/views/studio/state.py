"""The studio's state, the editor's actions on it, and controls that are bound to it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn, TypeVar

import streamlit as st

from pages.shared.state import Action, KeptState
from pages.views.studio import keeping, picture_reading
from pages.views.studio.studio import Studio

Value = TypeVar("Value")

LASTING: dict[str, Any] = {"persist_state": "session"}
"""For a control that keeps its value while its panel is closed."""


def _act(studio: Studio, action: Action) -> Studio:
    draft = studio.level.draft
    match action:
        case {"type": "paint", "cells": list(cells), "value": value}:
            return studio.with_draft(draft.painted(cells, value))
        case {"type": "swap", "cells": [cell, other]}:
            return studio.with_draft(draft.swapped(cell, other))
        case {"type": "undo"}:
            return replace(studio, history=studio.history.undone())
        case {"type": "redo"}:
            return replace(studio, history=studio.history.redone())
        case {"type": "choose", "level": int(number)}:
            return replace(studio, chosen=number)
    return picture_reading.act(studio, action)


STUDIO = KeptState("studio", Studio, act=_act, save=keeping.save, restore=keeping.restore)


def bound(key: str, value: Value, change: Callable[[Studio, Value], Studio]) -> dict[str, Any]:
    """The arguments for a control that shows a `value` of the state, and makes a `change` to it."""
    st.session_state[key] = value

    def on_change() -> None:
        STUDIO.set(change(STUDIO.get(), st.session_state[key]))

    return {"key": key, "on_change": on_change}


def on_click(change: Callable[[Studio], Studio]) -> dict[str, Any]:
    """The arguments for a button that makes a `change` to the state."""
    return {"on_click": STUDIO.update, "args": [change]}


def go_on_with(studio: Studio) -> NoReturn:
    """After slow work in the middle of a run: take this state, and draw the page from it."""
    STUDIO.set(studio)
    st.rerun()
