"""The tab that shows what one dead end does to the guests who pass it."""

from base64 import b64encode

import streamlit as st

from engine.maze.article import junction, slowdown
from engine.maze.rules import pathing_rule, rule_name
from pages.shared.style import rule_colour
from pages.views.escape.answer import Outcome, exact_percent, in_colour

_HEDGE, _PATH, _INK, _GREY = "#2F6B45", "#F1E8D0", "#1F2A24", "#9AA094"
_WIDTH, _HEIGHT = 320, 200
_STREAM = 22  # the width of an arrow that all guests follow
_STREAM_TOP = 141  # where the guests come in


def show(outcome: Outcome) -> None:
    """A card for each rule. None depends on the length, so that slider redraws none of them."""
    cards = (_card(rule, outcome.settings.mirror) for rule in outcome.settings.rules)
    st.html(f'<div class="junctions">{"".join(cards)}</div>')


def _card(rule: str, mirror: bool) -> str:
    out, back = (exact_percent(junction(rule, side).turns_back) for side in (mirror, not mirror))
    scenes = "".join(_picture(rule, mirror, outward) for outward in (True, False))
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


def _picture(rule: str, mirror: bool, outward: bool) -> str:
    """An HTML image of guests on their way out, or on their way back to the entrance.

    It is drawn for a guest who comes from the left with the dead end above, and then flipped.
    """
    odds = junction(rule, mirror if outward else not mirror)
    flip_x = "" if outward else f"translate({_WIDTH} 0) scale(-1 1)"
    flip_y = f"translate(0 {_HEIGHT}) scale(1 -1)" if mirror else ""

    def label(x: int, y: int, text: str, size: int = 14, colour: str = "white") -> str:
        x, y = x if outward else _WIDTH - x, _HEIGHT - y if mirror else y
        return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>'

    def figure(x: int, share: float, what: str) -> str:
        above, below = (72, 48) if mirror else (52, 76)
        bold = f'<tspan font-weight="bold">{exact_percent(share)}</tspan>'
        return label(x, above, bold, size=22) + label(x, below, what)

    way = "On the way out" if outward else "On the way back"
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        'font-family="sans-serif" text-anchor="middle" dominant-baseline="central">'
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="10" fill="{_HEDGE}"/>'
        f'<g transform="{flip_x} {flip_y}">'
        f'<path d="M0 100H110V14H210V100H{_WIDTH}V172H0Z" fill="{_PATH}"/>'
        f"{_streams(odds.turns_in, odds.turns_back, rule_colour(rule))}</g>"
        f"{label(160, 28, f'{exact_percent(odds.turns_in)} turn in', 12, _INK)}"
        f"{figure(55, odds.turns_back, 'turn back')}{figure(265, 1 - odds.turns_back, 'go on')}"
        f"{label(160, 186, way)}</svg>"
    )
    turn_in, turn_back = map(exact_percent, (odds.turns_in, odds.turns_back))
    about = f"{way}, {turn_in} turn in and {turn_back} turn back"
    return f'<img alt="{about}" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'


def _streams(turns_in: float, turns_back: float, colour: str) -> str:
    """Three streams side by side, each as wide as it is likely: back, in and on, and past."""
    back, past = _STREAM * turns_back, _STREAM * (1 - turns_in)
    on = _STREAM - back - past
    back_y, on_y = _STREAM_TOP + back / 2, _STREAM_TOP + back + on / 2
    past_y, onward_y = _STREAM_TOP + _STREAM - past / 2, _STREAM_TOP + _STREAM - (on + past) / 2
    streams = [
        (f"M30 {past_y}H284", past, _GREY),
        (
            f"M30 {on_y}H138Q{160 + on / 2} {on_y} {160 + on / 2} 122V68"
            f"a14 14 0 0 1 28 0V122Q{188 + on / 2} {on_y} 216 {on_y}H284",
            on,
            _GREY,
        ),
        (
            f"M30 {back_y}H138Q{160 - back / 2} {back_y} {160 - back / 2} 122V68"
            "a14 14 0 0 0 -28 0V100q0 18 -18 18H66",
            back,
            colour,
        ),
    ]
    parts = [
        f'<path d="{path}" fill="none" stroke="{paint}" stroke-width="{width}"/>'
        for path, width, paint in streams
    ]
    parts.append(f'<path d="M283 {onward_y - 16}l22 16l-22 16Z" fill="{_GREY}"/>')
    if back:
        parts.append(f'<path d="M67 106l-18 12l18 12Z" fill="{colour}"/>')
    guest = (
        f'<circle cx="26" cy="{_STREAM_TOP + _STREAM / 2}" r="13" fill="{_INK}" stroke="white"/>'
    )
    return "".join([*parts, guest])
