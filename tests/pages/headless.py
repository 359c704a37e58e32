"""The app without a browser."""

import json
from pathlib import Path

from streamlit.testing.v1 import AppTest

from pages.shared.components import hidden_key

PAGES = Path(__file__).parents[2] / "pages"


def run_page(name, /, *, stored=None, kept=None, **query):
    """Run a page as the app does, with these URL parameters. It must show no traceback.

    `stored` is what the browser has stored for it, as `{"tab": entries, "browser": entries}`.
    """
    # AppTest.from_file would render nothing for an st.App, and pass.
    test = AppTest.from_string(
        "import runpy\n"
        "from pages.shared.feedback import input_errors\n"
        "with input_errors():\n"
        f"    runpy.run_path({str(PAGES / f'{name}.py')!r})\n",
        default_timeout=180,
    )
    test.query_params.update({key: str(value) for key, value in query.items()})
    test.run()
    if hidden_key(name) in test.session_state:
        _send(test, name, stored=json.loads(json.dumps(stored or kept or {})), answered=0)
    assert not test.exception
    assert test.title
    return test


def act(test, name, *actions):
    """Send actions to the `StoredState` of this name, as its queue in the browser would."""
    first = test.session_state[f"{name}_state"].answered + 1
    _send(test, name, actions=[{**each, "number": at} for at, each in enumerate(actions, first)])
    assert not test.exception
    return state_of(test, name)


def entries_of(test, name):
    """The entries that the page has given the browser to store."""
    data = [json.loads(each.proto.json or "{}") or {} for each in test.get("bidi_component")]
    return next(each["entries"] for each in data if each.get("name") == name and "session" in each)


def state_of(test, name):
    return test.session_state[f"{name}_state"].state


def _send(test, name, **message):
    session = test.session_state[f"{name}_state"].session
    test.session_state[hidden_key(name)] = {"message": {"session": session, **message}}
    test.run()
