"""The app without a browser."""

from pathlib import Path

from streamlit.testing.v1 import AppTest

PAGES = Path(__file__).parents[2] / "pages"


def run_page(name, **query):
    """Run a page as the app does, with these URL parameters. It must show no traceback."""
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
    assert not test.exception
    assert test.title
    return test
