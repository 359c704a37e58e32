"""Opening a file: a saved game, a player's progress, a board or a pack of levels."""

from dataclasses import replace

import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.formats import BadBoard, BoardFile, read_document
from engine.lianliankan.formats.saves import (
    is_game_document,
    is_scores_document,
    read_game_document,
    read_scores_document,
)
from engine.lianliankan.game.attempt import Attempt, best_scores
from engine.text import EncodingError, counted
from pages.shared.board.opening import import_dialog
from pages.shared.feedback import input_errors
from pages.views.play.actions import PLAYER
from pages.views.play.player import Player, Remarks, StoredGame
from pages.views.play.starting import start_boards

_NOTES_SHOWN = 5


def _close() -> None:
    PLAYER.update(lambda player: replace(player, is_opening_file=False))


@st.dialog("Open a file", on_dismiss=_close)
def ask_for_file() -> None:
    file = st.file_uploader("A saved game, your progress, a board or a pack of levels")
    with input_errors():
        if file and (player := _opened(PLAYER.get(), file.file_id, file.getvalue())):
            PLAYER.set(replace(player, is_opening_file=False))
            st.rerun()


def _opened(player: Player, key: str, data: bytes) -> Player | None:
    """None while the file leaves a question open."""
    try:
        document = read_document(data)
    except EncodingError:  # not a file of ours, and `import_dialog` asks for its encoding
        document = None
    if is_game_document(document):
        return _with_saved_game(player, read_game_document(document))
    if is_scores_document(document):
        scores = read_scores_document(document)
        remarks = Remarks(f"The file’s {counted(len(scores), 'record')} joined your own.")
        return replace(player, scores=best_scores((*player.scores, *scores)), remarks=remarks)
    opened = import_dialog(key, data)
    return _with_boards(player, opened.file) if opened else None


def _with_saved_game(player: Player, saved: Attempt) -> Player:
    """It opens as it was saved, even if the player has gone on with that game since."""
    return player.playing(player.find(lambda attempt: attempt == saved) or StoredGame(saved))


def _with_boards(player: Player, file: BoardFile) -> Player:
    bad = {
        at: entry.error for at, entry in enumerate(file.entries, 1) if isinstance(entry, BadBoard)
    }
    if not file.puzzles:
        raise InputError(bad[1])
    player = start_boards(player, file.puzzles)
    notes = [f"Board {number} was left out. {error}" for number, error in bad.items()]
    notes += dict.fromkeys(note for puzzle in file.puzzles for note in puzzle.notes)
    if len(notes) > _NOTES_SHOWN:
        notes[_NOTES_SHOWN:] = [f"And {counted(len(notes) - _NOTES_SHOWN, 'more note')}."]
    return replace(player, notice=" ".join([player.notice, *notes]).strip())
