"""The dialogs that the row of controls opens. The game is paused behind each."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.board import MAX_SIDE, STONE, Board, Rules
from engine.lianliankan.difficulty.risk import BANDS
from engine.lianliankan.formats import saves
from engine.lianliankan.formats.plans import read_size
from engine.lianliankan.formats.puzzle import BadBoard, BoardFile
from engine.lianliankan.formats.reading import read_document
from engine.lianliankan.game.attempt import Attempt, best_scores
from engine.lianliankan.game.levels import novelties
from engine.reports.words import duration
from engine.text import EncodingError, counted
from pages.shared.board.drawing import Frame, board_data, show_board
from pages.shared.board.gravity import gravity_picker
from pages.shared.board.opening import import_dialog
from pages.shared.components import mount
from pages.shared.controls import download
from pages.shared.feedback import input_errors
from pages.views.play import starting
from pages.views.play.game import PLAYER, title_of
from pages.views.play.player import MAX_DAYS, Player, Remarks, StoredGame

_SIZES = (4, 6), (6, 8), (8, 12), (8, 18), (9, 16), (12, 24), (16, 24)
_DEALT = re.compile(f"([0-9]+)x([0-9]+)/({'|'.join(BANDS)})")  # a category such as 8x12/easy
_NOTES_SHOWN = 5
_LESSONS: list[tuple[str, list[list[int]], Frame]] = [
    (
        "Pick two tiles of a kind. They go if a clear path joins them.",
        [[2, 3, 4, 5], [1, 0, 0, 1], [4, 5, 2, 3]],
        {"chosen": [4, 7], "path": [(1, 0), (1, 3)]},
    ),
    (
        "The path may turn twice, and may run around the outside.",
        [[1, 2, 3, 1], [4, 5, 4, 2], [3, 0, 0, 5]],
        {"chosen": [0, 3], "path": [(0, 0), (-1, 0), (-1, 3), (0, 3)]},
    ),
    (
        "Tiles and stones block it. Clear other pairs first.",
        [[2, 4, 3, 5], [4, 1, STONE, 2], [5, 3, 0, 1]],
        {"chosen": [5, 11], "blocked": True},
    ),
]


def show_dialog(title: str) -> None:
    def close() -> None:
        PLAYER.update(lambda player: replace(player, dialog=""))

    @st.dialog(title, on_dismiss=close)
    def show() -> None:
        with input_errors():
            _DIALOGS[title](PLAYER.get())

    show()


def _play(player: Player) -> None:
    PLAYER.rerun_with(replace(player, dialog=""))


def _lead_to(title: str, player: Player, label: str = "") -> None:
    if st.button(label or title, width="stretch"):
        PLAYER.rerun_with(replace(player, dialog=title))


def _option(label: str, name: str, player: Player) -> None:
    is_on = getattr(player.options, name)
    if st.checkbox(label, is_on) != is_on:  # the whole page runs, so that the browser stores it
        PLAYER.rerun_with(replace(player, options=replace(player.options, **{name: not is_on})))


def _levels(player: Player) -> None:
    """The map of the journey, and of each pack that has been opened. The one in play is first."""
    _option("Against the clock", "timed", player)
    packs = [None, *(pack.id for pack in player.packs)]
    for pack in sorted(packs, key=lambda pack: pack != player.attempt.source.pack):
        stars, level = starting.level_stars(player, pack), None
        name = f"A pack of {counted(len(stars), 'level')}" if pack else "The journey"
        with st.container(horizontal=True, vertical_alignment="center"):
            about = f"★ {sum(stars)} of {3 * len(stars)}. Beat par for three."
            st.markdown(f"**{name}**  \n:small[{about}]", width="stretch")
            first = stars.index(0) + 1 if 0 in stars else None
            if first and st.button(f"Play level {first}", f"next_{pack}", type="primary"):
                level = first
        news = {} if pack else novelties(player.upright)
        data = {"stars": stars, "news": news, "isAllOpen": bool(pack)}  # its maker may try any
        files = "views/play/levels.js", "views/play/levels.css"
        clicked = mount(*files, key=f"map_{pack}", data=data, on_level_change=lambda: None)
        if level := level or clicked.level:
            _play(starting.start_level(player, level, pack))


def _next_game(player: Player) -> None:
    """The settings of a new deal. Changing them leaves the game in play alone."""
    last = starting.next_settings(player)
    band = st.pills(
        "Difficulty", BANDS, default=last.difficulty, required=True, format_func=str.capitalize
    )
    st.caption("The harder it is, the likelier that careless play runs out of moves.")
    sizes = {"{}×{}".format(*starting.size_for(player, each)): each for each in _SIZES}
    sizes[own := "{}×{}".format(*starting.size_for(player, last.size))] = last.size
    label = f"Size in rows × columns. Type any other, up to {MAX_SIDE}x{MAX_SIDE}"
    size = st.selectbox(label, sizes, list(sizes).index(own), accept_new_options=True)
    shift = gravity_picker("Gravity", key="play_shift", default=last.rules.shift)
    rules = Rules(st.checkbox("Links may run around the outside", last.rules.outside), shift)
    _option("Against the clock", "timed", player)
    if st.button("Start", type="primary", width="stretch"):
        _play(starting.deal(player, starting.Settings(read_size(size), band, rules)))


def _more(player: Player) -> None:
    """Everything that is seldom needed."""
    count, saved = len(player.unfinished), partial(saves.write_game, player.clocked(player.current))
    left, right = st.columns(2, wrap=False)
    with left:
        _lead_to("My games", player, f"My games ({count})" if count else "")
        download("Save game", "lianliankan-game.json", saved, width="stretch")
        _lead_to("Share", player)
    with right:
        for title in "Records", "Open a file", "How to play":
            _lead_to(title, player)
    _option("Sound", "sound", player)
    _option("Can I still win? Tell me after each move", "light", player)


def _my_games(player: Player) -> None:
    def offer_to_discard(label: str, *ids: str) -> None:
        with st.popover(label, key=f"discard_{ids}"):
            if st.button("Yes, discard. It can’t be undone", f"sure_{ids}"):
                PLAYER.rerun_with(player.discarding(*ids))

    for game in player.unfinished:
        attempt = player.clocked(game)
        left = counted(attempt.game.board.tile_count, "tile")
        about = f":small[{left} left, {duration(attempt.seconds)} played]"
        with st.container(horizontal=True, gap="xsmall", border=True, key=f"game_{game.id}"):
            st.markdown(f"{title_of(player, attempt)}  \n{about}", width=220)
            offer_to_discard("Discard", game.id)
            if st.button("Resume", f"resume_{game.id}", type="primary"):
                _play(player.playing(game))
    if len(player.unfinished) > 1:
        offer_to_discard("Discard all", *(game.id for game in player.unfinished))
    elif not player.unfinished:
        st.caption("No other game is unfinished. One that you leave waits here.")


def _records(player: Player) -> None:
    """Each size and difficulty, then the latest daily boards: best times without and with help."""
    times = {(score.category, score.helped): duration(score.seconds) for score in player.scores}
    categories = sorted({category for category, _ in times})
    sizes = [*filter(None, map(_DEALT.fullmatch, categories))]
    sizes.sort(key=lambda size: (int(size[1]) * int(size[2]), list(BANDS).index(size[3])))
    names = {size[0]: f"{size[3].capitalize()} {size[1]}×{size[2]}" for size in sizes}
    days = [category for category in reversed(categories) if category.startswith("daily/")]
    names |= {day: day.replace("daily/", "Daily, ") for day in days[:MAX_DAYS]}
    if names:
        columns = {"Best time": False, "With hints or undo": True}.items()
        best = {name: [times.get((key, helped), "–") for key in names] for name, helped in columns}
        st.table({"Board": [*names.values()], **best}, hide_index=True, border="horizontal")
    else:
        st.caption("Clear a new game or a daily board, and your time shows here.")
    st.caption("Your records and stars are kept in this browser. A file takes them to another.")
    with st.container(horizontal=True):
        progress = partial(saves.write_scores, player.scores)
        download("Save progress", "lianliankan-progress.json", progress, width="stretch")
        _lead_to("Open a file", player)


def _share(player: Player) -> None:
    st.markdown("This link holds the board as it was dealt, with its rules.")
    st.code(f"{st.context.url}?board={starting.share_code(player.attempt)}", None, wrap_lines=True)


def _how_to_play(_: Player) -> None:
    for number, (words, rows, frame) in enumerate(_LESSONS):
        picture, beside = st.columns(2, vertical_alignment="center", wrap=False)
        with picture:
            show_board(f"lesson_{number}", board_data(Board(rows)), [frame])
        beside.markdown(words)
    st.markdown(
        "Clear the board to win. If no pair is left, the tiles are rearranged for you. "
        "Par is the time of a model player: beat it for three stars."
    )
    st.caption("Keys: arrows and Enter pick, H hints, Z undoes, Y redoes, P pauses.")


def _open_a_file(player: Player) -> None:
    file = st.file_uploader("A saved game, your progress, a board or a pack of levels")
    if file and (opened := _opened(player, file.file_id, file.getvalue())):
        _play(opened)


def _opened(player: Player, key: str, data: bytes) -> Player | None:
    """The player with what a file holds, or None while the file leaves a question open."""
    try:
        document = read_document(data)
    except EncodingError:  # not a file of ours, and `import_dialog` asks for its encoding
        document = None
    if saves.is_game_document(document):
        return _with_saved_game(player, saves.read_game_document(document))
    if saves.is_scores_document(document):
        scores = saves.read_scores_document(document)
        remarks = Remarks(f"The file’s {counted(len(scores), 'record')} joined your own.")
        return replace(player, scores=best_scores((*player.scores, *scores)), remarks=remarks)
    opened = import_dialog(key, data)
    return _with_boards(player, opened.file) if opened else None


def _with_saved_game(player: Player, saved: Attempt) -> Player:
    """Put a game in play as it was saved, even if the player has gone on with it since."""
    return player.playing(player.find(lambda attempt: attempt == saved) or StoredGame(saved))


def _with_boards(player: Player, file: BoardFile) -> Player:
    bad = {
        at: entry.error for at, entry in enumerate(file.entries, 1) if isinstance(entry, BadBoard)
    }
    if not file.puzzles:
        raise InputError(bad[1])
    player = starting.start_boards(player, file.puzzles)
    notes = [f"Board {number} was left out. {error}" for number, error in bad.items()]
    notes += dict.fromkeys(note for puzzle in file.puzzles for note in puzzle.notes)
    if len(notes) > _NOTES_SHOWN:
        notes[_NOTES_SHOWN:] = [f"And {counted(len(notes) - _NOTES_SHOWN, 'more note')}."]
    return replace(player, notice=" ".join([player.notice, *notes]).strip())


_DIALOGS: dict[str, Callable[[Player], None]] = {
    "Levels": _levels,
    "Next game": _next_game,
    "More": _more,
    "My games": _my_games,
    "Records": _records,
    "Share": _share,
    "How to play": _how_to_play,
    "Open a file": _open_a_file,
}
