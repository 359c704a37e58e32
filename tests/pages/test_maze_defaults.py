from unittest.mock import patch

from pages.shared import jobs
from pages.views.escape import article, lengths
from pages.views.workshop import settings
from tests.pages.headless import run_page


def test_what_is_worked_out_ahead_is_what_the_pages_ask_for():
    run_page("escape")
    for view in article, lengths, settings:
        view._defaults()
    with patch.object(jobs, "_Job", side_effect=AssertionError), patch.object(jobs, "prepare"):
        for tab in "odds", "lengths", "experiment", "article", "figures":
            run_page("escape", tab=tab)
        run_page("workshop")
