"""Words in the colour of their rule. `escape.css` has the rest of the page's looks."""

from pages.shared.style import rule_colour


def in_colour(rule: str, text: str) -> str:
    """HTML for `text` in the colour of a rule. It stays on one line."""
    return f'<b class="rule" style="--rule: {rule_colour(rule)}">{text}</b>'
