"""Reading a file of boards on a page, and asking the user what the file leaves open."""

from typing import NamedTuple

import streamlit as st

from engine.lianliankan.formats import BoardFile, Question, ReadOptions, read_board_file
from engine.text import ENCODINGS, EncodingError, decode
from pages.shared import jobs
from pages.shared.feedback import as_text


class Reading(NamedTuple):
    """A file as read with the answers so far. Give no verdict while `file.questions` has any."""

    file: BoardFile
    options: ReadOptions


OpenedFile = Reading


def import_dialog(
    key: str, data: bytes | str, options: ReadOptions | None = None, shown: int = 0
) -> OpenedFile | None:
    """The file as read by the user's answers. None while a question is open."""
    opened = read_asking(key, data)
    return None if opened is None or opened.file.questions else opened


def read_asking(key: str, data: bytes | str) -> Reading | None:
    """Draw a control for each open question, and read the file by the answers.

    None while the user has yet to choose an encoding. Use a new `key` for each new file, so that
    one file's answers are not taken for another's.
    """
    options = ReadOptions()
    try:
        file = _read(data, options)
    except EncodingError:
        if (encoding := ask_encoding(key, data)) is None:
            return None
        file = _read(data, options := ReadOptions(encoding=encoding))
    asked: set[str] = set()
    while question := next((q for q in _questions(file) if q.text not in asked), None):
        asked.add(question.text)
        answer = _ask(key, question)
        if answer is not None and answer != question.assumed:
            file = _read(data, options := options.answered(question, answer))
    return Reading(file, options)


def ask_encoding(key: str, data: bytes | str) -> str | None:
    """For a file that is not Unicode: an encoding in which it is text, once one is chosen."""
    encoding = st.selectbox(
        "This file is not UTF-8 text. Which encoding is it in?",
        ENCODINGS,
        index=None,
        format_func=ENCODINGS.__getitem__,
        key=f"{key}_encoding",
        persist_state="session",
        width=380,
    )
    try:
        return encoding if encoding and decode(data, encoding) else None
    except EncodingError:
        st.error("The file is not text in that encoding. Try another.", icon=":material/error:")
        return None


def _read(data: bytes | str, options: ReadOptions) -> BoardFile:
    return jobs.run(
        ("board file", data, options),
        "Reading the boards",
        lambda progress: read_board_file(data, options, progress=progress),
    )


def _questions(file: BoardFile) -> list[Question]:
    return [*file.questions, *file.assumptions]


def _ask(key: str, question: Question) -> str | None:
    return st.radio(
        as_text(question.text),
        question.answers,
        index=question.answers.index(question.assumed) if question.assumed else None,
        key=f"{key}_{question.text}",
        persist_state="session",
        horizontal=True,
    )
