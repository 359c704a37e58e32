"""What a maker does on the studio's page, without a browser."""

import json

from pages.views.studio import keeping
from tests.pages.headless import run_page, state_of


def text_of(page):
    kinds = page.markdown, page.caption, page.info, page.warning, page.error
    text = " ".join(element.value for kind in kinds for element in kind)
    return text.replace("\\", "").replace("\u2060", "")


def studio_of(page):
    assert not page.exception
    return state_of(page, "studio")


def press(page, label):
    (button,) = (button for button in page.button if button.label == label)
    button.click().run()
    return studio_of(page)


def start_from(page, start):
    page.segmented_control("studio_start").set_value(start)
    return page.run()


def paste(page, text):
    start_from(page, "paste").text_area[0].set_value(text)
    return press(page, "Solve")


def upload(page, name, data):
    page.file_uploader[0].set_value((name, data, "application/octet-stream")).run()
    return studio_of(page)


def reloaded(page, **query):
    entries = json.loads(json.dumps(keeping.save(studio_of(page))))
    return run_page("studio", kept={"tab": entries}, **query)
