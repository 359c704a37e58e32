from unittest.mock import patch

from pages.shared import jobs
from pages.views.escape import lengths
from pages.views.workshop import settings
from tests.pages.headless import run_page


def test_what_is_worked_out_ahead_is_what_the_pages_ask_for():
    run_page("escape")
    lengths._defaults()
    settings._defaults()
    with patch.object(jobs, "_Job", side_effect=AssertionError), patch.object(jobs, "prepare"):
        run_page("escape", tab="odds")
        run_page("escape", tab="lengths")
        run_page("workshop")
