"""The time for a campaign of 200 levels, as `deadends generate` deals and prints it."""

import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from benchmarks.measure import report
from engine.lianliankan import Rules, measure_difficulty, read_boards

LEVELS = 200


def main() -> None:
    campaign(20)  # so that the kernels are compiled
    used, start = processor_seconds(), time.perf_counter()
    pack = campaign(LEVELS)
    seconds, used = time.perf_counter() - start, processor_seconds() - used
    report(f"Campaign of {LEVELS} levels: seconds", seconds, f"{used:.0f} s of CPU", at_most=60)
    report("Campaign: cores in use", used / seconds)

    # The boards were chosen by the pack's own figures, so new plays are the fairer check.
    figures = [measure_difficulty(each.board, each.rules or Rules()) for each in read_boards(pack)]
    pars = steps([each.par_seconds or 0 for each in figures])
    rates = steps([each.random_clear.value for each in figures])
    report("Campaign: least rise of mean par over ten levels, s", min(pars), at_least=0)
    report("Campaign: least fall of mean clear rate, by new plays", -max(rates), at_least=0)
    report("Campaign: greatest fall of mean clear rate, by new plays", -min(rates), at_most=0.3)


def campaign(count: int) -> bytes:
    command = [str(Path(sys.executable).with_name("deadends")), "generate", "--campaign"]
    return subprocess.check_output([*command, "--count", str(count), "--pack", "json"])


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def steps(figures: Sequence[float]) -> list[float]:
    """How the mean changes from each ten levels to the next."""
    means = (fmean(figures[start : start + 10]) for start in range(0, len(figures), 10))
    return [after - before for before, after in pairwise(means)]


if __name__ == "__main__":
    main()
