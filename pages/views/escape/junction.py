"""A diagram of where guests go at one dead end, as SVG.

It is drawn for a guest who comes from the left with the dead end above, and then flipped.
"""

from base64 import b64encode

from engine.maze.article import junction
from pages.shared.style import rule_colour
from pages.views.escape.answer import percent

_HEDGE, _PATH, _INK, _GREY = "#2F6B45", "#F1E8D0", "#1F2A24", "#9AA094"
_WIDTH, _HEIGHT = 320, 200
_STREAM = 22  # the width of an arrow that all guests follow
_STREAM_TOP = 141  # where the guests come in


def junction_picture(rule: str, mirror: bool, outward: bool) -> str:
    """An HTML image of guests on their way out, or on their way back to the entrance."""
    odds = junction(rule, mirror if outward else not mirror)
    flip_x = "" if outward else f"translate({_WIDTH} 0) scale(-1 1)"
    flip_y = f"translate(0 {_HEIGHT}) scale(1 -1)" if mirror else ""

    def label(x: int, y: int, text: str, size: int = 14, colour: str = "white") -> str:
        x, y = x if outward else _WIDTH - x, _HEIGHT - y if mirror else y
        return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>'

    def figure(x: int, share: float, what: str) -> str:
        above, below = (72, 48) if mirror else (52, 76)
        bold = f'<tspan font-weight="bold">{percent(share)}</tspan>'
        return label(x, above, bold, size=22) + label(x, below, what)

    way = "On the way out" if outward else "On the way back"
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        'font-family="sans-serif" text-anchor="middle" dominant-baseline="central">'
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="10" fill="{_HEDGE}"/>'
        f'<g transform="{flip_x} {flip_y}">'
        f'<path d="M0 100H110V14H210V100H{_WIDTH}V172H0Z" fill="{_PATH}"/>'
        f"{_streams(odds.turns_in, odds.turns_back, rule_colour(rule))}</g>"
        f"{label(160, 28, f'{percent(odds.turns_in)} turn in', 12, _INK)}"
        f"{figure(55, odds.turns_back, 'turn back')}{figure(265, 1 - odds.turns_back, 'go on')}"
        f"{label(160, 186, way)}</svg>"
    )
    about = f"{way}, {percent(odds.turns_in)} turn in and {percent(odds.turns_back)} turn back"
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
