"""The studio as the browser keeps it: the entries `level`, `campaign`, `settings` and `view`.

They are apart so that a tab in which someone only looks around overwrites no work of another.
A file that was opened is not kept, only the board of it that is on show.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar
from zlib import crc32

from engine.lianliankan.board import Rules
from engine.lianliankan.difficulty.par import check_scale
from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.formats import read_boards
from engine.lianliankan.formats.levels import graded_level_of
from engine.lianliankan.formats.plans import read_plan
from engine.lianliankan.formats.records import Record, check_version, read_record, record_of
from pages.shared.state import Entries, Kept
from pages.views.studio.campaign import Campaign, campaign_of
from pages.views.studio.level import History, Level
from pages.views.studio.studio import Studio

Step = TypeVar("Step")

VERSION = 1

CELLS_OF_HISTORY = 6_000
"""Undo and redo each last through a reload for so many cells: 62 steps on a board of 8×12."""
MOST_PACK_CHARACTERS = 600_000
"""The boards of a larger pack are kept without its figures, and measured again by their seeds."""
CHARACTERS_OF_HISTORY = 60_000
"""Earlier campaigns last through a reload up to this size: four plans of 200 levels."""


def save(studio: Studio) -> Entries:
    history, faces = studio.history, studio.level.faces
    entries: dict[str, Record] = {
        "settings": {"par_scale": studio.par_scale},
        "level": {
            "present": _level_record(studio.level) | _original_record(studio.level),
            "past": _nearest_records(history.past[::-1]),
            "future": _nearest_records(history.future),
            "faces": dict(faces),
        },
        "view": {"is_editing": studio.is_editing, "chosen": studio.chosen},
    }
    if (campaign := studio.campaign) and not campaign.is_example:
        earlier = map(_campaign_record, reversed(studio.earlier_campaigns))
        entries["campaign"] = {
            **_campaign_record(campaign),
            "earlier": _first(earlier, CHARACTERS_OF_HISTORY, _characters),
        }
    return {name: {"version": VERSION, **entry} for name, entry in entries.items()}


def restore(kept: Kept) -> Studio:
    studio, entries = Studio(), kept.entries
    for entry in entries.values():
        check_version("studio's work", entry["version"], VERSION)
    if settings := entries.get("settings"):
        check_scale(settings["par_scale"])
        studio = replace(studio, par_scale=settings["par_scale"])
    if level := entries.get("level"):
        studio = replace(studio, history=_history(level))
    if view := entries.get("view"):
        studio = replace(studio, is_editing=bool(view["is_editing"]), chosen=int(view["chosen"]))
    if campaign := entries.get("campaign"):
        earlier = tuple(map(_campaign, reversed(campaign["earlier"])))
        studio = replace(studio, campaign=_campaign(campaign), earlier_campaigns=earlier)
    return studio


def _level_record(level: Level) -> Record:
    draft = level.draft
    return {
        "cells": draft.cells.tolist(),
        "outside": draft.rules.outside,
        "shift": draft.rules.shift,
        "source": level.source,
        "is_edited": level.is_edited,
        "names": {str(kind): name for kind, name in level.names.items()},
        "first_face": crc32(level.faces.get(1, "").encode()),  # tells one set of faces from another
        "caveat": level.caveat,
        "notes": list(level.notes),
        "error": level.error,
        "number": level.number,
    }


def _original_record(level: Level) -> Record:
    if not (puzzle := level.puzzle) or not (puzzle.details or puzzle.solution):
        return {}
    record = record_of(puzzle.board, level.draft.rules)
    solution = puzzle.solution and [list(move) for move in puzzle.solution]
    return {"original": {**puzzle.details, **record, "solution": solution}}


def _nearest_records(levels: Sequence[Level]) -> list[Record]:
    nearest = _first(levels, CELLS_OF_HISTORY, lambda level: level.draft.cells.size)
    return list(map(_level_record, nearest))


def _campaign_record(campaign: Campaign) -> Record:
    return {
        "plan": campaign.csv,
        "source": campaign.source,
        "pack": campaign.pack if len(campaign.pack) <= MOST_PACK_CHARACTERS else "",
        "is_new": campaign.is_new,
        "is_edited": campaign.is_edited,
    }


def _characters(campaign: Record) -> int:
    return len(campaign["plan"]) + len(campaign["pack"])


def _first(steps: Iterable[Step], most: int, size_of: Callable[[Step], int]) -> list[Step]:
    """As many as fit in a size of `most`."""
    taken = []
    for step in steps:
        if (most := most - size_of(step)) < 0:
            break
        taken.append(step)
    return taken


def _history(entry: Record) -> History:
    def level(record: Record) -> Level:
        """Only the pictures of the level on show are kept, for it and for its own edits."""
        has_faces = record.get("first_face") == entry["present"].get("first_face")
        names = {int(kind): name for kind, name in record["names"].items()}
        original = record.get("original")
        return Level(
            Draft(record["cells"], Rules(record["outside"], record["shift"])),
            record["source"],
            is_edited=record["is_edited"],
            names=names,
            faces={int(kind): face for kind, face in entry["faces"].items() if has_faces},
            caveat=record["caveat"],
            notes=tuple(record["notes"]),
            error=record["error"],
            original=original and replace(read_record(original), names=names),
            number=record["number"],
        )

    past, future = (tuple(map(level, entry[side])) for side in ("past", "future"))
    return History(level(entry["present"]), past[::-1], future)


def _campaign(entry: Record) -> Campaign:
    flags = {name: entry[name] for name in ("is_new", "is_edited")}
    campaign = Campaign(read_plan(entry["plan"]), entry["source"], **flags)
    if not entry["pack"]:
        return campaign
    opened = campaign_of(list(map(graded_level_of, read_boards(entry["pack"]))), campaign.source)
    return replace(opened, plan=campaign.plan, **flags)
