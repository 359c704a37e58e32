"""The game's rules in plain Python and exact fractions. It shares no code with the engine."""

from collections import defaultdict
from fractions import Fraction

from hypothesis import strategies as st

from engine.maze.grid import Gate, Maze

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
BITS = {
    (0, 0): (1, 2, 14, 0),
    (0, 1): (4, 5, 6, 2),
    (1, 1): (6, 8, 9, 10),
    (1, 0): (14, 10, 12, 13),
}
OUT = "out"


def starts(maze):
    x, y, d = maze.entrance
    x, y = 2 * (x + STEPS[d][0]), 2 * (y + STEPS[d][1])
    cells = list(BITS)
    return [
        (x + cells[(d + quadrant) % 4][0], y + cells[(d + quadrant) % 4][1], (d + turn) % 4)
        for quadrant, turn in [(2, 1), (3, 3)]
    ]


def draws(rule, ways, heading):
    """A list of (odds, direction drawn, how it is turned until it is one of `ways`)."""
    if not ways:
        return []
    if rule == "left-hand":
        return [(Fraction(1), (heading - 1) % 4, 1)]
    bias = Fraction({"rct2": "1", "openrct2": "0"}.get(rule) or rule.split("=")[1])
    turned = [(abs(bias) / 4, d, 1 if bias > 0 else -1) for d in range(4)]
    even = [((1 - abs(bias)) / len(ways), d, 0) for d in ways]
    return [draw for draw in turned + even if draw[0]]


def decisions(maze, rule, first=None):
    """For each state that guests reach, a list of (odds, next state, steps taken)."""
    hedges = dict(zip(map(tuple, maze.tiles.tolist()), maze.hedges.tolist(), strict=True))
    table, waiting = {}, list(first or starts(maze))
    while waiting:
        x, y, heading = state = waiting.pop()
        if state in table:
            continue
        table[state] = []
        ways = [d for d in range(4) if not hedges[x // 2, y // 2] >> BITS[x % 2, y % 2][d] & 1]
        if len(ways) > 1:
            ways = [d for d in ways if d != (heading + 2) % 4]
        for odds, d, turn in draws(rule, ways, heading):
            while d not in ways:
                d = (d + turn) % 4
            tile = (x + STEPS[d][0]) // 2, (y + STEPS[d][1]) // 2
            if tile in hedges:
                result = (x + STEPS[d][0], y + STEPS[d][1], d), 1
            elif tile in [gate[:2] for gate in maze.exits]:
                result = OUT, 1
            else:
                result = (x, y, (heading + 1) % 4), 0
            table[state].append((odds, *result))
            if result[0] != OUT:
                waiting.append(result[0])
    return table


def solve(maze, rule):
    """The escape probability, and the mean steps taken from each cell if it is 1."""
    table = decisions(maze, rule)
    hopeful = {OUT}
    for _ in table:
        hopeful |= {s for s, moves in table.items() if any(to in hopeful for _, to, _ in moves)}
    # Each state's visits equal its start odds plus what flows in. Substitute them one by one.
    inflow = {state: defaultdict(Fraction) for state in hopeful}
    for state in hopeful & set(starts(maze)):
        inflow[state]["start"] = Fraction(1, 2)
    for state in hopeful - {OUT}:
        for odds, to, _ in table[state]:
            if to in hopeful:
                inflow[to][state] += odds
    for state, terms in inflow.items():
        repeats = 1 / (1 - terms.pop(state, Fraction(0)))
        for source in terms:
            terms[source] *= repeats
        for other in inflow.values():
            if weight := other.pop(state, 0):
                for source, odds in terms.items():
                    other[source] += weight * odds
    steps = defaultdict(Fraction)
    for state in hopeful - {OUT}:
        steps[state[:2]] += inflow[state]["start"] * sum(p * n for p, _, n in table[state])
    return inflow[OUT]["start"], steps if len(hopeful) > len(table) else None


@st.composite
def small_mazes(draw):
    """Any hedge bits on a few tiles, so one-way gaps, lost turns and traps all occur."""
    width, height = draw(st.integers(1, 3)), draw(st.integers(1, 2))
    tiles = [(x, y) for x in range(width) for y in range(height)]
    bits = st.integers(0, 0xFFFF)
    hedges = [draw(bits) & draw(bits | st.just(0xFFFF)) for _ in tiles]
    gates = [Gate(x, -1, 1) for x in range(width)] + [Gate(x, height, 3) for x in range(width)]
    gates += [Gate(-1, y, 2) for y in range(height)] + [Gate(width, y, 0) for y in range(height)]
    entrance, *exits = draw(st.lists(st.sampled_from(gates), min_size=2, max_size=3, unique=True))
    return Maze(tiles, hedges, entrance, tuple(exits))
