"""Boards in the browser, and the words and controls that go with them."""
