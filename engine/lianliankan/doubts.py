"""Whether the verdict on a screenshot depends on a cell that may have been misread."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.lianliankan.board import EMPTY, STONE, Board, Rules, Tiles, odd_tiles
from engine.lianliankan.screenshot.reading import Alternative, cells_in_words
from engine.lianliankan.solver.decide import Verdict, solve
from engine.work import Progress, part_of, silent


class Doubt(NamedTuple):
    """Another likely reading, under which the `board` is this one and gets another `verdict`."""

    alternative: Alternative
    board: Board
    verdict: Verdict

    @property
    def question(self) -> str:
        kinds = set(self.alternative.kinds)
        other = {EMPTY: "empty", STONE: "stone"}.get(min(kinds), "of another kind")
        cells = cells_in_words(self.alternative.cells)
        return f"The verdict depends on {cells}, which may be {other}."


def deciding_doubt(
    cells: Tiles,
    alternatives: Sequence[Alternative],
    rules: Rules,
    verdict: str,
    *,
    seconds: float | None = None,
    progress: Progress = silent,
) -> Doubt | None:
    """The first of a reading's alternatives under which its `cells` don't get this verdict.

    An alternative that the solver can't decide is a doubt too. `unknown` itself claims nothing.
    """
    if verdict == Verdict.UNKNOWN:
        return None
    for index, alternative in enumerate(alternatives):
        if odd_tiles(tiles := alternative.applied_to(cells)).any():
            continue
        share = part_of(progress, index, len(alternatives))
        other = solve(board := Board(tiles), rules, seconds=seconds, progress=share).verdict
        if other != verdict:
            return Doubt(alternative, board, other)
    return None
