"""Making a board from its recipe.

Every method but `random` delivers only a board whose solution it has replayed.
"""

import time
from dataclasses import dataclass, field
from functools import cache
from numbers import Integral

import numpy as np

from engine.inputs import InputError, check_range, check_seed
from engine.jit.random import Stream, stream
from engine.lianliankan.board import (
    STANDARD_RULES,
    Board,
    Moves,
    Rules,
    Tiles,
    check_size,
    default_kinds,
)
from engine.lianliankan.core.position import Position, moves_of, new_position
from engine.lianliankan.generation.blank import blank_board, walled_in
from engine.lianliankan.generation.dealing import deal_onto, deck
from engine.lianliankan.generation.job import Deal, Events, Job, Work
from engine.lianliankan.generation.methods import METHOD_TABLE, METHODS, make
from engine.lianliankan.generation.peeling import peel
from engine.lianliankan.generation.shapes import Shape, built_in_shape
from engine.lianliankan.solver.decide import Solver, Verdict
from engine.text import counted
from engine.work import Progress, silent

RECTANGLE = "rectangle"
HARMLESS_STONES = 0.05
"""Stones on this share of the cells leave shuffles about as often solvable as none do."""
LINK_LENGTH = 6
"""With more stones, the kinds shrink as does the chance that a link over so many cells is free."""


class _AutomaticKinds(int):
    """A number of kinds that a recipe chose for itself, which a changed copy must choose anew."""


@dataclass(frozen=True, init=False)
class Recipe:
    """The board to make, and the method that deals it.

    Args:
        rows: The height of the board, up to 60.
        cols: Its width, up to 60.
        kinds: How many different tiles it has. By default as many as suit it, also in a copy that
            `dataclasses.replace` gives another size.
        method: "random", "repair", "grow", "retry" or "peel".
        rules: The rules under which the board is to be cleared.
        layout: The name of a built-in shape, or a `Shape` of this size. If an odd number of its
            cells is left for tiles, one stays empty.
        stones: So many of the layout's cells get a stone. The seed decides which.
        asked_kinds: Not for callers. It tells a copy that the kinds were left open.

    Raises:
        InputError: If a value is out of range, or there is no room for the kinds or the stones.

    Example:
        >>> recipe = Recipe(9, 11, layout="heart", stones=4)
        >>> recipe.pairs, recipe.kinds
        (35, 17)
    """

    rows: int
    cols: int
    kinds: int
    method: str
    rules: Rules
    layout: str | Shape
    stones: int
    asked_kinds: int | None = field(repr=False)

    def __init__(
        self,
        rows: int,
        cols: int,
        kinds: int | None = None,
        method: str = "retry",
        rules: Rules = STANDARD_RULES,
        *,
        layout: str | Shape = RECTANGLE,
        stones: int = 0,
        asked_kinds: int | None = 0,
    ) -> None:
        check_size(rows, cols)
        if method not in METHODS:
            raise InputError(f"The method must be one of {', '.join(METHODS)}, not {method!r}.")
        if not isinstance(layout, str | Shape):
            raise InputError("The layout must be the name of a built-in shape, or a Shape.")
        values = vars(self)
        values.update(rows=rows, cols=cols, method=method, rules=rules)
        values.update(layout=layout, stones=stones)
        self._check_room()
        if kinds is None or (asked_kinds is None and isinstance(kinds, _AutomaticKinds)):
            values.update(kinds=_AutomaticKinds(self.usual_kinds), asked_kinds=None)
        else:
            self._check_kinds(kinds)
            values.update(kinds=int(kinds), asked_kinds=int(kinds))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns, as NumPy uses the word. For a heart or a ring, see `layout`."""
        return self.rows, self.cols

    @property
    def outline(self) -> Shape:
        """The layout as a `Shape`, whether it was given as one or by name."""
        if isinstance(self.layout, Shape):
            return self.layout
        return built_in_shape(self.layout, self.rows, self.cols)

    @property
    def pairs(self) -> int:
        """How many pairs of tiles the board has."""
        return (self.outline.cell_count - self.stones) // 2

    @property
    def usual_kinds(self) -> int:
        """Four tiles of a kind, or more where few such shuffles could be cleared."""
        stones = self.stones + self.outline.stone_count
        crowding = max(stones / (stones + 2 * self.pairs) - HARMLESS_STONES, 0)
        most = default_kinds(self.rows, self.cols, self.rules) * (1 - crowding) ** LINK_LENGTH
        return max(min(round(most), self.pairs // 2), 1)

    @property
    def _name(self) -> str:
        what = "shape" if isinstance(self.layout, Shape) else self.layout
        return f"A {self.rows}×{self.cols} {'board' if what == RECTANGLE else what}"

    def _check_room(self) -> None:
        outline = self.outline
        if outline.grid.shape != self.shape:
            size = f"{outline.rows}×{outline.cols}"
            raise InputError(f"The shape is {size}, so the board can't be {self.rows}×{self.cols}.")
        if outline.cell_count < 2:
            raise InputError(f"{self._name} has no room for a pair of tiles. Make it larger.")
        check_range("The number of stones", self.stones, 0, outline.cell_count - 2)

    def _check_kinds(self, kinds: int) -> None:
        if isinstance(kinds, Integral) and kinds > self.pairs:
            raise InputError(
                f"{self._name} has room for at most {self.pairs} kinds (a pair of each),"
                f" not {kinds}. Use fewer kinds or a larger board."
            )
        check_range("The number of kinds", kinds, 1, self.pairs)


@dataclass(frozen=True)
class Level:
    """A board, and how it came about.

    Attributes:
        board: The tiles and stones.
        rules: The rules for which it was made.
        method: The method that dealt it, or "graded" if it was chosen for its difficulty.
        seed: Makes it again, with the same settings.
        solution: Moves that clear it. None from the "random" method, which doesn't check.
        work: The attempts, swaps, backtracks and time that it took.
    """

    board: Board
    rules: Rules
    method: str
    seed: int
    solution: Moves | None
    work: Work


class GaveUpError(InputError):
    """A method ran out of budget. The message says what will work."""


def generate(recipe: Recipe, seed: int, *, progress: Progress = silent) -> Level:
    """Make one board.

    Args:
        recipe: The board to make, and the method.
        seed: From 0 to 2³² - 1. A recipe and a seed give the same board on every machine.
        progress: Is told how much of the method's budget is spent.

    Returns:
        The board with its solution. The "random" method gives none.

    Raises:
        GaveUpError: If the method found no solvable board. "peel" never gives up.
        WalledInError: If the shape's own stones leave no way to clear it.
        InputError: If the seed is out of range.

    Example:
        >>> level = generate(Recipe(8, 12, stones=4), seed=1)
        >>> len(level.solution)
        46
    """
    return generate_with_history(recipe, seed, progress)


def generate_with_history(
    recipe: Recipe, seed: int, progress: Progress, history: Events | None = None
) -> Level:
    """`generate`, which also adds what it does to a `history`."""
    check_seed(seed)
    warm_up(recipe.method, recipe.rules)
    job = start_job(recipe, Solver(recipe.rules), stream(seed), progress, history)
    deal = make(job, recipe.method)
    if deal is None:
        raise GaveUpError(_why_it_gave_up(recipe, job))
    return level_of(deal, job, recipe.method, seed)


def rearrange(board: Board, rules: Rules, seed: int) -> tuple[Board, Moves]:
    """Put a board's tiles into an order that can be cleared, as a game does at a dead end.

    Args:
        board: Any board. Its stones and empty cells stay as they are.
        rules: The rules under which it is to be cleared.
        seed: Decides the new order.

    Returns:
        A board with the same tiles on the same cells, and the moves that clear it.

    Raises:
        WalledInError: If stones leave no such order.
        InputError: If the seed is out of range.

    Example:
        >>> board, moves = rearrange(Board([[1, 2], [2, 1]]), Rules(), seed=1)
        >>> len(moves)
        2
    """
    check_seed(seed)
    tiles, solution = peel_again(new_position(rules), board.tiles, stream(seed, board.tile_count))
    assert solution is not None
    return Board(tiles), moves_of(solution)


def peel_again(position: Position, tiles: Tiles, random: Stream) -> Deal:
    """The same tiles on the same cells, dealt by peeling."""
    blank = np.minimum(tiles, 1)
    pairs, solution, stuck = peel(position, blank, random)
    if len(stuck):
        raise walled_in(position, blank, stuck)
    return Deal(deal_onto(blank, pairs, np.sort(tiles[tiles > 0])[::2], random), solution)


def start_job(
    recipe: Recipe,
    solver: Solver,
    random: Stream,
    progress: Progress = silent,
    history: Events | None = None,
) -> Job:
    started = time.thread_time()
    blank = blank_board(recipe.outline, recipe.stones, solver.position, random)
    kinds = deck(len(blank.cells) // 2, recipe.kinds)
    return Job(blank, kinds, recipe.rules, solver, random, progress, history, started)


def level_of(deal: Deal, job: Job, method: str, seed: int) -> Level:
    solution = None if deal.solution is None else moves_of(deal.solution)
    return Level(Board(deal.tiles), job.rules, method, seed, solution, job.work)


@cache
def warm_up(method: str, rules: Rules) -> None:
    """Make a tiny board, so that loading a method's kernels doesn't count as work on a real one."""
    solver = Solver(rules)
    make(start_job(Recipe(2, 2, 1, method, rules), solver, stream(0)), method)
    if METHOD_TABLE[method].setback == "swaps":  # a tiny board has no dead end to play to
        solver.play_best_attempt()


def _why_it_gave_up(recipe: Recipe, job: Job) -> str:
    setback = METHOD_TABLE[recipe.method].setback
    tries = f"{job.swaps:,} swaps" if setback == "swaps" else f"{job.attempts:,} attempts"
    advice = f"{_name_of('peel')}, which can't fail"
    if setback != "backtracks":  # growing doesn't look at the kinds
        advice += ", or fewer kinds"
        if recipe.usual_kinds < recipe.kinds:
            advice += f", such as {recipe.usual_kinds}"
    return (
        f"{_name_of(recipe.method)} found no solvable {recipe.rows}×{recipe.cols} board with"
        f" {counted(recipe.kinds, 'kind')} in {tries}. Use {advice}."
    )


def _name_of(method: str) -> str:
    """Both names, since the message is shown on pages and on the command line."""
    return f"“{METHOD_TABLE[method].title}” ({method})"


EXAMPLE = Recipe(8, 12)
EXAMPLE_SEED = 9083
"""Most shuffles need no work. With this one each method has two to four setbacks to watch."""


def had_work(level: Level, verdict: Verdict) -> bool:
    """Whether there is something to watch: False if the method's first try happened to succeed."""
    method, work = METHOD_TABLE[level.method], level.work
    if not method.guarantees:
        return verdict != Verdict.SOLVABLE
    return method.setback is None or work.attempts - 1 + work.swaps + work.backtracks > 0
