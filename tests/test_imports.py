"""Imports run one way, down the layers that docs/architecture.md shows."""

import ast
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

LAYERS = {
    "": "engine < cli pages < app",
    "engine": "inputs intervals jit work < text < maze lianliankan < reports",
    "engine.maze": (
        "grid rules < editing layouts markov ratings < analysis formats < guests starters"
        " < article optimise"
    ),
    "engine.lianliankan": (
        "board < core screenshot < difficulty moves < solver < generation"
        " < campaign editing experiments < game < formats"
    ),
    "pages": "shared < views < escape workshop lianliankan studio play",
    "pages.views": "escape workshop boards studio play",
}
"""The parts of each package, lowest first. Parts of one layer don't know each other."""

ONLY_IN = {
    "numba": ("engine.jit.kernels",),
    "streamlit": ("app", "cli", "pages"),
    "streamlit.runtime": ("pages.shared.housekeeping",),
    "plotly": ("pages",),
    "click": ("cli",),
    "tests": (),
    "benchmarks": (),
    "deadends": (),
}


@cache
def nodes():
    """Each import and call in the source, with its module, such as `engine.maze.__init__`."""
    paths = [ROOT / "app.py"]
    paths += [path for top in ("cli", "engine", "pages") for path in (ROOT / top).rglob("*.py")]
    return [
        (".".join(path.relative_to(ROOT).with_suffix("").parts), node)
        for path in paths
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom | ast.Call)
    ]


def imports():
    for module, node in nodes():
        if isinstance(node, ast.Import):
            yield from ((module, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = module.split(".")[: -node.level] if node.level else []
            source = ".".join(filter(None, [*package, node.module]))
            yield from ((module, f"{source}.{alias.name}") for alias in node.names)


def is_within(name, package):
    return not package or f"{name}.".startswith(f"{package}.")


def part_of(name, package):
    """`part_of("engine.maze.grid.Maze", "engine")` is "maze"."""
    if is_within(name, package):
        return name.removeprefix(package).lstrip(".").split(".")[0]
    return None


@pytest.mark.parametrize("package", LAYERS)
def test_a_part_imports_only_from_lower_layers(package):
    layers = LAYERS[package].split("<")
    height = {part: level for level, layer in enumerate(layers) for part in layer.split()}
    assert {part_of(module, package) for module, _ in nodes()} - {None, "__init__"} == set(height)

    def goes_up(module, imported):
        own, other = part_of(module, package), part_of(imported, package)
        return own != other and {own, other} <= height.keys() and height[other] >= height[own]

    assert [found for found in imports() if goes_up(*found)] == []


@pytest.mark.parametrize(("library", "places"), ONLY_IN.items())
def test_a_library_is_used_only_in_its_place(library, places):
    users = {module for module, imported in imports() if is_within(imported, library)}
    assert [user for user in users if not any(is_within(user, place) for place in places)] == []


def test_the_engine_never_prints():
    calls = [(module, node.func) for module, node in nodes() if isinstance(node, ast.Call)]
    printing = {module for module, called in calls if getattr(called, "id", None) == "print"}
    assert [module for module in printing if is_within(module, "engine")] == []
