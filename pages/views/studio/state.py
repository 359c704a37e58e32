"""All that a maker has in the studio: a level and a campaign, each with its undo, and a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np

from engine.lianliankan.campaign.dealing import deal_each, deal_level, smoothed
from engine.lianliankan.campaign.plan import Plan, PlannedLevel, check_level_count
from engine.lianliankan.campaign.proposal import propose_plan
from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.formats.packs import write_pack_json
from engine.lianliankan.formats.plans import write_plan
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.generation.grading import GradedLevel
from engine.work import Progress
from pages.shared import jobs
from pages.shared.board.open_board import OpenBoard, OpenFile
from pages.shared.state import Action
from pages.shared.undo import UNDO_STEPS, UndoStack

USUAL_COUNT = 30
BOARD_COUNTS = (50, 200, 1000, 5000)
MOST_UNDOS, MOST_CAMPAIGN_UNDOS = 200, 20
_EXAMPLE = "an example"
_EXAMPLE_CELLS = np.array(
    [
        [0, 1, 2, 0, 0, 3, 4, 0],
        [5, 6, 3, 7, 8, 2, 6, 1],
        [4, 8, -1, 5, 1, -1, 7, 3],
        [0, 8, 2, 6, 4, 8, 6, 0],
        [0, 0, 9, 3, 2, 9, 0, 0],
        [0, 0, 0, 1, 4, 0, 0, 0],
    ]
)


@dataclass(frozen=True)
class Campaign:
    """A plan, and the levels that have been dealt for it."""

    plan: Plan
    source: str
    """Where the plan came from, such as "plan.csv"."""
    notes: tuple[str, ...] = ()
    pack: str = field(default="", repr=False)
    """The JSON of the pack that it was opened from, whose levels keep their own figures."""
    dealt: Mapping[PlannedLevel, GradedLevel] = field(default_factory=dict, repr=False)
    is_new: bool = True
    """Only at its first dealing may the curve be smoothed. Later, other levels stay as they are."""
    is_edited: bool = False

    @cached_property
    def csv(self) -> str:
        return write_plan(self.plan)

    @cached_property
    def levels(self) -> list[GradedLevel] | None:
        """None while some row has yet to be dealt."""
        levels = [self.dealt.get(_wordless(planned)) for planned in self.plan]
        return None if self.is_new or not all(levels) else list(filter(None, levels))

    @property
    def is_example(self) -> bool:
        return self.source == _EXAMPLE and not self.is_edited

    def with_plan(self, plan: Plan) -> "Campaign":
        return replace(self, plan=plan, is_edited=True)

    def followed_by(self, other: "Campaign") -> "Campaign":
        """The other, with the levels that are dealt already if it is this plan with changes."""
        if self.dealt.keys().isdisjoint(map(_wordless, other.plan)):
            return other
        return replace(other, pack=self.pack, dealt=self.dealt, is_new=False)

    def with_row(self, number: int, planned: PlannedLevel) -> "Campaign":
        return self.with_plan((*self.plan[: number - 1], planned, *self.plan[number:]))

    def dealt_again(self, number: int) -> "Campaign":
        """A level without targets, such as one from a pack, gets a board that plays like it."""
        planned = self.plan[number - 1]
        graded = self.dealt.get(_wordless(planned))
        if graded and planned.board and planned.clear_rate is None and planned.par_seconds is None:
            rate, par = graded.difficulty.random_clear.value, graded.difficulty.par_seconds
            planned = replace(planned, clear_rate=rate, par_seconds=par and round(par, 1))
        return self.with_row(number, planned.reseeded())

    def all_dealt(self, progress: Progress) -> "Campaign":
        """Each level is a job of its own, so an interrupted run loses none that is done."""
        plan, levels = self.plan, deal_each(self._level, self.plan, progress)
        if self.is_new:
            levels = smoothed(self._level, plan, levels, progress)
            seeds = (graded.level.seed for graded in levels)
            plan = tuple(replace(row, seed=seed) for row, seed in zip(plan, seeds, strict=True))
        dealt = dict(zip(map(_wordless, plan), levels, strict=True))
        return replace(self, plan=plan, dealt=dealt, is_new=False)

    def _level(self, planned: PlannedLevel) -> GradedLevel:
        planned = _wordless(planned)
        return self.dealt.get(planned) or jobs.result(
            ("planned level", planned), lambda progress: deal_level(planned, progress=progress)
        )


@cache
def example_campaign() -> Campaign:
    return Campaign(propose_plan(USUAL_COUNT), _EXAMPLE)


def campaign_of(levels: Sequence[GradedLevel], source: str, notes: Sequence[str] = ()) -> Campaign:
    """A pack as a plan of finished boards."""
    check_level_count(len(levels))
    plan = tuple(
        PlannedLevel(
            *each.level.board.tiles.shape,
            seed=each.level.seed,
            rules=each.level.rules,
            board=each.level.board,
            time_limit_seconds=each.time_limit_seconds,
        )
        for each in levels
    )
    dealt = dict(zip(plan, levels, strict=True))
    return Campaign(plan, source, tuple(notes), write_pack_json(levels), dealt, is_new=False)


def _wordless(planned: PlannedLevel) -> PlannedLevel:
    """A new note calls for no new board."""
    return replace(planned, note="") if planned.note else planned


@dataclass(frozen=True)
class Game:
    """The table of a maker's own levels, and what they have said of its columns."""

    file: OpenFile | None = None
    match: ReadOptions = field(default_factory=ReadOptions)
    headers: tuple[str, ...] = ()
    """The columns that the match is for."""
    boards: int = 200


@dataclass(frozen=True)
class Studio:
    levels: UndoStack[OpenBoard] = field(
        default_factory=lambda: UndoStack((OpenBoard(Draft(_EXAMPLE_CELLS), _EXAMPLE),))
    )
    """Opening another board is a step too, so it never loses the one that was being drawn."""
    start: str | None = None
    """The way of starting a level whose panel is open."""
    is_editing: bool = False
    campaigns: UndoStack[Campaign] = field(default_factory=lambda: UndoStack((example_campaign(),)))
    campaign_file: OpenFile | None = None
    """A plan or a pack that is being opened."""
    campaign_starts: int = 0
    """How often a campaign was proposed or opened."""
    chosen: int = 1
    """The campaign's level that is picked out, from 1."""
    par_scale: float = 1.0
    game: Game = field(default_factory=Game)

    @property
    def level(self) -> OpenBoard:
        return self.levels.present

    @property
    def campaign(self) -> Campaign:
        return self.campaigns.present

    def with_level(self, level: OpenBoard) -> "Studio":
        is_same = level is self.level
        return self if is_same else replace(self, levels=self.levels.then(level, MOST_UNDOS))

    def showing(self, level: OpenBoard, *, is_editing: bool = False) -> "Studio":
        """With another board. Unless it is for editing, its solution comes into view."""
        is_editing = is_editing or level.puzzle is None
        return replace(self.with_level(level), is_editing=is_editing, start=None)

    def with_draft(self, draft: Draft) -> "Studio":
        is_editing = self.is_editing or not self.level.puzzle
        return replace(self.with_level(self.level.edited(draft)), is_editing=is_editing)

    def with_campaign(self, campaign: Campaign) -> "Studio":
        return replace(self, campaigns=self.campaigns.then(campaign, MOST_CAMPAIGN_UNDOS))


def act(studio: Studio, action: Action) -> Studio:
    """The studio after an action of editor.js."""
    draft = studio.level.draft
    match action:
        case {"type": "paint", "cells": list(cells), "value": value}:
            return studio.with_draft(draft.painted(cells, value))
        case {"type": "swap", "cells": [cell, other]}:
            return studio.with_draft(draft.swapped(cell, other))
        case {"type": "undo" | "redo" as step}:
            return replace(studio, levels=studio.levels.stepped(UNDO_STEPS[step]))
    return studio
