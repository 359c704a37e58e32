"""Eight busy people on all pages, the server's memory once they have left, and then a class."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice, repeat

import numpy as np
import psutil

from benchmarks.driver import ROOT, Server, serve
from benchmarks.measure import report
from benchmarks.visitors import VISITS, Person, open_game
from engine.inputs import MEGABYTE

PEOPLE, SECONDS = 8, 120
PAUSES = 0.5, 1.0
"""The seconds from one action to the next, which doesn't wait for the answer."""
PUPILS, PUPILS_PAUSES = 30, (5.0, 10.0)

SECONDS_TO_FORGET = 65
"""A closed tab's session lasts 30 seconds, and housekeeping comes every 15."""

LONG_GAME = ROOT / "tests/engine/lianliankan/formats/samples/game_1790_moves.json"


def main() -> None:
    with serve() as server:
        warm_up(server)
        warm = _megabytes_at_rest(server)
        for name, load in ("the crowd", crowd), ("a long game's 30 reloads", reload_long_game):
            peak = _peak_megabytes(server, load)
            after = _megabytes_at_rest(server)
            detail = f"{warm:.0f} MB warm, {peak:.0f} at the peak, {after:.0f} after"
            report(f"Memory after {name}: over warm", after / warm, detail, at_most=1.2)
        peak = _peak_megabytes(server, lambda server: crowd(server, PUPILS, PUPILS_PAUSES))
        report(f"Megabytes at the peak, for a class of {PUPILS}", peak)
        log = server.log.read_text()
        last = log.strip().splitlines()[-1] if "Traceback" in log else ""
        report("Tracebacks in the server's log", log.count("Traceback"), last, at_most=0)


def warm_up(server: Server) -> None:
    """One person sees every page, so that loading and compiling aren't measured."""
    person = Person(server, PEOPLE)
    for visit in VISITS:
        for _ in visit(person):
            person.tab.wait_until_idle()
    person.leave()


def crowd(server: Server, count: int = PEOPLE, pauses: tuple[float, float] = PAUSES) -> None:
    people = [Person(server, number) for number in range(count)]
    with ThreadPoolExecutor(count) as threads:
        actions = sum(threads.map(_browse, people, range(count), repeat(pauses)))
    pace, what = actions / count / SECONDS, f"Actions a second, each of {count} people"
    report(what, pace, f"{actions:,} in all", at_least=1 / pauses[1])

    waits = [wait for person in people for wait in person.tab.waits]
    middle, slow = np.quantile(waits, [0.5, 0.95])
    report("Seconds to a finished page, median", middle, f"{slow:.1f} s for the slowest 5%")

    errors = [error for person in people for error in person.errors]
    report("Errors on a page", len(errors), " | ".join(set(errors)), at_most=0)
    own = min(person.names_seen[person.name] for person in people)
    others = sum(person.names_seen.total() - person.names_seen[person.name] for person in people)
    report("Times that a person was sent their own name, fewest", own, at_least=1)
    report("Times that anyone was sent another's", others, at_most=0)


def _browse(person: Person, first_visit: int, pauses: tuple[float, float]) -> int:
    """Go round the pages until the time is up, and count the actions."""
    visits = islice(cycle(VISITS), first_visit, None)
    start = due = time.monotonic()
    actions = 0
    for _ in (step for visit in visits for step in visit(person)):
        actions += 1
        due = max(time.monotonic(), due + person.random.uniform(*pauses))
        if due > start + SECONDS:
            break
        time.sleep(max(0, due - time.monotonic()))
    person.tab.wait_until_idle()
    person.leave()
    return actions


def reload_long_game(server: Server) -> None:
    person = Person(server, 0)
    person.tab.open("play")
    open_game(person.tab, LONG_GAME.read_bytes())
    game = person.tab.data("game")["game"]
    for _ in range(30):
        person.tab.reload()
        assert person.tab.data("game")["game"]["id"] == game["id"]
    person.leave()


def _peak_megabytes(server: Server, load: Callable[[Server], None]) -> float:
    peak = 0.0
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(load, server)
        while not running.done():
            peak = max(peak, _megabytes(server))
            time.sleep(0.2)
        running.result()
    return peak


def _megabytes_at_rest(server: Server) -> float:
    time.sleep(SECONDS_TO_FORGET)
    return _megabytes(server)


def _megabytes(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / MEGABYTE


if __name__ == "__main__":
    main()
