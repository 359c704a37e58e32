"""Imports run one way. See docs/architecture.md."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
USER_INTERFACE = ("streamlit", "plotly", "click", "pages", "app", "cli", "deadends")
NEVER_SHIPPED = ("tests", "benchmarks")


def nodes(pattern):
    paths = sorted(ROOT.glob(pattern))
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path.relative_to(ROOT), node


def imports(pattern):
    for path, node in nodes(pattern):
        if isinstance(node, ast.Import):
            yield from ((path, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.parts[: -node.level] if node.level else ()
            module = ".".join(filter(None, [*package, node.module]))
            yield from ((path, f"{module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize(
    ("pattern", "barred"),
    [
        ("engine/**/*.py", USER_INTERFACE),
        ("engine/*.py", ("engine.maze", "engine.lianliankan")),
        ("engine/maze/**/*.py", ("engine.lianliankan",)),
        ("engine/lianliankan/**/*.py", ("engine.maze",)),
        ("pages/**/*.py", ("app", "cli", "deadends", "click")),
        ("pages/views/*.py", ("engine.maze", "engine.lianliankan")),
        ("pages/views/maze/*.py", ("engine.lianliankan", "pages.views.lianliankan")),
        ("pages/views/workshop/*.py", ("engine.lianliankan", "pages.views.lianliankan")),
        ("pages/views/lianliankan/**/*.py", ("engine.maze", "pages.views.maze")),
        ("cli.py", ("plotly", "pages", "app")),
    ],
)
def test_imports_run_one_way(pattern, barred):
    prefixes = tuple(f"{name}." for name in barred + NEVER_SHIPPED)
    assert [found for found in imports(pattern) if f"{found[1]}.".startswith(prefixes)] == []


def test_the_engine_never_prints():
    names = [(path, node.id) for path, node in nodes("engine/**/*.py") if type(node) is ast.Name]
    assert [path for path, name in names if name == "print"] == []
