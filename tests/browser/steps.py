"""What a user does on any page, with the waits that Streamlit's own widgets need."""

from playwright.sync_api import expect


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value


def dismiss(page):
    """Close the dialog or popover with Escape.

    The key is pressed in it, since the focus is elsewhere for a moment after it opens, and while a
    download button fetches its file.
    """
    dialog = page.get_by_role("dialog")
    dialog.press("Escape")
    expect(dialog).to_have_count(0)
