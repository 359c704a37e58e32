"""What a stuck player does on the Solve page, without a browser."""

from tests.pages.headless import press, run_page, state_of, upload


def solving_of(page):
    assert not page.exception
    return state_of(page, "solve")


def cells(page):
    return solving_of(page).board.draft.cells


def typed(text, page=None):
    page = press(page, "Another board") if page else run_page("solve")
    page.text_area[0].set_value(text)
    return press(page, "Solve these rows")


def opened(data, name="stuck.png"):
    return upload(run_page("solve"), name, data)
