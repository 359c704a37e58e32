"""A campaign's *plan* has a row for each level: what to deal, and the *targets* to aim at."""

import math
from dataclasses import KW_ONLY, dataclass, replace
from numbers import Real

from engine.inputs import InputError, check_range, check_seed
from engine.jit.random import random_below, stream
from engine.lianliankan.board import SHIFT_TABLE, STANDARD_RULES, Board, Rules, check_has_tiles
from engine.lianliankan.difficulty.par import TAP_SECONDS
from engine.lianliankan.generation.generate import RECTANGLE, Recipe
from engine.lianliankan.generation.shapes import Shape

MAX_PLANNED = 1_000
MAX_PAR = 100_000
MAX_TIME_LIMIT = 10**12
MAX_NOTE = 200
USUAL_CLEAR_RATE = 0.8
"""What a level without a target is dealt for."""

_SEEDS = 10**6  # short enough to read in a table
_SEEDS_BRANCH = 2**17


@dataclass(frozen=True)
class PlannedLevel:
    """One row of a plan. It deals the same board wherever it stands, and on every machine.

    Attributes:
        rows: The height of the board.
        cols: Its width.
        clear_rate: The target for the share of random plays that clear it, or None for any.
        par_seconds: The target for its par, in the model's own seconds, or None for any.
        seed: Another seed deals another board.
        shape: The name of a built-in shape, or a `Shape` of this size.
        stones: So many of the shape's cells get a stone.
        kinds: How many different tiles it has. With None, as many as meet the targets.
        rules: The rules that it is played by.
        note: The maker's own words, such as "Breather".
        board: A finished board of this size, which is kept as it is and only measured.
        time_limit_seconds: The maker's own, which a pack gives in place of the one from par.

    Raises:
        InputError: If a value is out of range, or there is no room for the kinds or the stones.

    Example:
        >>> PlannedLevel(8, 10, clear_rate=0.7, par_seconds=60, shape="heart", stones=2).rules
        Rules(outside=True, shift='none')
    """

    rows: int
    cols: int
    _: KW_ONLY
    clear_rate: float | None = None
    par_seconds: float | None = None
    seed: int = 1
    shape: str | Shape = RECTANGLE
    stones: int = 0
    kinds: int | None = None
    rules: Rules = STANDARD_RULES
    note: str = ""
    board: Board | None = None
    time_limit_seconds: float | None = None

    def __post_init__(self) -> None:
        check_seed(self.seed)
        _check_target("The clear rate", self.clear_rate, 0, 1)
        _check_target("Par, in seconds,", self.par_seconds, 1, MAX_PAR)
        _check_target("The time limit, in seconds,", self.time_limit_seconds, 0, MAX_TIME_LIMIT)
        if len(self.note) > MAX_NOTE:
            raise InputError(f"The note is longer than the limit of {MAX_NOTE} characters.")
        size = self.recipe.shape  # a recipe checks the size, shape, stones and kinds
        if self.board is not None:
            check_has_tiles(self.board)
            if self.board.tiles.shape != size:
                raise InputError(
                    f"The finished board is {self.board.rows}×{self.board.cols}, not"
                    f" {self.rows}×{self.cols}. Remove it to have a new one dealt."
                )

    @property
    def recipe(self) -> Recipe:
        return Recipe(
            self.rows,
            self.cols,
            self.kinds,
            "peel",
            self.rules,
            layout=self.shape,
            stones=self.stones,
        )

    def with_board(self, board: Board, rules: Rules) -> "PlannedLevel":
        """The same targets and note, for a board that was finished by hand."""
        return replace(
            self,
            rows=board.rows,
            cols=board.cols,
            shape=RECTANGLE,
            stones=0,
            kinds=None,
            rules=rules,
            board=board,
        )

    @property
    def shuffle(self) -> Recipe:
        """A plain shuffle of its tiles, as most games deal one."""
        kinds = self.kinds if self.board is None else int(self.board.ranks.max())
        return replace(replace(self.unfinished(), kinds=kinds).recipe, method="random")

    def unfinished(self) -> "PlannedLevel":
        """With only the shape of its finished board, if it has one."""
        if self.board is None:
            return self
        shape = RECTANGLE if (self.board.tiles > 0).all() else Shape(self.board.tiles)
        return replace(self, shape=shape, board=None)

    def reseeded(self) -> "PlannedLevel":
        """The same row, for another board."""
        return replace(self.unfinished(), seed=level_seed(self.seed, 0))

    @property
    def usual_par(self) -> float:
        """About the par of such a board at its clear rate, and so a target that can be met."""
        rate = USUAL_CLEAR_RATE if self.clear_rate is None else self.clear_rate
        return usual_par(
            self.recipe.pairs, self.stones, slide_of(self.rules, self.recipe.shape), rate
        )


Plan = tuple[PlannedLevel, ...]


def check_level_count(count: int) -> None:
    check_range("The number of levels in a campaign", count, 1, MAX_PLANNED)


def level_seed(seed: int, number: int) -> int:
    """The seed of one level, from that of its campaign."""
    return random_below(stream(seed, _SEEDS_BRANCH, number), _SEEDS)


def slide_of(rules: Rules, size: tuple[int, int]) -> float:
    """How far tiles can slide for the board's width: 1.5 for "left" on 8×12, and 0.67 for "down".

    It is 0 unless the shift keeps the lines whole, which is what makes a shift risky.
    """
    shift, (rows, cols) = SHIFT_TABLE[rules.shift], size
    if not shift.keeps_lines_whole:
        return 0.0
    return rows / cols if shift.is_vertical else cols / rows


def usual_par(pairs: int, stones: int, slide: float, clear_rate: float) -> float:
    """The par at which boards of this clear rate are commonest.

    Stones and sliding add risk, which leaves room for fewer kinds, and so pairs are found sooner.
    The numbers were fitted to shuffles of 40 to 63 pairs. They only say where to aim.
    """
    search = 0.5 + 1.4 * math.sqrt(1 - clear_rate) - 0.42 * bool(slide) - 2 * stones / pairs
    search = max(search, 0.25) * math.pow(pairs / 40, 1.2) / math.pow(max(slide, 1), 1.7)
    return pairs * (TAP_SECONDS + search)


def _check_target(name: str, value: float | None, low: int, high: int) -> None:
    if value is not None and not (isinstance(value, Real) and low <= value <= high):
        raise InputError(f"{name} must be a number from {low} to {high:,}, not {value}.")
