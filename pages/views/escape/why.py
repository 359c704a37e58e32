"""The tab that shows what one dead end does to the guests who pass it."""

import streamlit as st

from engine.maze.article.junction import junction, slowdown
from engine.maze.rules import pathing_rule, rule_name
from pages.views.escape.answer import percent
from pages.views.escape.junction import junction_picture
from pages.views.escape.outcome import Outcome
from pages.views.escape.style import in_colour

_HABITS = {
    "rct2": "A guest picks any of four directions, and turns clockwise until the way is open.",
    "openrct2": "A guest picks evenly among the open ways.",
    "left-hand": "A guest always takes the leftmost open way.",
}


def show(outcome: Outcome) -> None:
    """Nothing here depends on the length, so the browser redraws none of it for that slider."""
    cards = (_card(rule, outcome.settings.mirror) for rule in outcome.settings.rules)
    st.html(f'<div class="junctions">{"".join(cards)}</div>')


def _card(rule: str, mirror: bool) -> str:
    out, back = (percent(junction(rule, side).turns_back) for side in (mirror, not mirror))
    scenes = "".join(junction_picture(rule, mirror, outward) for outward in (True, False))
    return (
        f"<div>{in_colour(rule, f'{rule_name(rule)}:')} guests turn back <b>{out}</b> of the time "
        f"on the way out, and <b>{back}</b> on the way back."
        f'<div class="scenes">{scenes}</div>{_habit(rule)} {_effect(rule, mirror)}</div>'
    )


def _habit(rule: str) -> str:
    if (bias := pathing_rule(rule).bias) is None:
        return _HABITS.get(rule, "")
    return (
        f"In {percent(abs(bias))} of its choices a guest picks any of four directions, and turns "
        f"{'clockwise' if bias >= 0 else 'anticlockwise'} until the way is open. In the rest it "
        "picks evenly among the open ways."
    )


def _effect(rule: str, mirror: bool) -> str:
    factor = slowdown(rule, mirror)
    if factor > 1:
        return (
            "Guests are pushed back to the entrance, so in a long maze every further dead end "
            f"multiplies the time by {factor:.4g}."
        )
    if factor < 1 or junction(rule, mirror).turns_back == 0:
        return "Guests are carried on to the exit, so twice the maze takes about twice as long."
    return "Guests drift either way, so twice the maze takes about four times as long."
