"""The solver against the article's and any other, and on two cores against one."""

import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import click

from benchmarks.measure import best_seconds, report
from engine.lianliankan import Board, Recipe, Rules, generate
from engine.lianliankan.solver.decide import MAX_BUDGET, Solver

# A few boards in a thousand take most of the time at 12×24, so it needs many for a steady figure.
SETS = {(8, 12, 24): 10_000, (8, 18, 36): 4000, (12, 24, 72): 8000, (16, 24, 48): 1000}
SECONDS = 10
ARTICLE_BOARDS, ARTICLE_SECONDS = 100, 0.1
BATCHES = 50


def main(outside_solver: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, article = Path(__file__).with_name("article_solver.c"), f"{folder}/solver"
        subprocess.run(["cc", "-O3", "-o", article, source], check=True)
        for (rows, cols, kinds), count in SETS.items():
            name = f"Solver, {rows}×{cols}, {kinds} kinds"
            boards = shuffles(Recipe(rows, cols, kinds, "random"), count)
            verdicts = decide(boards)
            undecided = verdicts.count("unknown")
            report(f"{name}: undecided at {SECONDS} s", undecided, f"of {count:,}", at_most=0)
            against_the_article(name, article, boards[:ARTICLE_BOARDS], verdicts)
            if outside_solver:
                against_another(name, outside_solver, boards, verdicts)
            one, two = best_seconds(
                *(partial(decide, boards, cores) for cores in (1, 2)), repeats=2
            )
            detail = f"{count / two:,.0f} against {count / one:,.0f} boards a second"
            report(f"{name}: two cores over one", one / two, detail, at_least=1.7)


def shuffles(recipe: Recipe, count: int) -> list[Board]:
    return [generate(recipe, seed).board for seed in range(count)]


def decide(boards: Sequence[Board], cores: int = 1) -> list[str]:
    size = max(len(boards) // BATCHES, 20)

    def decide_batch(first: int) -> list[str]:
        solver, batch = Solver(Rules()), boards[first : first + size]
        return [solver.decide(board.ranks, MAX_BUDGET, seconds=SECONDS) for board in batch]

    with ThreadPoolExecutor(cores) as executor:
        batches = executor.map(decide_batch, range(0, len(boards), size))
        return [verdict for batch in batches for verdict in batch]


def against_the_article(name: str, path: str, boards: list[Board], verdicts: list[str]) -> None:
    """The article's solver is cut short, so the true ratio is larger."""
    ratio, detail = race([path, str(ARTICLE_SECONDS)], boards, verdicts)
    report(f"{name}: speed over the article's", ratio, f"{detail} at {ARTICLE_SECONDS} s")


def against_another(name: str, path: Path, boards: list[Board], verdicts: list[str]) -> None:
    ratio, detail = race([str(path.resolve())], boards, verdicts)
    report(f"{name}: speed over the outside solver", ratio, detail, at_least=1)


def race(command: list[str], boards: list[Board], verdicts: list[str]) -> tuple[float, str]:
    """How many times as fast as another program we are, which must agree with our verdicts."""
    text = "\n".join(
        "".join(" ".join(map(str, row)) + "\n" for row in board.tiles.tolist()) for board in boards
    )
    theirs: list[str] = []

    def run() -> None:
        theirs[:] = subprocess.check_output(command, input=text, text=True).split()

    their_seconds, our_seconds = best_seconds(run, partial(decide, boards), repeats=2)
    for seed, both in enumerate(zip(verdicts[: len(boards)], theirs, strict=True)):
        if set(both) == {"solvable", "unsolvable"}:
            raise SystemExit(f"The solvers disagree on the board of seed {seed}.")
    rates = f"{len(boards) / our_seconds:,.0f} against {len(boards) / their_seconds:,.0f} a second"
    return (
        their_seconds / our_seconds,
        f"{rates}; it left {theirs.count('unknown')} of {len(boards):,} undecided",
    )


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
