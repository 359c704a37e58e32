"""The import dialog: a file's board as it will be read, beside the questions that decide how.

The user's answers are `ReadOptions` in the session, under the dialog's key. Each control changes
them, and the file is then read again.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.board import EMPTY, SHIFT_TABLE, STONE
from engine.lianliankan.formats.marks import has_empty_ring
from engine.lianliankan.formats.plans import COLUMNS, PlanTable, read_plan_table
from engine.lianliankan.formats.puzzle import BadBoard, BoardFile, Entry
from engine.lianliankan.formats.questions import MAX_ROWS, Answer, Question, ReadOptions
from engine.lianliankan.formats.reading import read_board_file
from engine.text import ENCODINGS, EncodingError, counted
from engine.work import Progress
from pages.shared import jobs
from pages.shared.board.open_board import OpenFile
from pages.shared.feedback import as_text

Content = TypeVar("Content")
Reader = Callable[[bytes | str, ReadOptions, Progress], Content]

_MOST_QUESTIONS = 4  # at a time
_MOST_RADIO_ANSWERS = 4
_MOST_SKIPPED = 12
_ROWS_SHOWN = 6  # of a table
_NO_COLUMN = "(none)"
_SHORTEST_LINE = 8  # cells, in a line that could be a whole board
_MARKS = {"empty": ("Empty cells", EMPTY), "stone": ("Stones", STONE)}


class OpenedFile(NamedTuple):
    """A file that leaves no question open, and the answers that it was read by."""

    file: BoardFile
    options: ReadOptions


class Answers:
    """What the user has said about one file. Use a new `key` for each file."""

    def __init__(self, key: str, start: ReadOptions | None = None) -> None:
        self._key = f"{key}_answers"
        self.options: ReadOptions = st.session_state.setdefault(self._key, start or ReadOptions())

    def control(self, name: str, change: Callable[[Any], ReadOptions]) -> dict[str, Any]:
        """The arguments of a control that changes the answers, and starts afresh when they do."""
        key = f"{self._key}_{name}_{hash(self.options)}"

        def keep() -> None:
            st.session_state[self._key] = change(st.session_state[key])

        return {"key": key, "on_change": keep}

    def read(self, reader: Reader[Content], data: bytes | str) -> Content | None:
        """What `reader` makes of the file. None while the user has to choose its encoding."""
        try:
            key = reader.__name__, data, self.options
            return jobs.run(key, "Reading the file", partial(reader, data, self.options))
        except EncodingError:
            st.selectbox(
                "This file is not UTF-8 text. Which encoding is it in?",
                ENCODINGS,
                index=None,
                format_func=ENCODINGS.__getitem__,
                width=380,
                **self.control("encoding", lambda name: replace(self.options, encoding=name)),
            )
            if self.options.encoding:
                st.error("The file is not text in that encoding.", icon=":material/error:")
            return None
        except InputError as error:
            if "--width" in str(error):
                self.ask_width()
            self.offer_to_forget()
            raise

    def ask(self, questions: Sequence[Question]) -> None:
        for question in questions[:_MOST_QUESTIONS]:
            self._ask(question)
        if len(questions) > _MOST_QUESTIONS:
            st.caption(f"And {counted(len(questions) - _MOST_QUESTIONS, 'more question')}.")

    def ask_width(self) -> None:
        st.number_input(
            "Columns, if each line or list is a whole board",
            1,
            MAX_ROWS,
            self.options.width,
            width=320,
            **self.control("width", lambda width: replace(self.options, width=width)),
        )

    def offer_to_forget(self) -> None:
        if self.options != ReadOptions():
            forget = self.control("forget", lambda _: ReadOptions())
            st.button("Forget my answers", forget["key"], on_click=forget["on_change"])

    def _ask(self, question: Question) -> None:
        answers = {answer.label: answer for answer in question.answers}
        control = self.control(question.text, lambda label: self.options.answered(answers[label]))
        text = as_text(question.text)
        if len(answers) > _MOST_RADIO_ANSWERS:
            st.selectbox(text, answers, index=None, **control)
        else:
            st.radio(text, answers, index=None, format_func=as_text, horizontal=True, **control)


def import_dialog(
    key: str, data: bytes | str, options: ReadOptions | None = None, shown: int = 0
) -> OpenedFile | None:
    """Show how a file is read, from these `options` on. None while a question is open.

    With no question it is folded away, and has the board whose index is `shown`. A file that can't
    be read at all raises `InputError`.
    """
    answers = Answers(key, options)
    file = answers.read(read_board_file, data)
    if file is None:
        return None
    entries, questions = file.entries, file.questions
    shown = min(shown, len(entries) - 1)
    if questions and not entries[shown].questions:
        shown = next(at for at, entry in enumerate(entries) if entry.questions)
    frame = st.container(border=True) if questions else st.expander("How the file was read")
    with frame:
        if questions:
            st.markdown("**The file leaves something open.** The verdict waits for your answer.")
        board, beside = st.columns(2, gap="medium")
        with board:
            st.caption(f"Board {shown + 1:,} as read" if len(entries) > 1 else "The board as read")
            _show(entries[shown])
        with beside:
            answers.ask(questions)
            _settings(answers, entries[shown])
    return None if questions else OpenedFile(file, answers.options)


def _show(entry: Entry) -> None:
    """The cells by their names, with the skipped lines greyed where they stood."""
    sketch = entry.sketch
    grid, names = (sketch.cells.tolist(), sketch.names) if sketch else ([], {})
    rows = ["".join(_cell(kind, names.get(kind)) for kind in kinds) for kinds in grid]
    for above, text in reversed(entry.skipped[:_MOST_SKIPPED]):
        rows.insert(above, f'<td class="skipped" colspan="{MAX_ROWS}">{escape(text[:200])}</td>')
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    style = Path(__file__).with_suffix(".css").read_text()
    st.html(f'<style>{style}</style><div class="as-read" tabindex="0"><table>{table}</table></div>')
    if isinstance(entry, BadBoard) and (entry.questions or not sketch):
        st.caption(as_text(entry.error))


def _cell(kind: int, name: str | None) -> str:
    if kind > 0:
        return f'<td class="tile">{escape(name or str(kind))}</td>'
    return '<td class="stone" title="A stone">■</td>' if kind else '<td title="Empty">·</td>'


def _settings(answers: Answers, entry: Entry) -> None:
    """What the user can always say: what any mark means, the margin and the width."""
    options, sketch = answers.options, entry.sketch
    if sketch:
        kinds = sorted({kind for kind in sketch.cells.ravel().tolist() if kind > 0})
        names = [*entry.marks, *(sketch.names.get(kind, str(kind)) for kind in kinds)]
        for option, (label, meaning) in _MARKS.items():
            chosen = [name for name, value in entry.marks.items() if value == meaning]
            _choose_marks(answers, option, label, list(dict.fromkeys(names)), chosen)
        if options.margin or has_empty_ring(sketch.cells):
            control = answers.control("margin", lambda margin: replace(options, margin=margin))
            st.checkbox("The empty ring is the outside", options.margin, **control)
    is_wide = sketch and sketch.cells.shape[1] >= max(2 * sketch.cells.shape[0], _SHORTEST_LINE)
    if options.width or is_wide or (isinstance(entry, BadBoard) and "--width" in entry.error):
        answers.ask_width()
    answers.offer_to_forget()


def _choose_marks(
    answers: Answers, option: str, label: str, names: list[str], chosen: list[str]
) -> None:
    def change(now: list[str]) -> ReadOptions:
        tiles = Answer("", "tile", tuple(name for name in chosen if name not in now))
        return answers.options.answered(tiles).answered(Answer("", option, tuple(now)))

    st.multiselect(
        label,
        names,
        chosen,
        format_func=lambda name: name or "(blank)",
        placeholder="None. Choose any mark",
        **answers.control(option, change),
    )


# The same for a table of levels: its first rows, beside the match of its columns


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
