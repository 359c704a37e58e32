"""A diagram of the odds at one junction, as SVG."""

from engine.maze.article.junction import Junction

_INK = "#1F2A24"


def junction_diagram(odds: Junction, colour: str, mirror: bool) -> str:
    """Two scenes: a guest who reaches the dead end, and one who comes out of it."""
    side = 1 if mirror else -1
    arriving = [
        _arrow((0, 62), (0, -45), 1 - odds.turns_in, colour, label_at=(-side * 52, -35)),
        _arrow((0, 62), (side * 55, 0), odds.turns_in, colour, label_at=(side * 56, -34)),
        _guest(0, 62),
    ]
    back = odds.comes_out_backwards
    leaving = [
        _arrow((side * 62, 0), (0, -50), 1 - back, colour, label_at=(-side * 52, -35)),
        _arrow((side * 62, 0), (0, 50), back, colour, label_at=(-side * 52, 47)),
        _guest(side * 62, 0),
    ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 410 216" width="410" '
        'font-family="sans-serif" text-anchor="middle">'
        f"{_scene(100, side, arriving)}{_scene(310, side, leaving)}</svg>"
    )


def _scene(centre: int, side: int, parts: list[str]) -> str:
    return (
        f'<g transform="translate({centre} 108)">'
        '<rect x="-100" y="-108" width="200" height="216" rx="10" fill="#2F6B45"/>'
        f'<path d="M0 -108V108M0 0H{side * 84}" stroke="#F1E8D0" stroke-width="48"/>'
        f'<text y="-88" font-size="12" fill="{_INK}">to exit</text>'
        f'<text y="98" font-size="12" fill="{_INK}">back</text>'
        f"{''.join(parts)}</g>"
    )


def _arrow(
    start: tuple[int, int],
    end: tuple[int, int],
    odds: float,
    colour: str,
    label_at: tuple[int, int],
) -> str:
    """A curve through the junction, as thick as it is likely."""
    (x, y), (label_x, label_y) = end, label_at
    angle = {(0, -1): -90, (0, 1): 90, (1, 0): 0, (-1, 0): 180}[
        (x > 0) - (x < 0), (y > 0) - (y < 0)
    ]
    return (
        f'<path d="M{start[0]} {start[1]}Q0 0 {x} {y}" fill="none" stroke="{colour}" '
        f'stroke-width="{14 * odds}"/>'
        f'<path d="M-1 -11L16 0L-1 11Z" transform="translate({x} {y}) rotate({angle})" '
        f'fill="{colour}"/>'
        f'<text x="{label_x}" y="{label_y}" font-size="18" font-weight="bold" fill="white">'
        f"{odds:.0%}</text>"
    )


def _guest(x: int, y: int) -> str:
    return f'<circle cx="{x}" cy="{y}" r="11" fill="{_INK}" stroke="white" stroke-width="2"/>'
