import json
import re

import pytest

from tests.pages.charts import charts_of
from tests.pages.headless import run_page


def text_of(page):
    html = [item.proto.body for item in page.get("html") if "<style>" not in item.proto.body]
    tables = [table.value.to_string() for table in page.table]
    texts = [*html, *tables, *(item.value for item in [*page.markdown, *page.caption])]
    return re.sub("<[^>]*>", "", " ".join(texts)).replace("\u00a0", " ")


def test_the_default_page_gives_the_answer_and_its_cause():
    text = text_of(run_page("escape"))
    assert text.startswith(
        "A typical guest needs 51 days in the original game (RCT2) and 7 minutes"
    )
    assert "favour the left, so each of the 38 dead ends on their left turns back 37.5%" in text
    assert "OpenRCT2 favours no side: 25% each way." in text
    assert "guests turn back 37.5% of the time on the way out, and 12.5% on the way back" in text


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ({"tiles": 20, "mirror": "true"}, r"2.4 minutes .* 34 minutes .*about 14 times slower"),
        ({"rule": "rct2"}, r"These guests favour the left.* OpenRCT2 favours no side: 25%"),
        ({"tiles": 20, "mirror": "true"}, r"favour the left, .* their right turns back 12.5%"),
        ({"tiles": 20}, "after 21 minutes, which makes a second hump"),
        ({"tiles": 1}, "about the same"),
        ({"tiles": 100, "rule": "rct2"}, "times the age of the universe"),
        ({"bias": "-0.250"}, r"3.4 minutes with bias −0.25, against 51 days .* favour the right"),
        ({"bias": "0.33", "rule": "bias"}, r"with bias \+0.33, .* 29.125% .* 20.875%"),
        ({"bias": 0}, "with no bias, .* no side, .* 25% in either direction"),
        ({"bias": 1, "rule": "openrct2"}, r"7 minutes in the remake \(OpenRCT2\)\. That"),
        ({"rule": "left-hand", "energy": "queued"}, "hand on the left hedge, .* No dead end ever"),
    ],
)
def test_the_sentences_follow_the_link(query, sentence):
    assert re.search(sentence, text_of(run_page("escape", **query)))


@pytest.mark.parametrize("tiles", [1, 100])
@pytest.mark.parametrize(
    "query",
    [
        {"guests": 1, "rule": "rct2", "energy": 32, "seed": 0},
        {"guests": 1_000_000, "energy": 128, "seed": 2**32 - 1, "rule": "left-hand"},
        {"guests": 1_234, "bias": -1, "mirror": "true"},
    ],
)
def test_every_control_at_both_ends(tiles, query):
    page = run_page("escape", tiles=tiles, tab="figures", **query)
    assert page.slider[0].value == tiles
    assert (
        f"Guests, of {query['guests']:,}" == charts_of(page)[0]["layout"]["yaxis"]["title"]["text"]
    )
    assert not {"inf", "nan"} & set(text_of(page).split())


@pytest.mark.parametrize("junk", ["-7", "inf", "nan", "9" * 400, "²", "<b>x</b>"])
def test_junk_in_the_url_gives_the_defaults_and_a_message(junk):
    names = ["tiles", "guests", "rule", "bias", "mirror", "seed", "energy", "tab"]
    page = run_page("escape", **dict.fromkeys(names, junk))
    assert "51 days" in text_of(page)
    assert page.toast


def test_a_million_guests_send_no_more_than_a_thousand():
    few, many = (
        len(json.dumps(charts_of(run_page("escape", guests=guests))))
        for guests in (1_000, 1_000_000)
    )
    assert many < 1.25 * few


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ({"deadline": "day", "rule": "rct2"}, "10 tiles long within 1 day is 1.4% (RCT2)"),
        ({"tab": "lengths"}, "each further tile multiplies it"),
        ({"inside": 1}, "0 to 3"),
        ({"tab": "article"}, "to the power 2.0"),
        ({"tab": "figures"}, "1,033"),
    ],
)
def test_a_tab_opens_from_a_link_and_is_otherwise_not_computed(query, text):
    assert text in text_of(run_page("escape", **query))
    assert text not in text_of(run_page("escape"))


def test_a_setting_above_the_chart_of_lengths_is_still_marked():
    chart = charts_of(run_page("escape", tab="lengths", tiles=40))[1]
    (mark,) = (trace for trace in chart["data"] if trace["mode"] == "markers+text")
    assert mark["y"] == chart["layout"]["yaxis"]["range"][1:]
    assert mark["text"] == ["6.9 × 10¹⁶ years"]


def test_the_experiment_runs_again_without_changing_the_rest():
    page = run_page("escape", tab="experiment")
    first, histogram = page.table[0].value, charts_of(page)[0]
    page.button[0].click().run()
    assert "with seed 2" in text_of(page)
    assert not page.table[0].value.equals(first)
    assert charts_of(page)[0] == histogram
    page.button[0].click().run()
    page.slider("inside").set_value(3).run()
    assert "with seed 3" in text_of(page)
    assert text_of(run_page("escape", **page.query_params)) == text_of(page)
