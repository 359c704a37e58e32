"""`deadends generate`."""

import click

from engine.inputs import MAX_SEED, InputError, check_range, check_seed
from engine.work import part_of

from . import options
from .terminal import note, progress_line, say


@click.command()
@options.size
@options.kinds
@click.option("--method", metavar="NAME", help=f"{options.METHODS}. Default: retry.")
@click.option("--difficulty", metavar="NAME", help="easy, medium, hard, expert or rising.")
@click.option("--count", default=1, metavar="N", help="So many boards, from seed S, S + 1, ...")
@click.option(
    "--pack",
    type=click.Choice(["json", "csv"]),
    help="Print a level pack: N different boards in rising difficulty. With neither --method "
    "nor --difficulty, it runs from easy to expert.",
)
@options.seed
@options.no_outside
@options.shift
@options.as_json
def generate(
    size: str,
    kinds: int | None,
    method: str | None,
    difficulty: str | None,
    count: int,
    pack: str | None,
    seed: int,
    no_outside: bool,
    shift: str | None,
    as_json: bool,
) -> None:
    """Make Lianliankan boards, with their solutions and difficulty."""
    if pack and as_json:
        raise InputError("Give --pack or --json, not both.")
    from engine.lianliankan import Recipe, Rules, formats
    from engine.lianliankan.campaign.level_packs import MAX_LEVELS, RISING, level_pack
    from engine.lianliankan.generation.grading import make_level
    from engine.reports import levels as report

    rules = Rules(not no_outside, "none" if shift is None else shift)
    recipe = Recipe(*formats.read_size(size), kinds, "retry" if method is None else method, rules)
    band = RISING if pack and method is None and difficulty is None else difficulty
    check_range("The number of boards", count, 1, MAX_LEVELS)
    check_seed(seed)
    # Outside a pack each board is made alone, so that it is printed as soon as it is there.
    batch, progress = count if pack or band == RISING else 1, progress_line("Making boards")
    for done in range(count // batch):
        first, share = (seed + done) % (MAX_SEED + 1), part_of(progress, done, count // batch)
        if pack or band == RISING:
            levels = level_pack(recipe, batch, first, band=band, progress=share)
        else:
            levels = [make_level(recipe, band, first, share)]
        for graded in levels:
            if not graded.reached:
                note(f"seed {graded.level.seed}", report.missed_band(graded, band))
            if not pack:
                say(formats.level_record(graded) if as_json else report.level_in_words(graded))
    if pack:
        write = formats.write_pack_json if pack == "json" else formats.write_pack_csv
        say(write(levels).rstrip("\n"))
    if method and difficulty:
        note("--method", "--difficulty has a method of its own, which was used instead.")
