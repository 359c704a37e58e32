"""What the browser stores for a player.

Each game has an entry of its own, so a tab overwrites only the game that it plays.
"""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct

from engine.lianliankan.formats.saves import read_game, read_scores, write_scores
from engine.lianliankan.game.attempt import MAX_SECONDS, best_scores, checksum
from pages.shared.storage import Entry, Item, Stored
from pages.views.play.player import (
    MAX_PACKS,
    Options,
    Pack,
    Player,
    Remarks,
    StoredGame,
    worth_keeping,
)


class GameEntry(Struct):
    """A `StoredGame`, with its attempt as the text of a saved game."""

    id: str
    changed: float
    restart_of: str | None
    saved: str


class FirstReleaseGame(Struct):
    """The first release stored one game, with the one before it as its `aside`."""

    saved: str
    seconds: float
    light: bool = False
    aside: "FirstReleaseGame | None" = None


GAME = Entry("game/", "one of your games", GameEntry)
UNPLAYED = Entry("unplayed", "your new game", GameEntry)  # the game in play, until it is begun
IN_PLAY = Entry("in-play", "which game you were playing", str)
PROGRESS = Entry("progress-1", "your stars and records", str)  # as a file of progress
PACK = Entry("pack/", "a pack of levels", Pack)
OPTIONS = Entry("options", "your options", Options)
FIRST_RELEASE = Entry("deadends-game", "one of your games", FirstReleaseGame)


def save(player: Player) -> Iterator[Item]:
    if player.in_play:
        yield IN_PLAY.item(player.in_play)
    for game in player.games:
        entry = GameEntry(game.id, game.changed, game.restart_of, game.saved)
        yield GAME.item(entry, game.id) if game.is_begun else UNPLAYED.item(entry)
    yield from (PACK.item(pack, pack.id) for pack in player.packs)
    yield PROGRESS.item(write_scores(player.scores))
    yield OPTIONS.item(player.options)


def restore(stored: Stored) -> Player:
    """The player, with this tab's game in play. A new tab has none, and the address picks one."""
    own, shared = (old or [] for old in stored.copies(FIRST_RELEASE, _first_release_games))
    in_play = stored.copies(IN_PLAY, str)[0] or next((game.id for game in own), None)
    light = stored.read(FIRST_RELEASE, lambda old: old.light)
    player = Player((*shared, *own), options=Options(light=bool(light)), upright=stored.upright)
    player = _joined(player, stored, in_play)
    game = player.by_id(in_play)
    return replace(player.playing(game), remarks=Remarks()) if game else player


def caught_up(player: Player, changed: Stored) -> Player:
    """Take in the entries that other tabs have changed."""
    later = _joined(player, changed, player.in_play)
    if later.by_id(later.in_play) is player.by_id(player.in_play):
        return later
    return replace(later, remarks=Remarks("This game went on in another tab."))


def _joined(player: Player, stored: Stored, in_play: str | None) -> Player:
    """The player with what is stored. With no game `in_play`, the latest one stays in any case."""
    copies = [stored.copies(GAME, _game, key) for key in stored.keys(GAME)]
    copies.append(stored.copies(UNPLAYED, _game))
    games = [*(game for own, shared in copies for game in (shared, own) if game), *player.games]
    latest = max(games, key=lambda game: game.changed).id if games else None
    own, shared = (each or () for each in stored.copies(PROGRESS, read_scores))
    packs = *player.packs, *(stored.read(PACK, replace, key) for key in stored.keys(PACK))
    own_options, shared_options = stored.copies(OPTIONS, replace)
    return replace(
        player,
        games=worth_keeping(games, in_play or latest),
        scores=best_scores((*player.scores, *own, *shared)),
        packs=tuple({pack.id: pack for pack in packs if pack}.values())[:MAX_PACKS],
        options=shared_options or own_options or player.options,
    )


def _game(entry: GameEntry) -> StoredGame:
    return StoredGame(read_game(entry.saved), entry.id, entry.changed, entry.restart_of)


def _first_release_games(old: FirstReleaseGame) -> list[StoredGame]:
    """The first release's games. With no date, `changed` only orders them, before all later ones.

    The tab and the browser may hold the same game, which then gets the same id.
    """
    games = []
    for changed, entry in (2.0, old), (1.0, old.aside):
        if entry:
            seconds = int(min(max(entry.seconds, 0), MAX_SECONDS))
            attempt = replace(read_game(entry.saved), seconds=seconds)
            id_ = checksum(attempt.category, attempt.game.moves)
            games.append(StoredGame(attempt, id_, changed))
    return games
