"""Seeds are in people's links, so each must give the board that it always gave."""

import hashlib
import json
from pathlib import Path

import pytest

from engine.lianliankan import Recipe, Rules, generate, generate_graded, level_pack, rearrange

RELEASED = json.loads(Path(__file__).with_name("seeds.json").read_text())


def boards_of(case):
    """A case reads `8x12 24 down outside retry 7`: size, kinds, shift, links, how, and seed."""
    size, kinds, shift, links, how, seed = case.split()
    rows, cols = map(int, size.split("x"))
    kinds, seed = None if kinds == "auto" else int(kinds), int(seed)
    rules = Rules(links == "outside", shift)
    if how in ("easy", "medium", "hard", "expert"):
        return [generate_graded(rows, cols, how, seed, kinds=kinds, rules=rules).level.board]
    if how in ("pack", "rising"):
        band = None if how == "pack" else how
        pack = level_pack(Recipe(rows, cols, kinds, rules=rules), 4, seed, band=band)
        return [graded.level.board for graded in pack]
    if how == "rearranged":
        shuffled = generate(Recipe(rows, cols, kinds, "random", rules), seed).board
        return [rearrange(shuffled, rules, seed)[0]]
    return [generate(Recipe(rows, cols, kinds, how, rules), seed).board]


def digest(boards):
    return hashlib.sha256(str([board.tiles.tolist() for board in boards]).encode()).hexdigest()[:12]


@pytest.mark.parametrize("case", RELEASED)
def test_a_seed_gives_its_released_board(case):
    assert digest(boards_of(case)) == RELEASED[case]
