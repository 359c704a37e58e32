"""A game that is never stuck.

A game is a list of moves and a place in that list, so that moves can be undone and redone. When
no move is left, the tiles are *rearranged* so that the rest can be cleared. Where stones wall
tiles in, no order of the tiles may do, and then the stones *crumble*: they all leave the board.

A position is *winnable* if it can be cleared with no further rearrangement.

A tile is known by its *origin*, the cell on which it was dealt, counted row by row. On a board
of four columns, the tile dealt at row 1, column 2 is tile 6 wherever it slides to.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from engine.inputs import InputError, check_seed
from engine.lianliankan.board import STANDARD_RULES, Board, Move, Moves, Rules, Tiles
from engine.lianliankan.generation.generate import rearrange
from engine.lianliankan.moves import legal_moves, origins_after
from engine.lianliankan.solver.decide import QUICK_BUDGET, Verdict, solve

NO_TILE = -1


@dataclass(frozen=True)
class Arrangement:
    """The board as it was dealt, or as it was rearranged once `after` moves had been made.

    Only these are kept whole. Any other position is found by replaying moves from one of them.
    `solution` is the latest way to clear this board that is known.
    """

    after: int
    board: Board
    origins: Tiles = field(compare=False)
    solution: Moves | None = field(compare=False)


@dataclass(frozen=True)
class Game:
    """A game, as `new_game` starts it. Every method returns a new one and leaves this as it is.

    The first `played` of its `moves` are made, and the others can be redone. `verdict` says
    whether the position is winnable, once it has been `judged`.
    """

    rules: Rules
    seed: int
    arrangements: tuple[Arrangement, ...]
    moves: Moves = ()
    played: int = 0
    verdict: Verdict | None = field(default=None, compare=False)

    @property
    def dealt(self) -> Board:
        return self.arrangements[0].board

    @property
    def rearrangements(self) -> int:
        """How often the tiles have been rearranged so far."""
        return sum(one.after <= self.played for one in self.arrangements[1:])

    @property
    def arrangement(self) -> Arrangement:
        return self.arrangements[self.rearrangements]

    @property
    def just_rearranged(self) -> bool:
        return self.rearrangements > 0 and self.arrangement.after == self.played

    @property
    def just_crumbled(self) -> bool:
        before = self.arrangements[self.rearrangements - 1].board
        return self.just_rearranged and before.stone_count > self.board.stone_count

    @cached_property
    def origins(self) -> Tiles:
        """For each cell, the origin of the tile that is on it now, or NO_TILE."""
        start = self.arrangement
        sources = origins_after(start.board, self.moves[start.after : self.played], self.rules)
        return np.where(sources >= 0, start.origins.flat[sources], NO_TILE)

    @cached_property
    def board(self) -> Board:
        stones = np.minimum(self.arrangement.board.tiles, 0)
        return Board(np.where(self.origins >= 0, self.dealt.tiles.flat[self.origins], stones))

    @property
    def won(self) -> bool:
        return 2 * self.played == self.dealt.tile_count

    @property
    def undone(self) -> int:
        return len(self.moves) - self.played

    @cached_property
    def solution(self) -> Moves | None:
        """The rest of the known solution, if play has kept to it. Only a shift fixes the order."""
        start = self.arrangement
        if start.solution is None:
            return None
        made = set(map(_pair, self.moves[start.after : self.played]))
        if self.rules.shift == "none":
            rest = tuple(move for move in start.solution if _pair(move) not in made)
            return rest if len(rest) + len(made) == len(start.solution) else None
        steps = zip(self.moves[start.after : self.played], start.solution, strict=False)
        kept_to = all(_pair(move) == _pair(known) for move, known in steps)
        return start.solution[self.played - start.after :] if kept_to else None

    def play(self, *moves: Move, rearranged: Board | None = None) -> "Game":
        """Make moves, in place of any that could be redone. An illegal one raises `InputError`.

        If no move is then left the tiles are rearranged, to `rearranged` if a saved game says so.
        """
        game = replace(
            self,
            arrangements=self.arrangements[: self.rearrangements + 1],
            moves=self.moves[: self.played] + moves,
            played=self.played + len(moves),
            verdict=None,
        )
        if game.board.tile_count == 0 or game.solution or legal_moves(game.board, game.rules):
            return game
        return replace(game, arrangements=(*game.arrangements, _rearranged(game, rearranged)))

    def go_to(self, played: int) -> "Game":
        """The game after that many of its moves, or as near as it has. Later ones can be redone."""
        return replace(self, played=min(max(played, 0), len(self.moves)), verdict=None)

    def knowing(self, solution: Moves) -> "Game":
        """The same game, remembering these moves that clear its board."""
        start, arrangements = self.arrangement, list(self.arrangements)
        whole = self.moves[start.after : self.played] + solution
        arrangements[self.rearrangements] = replace(start, solution=whole)
        return replace(self, arrangements=tuple(arrangements))

    def judged(self) -> "Game":
        """The same game with a `verdict`, from a quick search unless one is known."""
        if self.verdict:
            return self
        if self.solution is not None:
            return replace(self, verdict=Verdict.SOLVABLE)
        found = solve(self.board, self.rules, budget=QUICK_BUDGET)
        game = self.knowing(found.moves) if found.verdict == Verdict.SOLVABLE else self
        return replace(game, verdict=found.verdict)

    def hint(self) -> Move | None:
        """A legal move, which keeps the game winnable if `judged` finds that it is."""
        moves = self.judged().solution or legal_moves(self.board, self.rules)
        return moves[0] if moves else None

    def last_winnable(self) -> "Game | None":
        """The game taken back to its latest position that is known to be winnable, if any is."""

        def is_lost(played: int) -> bool:
            return self.go_to(played).judged().verdict != Verdict.SOLVABLE

        # Since the last rearrangement, every position before a winnable one is winnable too.
        start = self.arrangement.after
        first_lost = bisect_left(range(self.played + 1), True, lo=start, key=is_lost)
        return self.go_to(first_lost - 1).judged() if first_lost > start else None


def new_game(
    board: Board,
    rules: Rules = STANDARD_RULES,
    solution: Sequence[Move] | None = None,
    seed: int = 0,
    rearranged: Board | None = None,
) -> Game:
    """Start a game on any board. One that has no move is rearranged at once.

    A known `solution` spares the hints a search. The `seed` decides how tiles are rearranged, and
    `rearranged` is as in `Game.play`.

    Example:
        >>> game = new_game(Board([[1, 2, 2, 1]]))
        >>> game.play(Move(0, 1, 0, 2), Move(0, 0, 0, 3)).won
        True
    """
    check_seed(seed)
    cells = np.arange(board.tiles.size, dtype=np.int32).reshape(board.tiles.shape)
    origins = np.where(board.tiles > 0, cells, NO_TILE)
    dealt = Arrangement(0, board, origins, None if solution is None else tuple(solution))
    return Game(rules, seed, (dealt,)).play(rearranged=rearranged)


def _pair(move: Move) -> frozenset[tuple[int, int]]:
    return frozenset((move[:2], move[2:]))


def _rearranged(stuck: Game, board: Board | None) -> Arrangement:
    solution = None
    if board is None:
        try:
            board, solution = rearrange(stuck.board, stuck.rules, stuck.seed)
        except InputError:  # stones wall tiles in, and without stones it can't fail
            board, solution = rearrange(_without_stones(stuck.board), stuck.rules, stuck.seed)
    elif not legal_moves(board, stuck.rules):
        raise InputError("A rearranged board must have a move.")
    return Arrangement(stuck.played, board, _origins_on(board, stuck), solution)


def _without_stones(board: Board) -> Board:
    return Board(np.maximum(board.tiles, 0))


def _origins_on(rearranged: Board, stuck: Game) -> Tiles:
    """Send each tile to a cell that now holds its kind."""
    old = (stuck.board if rearranged.stone_count else _without_stones(stuck.board)).tiles
    new = rearranged.tiles
    sources, targets = (np.argsort(tiles, axis=None, kind="stable") for tiles in (old, new))
    same_cells = np.array_equal(np.sign(old), np.sign(new))
    if not same_cells or (old.flat[sources] != new.flat[targets]).any():
        raise InputError("A rearranged board must keep the same cells and the same kinds.")
    origins = np.empty_like(stuck.origins)
    origins.flat[targets] = stuck.origins.flat[sources]
    return origins
