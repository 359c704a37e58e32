"""The app without a browser."""

import json
from pathlib import Path
from unittest.mock import patch

from streamlit.testing.v1 import AppTest

from pages.shared.components import hidden_key

PAGES = Path(__file__).parents[2] / "pages"


def run_page(name, /, *, stored=None, session=None, **query):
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
    for key, value in (session or {}).items():
        test.session_state[key] = value
    test.run()
    if hidden_key(name) in test.session_state:
        _send(test, name, stored=json.loads(json.dumps(stored or {})), answered=0)
    assert not test.exception
    assert test.title
    return test


def act(test, name, *actions):
    """Send actions to the `StoredState` of this name, as its queue in the browser would."""
    first = test.session_state[f"{name}_state"].answered + 1
    _send(test, name, actions=[{**each, "number": at} for at, each in enumerate(actions, first)])
    assert not test.exception
    return state_of(test, name)


def reloaded(test, name, **query):
    """The page in a new session, with what it has given the browser to store."""
    return run_page(name, stored={"tab": entries_of(test, name)}, **query)


def text_of(test):
    kinds = test.markdown, test.caption, test.info, test.warning, test.error, test.success
    text = " ".join(element.value for kind in kinds for element in kind)
    return text.replace("\\", "").replace("\u2060", "")


def press(test, label):
    (button,) = (button for button in test.button if button.label == label)
    assert not button.click().run().exception
    return test


def upload(test, name, data):
    assert (
        not test.file_uploader[0]
        .set_value((name, data, "application/octet-stream"))
        .run()
        .exception
    )
    return test


def passed_on(test, label, name):
    """The page `name`, with what a click on this button of another page hands to it."""
    with patch("streamlit.switch_page") as switch_page:
        press(test, label)
    assert switch_page.call_args.args == (PAGES / f"{name}.py",)
    return run_page(name, session={"passed_state": test.session_state["passed_state"]})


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
