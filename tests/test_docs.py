"""The examples in the docs run, and print what the docs show. `...` stands for any text."""

import doctest
import os
import pkgutil
import re
import subprocess
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest

import engine
from engine import lianliankan

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PUBLIC = {name: getattr(lianliankan, name) for name in lianliankan.__all__}


def examples(language):
    return [
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


@pytest.mark.parametrize("block", examples("console"))
def test_commands(block, run, monkeypatch):
    """Each `deadends` of a pipe runs in this process, and the shell does the rest."""
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    commands = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE)
    assert commands
    for line, shown in commands:
        printed = ""
        for command in line.split(" | "):
            if command.startswith("deadends "):
                arguments, _, file = command.removeprefix("deadends ").partition(" > ")
                status, printed, complaint = run(arguments, printed)
                assert status == 0, complaint
                command = f"cat > {file}" if file else "cat"
            printed = subprocess.check_output(command, shell=True, input=printed, encoding="utf-8")
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), printed


@pytest.mark.parametrize("block", examples("pycon"))
def test_python(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(block, {}, "example", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=FLAGS).run(example)
    assert attempted > failed == 0


def test_the_examples_in_the_engines_docstrings():
    modules = (found.name for found in pkgutil.walk_packages(engine.__path__, "engine."))
    test = partial(doctest.testmod, optionflags=FLAGS, extraglobs=PUBLIC)
    results = [test(import_module(name)) for name in modules]
    failed, attempted = map(sum, zip(*results, strict=True))
    assert attempted > failed == 0


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), (file, anchor)
