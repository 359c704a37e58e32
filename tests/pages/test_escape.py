import io

import pandas as pd
import pytest

from engine.maze import analyse, comb
from pages.shared.maze import tables
from tests.pages.headless import run_page


def text_of(page):
    return " ".join(item.value for item in [*page.markdown, *page.caption]).replace("\u00a0", " ")


def test_the_default_page_answers_first():
    page = run_page("escape")
    assert "**51 days** (1,350 game years)" in page.markdown[0].value
    assert "Exact mean: 4.3 million steps" in text_of(page)
    assert "**RCT2**: too long to walk, so drawn" in text_of(page)
    assert "**OpenRCT2**: walked" in text_of(page)
    assert "37.5% turn back" in text_of(page)


@pytest.mark.parametrize("tiles", [1, 100])
@pytest.mark.parametrize(
    "query",
    [
        {"guests": 1, "rule": "rct2", "energy": 32, "deadline": "minute", "seed": 0},
        {"guests": 1_000_000, "energy": 128, "deadline": "universe", "seed": 2**32 - 1},
        {"guests": 1_234, "rule": "openrct2", "mirror": "true"},
    ],
)
def test_every_control_at_both_ends(tiles, query):
    page = run_page("escape", tiles=tiles, **query)
    shown = text_of(page) + " ".join(metric.value for metric in page.metric)
    assert page.slider[0].value == tiles
    assert ("one guest" if query["guests"] == 1 else f"{query['guests']:,} guests") in shown
    assert len(page.metric) == (3 if "rule" in query else 6)
    assert not {"inf", "nan"} & set(shown.replace("*", " ").split())


@pytest.mark.parametrize("junk", ["", "-1", "1e99", "inf", "nan", "9" * 400, "²", "<b>x</b>"])
def test_junk_in_the_url_gives_the_defaults(junk):
    names = ["tiles", "guests", "rule", "mirror", "seed", "energy", "deadline", "inside"]
    page = run_page("escape", **dict.fromkeys(names, junk))
    assert "**51 days**" in page.markdown[0].value


def test_a_million_guests_send_no_more_than_a_thousand():
    few, many = (
        len(run_page("escape", guests=guests).get("plotly_chart")[0].proto.spec)
        for guests in (1_000, 1_000_000)
    )
    assert many < 1.05 * few


@pytest.mark.parametrize(
    ("tab", "text"),
    [
        ("Over time", "share of guests who are out"),
        ("Longer mazes", "10¹⁸⁷⁵⁶ years"),
        ("The experiment", "our inference"),
        ("The article", "to the power 2.0"),
    ],
)
def test_a_tab_computes_only_when_open(tab, text):
    page = run_page("escape")
    assert text not in text_of(page)
    page.session_state["escape_tab"] = tab
    assert text in text_of(page.run())
    assert not page.exception


def test_the_guests_download_as_numbers():
    csv = tables.guests([analyse(comb(2), "rct2", 64)], 5_000, seed=1).to_csv(index=False)
    guests = pd.read_csv(io.StringIO(csv))
    assert len(guests) == 5_000
    assert guests.steps.mean() == pytest.approx(73.0, abs=4 * 62 / 5_000**0.5)
    assert (guests.seconds / guests.steps).between(0.7, 0.8).all()
