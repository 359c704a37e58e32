"""The plan as a table that the maker edits.

Streamlit reports all the edits since a table was first drawn, and a new table loses its scroll. So
the table is drawn from a *base*, which changes only when the plan was changed somewhere else.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from engine.inputs import MAX_SEED, InputError
from engine.lianliankan.board import MAX_SIDE, Rules
from engine.lianliankan.campaign.plan import (
    MAX_NOTE,
    MAX_PAR,
    Plan,
    PlannedLevel,
    check_level_count,
)
from engine.lianliankan.formats.plans import read_size
from engine.lianliankan.generation.generate import RECTANGLE
from engine.reports.levels import SHAPE_LABELS
from pages.shared.board.gravity import GRAVITY_LABELS
from pages.shared.controls import download
from pages.shared.feedback import as_text
from pages.shared.state import PageState
from pages.views.studio.state import Campaign
from pages.views.studio.storage import STUDIO
from pages.views.studio.widgets import scale_control

Row = Mapping[str, Any]

OWN_SHAPE, FINISHED = "Own shape", "Finished board"
_SHAPES = {label: name for name, label in SHAPE_LABELS.items()}
_SHIFTS = {label: name for name, label in GRAVITY_LABELS.items()}
_DEALT_BY = {"size", "shape", "stones", "kinds", "seed"}
"""An edit of one of these columns asks for a new board in place of a finished one."""


@dataclass(frozen=True)
class _Table:
    base: Plan = ()
    plan: Plan = ()
    """The base after the last edits that made sense."""
    error: str = ""
    count: int = 0
    """How many tables came before it. Each has a key of its own."""

    @property
    def key(self) -> str:
        return f"studio_plan_{self.count}"


_TABLE = PageState("studio_table", _Table)


def show_plan(campaign: Campaign) -> bool:
    """Whether the campaign is what the table shows. It is not while a cell has a fault."""
    table = _TABLE.get()
    if table.plan != campaign.plan or table.key not in st.session_state:
        _TABLE.set(table := _Table(campaign.plan, campaign.plan, count=table.count + 1))
    st.subheader("The plan", anchor=False)
    st.caption(
        "Change a cell, and that level is dealt again. The clear rate is the share of random plays "
        "that clear a board. Par is a model player’s time, before your scale."
    )
    rows = [_row(planned, number) for number, planned in enumerate(table.base, 1)]
    st.data_editor(
        pd.DataFrame(rows).astype({"kinds": "Int64", "clear_rate": float, "par_seconds": float}),
        column_config=_columns(),
        hide_index=True,
        num_rows="dynamic",
        placeholder="any",
        key=table.key,
        on_change=_take_edits,
    )
    if table.error:
        st.error(as_text(table.error), icon=":material/error:")
    with st.container(horizontal=True):
        download(
            "Plan as CSV", "plan.csv", partial(_for_excel, campaign.csv), disabled=bool(table.error)
        )
        scale_control("studio_campaign_scale")
    return not table.error


def _for_excel(text: str) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _columns() -> dict[str, Any]:
    number, choice = st.column_config.NumberColumn, st.column_config.SelectboxColumn
    return {
        "level": number("Level", disabled=True, pinned=True),
        "size": st.column_config.TextColumn("Size", help="Rows × columns, such as 8x12."),
        "shape": choice("Shape", options=[*_SHAPES, OWN_SHAPE, FINISHED]),
        "stones": number("Stones", min_value=0, max_value=MAX_SIDE**2, step=1),
        "shift": choice("Gravity", options=list(_SHIFTS)),
        "outside": st.column_config.CheckboxColumn(
            "Outside", help="Links may run around the board."
        ),
        "kinds": number("Kinds", min_value=1, step=1, help="Leave it empty to suit the targets."),
        "clear_rate": number("Clear rate, %", min_value=0, max_value=100, format="%.1f"),
        "par_seconds": number("Par, s", min_value=1, max_value=MAX_PAR, format="%.1f"),
        "seed": number("Seed", min_value=0, max_value=MAX_SEED, step=1),
        "note": st.column_config.TextColumn("Note", max_chars=MAX_NOTE),
    }


def _row(planned: PlannedLevel, number: int) -> Row:
    shape = SHAPE_LABELS[planned.shape] if isinstance(planned.shape, str) else OWN_SHAPE
    return {
        "level": number,
        "size": f"{planned.rows}x{planned.cols}",
        "shape": FINISHED if planned.board else shape,
        "stones": planned.stones,
        "shift": GRAVITY_LABELS[planned.rules.shift],
        "outside": planned.rules.outside,
        "kinds": planned.kinds,
        "clear_rate": None if planned.clear_rate is None else 100 * planned.clear_rate,
        "par_seconds": planned.par_seconds,
        "seed": planned.seed,
        "note": planned.note,
    }


def _take_edits() -> None:
    table, studio = _TABLE.get(), STUDIO.get()
    try:
        plan = edited_plan(table.base, st.session_state[table.key])
    except InputError as error:
        _TABLE.set(replace(table, error=str(error)))
        return
    _TABLE.set(replace(table, plan=plan, error=""))
    if plan != (campaign := studio.campaign).plan:
        changed = (n for n, row in enumerate(plan, 1) if row not in table.plan)
        studio = replace(studio, chosen=next(changed, studio.chosen))
        STUDIO.set(studio.with_campaign(campaign.with_plan(plan)))


def edited_plan(base: Plan, edits: Mapping[str, Any]) -> Plan:
    """A row that is added starts as the last one, with another seed."""
    rows = [
        (planned, edits["edited_rows"].get(index, {}))
        for index, planned in enumerate(base)
        if index not in edits["deleted_rows"]
    ]
    added = base[-1]
    for changes in edits["added_rows"]:
        rows.append((added := replace(added.reseeded(), note=""), changes))
    check_level_count(len(rows))
    plan = []
    for number, (planned, changes) in enumerate(rows, 1):
        try:
            plan.append(_edited(planned, changes) if changes else planned)
        except InputError as error:
            raise InputError(f"Level {number}: {error}") from None
    return tuple(plan)


def _edited(planned: PlannedLevel, changes: Row) -> PlannedLevel:
    row = {**_row(planned, 0), **changes}
    if _DEALT_BY & changes.keys():
        planned = planned.unfinished()
    rows, cols = read_size(row["size"] or "")
    is_own = row["shape"] in (OWN_SHAPE, FINISHED) and (rows, cols) == (planned.rows, planned.cols)
    shape = planned.shape if is_own else _SHAPES.get(row["shape"], RECTANGLE)
    rate = row["clear_rate"]
    return replace(
        planned,
        rows=rows,
        cols=cols,
        shape=shape,
        stones=int(row["stones"] or 0),
        kinds=row["kinds"] and int(row["kinds"]),
        rules=Rules(bool(row["outside"]), _SHIFTS.get(row["shift"], "none")),
        clear_rate=rate and round(rate / 100, 6),
        par_seconds=row["par_seconds"],
        seed=int(row["seed"] or 0),
        note=row["note"] or "",
    )
