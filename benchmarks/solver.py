"""`deadends solve` against other solvers, as a whole command with its start-up."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.measure import report
from engine.lianliankan import Recipe, generate, write_board
from engine.work import CORES


class Sample(NamedTuple):
    """Even shuffles of one size, and the speed that we aim at over the outside solver."""

    rows: int
    cols: int
    kinds: int
    boards: int
    target: float


# A few boards in a thousand take most of the time at 12×24, so it needs many for a steady figure.
SAMPLES = (
    Sample(8, 12, 24, 10_000, 1),
    Sample(8, 18, 36, 4000, 1),
    Sample(12, 24, 72, 4000, 1),
    Sample(16, 24, 48, 500, 1),
)
ARTICLE_BOARDS, ARTICLE_SECONDS = 100, 0.1
WARM_UP_BOARDS = 100
REPEATS = 2


class Run(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    output: str


def main(outside_solver: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, source = Path(name), Path(__file__).with_name("article_solver.c")
        subprocess.run(["cc", "-O3", "-o", folder / "article", source], check=True)
        for sample in SAMPLES:
            measure(sample, folder, outside_solver)


def measure(sample: Sample, folder: Path, outside_solver: Path | None) -> None:
    recipe = Recipe(sample.rows, sample.cols, sample.kinds, "random")
    boards = [write_board(generate(recipe, seed).board) for seed in range(sample.boards)]
    size = f"Solve {sample.rows}×{sample.cols}"
    name = f"{size}, {sample.boards:,} boards"

    def file_of(count: int) -> Path:
        path = folder / f"{count}.txt"
        path.write_text("\n".join(boards[:count]))
        return path

    run_ours(file_of(WARM_UP_BOARDS))
    file = file_of(sample.boards)
    ours = min(run_ours(file, "--json") for _ in range(REPEATS))
    verdicts = [json.loads(line)["verdict"] for line in ours.output.splitlines()]
    report(f"{name}: undecided", verdicts.count("unknown"), f"{sample.kinds} kinds", at_most=0)
    rate = f"{sample.boards / ours.wall_seconds:,.0f} boards a second"
    report(f"{name}: cores kept busy, of {CORES}", ours.cpu_seconds / ours.wall_seconds, rate)
    if outside_solver:
        theirs = min(run([outside_solver.resolve()], file) for _ in range(REPEATS))
        in_words = min(run_ours(file) for _ in range(REPEATS))
        for form, each in ("JSON", ours), ("text", in_words):
            compare(
                f"{name}, {form}: over the outside solver", each, theirs, verdicts, sample.target
            )

    few = file_of(ARTICLE_BOARDS)
    article = run([folder / "article", str(ARTICLE_SECONDS)], few)
    what = f"{size}, {ARTICLE_BOARDS} boards: over the article's, cut at {ARTICLE_SECONDS} s"
    compare(what, run_ours(few, "--json"), article, verdicts[:ARTICLE_BOARDS])


def run_ours(file: Path, *options: str) -> Run:
    return run([Path(sys.executable).with_name("deadends"), "solve", "-", *options], file)


def run(command: list[str | Path], file: Path) -> Run:
    output = file.with_suffix(".out")
    before = os.times()
    with file.open() as boards, output.open("w") as verdicts:
        subprocess.run(command, stdin=boards, stdout=verdicts, check=True)
    after = os.times()
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    return Run(cpu, after.elapsed - before.elapsed, output.read_text("utf-8"))


def compare(
    what: str, ours: Run, theirs: Run, verdicts: list[str], target: float | None = None
) -> None:
    """Report how many times as fast we are for each CPU second. The verdicts must agree."""
    their_verdicts, count = theirs.output.split(), len(verdicts)
    for seed, both in enumerate(zip(verdicts, their_verdicts, strict=True)):
        if set(both) == {"solvable", "unsolvable"}:
            sys.exit(f"The solvers disagree on the board of seed {seed}.")
    detail = (
        f"{count / ours.cpu_seconds:,.0f} against {count / theirs.cpu_seconds:,.0f} a CPU second; "
        f"it left {their_verdicts.count('unknown')} undecided"
    )
    report(what, theirs.cpu_seconds / ours.cpu_seconds, detail, at_least=target)


@click.command()
@click.option(
    "--outside-solver",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="A program that reads boards of numbers, separated by blank lines, on standard input,"
    " and prints solvable, unsolvable or unknown on a line for each.",
)
def command(outside_solver: Path | None) -> None:
    main(outside_solver)


if __name__ == "__main__":
    command()
