"""What the browser keeps for a player, as entries by name.

    game/ID     a game that is begun: its saved game, and when it last changed
    unplayed    the same, for the game in play until its first move
    in-play     the id of that game
    progress-1  the file of progress, in version 1
    pack/ID     a pack of levels
    options     sound, the light and the clock

Each game has an entry of its own, so a tab overwrites only the game that it plays.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from engine.lianliankan.formats import scores
from engine.lianliankan.formats.saves import read_game
from engine.lianliankan.game.attempt import MAX_SECONDS, checksum
from engine.lianliankan.game.scores import best_scores
from pages.shared.state import Entries, Kept
from pages.views.play.kept_games import KeptGame, worth_keeping
from pages.views.play.packs import MAX_PACKS, Pack
from pages.views.play.state import Options, Player, Remarks

FIRST_RELEASE_KEY = "deadends-game"
"""The first release kept one game under this key, with another as its `aside`."""

PROGRESS = f"progress-{scores.VERSION}"
_DAMAGED = ValueError, LookupError, TypeError, AttributeError
"""What reading a damaged entry can raise. It is skipped, so that it spoils no other."""


def save(player: Player) -> Entries:
    entries: dict[str, Any] = {"in-play": player.in_play, "options": asdict(player.options)}
    for game in player.games:
        entry = {key: getattr(game, key) for key in ("id", "changed", "restart_of", "saved")}
        entries[f"game/{game.id}" if game.is_begun else "unplayed"] = entry
    entries |= {f"pack/{pack.id}": asdict(pack) for pack in player.packs}
    return entries | {PROGRESS: scores.write_scores(player.scores)}


def restore(kept: Kept) -> Player:
    """A tab goes on with its own game. A new tab has none in play, and the address picks one."""
    others = {name: entry for name, entry in kept.browser.items() if entry != kept.tab.get(name)}
    games = [*_games(others), *_games(kept.tab)]
    own = kept.tab.get("in-play") or next((game.id for game in _games(kept.tab)), None)
    latest = max(games, key=lambda game: game.changed).id if games else None
    player = Player(worth_keeping(games, str(own or latest)), upright=kept.upright)
    player = _with_progress(_with_progress(player, kept.tab), kept.browser)
    with suppress(*_DAMAGED):
        player = replace(
            player, options=Options(light=bool(kept.entries[FIRST_RELEASE_KEY]["light"]))
        )
    player = _with_options(player, kept.browser)
    game = player.by_id(own)
    return replace(player.playing(game), remarks=Remarks()) if game else player


def caught_up(player: Player, entries: Entries) -> Player:
    """Take in the entries that other tabs have changed."""
    games = worth_keeping((*_games(entries), *player.games), player.in_play)
    later = _with_options(_with_progress(replace(player, games=games), entries), entries)
    if later.by_id(later.in_play) is player.by_id(player.in_play):
        return later
    return replace(later, remarks=Remarks("This game went on in another tab."))


def _games(entries: Entries) -> Iterator[KeptGame]:
    for name, entry in entries.items():
        with suppress(*_DAMAGED):
            if name == "unplayed" or name.startswith("game/"):
                attempt, changed = read_game(str(entry["saved"])), float(entry["changed"])
                yield KeptGame(attempt, str(entry["id"]), changed, entry["restart_of"])
    with suppress(*_DAMAGED):
        yield _first_release_game(entries[FIRST_RELEASE_KEY], changed=2.0)
    with suppress(*_DAMAGED):
        yield _first_release_game(entries[FIRST_RELEASE_KEY]["aside"], changed=1.0)


def _first_release_game(entry: Mapping[str, Any], changed: float) -> KeptGame:
    """It has no date, so `changed` only orders it, before any game of a later release.

    The two storages may hold the same game, which then gets the same id.
    """
    seconds = int(min(max(entry["seconds"], 0), MAX_SECONDS))
    attempt = replace(read_game(str(entry["saved"])), seconds=seconds)
    return KeptGame(attempt, checksum(attempt.category, attempt.game.moves), changed)


def _with_progress(player: Player, entries: Entries) -> Player:
    with suppress(*_DAMAGED):
        theirs = scores.read_scores(str(entries[PROGRESS]))
        player = replace(player, scores=best_scores((*player.scores, *theirs)))
    packs = {pack.id: pack for pack in player.packs}
    for name, entry in entries.items():
        with suppress(*_DAMAGED):
            if name.startswith("pack/"):
                pack = Pack(str(entry["id"]), int(entry["count"]), str(entry["levels"]))
                packs.setdefault(pack.id, pack)
    return replace(player, packs=tuple(packs.values())[:MAX_PACKS])


def _with_options(player: Player, entries: Entries) -> Player:
    with suppress(*_DAMAGED):
        return replace(player, options=Options(**entries["options"]))
    return player
