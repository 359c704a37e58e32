"""The product as a user installs it: in a new environment, outside the checkout.

This downloads and compiles everything again, so only `make check-install` runs it. It installs a
wheel of the checkout, or else whatever pip can take from INSTALL_FROM, such as a git URL.
"""

import json
import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from benchmarks import driver
from engine.maze import write_drawing
from engine.maze.starters import generate_maze

LIGHT_BACKGROUND = "rgb(252, 251, 247)"
PRODUCT = "__main__.py", "app.py", "cli", "engine", "pages", ".streamlit"
NOT_SOURCE = ".venv", ".git", "__pycache__", ".*_cache", "*.egg-info", "build", "node_modules"


@pytest.fixture(scope="module")
def deadends(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "env"], check=True)
    source = os.environ.get("INSTALL_FROM") or build_wheel(folder)
    pip("--python", folder / "env/bin/python", "install", "--no-compile", source)
    return folder / "env/bin/deadends"


def build_wheel(folder):
    shutil.copytree(driver.ROOT, folder / "source", ignore=shutil.ignore_patterns(*NOT_SOURCE))
    pip("wheel", "--no-deps", "--wheel-dir", folder, folder / "source")
    return next(folder.glob("*.whl"))


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def server(deadends):
    with driver.serve([str(deadends)], cwd=deadends.parent) as server:
        yield server


def test_a_page_that_is_opened_at_the_first_start_shows_its_progress(server, page):
    page.goto(f"{server.url}/play")
    expect(page.get_by_text("The first start compiles the engine")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    driver.wait_until_idle(page)
    expect(page.get_by_text("The first start compiles the engine")).to_be_hidden()


@pytest.mark.parametrize(
    ("path", "component"),
    [
        ("", "canvas"),
        ("workshop", "canvas"),
        ("lianliankan", ".tile"),
        ("solve", "textarea"),
        ("studio", ".tile"),
        ("play", ".tile"),
    ],
)
def test_each_page_has_its_theme_and_components(server, page, path, component):
    page.goto(f"{server.url}/{path}")
    driver.wait_until_idle(page)
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", LIGHT_BACKGROUND)
    expect(page.locator(f"{component}:visible").first).to_be_visible()


def test_every_command(deadends):
    def run(arguments, text=None):
        command = [deadends, *arguments.split(), "--json"]
        output = subprocess.check_output(command, input=text, cwd=deadends.parent, text=True)
        return json.loads(output.splitlines()[-1])

    assert run("maze --tiles 10 --rule rct2")["mean_steps"] == pytest.approx(4_308_381)
    assert run("fix -", write_drawing(generate_maze(5, 5, seed=1)))["share_want_out"] <= 0.05
    board = json.dumps(run("generate --size 8x12")["board"])
    assert run("solve -", board)["verdict"] == "solvable"
    assert run("check -", board)["par_seconds"] > 0
    assert run("survey --size 4x4 --method retry --count 50")["solvable"] == 50


@pytest.mark.skipif(not (driver.ROOT / ".git").exists(), reason="not a git checkout")
def test_a_git_url_gives_every_file_of_the_product(tmp_path):
    pip("wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{driver.ROOT.as_uri()}")
    shipped = ZipFile(next(tmp_path.glob("*.whl"))).namelist()
    command = ["git", "ls-tree", "-r", "--name-only", "HEAD", *PRODUCT]
    committed = subprocess.check_output(command, cwd=driver.ROOT, text=True).split()
    assert set(committed) - {name.removeprefix("deadends/") for name in shipped} == set()


def test_nothing_else_lands_at_the_top_of_site_packages(deadends):
    record = next(deadends.parents[1].glob("lib/*/site-packages/deadends-*.dist-info/RECORD"))
    tops = {line.split("/")[0] for line in record.read_text().splitlines()}
    assert tops == {"..", "deadends", "engine", record.parent.name}
