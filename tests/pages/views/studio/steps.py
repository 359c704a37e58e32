"""What a maker does on the studio's page, without a browser."""

from tests.pages import headless


def studio_of(page):
    assert not page.exception
    return headless.state_of(page, "studio")


def press(page, label):
    return studio_of(headless.press(page, label))


def upload(page, name, data):
    return studio_of(headless.upload(page, name, data))


def reloaded(page, **query):
    return headless.reloaded(page, "studio", **query)
