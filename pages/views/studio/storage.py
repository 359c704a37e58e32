"""What the browser stores of the studio.

The entries are apart, so that a tab in which someone only looks around overwrites no work.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from msgspec import Struct

from engine.codes import from_code, to_code
from engine.inputs import MAX_FILE_BYTES
from engine.lianliankan.difficulty.par import check_scale
from engine.lianliankan.formats.packs import graded_level_of
from engine.lianliankan.formats.plans import read_plan
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.reading import read_boards
from pages.shared.board.open_board import OpenBoard, OpenFile, StoredBoard, stored_board
from pages.shared.state import StoredState
from pages.shared.storage import Entry, Item, Stored
from pages.shared.undo import UndoStack
from pages.views.studio.state import BOARD_COUNTS, Campaign, Game, Studio, act, campaign_of

CELLS_OF_HISTORY = 6_000
"""Undo and redo each last through a reload for so many cells: 62 steps on a board of 8×12."""
MOST_PACK_CHARACTERS = 600_000
"""The boards of a larger pack are stored without its figures, and measured again by their seeds."""
CHARACTERS_OF_HISTORY = 60_000
"""Earlier campaigns last through a reload up to this size: four plans of 200 levels."""
MOST_TABLE_CHARACTERS = 600_000
"""Of a table whose code is longer, only the match of its columns is stored."""


class StoredLevel(Struct):
    """The level, and the steps before it and after it, each with the nearest first."""

    present: StoredBoard
    past: list[StoredBoard]
    future: list[StoredBoard]
    faces: dict[int, str]  # only those of the present, which its own edits share


class StoredCampaign(Struct, omit_defaults=True):
    plan: str  # as CSV
    source: str
    pack: str
    is_new: bool
    is_edited: bool
    earlier: "list[StoredCampaign]" = []  # the nearest first


class StoredGame(Struct):
    name: str
    code: str  # the file, or nothing if it is too large
    match: ReadOptions
    headers: tuple[str, ...]
    boards: int


class StoredSettings(Struct):
    par_scale: float

    def __post_init__(self) -> None:
        check_scale(self.par_scale)


class StoredView(Struct):
    is_editing: bool
    chosen: int


LEVEL = Entry("level", "your level", StoredLevel)
CAMPAIGN = Entry("campaign", "your campaign", StoredCampaign)
GAME = Entry("game", "the table of your game", StoredGame)
SETTINGS = Entry("settings", "your scale of par", StoredSettings)
VIEW = Entry("view", "what you were looking at", StoredView)


def save(studio: Studio) -> Iterator[Item]:
    yield LEVEL.item(_stored_level(studio.levels))
    if not studio.campaign.is_example:
        yield CAMPAIGN.item(_stored_campaign(studio.campaigns))
    if studio.game != Game():
        yield GAME.item(_stored_game(studio.game))
    yield SETTINGS.item(StoredSettings(studio.par_scale))
    yield VIEW.item(StoredView(studio.is_editing, studio.chosen))


def restore(stored: Stored) -> Studio:
    studio = Studio()
    view = stored.read(VIEW, lambda view: view) or StoredView(studio.is_editing, studio.chosen)
    return Studio(
        levels=stored.read(LEVEL, _levels) or studio.levels,
        campaigns=stored.read(CAMPAIGN, _campaigns) or studio.campaigns,
        par_scale=stored.read(SETTINGS, lambda settings: settings.par_scale) or studio.par_scale,
        game=stored.read(GAME, _game) or studio.game,
        is_editing=view.is_editing,
        chosen=view.chosen,
    )


def _stored_level(levels: UndoStack[OpenBoard]) -> StoredLevel:
    near = levels.nearest(CELLS_OF_HISTORY, lambda level: level.draft.cells.size)
    steps = [stored_board(level, with_original=level is near.present) for level in near.steps]
    past, future = steps[: near.at], steps[near.at + 1 :]
    return StoredLevel(steps[near.at], past[::-1], future, dict(near.present.faces))


def _levels(entry: StoredLevel) -> UndoStack[OpenBoard]:
    def opened(step: StoredBoard) -> OpenBoard:
        return step.opened(entry.faces if step.first_face == entry.present.first_face else {})

    steps = *reversed(entry.past), entry.present, *entry.future
    return UndoStack(steps, len(entry.past)).mapped(opened)


def _stored_campaign(campaigns: UndoStack[Campaign]) -> StoredCampaign:
    def stored(campaign: Campaign) -> StoredCampaign:
        pack = campaign.pack if len(campaign.pack) <= MOST_PACK_CHARACTERS else ""
        flags = campaign.is_new, campaign.is_edited
        return StoredCampaign(campaign.csv, campaign.source, pack, *flags)

    near = campaigns.mapped(stored).nearest(
        CHARACTERS_OF_HISTORY, lambda c: len(c.plan) + len(c.pack)
    )
    near.present.earlier = list(reversed(near.steps[: near.at]))
    return near.present


def _campaigns(entry: StoredCampaign) -> UndoStack[Campaign]:
    def opened(step: StoredCampaign) -> Campaign:
        plan = read_plan(step.plan)
        campaign = Campaign(plan, step.source)
        if step.pack:
            campaign = campaign_of(list(map(graded_level_of, read_boards(step.pack))), step.source)
        return replace(campaign, plan=plan, is_new=step.is_new, is_edited=step.is_edited)

    return UndoStack((*reversed(entry.earlier), entry), len(entry.earlier)).mapped(opened)


@lru_cache(maxsize=4)  # the page is stored at every run
def _stored_game(game: Game) -> StoredGame:
    name, code = (game.file.name, to_code(game.file.data)) if game.file else ("", "")
    kept = code if len(code) <= MOST_TABLE_CHARACTERS else ""
    return StoredGame(name, kept, game.match, game.headers, game.boards)


def _game(entry: StoredGame) -> Game:
    if entry.boards not in BOARD_COUNTS:
        raise ValueError("The page offers no such count.")
    data = from_code(entry.code, MAX_FILE_BYTES, "Damaged.") if entry.code else None
    file = None if data is None else OpenFile(entry.name, data)
    return Game(file, entry.match, entry.headers, entry.boards)


STUDIO = StoredState("studio", Studio, act=act, save=save, restore=restore)
