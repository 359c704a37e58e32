"""`deadends fix`."""

import textwrap
from functools import partial
from pathlib import Path

import click

from engine.inputs import USUAL_ROUTE, USUAL_WANT_OUT, InputError, check_seed

from . import options
from .terminal import file_writer, name_of, note, progress_line, read_file, say

_setting = partial(click.option, show_default=True)


@click.command()
@click.argument("file")
@click.option("--ride", type=int, metavar="N", help="Only this ride of a park.")
@_setting("--rule", default="openrct2", metavar="NAME", help="rct2 or openrct2.")
@_setting("--energy", default="queued", metavar="E", help="32..128, tiring or queued.")
@_setting(
    "--want-out",
    default=USUAL_WANT_OUT,
    metavar="SHARE",
    help="The most guests who may want to get out.",
)
@_setting(
    "--route", default=USUAL_ROUTE, metavar="SHARE", help="The least of the shortest route to keep."
)
@options.seed
@click.option(
    "--output",
    metavar="FILE",
    help="Write each maze's last proposal, in the kind of file that came in.",
)
@click.option("--force", is_flag=True, help="Let --output replace a file, though never FILE.")
@options.as_json
def fix(
    file: str,
    ride: int | None,
    rule: str,
    energy: str,
    want_out: float,
    route: float,
    seed: int,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Which hedges to cut and grow, so that few guests want to get out.

    FILE is a design, a saved park or a text drawing; - is standard input.
    """
    from engine.maze import analyse, propose_fixes, write_mazes
    from engine.maze.formats.files import open_file, written_suffix
    from engine.maze.markov.clock import read_energy
    from engine.maze.optimise.changes import Goal
    from engine.maze.rules import pathing_rule
    from engine.reports import fixes as report

    # Every setting is checked before the work starts.
    goal, guests = Goal(want_out, route), read_energy(energy)
    pathing_rule(rule)
    check_seed(seed)
    ending = Path(output or "").suffix.lower()
    name = "piped.sv7" if file == "-" and ending == ".sv7" else file  # only a name tells an .sv7
    data, opened = read_file(file, lambda data: (data, open_file(data, name)))
    if output is not None:
        write = file_writer(output, force, {file: data})
        if ending != (suffix := written_suffix(opened)):
            note(name_of(output), f"It is a {suffix} file, so its name should end in that.")
    if not (mazes := [found for found in opened.mazes if ride in (None, found.ride)]):
        rides = textwrap.shorten(", ".join(str(each.ride) for each in opened.mazes), 100)
        raise InputError(f"Ride {ride} is not a maze. The file's mazes are rides {rides}.")

    propose = partial(propose_fixes, want_out=goal.want_out, route=goal.route, seed=seed)
    fixed = {}
    for found in mazes:
        note(subject := f"ride {found.ride}", *found.warnings)
        try:
            proposals = propose(
                found.maze, rule, guests, progress=progress_line(f"Fixing {subject}")
            )
        except InputError as error:
            if len(mazes) == 1:
                raise
            note(subject, f"It is left as it is. {error}")
            continue
        last = proposals[-1]
        fixed[found.ride] = last.maze
        if not as_json:
            say(report.heading(found, analyse(found.maze, rule, guests)))
        for each in proposals:
            say(report.as_row(found, each) if as_json else report.in_words(each, each is last))
        if not last.meets_goal:
            traps = " The maze still traps guests." * (last.analysis.status == "traps")
            note(subject, f"No fix was found in which {report.goal_in_words(goal)}.{traps}")
    if not fixed:
        raise InputError("None of the file's mazes can be fixed.")
    if output is not None:
        write(write_mazes(data, fixed, name).data)
