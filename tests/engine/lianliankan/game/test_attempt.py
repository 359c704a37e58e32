from dataclasses import replace
from datetime import date

import pytest

from engine.lianliankan.board import Board, Move, Rules
from engine.lianliankan.difficulty.par import TimeLimits
from engine.lianliankan.game.attempt import Attempt, Score, Source, best_scores, record_for
from engine.lianliankan.game.game import new_game

START = Attempt(new_game(Board([[1], [1]])), limits=TimeLimits(10, 15, 25))
WON = replace(START, game=START.game.play(Move(0, 0, 1, 0)), seconds=12)


@pytest.mark.parametrize(
    ("source", "category"),
    [
        (Source(difficulty="hard"), "1x2/hard"),
        (Source(level=3), "journey/3"),
        (Source(level=3, pack="0123abcd"), "pack/0123abcd/3"),
        (Source(daily=date(2026, 1, 31)), "daily/2026-01-31"),
    ],
)
def test_a_win_is_scored_in_its_category(source, category):
    assert replace(START, source=source).score is None
    assert replace(WON, source=source).score == Score(category, False, 12, 2)


def test_any_other_board_has_a_category_of_its_own():
    others = new_game(Board([[1, 1]])), new_game(START.game.dealt, Rules(shift="up"))
    assert len({START.category, WON.category, *(Attempt(game).category for game in others)}) == 3


def test_a_restart_has_nothing_to_redo_and_counts_as_help():
    again = WON.restarted()
    assert (again.game, again.seconds, again.helped) == (START.game, 0, True)
    assert START.restarted() == START


def test_only_a_timed_game_runs_out_of_time():
    late = replace(START, seconds=25)
    assert not late.out_of_time
    assert replace(late, timed=True).out_of_time
    assert not replace(late, timed=True, seconds=24).out_of_time


def test_wins_with_help_never_take_the_record_from_those_without():
    slow, fast, helped = Score("a", False, 30, 3), Score("a", False, 20, 2), Score("a", True, 5, 3)
    best = best_scores([slow, helped, fast, slow])
    assert best == (Score("a", False, 20, 3), helped) == best_scores([fast, *best])
    assert (record_for(slow, best), record_for(helped, best)) == (20, 5)
    assert record_for(Score("b", False, 1, 1), best) is None
