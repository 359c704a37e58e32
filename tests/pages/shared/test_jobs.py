import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import numpy as np
import pytest

from engine.inputs import InputError
from pages.shared import jobs


class MovedSliderError(Exception):
    pass


def interrupt(_):
    raise MovedSliderError


@pytest.fixture(autouse=True)
def empty_memory():
    jobs.forget_results()


def test_results_are_remembered_up_to_a_size():
    made = []

    def third_of_the_memory(key, _):
        made.append(key)
        return [np.empty(jobs.MEMORY_BYTES // 3, np.uint8)[1:]]

    for key in "abacab":
        jobs.result(key, partial(third_of_the_memory, key))
    assert made == ["a", "b", "c", "b"]


def test_a_result_without_a_key_is_not_remembered():
    numbers = count()
    assert [jobs.result(None, lambda _: next(numbers)) for _ in range(2)] == [0, 1]


def test_a_refusal_is_remembered_and_a_fault_is_not():
    def refuse(_):
        raise InputError("No.")

    for work in refuse, lambda _: 5:
        with pytest.raises(InputError, match="No"):
            jobs.result("refused", work)
    with pytest.raises(ZeroDivisionError):
        jobs.result("faulty", lambda _: 1 / 0)
    assert jobs.result("faulty", lambda _: 5) == 5


def test_sessions_that_ask_at_once_share_one_job():
    starts, watchers = [], set()

    def work(progress):
        starts.append(True)
        while len(watchers) < 3:
            time.sleep(0.01)
        return object()

    def ask(number):
        return jobs.result("park", work, lambda _: watchers.add(number), heavy=True)

    with ThreadPoolExecutor(3) as sessions:
        assert len(set(sessions.map(ask, range(3)))) == len(starts) == 1


def test_heavy_jobs_take_turns():
    inside = []

    def work(_):
        inside.append(True)
        time.sleep(0.05)
        together = len(inside)
        inside.pop()
        return together

    with ThreadPoolExecutor(3) as sessions:
        assert set(sessions.map(lambda key: jobs.result(key, work, heavy=True), "abc")) == {1}


def test_an_interrupted_job_goes_on_if_it_is_asked_for_again():
    may_end = threading.Event()

    def work(progress):
        while not may_end.wait(0.01):
            progress(0.5)
        return "first"

    with pytest.raises(MovedSliderError):
        jobs.result("key", work, interrupt)
    assert jobs.result("key", lambda _: "second", lambda _: may_end.set()) == "first"


def test_a_job_that_no_one_watches_is_cancelled(monkeypatch):
    monkeypatch.setattr(jobs, "PAUSE_SECONDS", 0.01)
    ended = threading.Event()

    def endless(progress):
        try:
            while True:
                progress(0.5)
                time.sleep(0.001)
        finally:
            ended.set()

    with pytest.raises(MovedSliderError):
        jobs.result("key", endless, interrupt, heavy=True)
    assert ended.wait(30)
    assert jobs.result("key", lambda _: "second", heavy=True) == "second"


def test_prepared_work_is_not_done_again():
    started = threading.Event()
    jobs.prepare({"next": lambda _: started.set() or "prepared"})
    assert started.wait(30)
    assert jobs.result("next", lambda _: "late") == "prepared"
