"""The tab that shows what one dead end does to the guests who pass it."""

import streamlit as st

from engine.maze.article import junction, slowdown
from engine.maze.rules import pathing_rule, rule_name
from pages.views.escape.answer import percent
from pages.views.escape.junction import junction_picture
from pages.views.escape.outcome import Outcome
from pages.views.escape.style import in_colour


def show(outcome: Outcome) -> None:
    """Nothing here depends on the length, so the browser redraws none of it for that slider."""
    cards = (_card(rule, outcome.settings.mirror) for rule in outcome.settings.rules)
    st.html(f'<div class="junctions">{"".join(cards)}</div>')


def _card(rule: str, mirror: bool) -> str:
    out, back = (percent(junction(rule, side).turns_back) for side in (mirror, not mirror))
    scenes = "".join(junction_picture(rule, mirror, outward) for outward in (True, False))
    turning = f"<b>{out}</b> of the time on the way out, and <b>{back}</b> on the way back"
    if out == back:
        turning = f"<b>{out}</b> of the time in either direction"
    return (
        f"<div>{in_colour(rule, f'{rule_name(rule)}:')} guests turn back {turning}."
        f'<div class="scenes">{scenes}</div>'
        f"A guest {pathing_rule(rule).habit}. {_effect(rule, mirror)}</div>"
    )


def _effect(rule: str, mirror: bool) -> str:
    factor = slowdown(rule, mirror)
    if factor > 1:
        return (
            "That herds guests back to the entrance, so in a long maze every further dead end "
            f"multiplies the time by {factor:.4g}."
        )
    if factor < 1 or junction(rule, mirror).turns_back == 0:
        return "That carries guests on to the exit, so twice the maze takes about twice as long."
    return "Nothing pushes guests either way, so twice the maze takes about four times as long."
