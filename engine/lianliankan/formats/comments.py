"""Comments in plain text: whole lines, and those that follow a row."""

import re
from collections import Counter

from engine.lianliankan.formats.blocks import MAX_LINE
from engine.lianliankan.formats.cells import PADDING, is_in_quotes
from engine.lianliankan.formats.marks import meaning_of
from engine.lianliankan.formats.names import listed, name_in
from engine.lianliankan.formats.options import ReadOptions
from engine.lianliankan.formats.titles import WORD
from engine.text import counted

# Each choice starts with its mark and then looks back, which makes the search of a long file quick.
_TRAILING = re.compile(rf"#(?<=[ \t,;]#) [^#\n]*?{WORD.pattern}.*|/(?<=[ \t,;]/)[/*].*")
_CELL = re.compile(rf"[^{PADDING}\n]+")
_COMMENT_MARKS = ("#", "//", "/*", "*/")


def is_comment(line: str) -> bool:
    """By its start alone. It may yet turn out to be a row."""
    return line.lstrip().startswith(("#", "// "))


def comments_note(count: int) -> str:
    return f"Skipped {counted(count, 'comment line')}."


def without_trailing_comments(text: str, options: ReadOptions) -> tuple[str, list[str]]:
    """The text without comments such as that in `1 2 2 1  # top row`, and the note on them."""
    if "#" not in text and "/" not in text:  # far quicker than the search
        return text, []
    pieces, comments, end = [], [], 0
    for found in _TRAILING.finditer(text):
        row = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        line = row + found[0]
        follows_cells = row.strip(PADDING) and not is_comment(row)
        if follows_cells and len(line) <= MAX_LINE and not is_in_quotes(line, len(row)):
            pieces.append(text[end : found.start()].rstrip(" "))
            comments.append(found[0])
            end = found.end()
    if not comments:
        return text, []
    rest = "".join([*pieces, text[end:]])
    if _are_cells(_tiles_in("\n".join(comments), options), _tiles_in(rest, options)):
        return text, []
    return rest, [f"Skipped as comments after the rows: {listed(comments)}."]


def _are_cells(in_comments: Counter[str], in_rest: Counter[str]) -> bool:
    """As in `cat # owl`, where # is a stone: the names pair up, or most words are tiles too."""
    if in_comments and not any((in_comments[name] + in_rest[name]) % 2 for name in in_comments):
        return True
    words = [name for name in in_comments if WORD.search(name)]
    return 2 * sum(name in in_rest for name in words) > len(words)


def _tiles_in(text: str, options: ReadOptions) -> Counter[str]:
    tiles = Counter[str]()
    for cell, count in Counter(found[0] for found in _CELL.finditer(text)).items():
        if cell not in _COMMENT_MARKS and meaning_of(name := name_in(cell), options) is None:
            tiles[name] += count
    return tiles
