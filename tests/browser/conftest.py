import os

import pytest
from playwright.sync_api import expect

from benchmarks import driver

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    if driver.CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on PATH")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with driver.serve() as server:
        yield server


@pytest.fixture
def page(browser):
    """A tab that must end with no traceback, no script error and no request to another host."""
    context = browser.new_context(
        viewport={"width": 1280, "height": 900},
        has_touch=True,
        reduced_motion="reduce",  # with no GPU, animations take much of the time
    )
    page = context.new_page()
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    tracebacks = page.get_by_test_id("stException").all_inner_texts()
    context.close()
    assert tracebacks == []
    assert errors == []
    assert [
        url for url in requests if not url.startswith(("http://127.0.0.1:", "blob:", "data:"))
    ] == []
