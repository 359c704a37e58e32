"""Run the benchmarks that are named, or all. Each has a process of its own."""

import subprocess
import sys

import click

NAMES = (
    "walker",
    "exact",
    "workshop",
    "fixing",
    "solver",
    "shifts",
    "boards",
    "campaign",
    "game_check",
    "screenshot",
    "slider",
    "start",
    "load",
    "heavy_jobs",
)


@click.command()
@click.argument("names", type=click.Choice(NAMES), nargs=-1)
def main(names: tuple[str, ...]) -> None:
    for name in names or NAMES:
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)


if __name__ == "__main__":
    main()
