"""Questions that take many boards to answer. Each study gives its results as they come."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.inputs import check_range, check_seed
from engine.jit.random import Stream, branch, stream
from engine.lianliankan.board import STANDARD_RULES, Rules, Tiles
from engine.lianliankan.core.position import Position, lay_out, new_position, tiles_now
from engine.lianliankan.difficulty.random_play import play_randomly
from engine.lianliankan.experiments.survey import MAX_BOARDS, Survey, Tally, quick_survey, survey
from engine.lianliankan.generation.dealing import deal_evenly, shuffled
from engine.lianliankan.generation.generate import Recipe
from engine.lianliankan.generation.peeling import peel_again
from engine.work import CORES, Progress, part_of, silent

MAP_SIZES = ((6, 6), (6, 10), (8, 12), (9, 16), (10, 18), (12, 24), (16, 24))
MAP_KINDS = (12, 18, 24, 36, 48, 72, 96)
USUAL_BOOST = 10
CURVE = (0, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4, 1, 3 / 2, 2, 4)
"""The points of the shuffle curve, in swaps for each tile."""


def map_recipes(
    rules: Rules = STANDARD_RULES,
    sizes: Sequence[tuple[int, int]] = MAP_SIZES,
    kinds: Sequence[int] = MAP_KINDS,
) -> list[Recipe]:
    """The cells of the map: each size with each number of kinds for which it has room."""
    return [
        Recipe(rows, cols, count, "random", rules)
        for rows, cols in sizes
        for count in kinds
        if count <= rows * cols // 2
    ]


def solvability_map(
    boards: int,
    seed: int,
    rules: Rules = STANDARD_RULES,
    sizes: Sequence[tuple[int, int]] = MAP_SIZES,
    kinds: Sequence[int] = MAP_KINDS,
    *,
    workers: int = CORES,
    progress: Progress = silent,
) -> Iterator[Survey]:
    """A survey of even shuffles for each cell. Boards that take the solver long stay unknown.

    The usual cells show the cliff, so they get a full survey of `USUAL_BOOST` times the boards.
    """
    recipes = map_recipes(rules, sizes, kinds)
    for index, recipe in enumerate(recipes):
        share = part_of(progress, index, len(recipes))
        if is_usual(recipe):
            running = survey(recipe, USUAL_BOOST * boards, seed, workers=workers, progress=share)
            yield deque(running, maxlen=1)[0]
        else:
            yield quick_survey(recipe, boards, seed, workers, share)


def is_usual(recipe: Recipe) -> bool:
    """Whether it has four tiles of each kind, and no shift."""
    return recipe.pairs == 2 * recipe.kinds and recipe.rules.shift == "none"


def curve_swaps(recipe: Recipe) -> list[int]:
    return sorted({round(share * 2 * recipe.pairs) for share in CURVE})


def shuffle_curve(
    recipe: Recipe, boards: int, seed: int, *, workers: int = CORES, progress: Progress = silent
) -> Iterator[tuple[int, Survey]]:
    """A survey for each number of random swaps made in a board whose pairs lay side by side."""
    points, unchecked = curve_swaps(recipe), replace(recipe, method="random")
    for index, swaps in enumerate(points):
        part = part_of(progress, index, len(points))
        yield swaps, quick_survey(unchecked, boards, seed, workers, part, swaps)


@dataclass(frozen=True)
class Rearrangements:
    """How often random play was stuck in a game, when the tiles were then rearranged so that the
    rest could be cleared (`ours`), or shuffled until one pair could go (the `article`'s way)."""

    ours: Tally
    article: Tally

    @property
    def games(self) -> int:
        return self.ours.total


def rearrangements_needed(recipe: Recipe, games: int, seed: int) -> Iterator[Rearrangements]:
    """Running totals over games on even shuffles. Both ways go on from the same first dead end."""
    check_range("The number of games", games, 1, MAX_BOARDS)
    check_seed(seed)
    position, root = new_position(recipe.rules), stream(seed)
    total, batch = Rearrangements(Tally(), Tally()), max(2000 // recipe.pairs, 1)
    for first in range(0, games, batch):
        ours, article = [], []
        for game in range(first, min(first + batch, games)):
            random = branch(root, game)
            stuck = _dead_end(position, deal_evenly(recipe, random), random)
            ours.append(_rearrangements_our_way(position, stuck, random))
            article.append(_rearrangements_by_shuffling(position, stuck, random))
        total = Rearrangements(total.ours + Tally.of(ours), total.article + Tally.of(article))
        yield total


def _dead_end(position: Position, tiles: Tiles, random: Stream) -> Tiles:
    lay_out(position, tiles)
    play_randomly(position, random)
    return tiles_now(position, tiles)


def _rearrangements_our_way(position: Position, tiles: Tiles, random: Stream) -> int:
    count = 0
    while tiles.any():
        tiles = _dead_end(position, peel_again(position, tiles, random)[0], random)
        count += 1
    return count


def _rearrangements_by_shuffling(position: Position, tiles: Tiles, random: Stream) -> int:
    """A shuffle that leaves no move is made again, and doesn't count."""
    count = 0
    while tiles.any():
        mixed = tiles.copy()
        mixed[tiles > 0] = shuffled(tiles[tiles > 0], random)
        tiles = _dead_end(position, mixed, random)
        count += int(position.left < position.count)
    return count
