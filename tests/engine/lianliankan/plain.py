"""The rules of the game once more, as plainly as they can be put, with no code of the engine's.

A grid is a tuple of rows, in which -1 is a stone.
"""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, groupby

DIRECTIONS = (0, 1), (1, 0), (0, -1), (-1, 0)


def grid_of(board):
    return tuple(map(tuple, board.tiles.tolist()))


def kind_counts(grid):
    return Counter(kind for row in grid for kind in row if kind > 0)


def cells_of(grid):
    return [(r, c) for r, line in enumerate(grid) for c, kind in enumerate(line) if kind > 0]


def segments_needed(grid, start, end, outside):
    """The fewest straight segments, up to three, of a free path between two cells, or None."""
    rows, cols, margin = len(grid), len(grid[0]), int(outside)
    reached = {start}
    for segments in 1, 2, 3:
        for corner in list(reached):
            for down, right in DIRECTIONS:
                row, col = corner[0] + down, corner[1] + right
                while -margin <= row < rows + margin and -margin <= col < cols + margin:
                    if (row, col) == end:
                        return segments
                    if 0 <= row < rows and 0 <= col < cols and grid[row][col]:
                        break
                    reached.add((row, col))
                    row, col = row + down, col + right
    return None


def moves(grid, rules):
    return [
        (*one, *other)
        for one, other in combinations(cells_of(grid), 2)
        if grid[one[0]][one[1]] == grid[other[0]][other[1]]
        and segments_needed(grid, one, other, rules.outside)
    ]


def stretches(line):
    return [list(run) for _, run in groupby(line, key=lambda kind: kind == -1)]


def to_start(line):
    return [kind for run in stretches(line) for kind in sorted(run, key=lambda kind: kind == 0)]


def to_end(line):
    return to_start(line[::-1])[::-1]


def gathered(line):
    return to_end(line[: len(line) // 2]) + to_start(line[len(line) // 2 :])


def split(line):
    return to_start(line[: len(line) // 2]) + to_end(line[len(line) // 2 :])


def in_rows(top, bottom=None):
    """Close up the rows, those of the bottom half in another way if one is given."""

    def close_up(rows):
        ways = [top] * (len(rows) // 2) + [bottom or top] * len(rows)
        return tuple(tuple(way(list(row))) for way, row in zip(ways, rows, strict=False))

    return close_up


def in_columns(*ways):
    return lambda rows: tuple(zip(*in_rows(*ways)(tuple(zip(*rows, strict=True))), strict=True))


CLOSE_UP = {
    "none": in_rows(list),
    "left": in_rows(to_start),
    "right": in_rows(to_end),
    "up": in_columns(to_start),
    "down": in_columns(to_end),
    "gather-cols": in_rows(gathered),
    "split-cols": in_rows(split),
    "gather-rows": in_columns(gathered),
    "split-rows": in_columns(split),
    "shear-rows": in_rows(to_start, to_end),
    "shear-rows-back": in_rows(to_end, to_start),
    "shear-cols": in_columns(to_start, to_end),
    "shear-cols-back": in_columns(to_end, to_start),
    "inward": lambda rows: in_columns(gathered)(in_rows(gathered)(rows)),
    "outward": lambda rows: in_columns(split)(in_rows(split)(rows)),
}


def after(grid, move, rules):
    rows = [list(row) for row in grid]
    rows[move[0]][move[1]] = rows[move[2]][move[3]] = 0
    return CLOSE_UP[rules.shift](rows)


def replay(grid, played, rules):
    """The grid after these moves, each of which must be legal."""
    for row, col, other_row, other_col in played:
        assert (row, col) != (other_row, other_col)
        assert min(row, col, other_row, other_col) >= 0
        assert grid[row][col] == grid[other_row][other_col] > 0
        assert segments_needed(grid, (row, col), (other_row, other_col), rules.outside)
        grid = after(grid, (row, col, other_row, other_col), rules)
    return grid


def clears(board, played, rules):
    return not cells_of(replay(grid_of(board), played, rules))


def solvable(grid, rules):
    """Try every order of moves."""

    @cache
    def wins(grid):
        nexts = (after(grid, move, rules) for move in moves(grid, rules))
        return not cells_of(grid) or any(map(wins, nexts))

    return wins(grid)


def chance_of_random_play(grid, rules):
    """Exactly, for a player who picks evenly among the legal moves."""

    @cache
    def chance(grid):
        nexts = [after(grid, move, rules) for move in moves(grid, rules)]
        return Fraction(sum(map(chance, nexts)), len(nexts)) if nexts else not cells_of(grid)

    return float(chance(grid))


def neighbouring_pairs(grid):
    lines = (*grid, *zip(*grid, strict=True))
    return sum(line[at] == line[at + 1] > 0 for line in lines for at in range(len(line) - 1))


def small_grids(count, seed, most_cells=20, stones=0):
    """Grids of any proportions, full or with gaps, with from two to many copies of a kind."""
    rng = random.Random(seed)
    for _ in range(count):
        rows = rng.randint(1, 6)
        cols = rng.randint(max(most_cells // rows - 2, 2), most_cells // rows)
        room = max(rows * cols - stones, 2)
        pairs = max(room // 2 - rng.choice([0, 0, 0, 1, 2]), 1)
        kinds = rng.choice([pairs, (pairs + 1) // 2, rng.randint(max(pairs // 3, 1), pairs)])
        cells = [1 + pair % kinds for pair in range(pairs)] * 2 + [0] * (room - 2 * pairs)
        cells += [-1] * (rows * cols - room)
        rng.shuffle(cells)
        yield tuple(tuple(cells[row * cols : (row + 1) * cols]) for row in range(rows))
