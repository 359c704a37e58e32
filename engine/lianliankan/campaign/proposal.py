"""Proposing a plan.

Par rises and the clear rate falls along two smooth curves. Every fifth level is a *breather*, which
is shorter and safer than the curves. A new *feature* (a shape, stones or a rule) comes on a
breather, alone, and at a size that the player knows. Other levels mix the known features, at the
size that suits their targets, but the level after a new feature practises it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.inputs import InputError, check_seed
from engine.lianliankan.board import Rules
from engine.lianliankan.campaign.plan import (
    Plan,
    PlannedLevel,
    check_level_count,
    level_seed,
    slide_of,
    usual_par,
)
from engine.lianliankan.generation.generate import RECTANGLE
from engine.lianliankan.generation.shapes import Shape, built_in_shape

Size = tuple[int, int]

FIRST_PAR, LAST_PAR, LAST_UPRIGHT_PAR = 10.0, 270.0, 190.0
PAR_A_LEVEL = 5.0
"""A short campaign ends earlier on the curve: it adds at most so many seconds for each level."""
FIRST_RATE, LAST_RATE, RATE_A_LEVEL = 0.99, 0.12, 0.018

BREATHER_EVERY = 5
BREATHER_PAR, BREATHER_RISK = 0.7, 0.6
"""A breather has this share of the curve's par, and of its chance of getting stuck."""
FEATURES_BY = 0.7
"""The features are spread over this share of a campaign, so that the rest can mix them."""
PAR_IN_REACH = 1.18
"""A size suits a level if its usual par is within this factor of the target."""
LARGEST_STEP = 2
"""A new size is at most so many places up the list from the largest so far."""
SMALLEST_SHAPE = 6
CELLS_A_STONE = 16
SHAPES_RISK = 0.4
"""A maker's shapes are often small or thin, so they get only this share of the curve's risk."""

_SIZES = (
    *((4, 4), (4, 5), (4, 6), (5, 6), (6, 6), (6, 7), (6, 8), (7, 8), (8, 8), (8, 9), (8, 10)),
    *((8, 11), (8, 12), (8, 13), (8, 14)),
)
_WIDE_SIZES = (*_SIZES, (9, 14), (9, 16), (10, 16), (11, 16), (12, 16), (12, 18))
_UPRIGHT_SIZES = tuple((cols, rows) for rows, cols in (*_SIZES, (8, 15), (8, 16)))


class _Aim(NamedTuple):
    """A level that is yet to get its size and features."""

    clear_rate: float
    par_seconds: float
    seed: int
    note: str


class Feature(NamedTuple):
    """`sort` is "shape", "stones", "gravity" or "links". A level has at most one of each sort."""

    sort: str
    name: str = ""


_SHARE_WITH = {"shape": 0.7, "stones": 0.35, "gravity": 0.4, "links": 0.15}
"""The share of the levels that draw a feature of each sort, once one is known."""
_FEATURES = (
    *(Feature("shape", "heart"), Feature("stones"), Feature("gravity", "down")),
    *(Feature("shape", "ring"), Feature("gravity", "left"), Feature("shape", "diamond")),
    *(Feature("gravity", "split-cols"), Feature("shape", "frame"), Feature("links", "stay inside")),
    *(Feature("shape", "islands"), Feature("gravity", "up"), Feature("shape", "cross")),
    *(Feature("shape", "arch"), Feature("gravity", "gather-rows"), Feature("shape", "butterfly")),
    *(Feature("gravity", "right"), Feature("shape", "pyramid"), Feature("gravity", "split-rows")),
    *(Feature("shape", "hourglass"), Feature("shape", "star"), Feature("gravity", "gather-cols")),
    Feature("shape", "stripes"),
)
_THIN_SHAPES = {"ring", "frame", "islands", "arch", "stripes"}
_LOWEST_RATE_IF_THIN = 0.7


def propose_plan(count: int, seed: int = 1, *, upright: bool = False) -> Plan:
    """A plan that starts gently and brings in sizes, shapes, stones and gravity one at a time.

    Args:
        count: How many levels, up to 1,000.
        seed: Decides which features each level has, and the levels' own seeds.
        upright: Boards for a phone held upright, at most 8 tiles wide.

    Returns:
        A row for each level, to change as you like and to pass to `deal_campaign`.

    Raises:
        InputError: If the count or the seed is out of range.

    Example:
        >>> [planned.note for planned in propose_plan(20)[4::5]]
        ['Breather, new: stones', ...]
    """
    check_level_count(count)
    check_seed(seed)
    sizes = _UPRIGHT_SIZES if upright else _WIDE_SIZES
    random, waiting = np.random.default_rng(seed), list(_FEATURES)
    known: list[Feature] = []
    plan: list[PlannedLevel] = []
    for number, aim in enumerate(_aims(count, seed, upright), 1):
        seen = sorted({(planned.rows, planned.cols) for planned in plan}, key=sizes.index)
        is_breather = bool(aim.note)
        is_due = len(known) / len(_FEATURES) < number / count / FEATURES_BY
        if is_breather and is_due and (news := _first_that_fits(aim, waiting, seen)):
            feature, planned = news
            waiting.remove(feature)
            known.append(feature)
        elif is_breather:
            planned = _mixed(aim, _drawn(known, random), seen)
        else:
            is_practice = bool(plan) and ", new" in plan[-1].note
            features = known[-1:] if is_practice else _drawn(known, random)
            reach = sizes.index(seen[-1]) + 1 + LARGEST_STEP if seen else 1
            planned = _mixed(aim, features, sizes[:reach])
            if seen and (planned.rows, planned.cols) not in seen:
                planned = replace(planned, note="New size")
        plan.append(planned)
    return tuple(plan)


def plan_for_shapes(shapes: Sequence[Shape], rules: Rules, seed: int = 1) -> Plan:
    """A level on each shape, in their order, at rising risk. Par is left to the shapes' sizes."""
    check_level_count(len(shapes))
    plan, aims = [], _aims(len(shapes), seed, upright=False)
    for number, (shape, aim) in enumerate(zip(shapes, aims, strict=True), 1):
        rate = round(1 - (1 - aim.clear_rate) * SHAPES_RISK, 3)
        try:
            planned = PlannedLevel(shape.rows, shape.cols, shape=shape, rules=rules)
            plan.append(replace(planned, clear_rate=rate, seed=aim.seed))
        except InputError as error:
            raise InputError(f"Shape {number}: {error}") from None
    return tuple(plan)


def _aims(count: int, seed: int, upright: bool) -> Iterator[_Aim]:
    par_rise = min((LAST_UPRIGHT_PAR if upright else LAST_PAR) - FIRST_PAR, PAR_A_LEVEL * count)
    rate_fall = min(FIRST_RATE - LAST_RATE, RATE_A_LEVEL * count)
    for index in range(count):
        along, note = index / max(count - 1, 1), ""
        # The power lets the first levels outgrow the tiny boards, which have no room for shapes.
        par, risk = FIRST_PAR + par_rise * along**0.85, 1 - FIRST_RATE + rate_fall * along
        if (index + 1) % BREATHER_EVERY == 0:
            par, risk, note = max(par * BREATHER_PAR, FIRST_PAR), risk * BREATHER_RISK, "Breather"
        yield _Aim(round(1 - risk, 3), round(par, 1), level_seed(seed, index + 1), note)


def _first_that_fits(
    aim: _Aim, features: Sequence[Feature], sizes: Sequence[Size]
) -> tuple[Feature, PlannedLevel] | None:
    for feature in features:
        if planned := _sized(aim, [feature], sizes):
            news = f"new {feature.sort}: {feature.name}" if feature.name else f"new: {feature.sort}"
            return feature, replace(planned, note=f"{aim.note}, {news}")
    return None


def _drawn(known: Sequence[Feature], random: np.random.Generator) -> list[Feature]:
    features = []
    for sort, share in _SHARE_WITH.items():
        choices = [feature for feature in known if feature.sort == sort]
        if choices and random.random() < share:
            features.append(choices[random.integers(len(choices))])
    return features


def _mixed(aim: _Aim, features: list[Feature], sizes: Sequence[Size]) -> PlannedLevel:
    """A level with these features, or with fewer if no size suits them all."""
    return _sized(aim, features, sizes) or _mixed(aim, features[1:], sizes)


def _sized(aim: _Aim, features: Sequence[Feature], sizes: Sequence[Size]) -> PlannedLevel | None:
    """The level with these features at the size that suits it best. A plain one always fits."""
    names = dict(features)
    shape = names.get("shape", RECTANGLE)
    rules = Rules("links" not in names, names.get("gravity", "none"))
    options = []
    for size in sizes:
        slide = slide_of(rules, size)
        if _can_be_dealt(shape, size, slide, aim.clear_rate):
            cells = built_in_shape(shape, *size).cell_count
            stones = 2 * max(cells // CELLS_A_STONE // 2, 1) + cells % 2 if "stones" in names else 0
            par = usual_par((cells - stones) // 2, stones, slide, aim.clear_rate)
            options.append((max(par / aim.par_seconds, aim.par_seconds / par), size, stones))
    if not options or (features and min(options)[0] > PAR_IN_REACH):
        return None
    _, (rows, cols), stones = min(options)
    return PlannedLevel(rows, cols, shape=shape, stones=stones, rules=rules, **aim._asdict())


def _can_be_dealt(shape: str, size: Size, slide: float, clear_rate: float) -> bool:
    """Thin shapes are seldom risky, and tiles that slide along a long board are seldom safe."""
    if shape != RECTANGLE and min(size) < SMALLEST_SHAPE:
        return False
    if shape in _THIN_SHAPES and not slide and clear_rate < _LOWEST_RATE_IF_THIN:
        return False
    return clear_rate <= 1.75 - 0.8 * slide  # 0.95 on a square, and 0.15 if twice as long as wide
