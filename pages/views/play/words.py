"""A game and its result, in a player's words."""

from engine.lianliankan.game.attempt import Attempt
from engine.lianliankan.game.scores import Score, record_for
from engine.text import counted
from pages.shared.board.words import describe_rules
from pages.views.play.starting import level_count
from pages.views.play.state import Player


def title_of(player: Player, attempt: Attempt) -> str:
    source, board = attempt.source, attempt.game.dealt
    if source.level:
        count = level_count(player, source.pack)
        name = "Pack level" if source.pack else "Level"
        return f"{name} {source.level}" + (f" of {count}" if count else "")
    if source.daily:
        return f"Daily board, {source.daily.day} {source.daily:%b %Y}"
    return f"{(source.difficulty or 'board').capitalize()} {board.rows}×{board.cols}"


def usual_message(attempt: Attempt) -> str:
    """What the page says if the last action left no remark."""
    game = attempt.game
    if game.just_crumbled:
        return "Stones walled tiles in, so they crumbled. The tiles were rearranged."
    if game.just_rearranged:
        return "No move was left, so the tiles were rearranged. All the rest can be cleared."
    if game.played:
        return ""
    if game.rules.shift != "none" or not game.rules.outside:
        return describe_rules(game.rules)
    if game.dealt.stone_count:
        return "Stones block paths, and never move."
    return "Pick two tiles of a kind that a path with at most two corners can join."


def win_lines(player: Player, score: Score) -> list[str]:
    """The time, then how it compares with par and with the record."""
    attempt, old_record = player.attempt, player.remarks.old_record
    game, par = attempt.game, _par(attempt)
    summary = f"{counted(game.played, 'pair')} in {_clock(score.seconds)}, with {_help(attempt)}"
    if game.rearrangements:
        summary += f" and {counted(game.rearrangements, 'rearrangement')}"
    over = score.seconds - par
    against = (
        f"{_clock(abs(over))} {'over' if over > 0 else 'under'} par" if over else "Right on par"
    )
    best, kind = record_for(score, player.scores), " with help" * score.helped
    if best is not None and best < score.seconds:
        record = f"Your record{kind} is {_clock(best)}."
    elif old_record is not None and old_record > score.seconds:
        record = f"A new record{kind}! It was {_clock(old_record)}."
    else:
        record = f"This is your record{kind}."
    return [f"{summary}.", f"{against} ({_clock(par)}).", record]


def daily_result(attempt: Attempt, score: Score) -> str:
    """For the player to paste to friends."""
    return (
        f"Dead Ends daily board, {attempt.source.daily}\n"
        f"{'★' * score.stars:☆<3} {_clock(score.seconds)} "
        f"(par {_clock(_par(attempt))}), {_help(attempt)}"
    )


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _help(attempt: Attempt) -> str:
    counts = {"hint": attempt.hints, "undo": attempt.undos, "restart": attempt.restarts}
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count) or "no help"


def _par(attempt: Attempt) -> int:
    assert attempt.limits, "a game gets them when it is put in play"
    return attempt.limits.three_stars
