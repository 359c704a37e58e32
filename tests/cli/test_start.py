import subprocess
import sys
import time
import urllib.request
import webbrowser

import pytest
from streamlit.web.cli import main_run

from benchmarks import driver
from cli import start

BROWSER = "#!/bin/sh\necho $1 > {}\n"


@pytest.fixture(scope="module")
def server():
    with driver.serve() as server:
        yield server


def wait_for(read):
    deadline = time.monotonic() + 120
    while not (text := read()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return text


@pytest.fixture
def second_start(server, monkeypatch):
    """What a start beside that server opens or serves. It does neither, so no test can hang."""
    done = []
    monkeypatch.setattr(start, "USUAL_PORT", server.port)
    monkeypatch.setattr(webbrowser, "open", done.append)
    monkeypatch.setattr(main_run, "callback", lambda **_: done.append("served"))
    return done


@pytest.mark.parametrize("headless", [False, True])
def test_a_second_start_opens_the_first(run, server, second_start, headless):
    url = f"http://localhost:{server.port}"
    said = f"Dead Ends is already running at {url}\n"
    assert run(f"--server.headless {headless}") == (0, said, "")
    assert second_start == ([] if headless else [url])


def test_a_second_start_on_a_port_of_its_own_serves(run, second_start, monkeypatch):
    assert run("--server.port 8600") == (0, "", "")
    monkeypatch.setenv("STREAMLIT_SERVER_PORT", "8600")
    assert run("") == (0, "", "")
    assert second_start == ["served", "served"]


def test_another_streamlit_app_is_not_taken_for_ours():
    with driver.serve(driver.BARE_PAGE) as other:
        assert not start.is_running(other.port)
    assert not start.is_running(other.port)


def test_another_port_is_named_with_what_it_means_for_stored_work(server):
    assert wait_for(lambda: f"on port {server.port}, not 8501" in server.log.read_text())


@pytest.mark.skipif(sys.platform == "win32", reason="the browser here is a shell script")
def test_the_browser_is_opened_at_the_app_behind_its_prefix(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(BROWSER.format(opened))
    browser.chmod(0o755)
    command = [sys.executable, "-m", "deadends", "--server.baseUrlPath=class/7"]
    with driver.serve(command, {"BROWSER": str(browser)}, headless=False) as server:
        url = wait_for(lambda: opened.exists() and opened.read_text().strip())
        assert url == f"http://localhost:{server.port}/class/7"
        with urllib.request.urlopen(f"{server.url}/class/7/modules/shared/frame.js") as module:
            assert b"export default" in module.read()


def test_compile_ends_when_the_engine_is_ready():
    ended = subprocess.run([sys.executable, "-m", "deadends", "compile"], capture_output=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, b"Compiling the engine\n", b"")
