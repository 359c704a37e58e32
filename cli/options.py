"""Options that several commands share, and what they describe: how to read a file, and recipes."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from engine.inputs import InputError

from .terminal import name_of, note, read_file

if TYPE_CHECKING:
    from engine.lianliankan import Recipe, Rules, Shape
    from engine.lianliankan.formats.plans import PlanTable
    from engine.lianliankan.formats.questions import ReadOptions

Command = TypeVar("Command", bound=Callable[..., object])

SHAPE_SIZE = "11x15"
"""The size of a built-in shape that is given none. Odd sides give it a point and a middle."""
WITH_A_PLAN = {"plan", "column", "gravity", "key", "ignore", "tile", "encoding", "seed", "as_json"}


class ListingOption(click.Option):
    """Its help may list `{methods}`, `{shapes}` or `{shifts}`. Only that help loads the engine."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        from engine.lianliankan import SHAPES
        from engine.lianliankan.board import SHIFTS
        from engine.lianliankan.generation.methods import METHODS

        record = super().get_help_record(ctx)
        lists = {"methods": METHODS, "shapes": SHAPES, "shifts": SHIFTS}
        words = {key: ", ".join(names) for key, names in lists.items()}
        return record and (record[0], record[1].format_map(words))


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """One decorator that adds these options, in this order."""

    def add_to(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add_to


def _repeated(name: str, metavar: str, about: str) -> Callable[[Any], Any]:
    return click.option(name, multiple=True, metavar=metavar, help=about)


def _listing(name: str, metavar: str, about: str) -> Callable[[Any], Any]:
    return click.option(name, cls=ListingOption, metavar=metavar, help=about)


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
seed = click.option("--seed", default=1, metavar="S", help="A seed repeats a result. Default: 1.")
rules = together(
    click.option("--no-outside", is_flag=True, help="Links stay inside the board."),
    _listing("--shift", "NAME", "How tiles close up: {shifts}. Default: none."),
)
reading = together(
    _repeated("--empty", "MARK|none", "The mark of an empty cell. Then 0 is a tile, as with none."),
    _repeated("--stone", "MARK", "The mark of a stone."),
    _repeated("--tile", "MARK", "This mark is a tile, or this line a row, whatever it looks like."),
    _repeated("--key", "NAME", "The key, layer or sheet that holds the boards or the levels."),
    _repeated("--ignore", "NAME", "This key, layer, column or line doesn't matter."),
    click.option("--width", type=int, metavar="N", help="Each flat list or line has N columns."),
    click.option("--margin", is_flag=True, help="The empty ring around the board is its outside."),
    click.option("--encoding", metavar="NAME", help="For text that is not Unicode, such as gbk."),
)
boards = together(
    click.option("--size", metavar="ROWSxCOLS", help="Such as 8x12."),
    _listing(
        "--shape",
        "NAME|FILE",
        "Deal on a shape: {shapes}. Or a board file, in which any tile marks a cell.",
    ),
    click.option("--stones", default=0, metavar="N", help="So many cells get a stone."),
    click.option("--kinds", type=int, metavar="K", help="Default: as many as suit it."),
    rules,
    reading,
)
plan = together(
    click.option("--plan", metavar="FILE", help="A table of levels: CSV, a workbook or JSON."),
    _repeated("--column", "NAME=THEIRS", "With --plan: your name for a column, as kinds=types."),
    _repeated("--gravity", "SHIFT=THEIRS", "With --plan: your value for a shift, as down=1."),
)


def method(default: str) -> Callable[[Any], Any]:
    return _listing("--method", "NAME", f"One of {{methods}}. Default: {default}.")


def is_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT


def refuse_all_but(allowed: set[str], message: str) -> None:
    """Refuse the first other option that was given. Its name goes into the message's `{}`."""
    for option in click.get_current_context().command.params:
        if option.name and option.name not in allowed and is_given(option.name):
            raise InputError(message.format(option.opts[0]))


def read_options(values: Mapping[str, Any]) -> "ReadOptions":
    from engine.lianliankan.formats.plans import read_size
    from engine.lianliankan.formats.reading import options_of

    marks = options_of(*(values[name] for name in ("empty", "stone", "tile", "key", "ignore")))
    others = ("width", "margin", "encoding", "shift", "column", "gravity")
    said = {name: values[name] for name in others if name in values}
    readers = {"grid": read_size, "box": _box}
    said |= {name: read(values[name]) for name, read in readers.items() if values.get(name)}
    return replace(marks, **said)


def _box(text: str) -> tuple[float, float, float, float]:
    try:
        left, top, right, bottom = map(float, text.split(","))
    except ValueError:
        raise InputError("Write --box as LEFT,TOP,RIGHT,BOTTOM, such as 40,120,680,600.") from None
    return left, top, right, bottom


def rules_with_flags(own: "Rules", values: Mapping[str, Any]) -> "Rules":
    """A file's own rules, which --shift and --no-outside override."""
    own = replace(own, outside=False) if values["no_outside"] else own
    return own if values["shift"] is None else replace(own, shift=values["shift"])


def read_plan(values: Mapping[str, Any], also_allowed: set[str]) -> "PlanTable | None":
    """The table that --plan names, if any. A --seed takes the place of the seeds in it."""
    from engine.lianliankan.campaign.plan import level_seed
    from engine.lianliankan.formats.plans import read_plan_table

    file, seed = values["plan"], values["seed"]
    if file is None:
        refuse_all_but(set(values) - {"column", "gravity"}, "{} needs --plan.")
        return None
    refuse_all_but(WITH_A_PLAN | also_allowed, "{} doesn't go with --plan, which has the levels.")
    options = read_options(values)
    table = read_file(file, lambda data: read_plan_table(data, options, seed).settled())
    note(name_of(file), *table.notes)
    reseeded = (replace(row, seed=level_seed(seed, at)) for at, row in enumerate(table.plan, 1))
    return replace(table, plan=tuple(reseeded)) if is_given("seed") else table


def recipes_of(values: Mapping[str, Any], method: str) -> list["Recipe"]:
    """One recipe, or one for each shape of a file."""
    from engine.lianliankan import Recipe

    layouts, recipes = _layouts(values), []
    for number, (size, layout, own) in enumerate(layouts, 1):
        rules, kinds, stones = rules_with_flags(own, values), values["kinds"], values["stones"]
        with naming_shape(number, len(layouts)):
            recipes.append(Recipe(*size, kinds, method, rules, layout=layout, stones=stones))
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
    from engine.lianliankan.formats.plans import read_size
    from engine.lianliankan.formats.reading import read_sketches
    from engine.lianliankan.generation.generate import RECTANGLE

    size, shape = values["size"], values["shape"]
    if size is None and shape is None:
        raise InputError("Give --size, such as 8x12, or --shape.")
    if (name := RECTANGLE if shape is None else shape.lower()) in SHAPES:
        return [(read_size(SHAPE_SIZE if size is None else size), name, Rules())]
    if shape != "-" and not os.path.exists(shape):  # noqa: PTH110 (Path fails on a long name)
        raise InputError(f"{shape!r} is neither a file nor one of the shapes {', '.join(SHAPES)}.")
    if size is not None:
        raise InputError("A shape from a file has its own size, so leave out --size.")
    sketches, notes = read_file(shape, partial(read_sketches, options=read_options(values)))
    note(name_of(shape), *notes)
    shapes = [(Shape(sketch.cells), sketch.rules or Rules()) for sketch in sketches]
    return [((each.rows, each.cols), each, rules) for each, rules in shapes]
