from dataclasses import replace

import pytest

from engine.lianliankan.board import Board
from engine.lianliankan.formats.puzzle import Puzzle
from pages.shared.storage import Stored
from pages.views.play import storage
from pages.views.play.game import daily_result, win_lines
from pages.views.play.player import MAX_OVER, Options
from pages.views.play.starting import Settings, arrive, deal, level_stars, start_boards
from tests.pages.views.play.steps import NEWCOMER, ROW, do, entries, half_played, play_on, playing

SMALL = Settings((2, 4))


def lines_of(player):
    return win_lines(player, player.attempt.score)


def test_a_fast_third_click_removes_no_third_tile():
    player = do(do(playing(Board([[1, 1, 1, 1]])), "pair", tiles=[0, 1]), "pair", tiles=[1, 2])
    assert player.attempt.game.board.tile_count == 2


def test_a_pair_and_a_time_meant_for_an_earlier_board_are_ignored():
    player = playing(ROW)
    assert do(player, "pair", 50, tiles=[0, 1], game="earlier") == player


def test_a_win_is_set_against_par_and_the_record_of_its_kind():
    def win(player, seconds, action="time-up"):
        return play_on(do(deal(player, SMALL), action), seconds=seconds)

    first = win(NEWCOMER, 92)
    par = first.attempt.limits.three_stars
    assert lines_of(first) == [
        "4 pairs in 1 min 32 s, with no help.",
        f"1 min {32 - par} s over par ({par} s).",
        "This is your record.",
    ]
    helped = win(first, 3, "hint")
    assert lines_of(helped)[::2] == [
        "4 pairs in 3 s, with 1 hint.",
        "This is your record with help.",
    ]
    assert lines_of(win(helped, 100))[-1] == "Your record is 1 min 32 s."
    assert lines_of(win(helped, 61))[-1] == "A new record! It was 1 min 32 s."


def reloaded(player):
    return storage.restore(Stored(entries(player), entries(player)))


@pytest.mark.parametrize(("action", "help_"), [("hint", "1 hint"), ("clock-started", "no help")])
def test_help_and_time_count_from_the_start_and_not_from_the_first_move(action, help_):
    level = {"level": 2, "pack": None}
    player = do(do(NEWCOMER, "level", **level), action, 40)
    for left in player, reloaded(playing(ROW, player)):
        won = play_on(do(left, "level", **level))
        assert lines_of(won)[0].endswith(f"in 40 s, with {help_}.")


def test_daily_leads_to_the_days_result_whatever_was_played_since():
    day = {"day": "2026-01-05"}
    won = play_on(do(NEWCOMER, "daily", **day), seconds=61)
    replay = play_on(do(won, "restart"), 1)
    assert arrive(reloaded(replay), {"daily": day["day"]}, None).attempt == replay.attempt
    later = play_on(replay)
    for kind in range(1, MAX_OVER + 1):
        later = play_on(playing(Board([[kind] * 2]), later))
    for player in replay, playing(ROW, replay), reloaded(later):
        assert do(player, "daily", **day).attempt == won.attempt


def test_a_lost_game_is_not_unfinished_and_trying_again_leaves_no_copy():
    player = play_on(playing(ROW, replace(NEWCOMER, options=Options(timed=True))), 1)
    lost = do(player, "time-up", player.attempt.limits.limit)
    assert playing(Board([[1, 1]]), lost).unfinished == []
    won = play_on(do(lost, "restart"))
    assert (won.games, won.attempt.restarts) == ((won.current,), 1)


def test_a_restart_can_be_taken_back_until_the_next_move_and_leaves_no_copy():
    before = half_played()
    restarted = reloaded(do(do(before, "restart", 9), "restart"))
    assert restarted.unfinished == []
    assert [game.attempt for game in do(restarted, "undo").games] == [before.attempt]
    after = do(restarted, "pair", 1, tiles=[2, 3])
    assert (after.games, after.attempt.seconds, after.attempt.helped) == ((after.current,), 1, True)
    left = playing(Board([[1, 1]]), restarted)
    assert [game.attempt.game.board.tile_count for game in left.unfinished] == [6]
    assert playing(ROW, left).attempt.restarts == 1


def test_a_countdown_that_has_run_out_takes_no_move_until_the_clock_is_off():
    player = playing(ROW, replace(NEWCOMER, options=Options(timed=True)))
    lost = do(player, "pair", player.attempt.limits.limit, tiles=[0, 1])
    assert lost.attempt.game.played == 0
    assert play_on(do(lost, "stop-clock")).attempt.score.stars == 1


def test_no_unfinished_game_goes_however_many_there_are():
    player = NEWCOMER
    for kind in range(1, 31):
        player = do(playing(Board([[kind] * 4]), player), "pair", tiles=[0, 1])
    restored = storage.restore(Stored({}, entries(player)))
    assert [game.attempt.game.played for game in restored.games] == [1] * 30


def test_a_discarded_game_is_offered_no_more_and_the_one_in_play_stays():
    left = half_played()
    player = playing(Board([[1, 1]]), left)
    assert player.remarks.set_aside == left.in_play
    player = player.discarding(left.in_play, player.in_play)
    assert (player.games, player.remarks.set_aside) == ((player.current,), None)


@pytest.mark.parametrize("upright", [False, True])
def test_a_level_of_the_journey_earns_stars_by_par(upright):
    player = do(NEWCOMER, "level", level=1, pack=None, upright=upright)
    slow = play_on(player, seconds=player.attempt.limits.three_stars + 1)
    assert level_stars(slow, None)[:2] == [2, 0]
    quick = play_on(do(slow, "level", level=1, pack=None))
    assert quick.attempt.game.dealt == player.attempt.game.dealt
    assert level_stars(quick, None)[:2] == [3, 0]


def test_a_pack_goes_on_at_its_first_open_level_in_another_session():
    puzzles = [Puzzle(Board([[1, 1] * pairs])) for pairs in (1, 2, 3)]
    player = play_on(start_boards(NEWCOMER, puzzles))
    restored = storage.restore(Stored({}, entries(player)))
    third = do(restored, "level", level=3, pack=player.attempt.source.pack)
    assert third.attempt.game.dealt == puzzles[2].board
    assert start_boards(third, puzzles).attempt.game.dealt == puzzles[1].board


def test_the_daily_board_is_the_same_for_everyone_and_its_result_is_text():
    mine, yours = (do(NEWCOMER, "daily", day="2026-01-05", upright=up) for up in (False, True))
    assert mine.attempt == yours.attempt
    won = do(play_on(mine, seconds=61), "daily", day="2026-01-05").attempt
    result = daily_result(won, won.score)
    assert result.startswith("Dead Ends daily board, 2026-01-05\n★★★ 1 min 1 s (par 1 min")


def test_a_tab_catches_up_with_another_and_never_goes_back():
    idle = half_played()
    busy = do(idle, "pair", 12, tiles=[2, 3])
    for player, other in (idle, busy), (busy, idle):
        assert do(player, "catch-up", entries=entries(other)).attempt == busy.attempt
