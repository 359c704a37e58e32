from pathlib import Path

from tests.pages.headless import press, run_page, text_of, upload

INPUTS = Path(__file__).parents[2] / "engine/lianliankan/formats/inputs"


def opened(name, data=None):
    return upload(run_page("solve"), name, data or (INPUTS / name).read_bytes())


def mark(page, label, *names):
    (control,) = (each for each in page.multiselect if each.label == label)
    assert not control.set_value(list(names)).run().exception


def as_read(page):
    return next(html for each in page.get("html") if "as-read" in (html := each.proto.body))


def test_any_mark_can_be_made_a_stone_and_a_tile_again():
    page = opened("stones_in_a_pair.txt")
    assert "can be cleared" in text_of(page)
    mark(page, "Stones", "X")
    assert "No order of moves" in text_of(page)
    mark(page, "Stones")
    assert "can be cleared" in text_of(page)


def test_two_letters_can_be_a_stone_and_an_empty_cell():
    page = opened("letter_stones.txt")
    mark(page, "Stones", "z")
    mark(page, "Empty cells", "x")
    assert as_read(page).count('<td class="tile">') == 16
    assert "can be cleared" in text_of(page)


def test_there_is_no_verdict_until_the_question_is_answered_or_once_the_answer_is_forgotten():
    page = opened("frozen_cells.json")
    assert "cleared" not in text_of(page)
    page.radio[0].set_value("It doesn’t matter").run()
    assert "can be cleared" in text_of(page)
    assert "cleared" not in text_of(press(page, "Forget my answers"))


def test_skipped_lines_stand_in_their_places_as_text():
    html = as_read(opened("board.txt", b"1 <i> 1\n# the <b>lower</b> half\n2 <i> 2"))
    rows = html.split("<tr>")[1:]
    assert ["skipped" in row for row in rows] == [False, True, False]
    assert "<b>" not in html
    assert "&lt;i&gt;" in html
