"""The boards that the options of `generate` and `survey` describe."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.inputs import InputError

from .terminal import name_of, note, read_file

if TYPE_CHECKING:
    from engine.lianliankan import Recipe, Rules, Shape

SHAPE_SIZE = "11x15"
"""The size of a built-in shape that is given none. Odd sides give it a point and a middle."""


def recipes_of(
    size: str | None, shape: str | None, stones: int, kinds: int | None, method: str, rules: "Rules"
) -> list["Recipe"]:
    """One recipe, or one for each shape of a file."""
    from engine.lianliankan import SHAPES, Recipe
    from engine.lianliankan.formats import read_size

    if size is None and shape is None:
        raise InputError("Give --size, such as 8x12, or --shape.")
    if shape is None or shape.lower() in SHAPES:
        rows, cols = read_size(SHAPE_SIZE if size is None else size)
        layout = (shape or SHAPES[0]).lower()
        return [Recipe(rows, cols, kinds, method, rules, layout=layout, stones=stones)]
    if shape != "-" and not Path(shape).exists():
        raise InputError(f"{shape!r} is neither a file nor one of the shapes {', '.join(SHAPES)}.")
    if size is not None:
        raise InputError("A shape from a file has its own size, so leave out --size.")
    return [
        Recipe(each.rows, each.cols, kinds, method, rules, layout=each, stones=stones)
        for each in _shapes_in(shape)
    ]


def _shapes_in(file: str) -> list["Shape"]:
    from engine.lianliankan import Shape, read_boards

    puzzles = read_file(file, read_boards)
    note(name_of(file), *dict.fromkeys(text for puzzle in puzzles for text in puzzle.notes))
    return [Shape(puzzle.board.tiles) for puzzle in puzzles]
