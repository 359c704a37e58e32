"""A game that can't be lost.

A game is a line of *stages*, one after each move, and a place in that line, so undo and redo
are free. When no move is left, the tiles are *rearranged* so that the rest can be cleared.
A stage is *winnable* if it can be cleared with no further rearrangement; its *plan* shows how.
"""

from bisect import bisect_left
from dataclasses import dataclass, field, replace

import numpy as np

from engine.inputs import InputError, check_seed
from engine.lianliankan.board import STANDARD_RULES, Board, Move, Moves, Rules, Tiles
from engine.lianliankan.generation.generate import rearrange
from engine.lianliankan.moves import legal_moves, play_move, slides
from engine.lianliankan.solver.decide import QUICK_BUDGET, solve

Rearrangement = tuple[Board, Moves | None]


@dataclass(frozen=True)
class Stage:
    """The board after `move`, and what is known so far about winning from it.

    `origins` follows each tile through shifts and rearrangements: it is the cell on which the
    tile was dealt, counted row by row, or -1 where there is no tile.
    """

    board: Board
    origins: Tiles = field(compare=False)
    move: Move | None = None
    rearranged: bool = False
    verdict: str | None = field(default=None, compare=False)
    plan: Moves = field(default=(), compare=False)


@dataclass(frozen=True)
class Game:
    """Start one with `new_game`. Every method returns a new game and leaves this one as it is."""

    dealt: Board
    rules: Rules
    seed: int
    stages: tuple[Stage, ...]
    played: int = 0

    @property
    def stage(self) -> Stage:
        return self.stages[self.played]

    @property
    def board(self) -> Board:
        return self.stage.board

    @property
    def won(self) -> bool:
        return self.board.tile_count == 0

    @property
    def undone(self) -> int:
        return len(self.stages) - 1 - self.played

    @property
    def rearrangements(self) -> int:
        return sum(stage.rearranged for stage in self.stages[: self.played + 1])

    def play(self, move: Move, rearrangement: Rearrangement | None = None) -> "Game":
        """Make a move, or refuse it with the reason. A saved game brings its own rearrangement."""
        stage = _unstuck(_after(self.stage, move, self.rules), self, rearrangement)
        stages = (*self.stages[: self.played + 1], stage)
        return replace(self, stages=stages, played=self.played + 1)

    def go_to(self, played: int) -> "Game":
        """The game after that many of its moves, or as near as it has. Later ones can be redone."""
        return replace(self, played=min(max(played, 0), len(self.stages) - 1))

    def undo(self) -> "Game":
        return self.go_to(self.played - 1)

    def redo(self) -> "Game":
        return self.go_to(self.played + 1)

    def restart(self) -> "Game":
        return self.go_to(0)

    def judged(self) -> "Game":
        """The same game with a verdict on its stage, from a quick search unless one is known."""
        if self.stage.verdict is not None:
            return self
        solution = solve(self.board, self.rules, budget=QUICK_BUDGET)
        stage = replace(self.stage, verdict=solution.verdict, plan=tuple(solution.moves))
        before, after = self.stages[: self.played], self.stages[self.played + 1 :]
        return replace(self, stages=(*before, stage, *after))

    def hint(self) -> Move | None:
        """A legal move, which keeps the game winnable if `judged` finds that it is."""
        moves = self.judged().stage.plan or legal_moves(self.board, self.rules)
        return moves[0] if moves else None

    def last_winnable(self) -> "Game | None":
        """The game taken back to its latest stage that is known to be winnable, if any is."""
        stages = self.stages[: self.played + 1]
        known = [at for at, stage in enumerate(stages) if stage.verdict == "solvable"]

        def lost(played: int) -> bool:
            return self.go_to(played).judged().stage.verdict != "solvable"

        # Between two rearrangements, every stage before a winnable one is winnable too.
        first_lost = bisect_left(range(len(stages)), True, lo=max(known, default=0), key=lost)
        return self.go_to(first_lost - 1).judged() if first_lost else None


def new_game(
    board: Board,
    rules: Rules = STANDARD_RULES,
    solution: Moves | None = None,
    seed: int = 0,
    rearrangement: Rearrangement | None = None,
) -> Game:
    """A game on any board. Its `solution`, if one is known, spares the hints a search."""
    check_seed(seed)
    cells = np.arange(board.tiles.size, dtype=np.int32).reshape(board.tiles.shape)
    stage = _with_plan(Stage(board, np.where(board.tiles > 0, cells, -1)), solution)
    game = Game(board, rules, seed, (stage,))
    return replace(game, stages=(_unstuck(stage, game, rearrangement),))


def _with_plan(stage: Stage, plan: Moves | None) -> Stage:
    return replace(stage, verdict=None if plan is None else "solvable", plan=plan or ())


def _after(stage: Stage, move: Move, rules: Rules) -> Stage:
    board = play_move(stage.board, move, rules)
    origins = stage.origins.copy()
    for row, col, to_row, to_col in slides(stage.board, move, rules):
        origins[to_row, to_col] = stage.origins[row, col]
    after = Stage(board, np.where(board.tiles > 0, origins, -1), move)
    return _with_plan(after, _rest_of_plan(stage, move, rules))


def _rest_of_plan(stage: Stage, move: Move, rules: Rules) -> Moves | None:
    """What is left of a winning plan, if `move` keeps to it. Only a shift makes order matter."""
    if stage.verdict == "solvable":
        same_pair = move, (*move[2:], *move[:2])
        for at, planned in enumerate(stage.plan if rules.shift == "none" else stage.plan[:1]):
            if planned in same_pair:
                return stage.plan[:at] + stage.plan[at + 1 :]
    return None


def _unstuck(stage: Stage, game: Game, rearrangement: Rearrangement | None) -> Stage:
    if stage.plan or stage.board.tile_count == 0 or legal_moves(stage.board, game.rules):
        return stage
    board, plan = rearrangement or rearrange(stage.board, game.rules, game.seed)
    if not plan and not legal_moves(board, game.rules):
        raise InputError("A rearranged board must have a move.")
    origins = _origins_after(stage, board)
    return _with_plan(Stage(board, origins, stage.move, rearranged=True), plan)


def _origins_after(stage: Stage, rearranged: Board) -> Tiles:
    """Send each tile to a cell that now holds its kind."""
    old, new = stage.board.tiles, rearranged.tiles
    sources, targets = (np.argsort(tiles, axis=None, kind="stable") for tiles in (old, new))
    if not np.array_equal(old > 0, new > 0) or (old.flat[sources] != new.flat[targets]).any():
        raise InputError("A rearranged board must keep the same cells and the same kinds.")
    origins = np.empty_like(stage.origins)
    origins.flat[targets] = stage.origins.flat[sources]
    return origins
