"""The import dialog for a table of levels: its first rows, beside the match of its columns."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.lianliankan.board import SHIFT_TABLE
from engine.lianliankan.formats.plans import COLUMNS, PlanTable, read_plan_table
from engine.lianliankan.formats.questions import ReadOptions
from engine.work import Progress
from pages.shared.board.open_board import OpenFile
from pages.shared.board.opening import Answers
from pages.shared.feedback import as_text

_ROWS_SHOWN = 6
_NO_COLUMN = "(none)"


def table_dialog(file: OpenFile, answers: Answers) -> PlanTable | None:
    """Show how a table is read. It has no `plan` while a question is open or a cell is at fault.

    None while its encoding is unknown. A file with no table raises `InputError`.
    """
    read = answers.read(_read_table, file.data)
    if read is None:
        return None
    with st.expander("How the table was read") if read.plan else st.container(border=True):
        if read.error:
            st.error(as_text(read.error), icon=":material/error:")
        elif read.questions:
            st.markdown("**Tell us what your table means.** The result waits for your answer.")
        rows, beside = st.columns(2, gap="medium")
        with rows:
            column = read.table.column
            shown = {name: column(name)[:_ROWS_SHOWN] for name in read.table.headers if name}
            st.dataframe(shown, hide_index=True)
            st.caption("  \n".join(map(as_text, read.notes)))
        with beside:
            if read.questions:
                answers.ask(read.questions)
            else:
                _matches(read, answers)
            answers.offer_to_forget()
    return read


def _read_table(data: bytes | str, options: ReadOptions, _: Progress) -> PlanTable:
    return read_plan_table(data, options)


def _matches(read: PlanTable, answers: Answers) -> None:
    """A choice of the table's columns for each of ours."""
    headers = [_NO_COLUMN, *dict.fromkeys(filter(None, read.table.headers))]
    with st.container(horizontal=True):
        for ours, label in COLUMNS.items():
            before = read.matches.get(ours, _NO_COLUMN)
            control = answers.control(ours, partial(_matched, answers.options, ours, before))
            st.selectbox(label, headers, headers.index(before), width=170, **control)
    for shift, theirs in answers.options.pairs("gravity"):
        st.caption(f"Gravity “{as_text(theirs)}”: tiles {SHIFT_TABLE[shift].movement}.")


def _matched(options: ReadOptions, ours: str, before: str, header: str) -> ReadOptions:
    """The options with this header as our column. One that is taken off no longer matters."""
    others = tuple(pair for pair in options.column if not pair.startswith(f"{ours}="))
    if header == _NO_COLUMN:
        return replace(options, column=others, ignore=(*options.ignore, before))
    ignored = tuple(name for name in options.ignore if name != header)
    return replace(options, column=(*others, f"{ours}={header}"), ignore=ignored)
