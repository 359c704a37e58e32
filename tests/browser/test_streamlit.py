"""What our styles and scripts need of Streamlit's own page. An upgrade that breaks any fails here.

Stale downloads, a stopped script, the history and a lost server are in test_shared.py.
"""

import pytest
from playwright.sync_api import expect

from benchmarks.driver import wait_until_idle

STYLES = {
    "/solve?board=x": [  # whose refusal is a notice
        (".st-key-hidden_frame", "display", "none"),
        (".stMainBlockContainer", "max-width", "1440px"),
        ("[data-testid=stCaptionContainer]", "opacity", "0.78"),
        ("button:has-text('Try an example')", "color", "rgb(11, 19, 14)"),
        ("section:has(> input[type=file])", "border-top-style", "dashed"),
        (":has(> .st-key-solve_notices)", "display", "contents"),
        ("html", "color-scheme", "dark"),
    ],
    "/": [
        ("[data-testid=stSliderTickBar]", "opacity", "1"),
        ("[role=tablist]", "flex-wrap", "wrap"),
    ],
    "/?bias=0.5": [
        (".st-key-settings > .st-key-tiles", "flex-grow", "2"),
        (".st-key-settings > :has(.st-key-rule)", "flex-grow", "3"),
        (".st-key-settings > .st-key-more", "flex-grow", "0"),
        (".st-key-tiles [data-testid=stSliderTickBar]", "font-size", "12px"),
        (".st-key-bias [data-testid=stSliderTickBar]", "display", "none"),
    ],
    "/workshop": [
        (".st-key-controls .stHorizontalBlock", "row-gap", "8px"),
        (".st-key-controls [role=radio]", "min-height", "40px"),
        ("[data-testid=stFileUploaderDropzone]", "padding-top", "0px"),
        (".st-key-metrics_of_ride:has(> * > [data-testid=stMetric])", "display", "grid"),
    ],
    "/studio": [
        ("[class*=st-key-gravity_] img", "max-height", "none"),
        ("[class*=st-key-gravity_] button:has(img[alt=None])", "outline-style", "solid"),
    ],
    "/studio?tab=campaign": [
        (".st-key-studio_gallery img", "max-height", "none"),
        (".st-key-studio_gallery button", "padding-top", "2px"),
        ("[data-testid=stElementToolbarButton]:has([aria-label*=CSV])", "display", "none"),
    ],
}


@pytest.mark.parametrize("path", STYLES)
def test_our_styles_reach_streamlits_elements(server, page, path):
    page.emulate_media(color_scheme="dark")
    page.goto(server.url + path)
    for selector, name, value in STYLES[path]:
        expect(page.locator(selector).first).to_have_css(name, value)


def test_a_phone_has_a_button_that_says_menu(server, page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{server.url}/solve")
    button = page.get_by_test_id("stExpandSidebarButton")
    assert "Menu" in button.evaluate("node => getComputedStyle(node, '::after').content")
    button.click()
    expect(page.get_by_role("link", name="Maze workshop")).to_be_in_viewport()


def test_a_file_that_is_dropped_on_the_upload_box_is_left_to_it(server, page):
    page.goto(f"{server.url}/solve")
    wait_until_idle(page)
    files = page.evaluate_handle(
        """() => {
          FileReader.prototype.readAsDataURL = () => { throw Error("It was sent twice.") };
          const files = new DataTransfer();
          files.items.add(new File(["1 1"], "pair.txt"));
          DataTransferItem.prototype.getAsFileSystemHandle = undefined;  // only a real drop has one
          return files;
        }"""
    )
    page.locator("section:has(> input[type=file])").dispatch_event("drop", {"dataTransfer": files})
    expect(page.get_by_text("can be cleared in 1 move")).to_be_visible()
