"""`deadends maze`."""

import click

from engine.inputs import InputError, check_seed

from . import options
from .terminal import note, progress_line, read_file, say


@click.command()
@click.argument("file", required=False)
@click.option("--tiles", type=int, metavar="N", help="The comb of dead ends, 2 x N tiles.")
@click.option("--mirror", is_flag=True, help="With --tiles: dead ends on the right.")
@click.option("--whole-park", is_flag=True, help="The comb that fills 254 x 254 tiles.")
@click.option("--rule", metavar="NAME", help="rct2, openrct2 or left-hand. Default: both games.")
@click.option("--bias", type=float, metavar="-1..1", help="From anticlockwise to clockwise.")
@click.option("--energy", default="tiring", metavar="E", help="32..128, queued, tiring (default).")
@click.option("--guests", type=int, metavar="N", help="Also sample this many guests.")
@options.seed
@options.as_json
def maze(
    file: str | None,
    tiles: int | None,
    mirror: bool,
    whole_park: bool,
    rule: str | None,
    bias: float | None,
    energy: str,
    guests: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """How long guests take to escape a maze.

    FILE is a design, a saved park or a text drawing; - is standard input.
    """
    if (file is not None) + (tiles is not None) + whole_park != 1:
        raise InputError("Give one of FILE, --tiles N or --whole-park.")
    if mirror and tiles is None:
        raise InputError("--mirror goes with --tiles N.")
    if rule is not None and bias is not None:
        raise InputError("Give --rule or --bias, not both.")
    from engine.maze import FoundMaze, analyse, layouts, read_mazes, sample_guests
    from engine.maze.guests import check_guests
    from engine.maze.markov.clock import read_energy
    from engine.maze.rules import GAMES, RULES, biased
    from engine.reports import mazes as report

    if bias is not None:
        rule = biased(bias)
    elif rule not in (None, *RULES):
        raise InputError(f"--rule must be one of {', '.join(RULES)}, not {rule!r}.")
    level = read_energy(energy)  # every setting is checked before the work starts
    check_seed(seed)
    check_guests(1 if guests is None else guests)
    if file is not None:
        mazes = read_file(file, lambda data: read_mazes(data, file))
    elif tiles is not None:
        mazes = [FoundMaze(0, layouts.comb(tiles, mirror))]
    else:
        mazes = [FoundMaze(0, layouts.whole_park())]
    for found in mazes:
        if not as_json:
            say(report.heading(found))
        note(f"ride {found.ride}", *found.warnings)
        for name in GAMES if rule is None else [rule]:
            analysis = sample = None
            if found.maze.is_complete:
                analysis = analyse(found.maze, name, level, progress=progress_line("Solving"))
            if analysis and guests:
                sample = sample_guests(analysis, guests, seed, progress=progress_line("Walking"))
            if as_json:
                columns = report.sample_columns(sample) if guests else {}
                say(report.as_row(found, name, level, analysis) | columns)
            else:
                say(report.in_words(name, analysis, sample))
