from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from engine.inputs import InputError
from engine.lianliankan import (
    Board,
    PlannedLevel,
    Rules,
    Shape,
    built_in_shape,
    deal_campaign,
    deal_level,
    measure_difficulty,
    propose_plan,
)
from engine.lianliankan.campaign.dealing import Point, bumps, smoothed
from engine.work import silent
from tests.engine.lianliankan import plain
from tests.engine.lianliankan.campaign.test_proposal import check_smooth

PLAN = propose_plan(25, 1)


@pytest.fixture(scope="module")
def levels():
    return deal_campaign(PLAN)


def test_each_level_is_what_its_row_asks_for_and_can_be_cleared(levels):
    for row, graded in zip(PLAN, levels, strict=True):
        board = graded.level.board
        assert (board.stone_count, graded.level.rules) == (row.stones, row.rules)
        outside_shape = built_in_shape(row.shape, row.rows, row.cols).grid == 0
        assert not board.tiles[outside_shape].any()
        assert plain.clears(board, graded.level.solution, row.rules)
        assert abs(graded.difficulty.random_clear.value - row.clear_rate) < 0.0201
        assert graded.difficulty.par_seconds == pytest.approx(row.par_seconds, rel=0.0401)


def test_the_curve_is_smooth_as_measured_and_with_new_plays(levels):
    again = [measure_difficulty(each.level.board, each.level.rules, 99) for each in levels]
    for figures in again, [each.difficulty for each in levels]:
        pars, rates = zip(*((f.par_seconds, f.random_clear.value) for f in figures), strict=True)
        check_smooth(pars, rates, starts=range(6))


def test_a_level_is_the_same_alone_and_its_seed_repeats_its_figures(levels):
    assert deal_level(PLAN[12]) == levels[12]
    level = levels[12].level
    assert measure_difficulty(level.board, level.rules, level.seed) == levels[12].difficulty
    assert deal_level(PLAN[12].reseeded()).level.board != level.board


def test_given_kinds_are_kept_and_a_missed_target_is_told():
    graded = deal_level(PlannedLevel(2, 4, clear_rate=0.5, kinds=1))
    assert graded.level.board.tiles.max() == 1
    assert not graded.reached


def test_a_par_out_of_reach_doesnt_spoil_the_clear_rate():
    graded = deal_level(PlannedLevel(6, 8, clear_rate=0.7, par_seconds=5))
    assert not graded.reached
    assert graded.difficulty.random_clear.value == pytest.approx(0.7, abs=0.0201)


def test_a_finished_board_is_kept_and_its_verdict_told():
    knot = Board([[1, 2], [2, 1]])
    graded = deal_level(PlannedLevel(2, 2, board=knot))
    assert (graded.level.board, graded.level.solution) == (knot, None)
    assert (graded.difficulty.verdict, graded.difficulty.band) == ("unsolvable", None)


def test_a_level_that_cant_be_dealt_is_named():
    walled = PlannedLevel(1, 3, shape=Shape([[1, -1, 1]]), rules=Rules(False))
    with pytest.raises(InputError, match="Level 2: The stones wall in"):
        deal_campaign([PLAN[0], walled])


def test_each_kind_of_bump_is_found():
    steps = [Point(10, 0.9), Point(9, 0.9), Point(9, 0.95), Point(20, 0.6), Point(20, 0.6)]
    found = bumps([point for point in steps for _ in range(10)])
    assert [(bump.after.first, bump.fault) for bump in found] == [
        (11, "shorter"),
        (21, "safer"),
        (31, "cliff"),
    ]


def test_the_bumps_of_a_long_campaign_are_dealt_away():
    def deal(row):
        """A stand-in that misses each target by up to its tolerance."""
        par_miss, rate_miss = np.random.default_rng(row.seed).uniform(-1, 1, 2)
        figures = SimpleNamespace(
            par_seconds=row.par_seconds * (1 + 0.04 * par_miss),
            random_clear=SimpleNamespace(value=row.clear_rate + 0.02 * rate_miss),
        )
        return SimpleNamespace(difficulty=figures, reached=True)

    def curve(levels):
        figures = [each.difficulty for each in levels]
        return [f.par_seconds for f in figures], [f.random_clear.value for f in figures]

    plan = propose_plan(500)
    dealt = list(map(deal, plan))
    with pytest.raises(AssertionError):
        check_smooth(*curve(dealt))
    check_smooth(*curve(smoothed(deal, plan, dealt, silent)))


def test_a_bump_that_the_maker_planned_is_left_alone():
    plan = [replace(PLAN[0], par_seconds=11)] * 10 + [PLAN[0]]
    assert {graded.level.seed for graded in deal_campaign(plan)} == {PLAN[0].seed}
