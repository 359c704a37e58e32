import re
from unittest.mock import patch

import pytest

from engine.lianliankan import Recipe, Rules
from engine.lianliankan.experiments import article
from pages.views.boards import tabs
from tests.pages.charts import charts_of
from tests.pages.headless import run_page, text_of

SMALL = {"size": "4x4", "kinds": 8, "sample": 20}


def test_the_board_comes_first_and_the_comparison_ends_in_a_recommendation(monkeypatch):
    tabs._first_comparison()  # as a server does at its start, so that the page need not
    monkeypatch.setattr(tabs, "survey", None)
    monkeypatch.setattr(article, "compare_methods", None)
    page = run_page("lianliankan")
    assert "**This board can be cleared** in 48 moves" in page.markdown[1].value
    assert [metric.label for metric in page.metric] == ["Getting stuck", "Par time"]
    (table,) = page.table
    cleared = table.value.set_index("Method")["Can be cleared"]
    assert 90 < float(cleared["Plain shuffle"].split("%")[0]) < 100
    assert cleared["Reshuffle until solvable"].startswith("100%")
    assert "at 8×12 with 24 kinds. Links may run around the outside." in text_of(page)
    assert re.search(r"Use “Reshuffle until.* \(1.0\d to 1.\d+\) shuffles", page.success[0].value)


@pytest.mark.parametrize("settings", [{}, {"kinds": 12}, {"kinds": 12, "shift": "up"}], ids=str)
def test_the_share_of_solvable_shuffles_is_one_figure_all_over_the_page(settings, monkeypatch):
    recipe = Recipe(
        8, 12, settings.get("kinds"), "random", Rules(shift=settings.get("shift", "none"))
    )
    monkeypatch.setattr(article, "map_recipes", lambda *_: [recipe])
    query = {"sample": 20, "seed": 3 + len(settings), **settings}  # so no map is remembered
    page = run_page("lianliankan", **query)
    beside, headline = re.findall(r"\*\*([^*]+ to [^*]+) of plain shuffles", text_of(page))
    table = page.table[0].value.set_index("Method")
    assert beside == headline == table["Can be cleared"]["Plain shuffle"]
    assert beside == table["Right first time"]["Reshuffle until solvable"]
    (chart,) = charts_of(run_page("lianliankan", **query, tab="map"))
    assert f"Solvable: {beside}" in str(chart)
    if not settings:
        assert run_page("lianliankan", **query, tab="article").table[0].value["Ours"][1] == beside


def test_the_line_beside_the_board_names_the_shuffles_that_stayed_undecided():
    page = run_page("lianliankan", shift="left", sample=20, tab="stuck")
    assert re.search(r"cleared\*\* \(and \d+ of 20 stayed undecided\) here", text_of(page))


def test_a_link_brings_back_the_comparison_of_large_boards():
    query = {"size": "2x60", "kinds": 1, "sample": 20}
    with patch("pages.views.boards.settings._MOST_QUICK_TILES", 100):
        page = run_page("lianliankan", **query)
        assert not page.table
        assert run_page("lianliankan", **page.toggle[0].set_value(True).run().query_params).table


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ({"size": "1x2", "kinds": 1, "seed": 0, "view": "links"}, "in 1 move."),
        ({"method": "peel", "shift": "split-cols", "outside": "false"}, "middle column"),
        ({"method": "grow", "seed": 2**32 - 1, "view": "making"}, "Method 2 of the article"),
        ({"size": "6x6", "kinds": 18, "method": "random", "seed": 2}, "stuck tiles are marked red"),
        ({"size": "2x2", "kinds": 1, "difficulty": "expert"}, "No board of extreme risk was found"),
        ({"size": "7x9", "shape": "ring", "stones": 3}, "7×9 ring with 8 kinds and 3 stones"),
        ({"tab": "work", "figure": "work"}, "What a board costs"),
        ({"stones": 15}, "from 0 to 14"),
        ({"kinds": 9}, "Use fewer kinds"),
        ({"size": "61x2"}, "from 1 to 60"),
        ({"size": "big"}, "such as 8x12"),
    ],
    ids=str,
)
def test_each_setting_gives_a_board_or_says_what_to_change(query, text):
    assert text in text_of(run_page("lianliankan", **SMALL | query))


def test_a_method_that_gives_up_says_so_and_another_is_recommended():
    page = run_page("lianliankan", size="10x10", kinds=50, outside="false", sample=20)
    cleared = page.table[0].value.set_index("Method")["Can be cleared"]
    assert "gave up on" in cleared["Reshuffle until solvable"]
    assert "Use “Play it backwards”.** Reshuffling gave up on 5 of 5" in page.success[0].value
    assert "“Reshuffle until solvable” (retry) found no solvable 10×10" in text_of(page)
    page.button[0].click().run()
    assert "**This board can be cleared** in 50 moves" in text_of(page)


def test_the_largest_expert_board_is_refused_and_starts_no_other_work():
    page = run_page("lianliankan", size="60x60", difficulty="expert", shift="left")
    assert "at most 1,600 tiles" in text_of(page)
    assert [toggle.value for toggle in page.toggle] == [False]
    assert not page.table


def test_a_large_board_of_many_kinds_reads_as_safe_but_long():
    page = run_page(
        "lianliankan", size="16x24", kinds=192, difficulty="easy", tab="stuck", sample=20
    )
    risk, par = (metric.value for metric in page.metric[:2])
    assert risk == "Low risk"
    assert int(par.split(" min")[0]) >= 5
    assert "easy" not in text_of(page).lower()


@pytest.mark.parametrize("method", ["random", "retry"])
def test_a_lucky_board_offers_one_with_work_to_do(method):
    page = run_page("lianliankan", size="4x6", kinds=3, method=method, view="making", sample=20)
    assert "came out right the first time" in text_of(page)
    page.button[0].click().run()
    assert "at 8×12 with 24 kinds" in text_of(page)
    assert "came out right the first time" not in text_of(page)


@pytest.mark.parametrize("junk", ["", "inf", "9" * 5_000, "<b>x</b>"], ids=lambda x: x[:9])
def test_junk_in_the_url_gives_the_defaults_and_a_message(junk):
    names = ["kinds", "method", "difficulty", "shift", "outside", "seed", "sample"]
    names += ["shape", "stones", "view", "tab"]
    page = run_page("lianliankan", **dict.fromkeys(names, junk))
    assert "at 8×12 with 24 kinds." in text_of(page)
    assert len(page.toast) == len(names)


@pytest.mark.parametrize(
    ("tab", "text"),
    [
        ("work", "How hard the boards are"),
        ("shuffling", "20 boards a point"),
        ("stuck", "200 games of random play"),
        ("article", "quoted in our words"),
        ("map", "20 boards a cell"),
    ],
)
def test_a_link_opens_a_tab_and_only_that_one_is_computed(tab, text, monkeypatch):
    monkeypatch.setattr(article, "map_recipes", lambda *_: [Recipe(8, 12, 24, "random")])
    page = run_page("lianliankan", **SMALL, tab=tab)
    assert text in text_of(page)
    assert not page.error
    assert not page.success
