"""The games that a player has, whether in play, unfinished or lately won."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from uuid import uuid4

from engine.lianliankan.formats.saves import write_game
from engine.lianliankan.game.attempt import Attempt

MAX_WON = 8
"""So many won games are kept, so that a link to one still shows the win."""


@dataclass(frozen=True)
class KeptGame:
    """Of two copies with one `id`, as two tabs may have, the one `changed` later counts."""

    attempt: Attempt
    id: str = field(default_factory=lambda: uuid4().hex[:12])
    changed: float = field(default_factory=time.time)
    restart_of: str | None = None  # the id of the attempt that Restart left

    @cached_property
    def saved(self) -> str:
        return write_game(self.attempt)

    @property
    def is_begun(self) -> bool:
        return bool(self.attempt.game.moves)

    @property
    def is_unfinished(self) -> bool:
        return self.is_begun and not self.attempt.game.won

    def continued(self, attempt: Attempt) -> "KeptGame":
        later = max(time.time(), self.changed + 0.001)  # even if this server's clock is behind
        return replace(self, attempt=attempt, changed=later)


def worth_keeping(games: Iterable[KeptGame], in_play: str | None) -> tuple[KeptGame, ...]:
    """The latest copy of each game, the latest first. No unfinished game is ever dropped."""
    copies = {game.id: game for game in sorted(games, key=lambda game: game.changed)}
    latest = sorted(copies.values(), key=lambda game: -game.changed)
    won = [game.id for game in latest if game.attempt.game.won]
    return tuple(
        game for game in latest if game.is_unfinished or game.id in (in_play, *won[:MAX_WON])
    )
