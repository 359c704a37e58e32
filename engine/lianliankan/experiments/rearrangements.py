"""How often a game that starts from any shuffle has to rearrange its tiles."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.inputs import InputError, check_range, check_seed
from engine.jit.random import Stream, branch, stream
from engine.lianliankan.board import Tiles
from engine.lianliankan.core.position import Position, lay_out, tiles_now
from engine.lianliankan.difficulty.random_play import play_randomly
from engine.lianliankan.experiments.survey import MAX_BOARDS
from engine.lianliankan.experiments.tally import Tally
from engine.lianliankan.generation.dealing import shuffled
from engine.lianliankan.generation.generate import peel_again, start_job
from engine.lianliankan.generation.recipe import Recipe
from engine.lianliankan.solver.decide import Solver

PAIRS_A_BATCH = 2_000
"""A running total comes after games with about so many pairs in all."""


@dataclass(frozen=True)
class Rearrangements:
    """How often random play was stuck in a game, with two ways of going on.

    `ours` rearranges the tiles so that the rest can be cleared. The `article` shuffles them until
    one pair can go.
    """

    ours: Tally
    article: Tally

    @property
    def games(self) -> int:
        return self.ours.total


def rearrangements_needed(recipe: Recipe, games: int, seed: int) -> Iterator[Rearrangements]:
    """Running totals over games on even shuffles. Both ways go on from the same first dead end."""
    check_range("The number of games", games, 1, MAX_BOARDS)
    check_seed(seed)
    if recipe.stones or recipe.outline.stone_count:
        raise InputError("Stones can wall in the last tiles, and then no shuffle frees them.")
    solver, root = Solver(recipe.rules), stream(seed)
    position = solver.position
    total, batch = Rearrangements(Tally(), Tally()), max(PAIRS_A_BATCH // recipe.pairs, 1)
    for first in range(0, games, batch):
        ours, article = [], []
        for game in range(first, min(first + batch, games)):
            random = branch(root, game)
            stuck = _dead_end(position, start_job(recipe, solver, random).shuffled(), random)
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
        tiles = _dead_end(position, peel_again(position, tiles, random).tiles, random)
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
