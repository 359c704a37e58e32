"""The boards that the options of `generate` and `survey` describe."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from engine.inputs import InputError

from . import options
from .terminal import name_of, note, read_file

if TYPE_CHECKING:
    from engine.lianliankan import Recipe, Rules, Shape

SHAPE_SIZE = "11x15"
"""The size of a built-in shape that is given none. Odd sides give it a point and a middle."""


class ListingOption(click.Option):
    """Its help may list `{methods}` or `{shapes}`. The engine is loaded only to show that help."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        from engine.lianliankan.generation.methods import METHODS
        from engine.lianliankan.generation.shapes import SHAPES

        record = super().get_help_record(ctx)
        lists = {"methods": ", ".join(METHODS), "shapes": ", ".join(SHAPES)}
        return record and (record[0], record[1].format_map(lists))


def board_options(command: options.Command) -> options.Command:
    """The options that `recipes_of` reads."""
    size = click.option("--size", metavar="ROWSxCOLS", help="Such as 8x12.")
    shape = click.option(
        "--shape",
        cls=ListingOption,
        metavar="NAME|FILE",
        help="Deal on a shape: {shapes}. Or a board file, in which any tile marks a cell.",
    )
    stones = click.option("--stones", default=0, metavar="N", help="So many cells get a stone.")
    kinds = click.option("--kinds", type=int, metavar="K", help="Default: as many as suit it.")
    shared = options.no_outside, options.shift, options.reading
    return options.together(size, shape, stones, kinds, *shared)(command)


def method_option(default: str) -> Callable[[options.Command], options.Command]:
    about = f"One of {{methods}}. Default: {default}."
    return click.option("--method", cls=ListingOption, metavar="NAME", help=about)


def recipes_of(values: Mapping[str, Any], method: str) -> list["Recipe"]:
    """One recipe, or one for each shape of a file. The flags override a file's own rules."""
    from engine.lianliankan import Recipe, Rules

    layouts, recipes = _layouts(values), []
    for number, (size, layout, own) in enumerate(layouts, 1):
        shift = own.shift if values["shift"] is None else values["shift"]
        rules = Rules(own.outside and not values["no_outside"], shift)
        with naming_shape(number, len(layouts)):
            recipes.append(
                Recipe(
                    *size, values["kinds"], method, rules, layout=layout, stones=values["stones"]
                )
            )
    return recipes


@contextmanager
def naming_shape(number: int, count: int) -> Iterator[None]:
    """Say which of several shapes a refusal is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"Shape {number}: " * (count > 1) + str(error)) from None


def _layouts(values: Mapping[str, Any]) -> list[tuple[tuple[int, int], "str | Shape", "Rules"]]:
    from engine.lianliankan import SHAPES, Rules, Shape
    from engine.lianliankan.formats import read_size
    from engine.lianliankan.formats.options import ReadOptions
    from engine.lianliankan.formats.reading import read_sketches
    from engine.lianliankan.generation.recipe import RECTANGLE

    size, shape = values["size"], values["shape"]
    if size is None and shape is None:
        raise InputError("Give --size, such as 8x12, or --shape.")
    if (name := RECTANGLE if shape is None else shape.lower()) in SHAPES:
        return [(read_size(SHAPE_SIZE if size is None else size), name, Rules())]
    if shape != "-" and not os.path.exists(shape):  # noqa: PTH110 (Path fails on a long name)
        raise InputError(f"{shape!r} is neither a file nor one of the shapes {', '.join(SHAPES)}.")
    if size is not None:
        raise InputError("A shape from a file has its own size, so leave out --size.")
    marks = ReadOptions.from_flags(
        *(values[key] for key in ("empty", "stone", "margin", "encoding"))
    )
    sketches = read_file(shape, partial(read_sketches, options=marks))
    note(name_of(shape), *dict.fromkeys(text for sketch in sketches for text in sketch.notes))
    shapes = [(Shape(sketch.cells), sketch.rules or Rules()) for sketch in sketches]
    return [((each.rows, each.cols), each, rules) for each, rules in shapes]
