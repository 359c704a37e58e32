"""The player's state as play.js shows it."""

import re
from dataclasses import asdict
from typing import Any

from engine.lianliankan.board import MAX_SIDE
from engine.lianliankan.difficulty.risk import BANDS
from engine.lianliankan.game.attempt import Attempt
from engine.lianliankan.game.journey import novelties
from pages.shared.board.drawing import BOARD_STYLES, board_data
from pages.shared.board.words import GRAVITY_LABELS
from pages.shared.components import mount
from pages.views.play import words
from pages.views.play.address import query_of, share_code, usual_query
from pages.views.play.game_actions import restarted_game
from pages.views.play.starting import level_count, level_stars
from pages.views.play.state import Player
from pages.views.play.storage import PROGRESS

Data = dict[str, Any]

_STYLES = [
    f"views/play/{name}.css" for name in ("play", "cover", "dialogs/dialogs", "dialogs/levels")
]
_SIZES = ("4x6", "6x8", "8x12", "8x18", "9x16", "12x24", "16x24")
_DEALT = re.compile(f"([0-9]+)x([0-9]+)/({'|'.join(BANDS)})")  # a category such as 8x12/easy
_DAYS_SHOWN = 7


def show_game(player: Player, answered: int) -> None:
    data = {
        "answered": answered,
        "game": _game(player),
        "win": _win(player),
        "remarks": asdict(player.remarks),
        "options": asdict(player.options),
        "isOpeningFile": player.is_opening_file,
        "nextGame": _next_game(player),
        "choices": {
            "difficulties": list(BANDS),
            "sizes": _SIZES,
            "gravities": GRAVITY_LABELS,
            "longestSide": MAX_SIDE,
        },
        "unfinished": _unfinished(player),
        "levelMaps": _level_maps(player),
        "records": _records(player),
        "progressEntry": PROGRESS,
        "isNewcomer": not player.scores,
    }
    mount("views/play/play.js", BOARD_STYLES, *_STYLES, key="game", data=data)


def _game(player: Player) -> Data:
    attempt, can_take_back = player.attempt, restarted_game(player) is not None
    game = attempt.game
    return {
        "id": player.in_play,
        "title": words.title_of(player, attempt),
        "board": board_data(
            game.dealt, attempt.names, faces=attempt.faces, outside=game.rules.outside
        ),
        "layout": game.origins.ravel().tolist(),
        "hasStones": game.board.stone_count > 0,
        "slides": game.rules.shift != "none",
        "played": game.played,
        "canUndo": can_take_back or game.played > 0,
        "canRedo": can_take_back or game.undone > 0,
        "isRearranged": game.just_rearranged,
        "message": player.remarks.message or words.usual_message(attempt),
        "seconds": attempt.seconds,
        "limits": attempt.limits,
        "timed": attempt.timed,
        "code": share_code(attempt),
        "next": _next_level(player, attempt),
        "pack": attempt.source.pack,
        "day": attempt.source.daily and attempt.source.daily.isoformat(),
    }


def _win(player: Player) -> Data | None:
    attempt, score = player.attempt, player.attempt.score
    if score is None:
        return None
    daily = attempt.source.daily and words.daily_result(attempt, score)
    return {"stars": score.stars, "lines": words.win_lines(player, score), "daily": daily}


def _next_level(player: Player, attempt: Attempt) -> int | None:
    """0 after the last level. None if this is no level, or its pack is kept no longer."""
    level, count = attempt.source.level, level_count(player, attempt.source.pack)
    if not level or not count:
        return None
    return level + 1 if level < count else 0


def _next_game(player: Player) -> Data:
    """Like the last game that was not a level or a daily board."""
    free = player.find(lambda attempt: not (attempt.source.level or attempt.source.daily))
    dealt = player.find(lambda attempt: attempt.source.difficulty is not None)
    query = dict(query_of(free.attempt) if free else usual_query())
    return query | ({"difficulty": dealt.attempt.source.difficulty} if dealt else {})


def _unfinished(player: Player) -> list[Data]:
    return [
        {
            "id": kept.id,
            "title": words.title_of(player, kept.attempt),
            "left": kept.attempt.game.dealt.tile_count - 2 * kept.attempt.game.played,
            "seconds": kept.attempt.seconds,
        }
        for kept in player.games
        if kept.is_unfinished and kept.id != player.in_play
    ]


def _level_maps(player: Player) -> list[Data]:
    """The journey, then the packs."""
    journey = {"pack": None, "stars": level_stars(player, None), "news": novelties(player.upright)}
    packs = ({"pack": pack.id, "stars": level_stars(player, pack.id)} for pack in player.packs)
    return [journey, *packs]


def _records(player: Player) -> list[tuple[str, int | None, int | None]]:
    """Each size and difficulty, then the latest daily boards: best times without and with help."""
    times = {(score.category, score.helped): score.seconds for score in player.scores}
    categories = sorted({category for category, _ in times})
    sizes = sorted(filter(None, map(_DEALT.fullmatch, categories)), key=_hardness)
    names = {size[0]: f"{size[3].capitalize()} {size[1]}×{size[2]}" for size in sizes}
    days = [category for category in reversed(categories) if category.startswith("daily/")]
    names |= {day: day.replace("daily/", "Daily, ") for day in days[:_DAYS_SHOWN]}
    return [(name, times.get((key, False)), times.get((key, True))) for key, name in names.items()]


def _hardness(dealt: re.Match[str]) -> tuple[int, int]:
    return int(dealt[1]) * int(dealt[2]), list(BANDS).index(dealt[3])
