import itertools
import threading

import pytest

from engine.inputs import InputError
from pages.shared.filling import Study
from tests.pages.headless import run_page

SMALL = {"size": "4x4", "kinds": 8, "sample": 20}


def text_of(page):
    items = [*page.markdown, *page.caption, *page.error, *page.warning, *page.info]
    return " ".join(item.value for item in items).replace("\\", "").replace("\u2060", "")


def in_tab(tab, **query):
    page = run_page("lianliankan", **SMALL | query)
    page.session_state["boards_tab"] = tab
    assert not page.run().exception
    return page


def paste(page, text):
    page.text_area[0].set_value(text)
    page.session_state["boards_tab"] = "Your own board"
    assert not page.run().exception
    return text_of(page)


def test_the_board_and_the_comparison_come_first():
    page = run_page("lianliankan")
    assert "**This board can be cleared** in 48 moves" in page.markdown[1].value
    methods = page.table[0].value.set_index("Method")
    assert list(methods.index) == ["random", "repair", "grow", "retry", "peel"]
    assert 90 < float(methods["As delivered"]["random"].split("%")[0]) < 100
    assert methods["As delivered"]["retry"].startswith("100.0%")


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ({"size": "1x2", "kinds": 1, "seed": 0}, "in 1 move."),
        ({"method": "peel", "shift": "split-cols", "outside": "false"}, "middle column"),
        ({"method": "grow", "seed": 2**32 - 1}, "centre outward"),
        ({"size": "6x6", "kinds": 18, "method": "random", "seed": 2}, "tiles marked red are stuck"),
        ({"size": "2x2", "kinds": 1, "difficulty": "expert"}, "No expert board was found"),
        ({"size": "3x3"}, "Make the rows or the columns an even number"),
        ({"kinds": 9}, "Use fewer kinds"),
        ({"size": "61x2"}, "from 1 to 60"),
        ({"size": "big"}, "such as 8x12"),
    ],
    ids=str,
)
def test_each_setting_gives_a_board_or_says_what_to_change(query, text):
    assert text in text_of(run_page("lianliankan", **SMALL | query))


def test_a_method_that_gives_up_says_so_and_is_still_compared():
    page = run_page("lianliankan", size="10x10", kinds=50, outside="false", sample=20)
    assert "Use the peel method" in page.error[0].value
    assert page.table[0].value.set_index("Method")["Gave up"]["retry"].startswith("100.0%")


@pytest.mark.parametrize("junk", ["", "-1", "inf", "9" * 5_000, "<b>x</b>"], ids=lambda x: x[:9])
def test_junk_in_the_url_gives_the_defaults(junk):
    names = ["kinds", "method", "difficulty", "shift", "outside", "seed", "sample"]
    page = run_page("lianliankan", **dict.fromkeys(names, junk))
    assert "At 8×12 with 24 kinds" in text_of(page)


@pytest.mark.parametrize(
    ("tab", "text"),
    [
        ("Size and kinds", "20 boards a cell"),
        ("Shuffling", "20 boards a point"),
        ("Getting stuck", "200 games of random play"),
        ("The article", "quoted in our words"),
        ("Level packs", "opens again"),
    ],
)
def test_a_tab_computes_only_when_open(tab, text):
    assert text not in text_of(run_page("lianliankan", **SMALL))
    page = in_tab(tab)
    assert text in text_of(page)
    assert not page.error


def test_your_own_board_gets_a_verdict_under_the_pages_rules():
    assert "cleared** in 2 moves" in paste(in_tab("Your own board"), "a b a b")
    paste(page := in_tab("Your own board"), ". .\n. .")
    assert "no tiles" in page.error[0].value
    inside = in_tab("Your own board", outside="false")
    assert "No pair can be linked" in paste(inside, "a b a b")


def test_a_title_is_shown_and_a_mistake_is_named():
    page = in_tab("Your own board")
    assert "Skipped as a title: “My *first* board”" in paste(page, "My *first* board\n1,2\n1,2")
    assert "Row 2 has 1 cell" in paste(page, "1,2\n1\n2,3")
    assert page.text_area[0].value == "1,2\n1\n2,3"


def test_a_study_works_only_while_it_is_watched_and_ends_when_dropped():
    ended = threading.Event()

    def count(progress):
        try:
            yield from itertools.count()
        finally:
            ended.set()

    study = Study("key", count)
    while not study.latest:
        assert not study.watch(0.01)
    seen = study.latest
    assert not ended.wait(0.1)
    assert study.latest <= seen + 2
    study.drop()
    assert ended.wait(60)


def test_a_studys_error_reaches_the_page():
    def refuse(progress):
        raise InputError("No.")

    with pytest.raises(InputError, match="No"):
        Study("key", refuse).watch(60)
