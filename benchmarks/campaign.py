"""The time for a campaign of 200 levels, as `deadends generate` deals and prints it."""

import json
import resource
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from benchmarks.measure import report

LEVELS = 200


def main() -> None:
    campaign(20)  # so that the kernels are compiled
    used, start = processor_seconds(), time.perf_counter()
    levels = campaign(LEVELS)
    seconds, used = time.perf_counter() - start, processor_seconds() - used
    report(f"Campaign of {LEVELS} levels: seconds", seconds, f"{used:.0f} s of CPU", at_most=60)
    report("Campaign: cores in use", used / seconds)
    pars, rates = (steps(levels, key) for key in ("par_seconds", "random_clear_rate"))
    report("Campaign: least rise of mean par over ten levels, s", min(pars), at_least=0)
    report("Campaign: least fall of mean clear rate", -max(rates), at_least=0)
    report("Campaign: greatest fall of mean clear rate", -min(rates), at_most=0.3)


def campaign(count: int) -> list[dict[str, float]]:
    command = [str(Path(sys.executable).with_name("deadends")), "generate", "--campaign"]
    done = subprocess.run(
        [*command, "--count", str(count), "--pack", "json"], stdout=subprocess.PIPE, check=True
    )
    levels: list[dict[str, float]] = json.loads(done.stdout)["levels"]
    return levels


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def steps(levels: list[dict[str, float]], key: str) -> list[float]:
    """How the mean of a figure changes from each ten levels to the next."""
    means = (fmean(level[key] for level in levels[at : at + 10]) for at in range(0, LEVELS, 10))
    return [after - before for before, after in pairwise(means)]


if __name__ == "__main__":
    main()
