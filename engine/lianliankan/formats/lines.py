"""The layout of a block of text: which of its lines are rows, and which of their cells are labels.

It goes by the form of the lines, and never by whether the tiles pair up. A line is skipped only
if no single typo could have made it out of a row. Any other line stays a row, and if it looks odd
there is one question about it: is this line a row?
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise
from statistics import mode

from engine.lianliankan.formats.marks import name_in
from engine.lianliankan.formats.questions import Answer, Question, ReadOptions, line_question, typed
from engine.text import listed, quoted

SEPARATORS = ";|│,\t\N{FULLWIDTH SEMICOLON}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}"
"""If a line has several, the first of these is its separator."""
WHITE = " \t\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"
PADDING = SEPARATORS + WHITE
QUOTES = ('""', "''", "“”", "\N{LEFT SINGLE QUOTATION MARK}’")
LABELS = "labels"
"""What `--ignore` calls a first row or column that counts up."""
OURS = "deadends-board"
"""To keep it says that we wrote the board, so that no row of it is in question."""
NUMBERED_TITLE = (
    r"(?i:[-=#/*\[( ]*+(?:(?:level|stage|board|map|puzzle|round|关卡)[ _#]*\d+|第.{1,4}关|sep=)"
    rf"(?: of \d+| *[-–:(].*|[-=*\]) ]*)[{PADDING}]*(?=\n|\Z))"
)
SIZE = re.compile(rf" *#?([1-9]\d*)(?:[.):]|[{PADDING}xX×*]+(\d+)(?: \d+)?)? *")

_SPACES, _CHARACTERS = " ", ""  # in place of a separator
_BLANK_ROW = "blank row"  # what the options call a line that has only separators
_TYPO = 2  # one typo leaves at most so many cells without a twin, or missing, or too many
_FEWEST_LABELS = 3  # two could as well be a row with a typo
_WORD = re.compile(r"[^\W\d_]{2}")
_QUOTED = "|".join(f"{left}[^{right}]*{right}" for left, right in map(tuple, QUOTES))
_QUOTED_CELL = re.compile(rf"(?<![^{PADDING}])(?:{_QUOTED})(?![^{PADDING}])")
_SPACED_CELL = re.compile(rf"(?:{_QUOTED})(?!\S)|\S+")
_TITLE = re.compile(NUMBERED_TITLE)
_RULER = re.compile(r"[|:+ ]*+[-=]{3}[-=|:+ ]*$|[ ─-╿]*─[ ─-╿]*$")
_COMMENT = re.compile(r"\s*(#|//)[#/]*(?:\s|$)")
# Among tiles that are words or in quotes, # and // could be cells.
_AFTER_A_ROW = re.compile(
    r"""( *[^\s#/a-z"'][^a-z"']*?) *(?<=[\s,;])((?:# |/[/*]).*[^\W\d]{2}.*|// ?\d+)"""
)
_ROW_PREFIX = re.compile(r" *([^\W\d]{0,8} ?\d{1,3}[^\W\d]?|[A-Za-z]) *(?:[:=]|[|│](?!.*[|│].*\w))")
_R_LABEL = re.compile(r"\[,?(\d+),?\]")  # R prints [,1] and [1,]
_LABEL = re.compile(r"(\D*)(\d{1,3})(\D?)|([ab]?)([a-z])")


@dataclass
class Layout:
    """The rows of one board, and all that was found beside them."""

    rows: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    doubts: list[Question] = field(default_factory=list)
    """Questions that only help to mend a board, and are asked if it fails its checks."""

    def skip(self, line: str, role: str) -> None:
        self.skipped.append((len(self.rows), line))
        note = f"Skipped as a {role}: {quoted(_text_of(line))}."
        self.notes.append("Skipped the comments." if role == "comment" else note)


class _Form:
    """What the rows of a block look like: their separator, their width and their cells."""

    def __init__(self, lines: Sequence[str], options: ReadOptions) -> None:
        self.options = options
        lines = [line for line in lines if not self._is_named_a_title(line)] or [""]
        plain = [line for line in lines if not _COMMENT.match(line) and not _RULER.match(line)]
        lines = plain or lines
        self.separator = _separator_of(lines)
        cells = {line: split(line, self.separator) for line in lines}
        self.width = mode(len(cells[line]) for line in reversed(lines))  # a tie goes to the last
        self.rows = {line: row for line, row in cells.items() if len(row) == self.width}
        self.counts = Counter(cell for line in lines for cell in self.rows.get(line, ()))
        unpadded = (line for line, row in self.rows.items() if not _is_padded(row))
        self._letters = Counter(chain.from_iterable(map(_letters_in, unpadded)))

    def role_of(self, line: str) -> str:
        """Whether a line is a "row", "title", "comment" or "ruler", or else a "doubtful" row."""
        comment = _COMMENT.match(line)
        skipped = "comment" if comment else "title"
        if self._is_named_a_title(line):
            return skipped
        cells = self.rows.get(line) or split(line, self.separator)
        off, size = abs(len(cells) - self.width), SIZE.fullmatch(line)
        if line in self.rows and all(self.counts[cell] > 1 for cell in cells):
            return "row"
        if _RULER.match(line):
            return "ruler" if off > 1 or "─" in line or max(map(len, cells)) > 1 else "row"
        if off <= 1 and _counts_up(cells[len(cells) > 2 :]):
            return "row"  # or labels, which are told by the column under them
        if size and (not size[2] or str(self.width) in size.groups()) and off:
            is_short_row = not self.separator and line.isdecimal() and len(line) > 1
            return "title" if off > 1 and not is_short_row else "doubtful"
        faults, is_unlike = self._faults(line, cells), self._is_unlike(line, cells)
        if comment and not self.options.explains(comment[1]):
            is_no_row = faults > _TYPO or (off > 1 and not self.counts[comment[1]])
            return "comment" if is_unlike or is_no_row else "doubtful"
        if faults > _TYPO and (is_unlike or comment):
            return skipped
        return "doubtful" if faults > 1 else "row"

    def may_be_a_title(self, line: str, is_repeated: bool) -> bool:
        """Whether a first row is words with cells of their own, as a title would be."""
        others = [row for other, row in self.rows.items() if other != line]
        own = set(self.rows.get(line, ())).difference(*others)
        is_odd = is_repeated or (not self.separator and self._has_other_letters(line))
        has_own_words = len(own) > 1 and "".join(own).isalpha() and bool(_WORD.search(line))
        return is_odd and has_own_words and len(others) > 1

    def _faults(self, line: str, cells: list[str]) -> int:
        """How many cells of a line with words are new, missing or too many."""
        tiles = cells if _WORD.search(cells[0]) else cells[1:]  # which may be a label
        counts = self.counts if line in self.rows else self.counts + Counter(cells)
        new = [cell for cell in tiles if cell.strip("0. ") and counts[cell] == 1]
        if not new or not _WORD.search(line):
            return 0
        if len(cells) == 1 or _is_padded(cells):
            return len(new[0].split()) + self.width - 1
        return len(new) + abs(len(cells) - self.width)

    def _is_unlike(self, line: str, cells: list[str]) -> bool:
        """Whether it has spaces or a sort of letter that no row has, or else is far from the rows
        in its width and in all its cells."""
        if not self.separator and " " in cells and not self.counts[" "]:
            return True
        is_far = abs((1 if _is_padded(cells) else len(cells)) - self.width) > 1
        is_new = all(self.counts[cell] <= (line in self.rows) for cell in cells if cell)
        return bool(_WORD.search(line)) and (self._has_other_letters(line) or (is_far and is_new))

    def _has_other_letters(self, line: str) -> bool:
        is_counted = line in self.rows and not _is_padded(self.rows[line])
        is_new = any(self._letters[sort] <= is_counted for sort in _letters_in(line))
        return is_new and len(self.counts) > 1

    def _is_named_a_title(self, line: str) -> bool:
        return _text_of(line) in self.options.ignore or bool(_TITLE.match(line))


def layouts_of(block: str, options: ReadOptions, is_alone: bool) -> list[Layout]:
    """The boards in a block. A title divides two. So does a ruler, or a comment if the first
    board has one too, as long as each board is left with several rows.

    Unless it `is_alone`, a block of words that mostly come once is a heading, and has no rows.
    """
    lines, notes = _without_fringes(block, options)
    form = _Form(lines, options)
    roles = list(map(form.role_of, lines))
    singletons = sum(count == 1 for cell, count in form.counts.items() if cell)
    is_prose = 2 * singletons > form.counts.total()
    is_worded = all(_WORD.search(line) or not line.strip("#=-") for line in lines)
    if is_prose and is_worded and (not is_alone or all(map(_COMMENT.match, lines))):
        roles = ["comment" if _COMMENT.match(line) else "title" for line in lines]
    parts = _parts(roles, {"title", "ruler", *{roles[0]} & {"comment"}})
    if any(sum(roles[at] in ("row", "doubtful") for at in part) < 2 for part in parts):
        parts = _parts(roles, {"title"})
    layouts = [_layout([(lines[at], roles[at]) for at in part], form) for part in parts]
    layouts[0].notes += notes
    return layouts


def split(line: str, separator: str) -> list[str]:
    if separator == _CHARACTERS:
        return _characters(line.strip(PADDING).replace("\u200b", ""))
    if separator == _SPACES:
        cells = _SPACED_CELL.findall(line.strip(PADDING))
    else:
        if separator in "|│" and line.lstrip().startswith(separator):  # a table with borders
            line = line.strip()[1:].removesuffix(separator)
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    stripped = map(str.strip, cells)
    return [each[1:-1] if each[1:] and each[0] + each[-1] in QUOTES else each for each in stripped]


def _characters(text: str) -> list[str]:
    """What a reader takes for single characters, with their accents, vowel signs and joins."""
    if text.isascii():
        return list(text)
    import regex  # most files never need to load it

    return regex.findall(r"\X", text)


def _separator_of(lines: Sequence[str]) -> str:
    """The separator that most lines have. Titles come first, so a tie goes to the later one."""
    counts = Counter[str]()
    for line in reversed(lines[:100]):
        inner = _QUOTED_CELL.sub("a name", line).rstrip(PADDING)
        inner = inner.replace("\t", " ") if re.search(r"\d +\d", inner) else inner  # they align
        found = next((each for each in SEPARATORS if each in inner), None)
        if found or len(inner.split()) > 1 or inner == line.rstrip(" "):  # `2,,,` can't tell
            counts[found or _SPACES * (len(inner.split()) > 1)] += 1
    separator = max(counts, key=lambda each: (counts[each], bool(each)), default=_CHARACTERS)
    is_spaced = any(re.fullmatch(r"\S( \S)+|[A-Z][a-z]+", line) for line in lines)
    is_picture = counts[_CHARACTERS] and len(set(map(len, lines))) == 1 and not is_spaced
    return _CHARACTERS if separator == _SPACES and is_picture else separator  # its spaces are gaps


def _text_of(line: str) -> str:
    return line.strip(PADDING) or _BLANK_ROW


def _letters_in(text: str) -> set[str]:
    """The sorts of letter in a text: capital, small, or of a script that has neither."""
    return {unicodedata.category(each) for each in set(text) if each.isalpha()}


def _is_padded(cells: Sequence[str]) -> bool:
    """Whether it looks like a title that a spreadsheet has filled up with blank cells."""
    return len(cells) > 1 and not any(cells[1:]) and bool(re.search(r" |^[A-Z][a-z]", cells[0]))


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether they go 0 1 2, A B C or V1 V2 V3, or down as the rows of a chessboard do."""
    numbers, frames = list[int](), set[object]()
    for cell in cells:
        if (label := _LABEL.fullmatch(name_in(cell).lower())) is None or len(frames) > 1:
            return False
        frames.add(label.group(1, 3))
        numbers.append(int(label[2] or 26 * (ord(label[4] or "`") - 96) + ord(label[5]) - 96))
    counting = list(range(min(numbers, default=0), max(numbers, default=0) + 1))
    return (
        len(frames) == 1 < len(numbers)
        and counting[0] <= 1
        and numbers in (counting, counting[::-1])
    )


def _without_fringes(block: str, options: ReadOptions) -> tuple[list[str], list[str]]:
    """The lines without labels such as `1:` or `A |` and comments after the rows, and the notes."""
    lines, notes = (_R_LABEL.sub(r"\1", block) if "[,1]" in block else block).split("\n"), []
    if ("#" in block or "/" in block) and not options.explains("#"):
        found = list(map(_AFTER_A_ROW.fullmatch, lines))
        lines = [each[1] if each else line for line, each in zip(lines, found, strict=True)]
        remarks = [each[2] for each in found if each]
        notes += [f"Skipped as comments after the rows: {listed(remarks)}."] * bool(remarks)
    found = list(map(_ROW_PREFIX.match, lines))
    labels = [each[1] for each in found if each]
    if 2 * len(labels) > len(lines) and _counts_up(labels):
        lines = [
            line[each.end() :] if each else line for line, each in zip(lines, found, strict=True)
        ]
        notes.append(f"Skipped as labels: {quoted(' '.join(labels))}.")
    return lines, notes


def _parts(roles: Sequence[str], dividers: set[str]) -> list[range]:
    """The lines' places, cut before each divider that has rows above and below it."""
    rows = [at for at, role in enumerate(roles) if role in ("row", "doubtful")]
    gaps = (range(above + 1, below) for above, below in pairwise(rows))
    cuts = [gap.start for gap in gaps if any(roles[at] in dividers for at in gap)]
    return [range(start, end) for start, end in pairwise([0, *cuts, len(roles)])]


def _layout(part: Sequence[tuple[str, str]], form: _Form) -> Layout:
    layout, texts = Layout(), list[str]()
    for line, role in part:
        if role not in ("row", "doubtful"):
            layout.skip(line, role)
        elif texts or line.strip(PADDING) or not layout.skipped:  # else it pads the title
            texts.append(line)
            layout.rows.append(form.rows.get(line) or split(line, form.separator))
        if role == "doubtful" and line.strip("#. "):
            layout.doubts += _is_it_a_row(line, form.options)
    if not texts:
        return layout
    if form.may_be_a_title(texts[0], texts.count(texts[0]) > 1):
        layout.questions += _is_it_a_row(texts[0], form.options)
    indents = {len(text) - len(text.lstrip(WHITE)) for text in texts}
    if form.separator:
        _cut_blank_ends(layout)
        _cut_labels(layout, form)
    elif len(indents) > 1:
        layout.rows = [_characters(text[min(indents) :]) for text in texts]
        layout.notes.append("The spaces at the ends of the rows were read as empty cells.")
    if not all(map(any, layout.rows[2:-2])):  # as between two boards on a sheet
        layout.questions += _is_it_a_row("", form.options)
    layout.questions += _is_it_one_board(layout.rows, form.options)
    blank = [number for number, row in enumerate(layout.rows, 1) if not any(row)]
    layout.notes += [f"Row {number} has only blank cells, and is an empty row." for number in blank]
    return layout


def _is_it_a_row(line: str, options: ReadOptions) -> list[Question]:
    text = _text_of(line)
    asked = (
        f"Is the line {quoted(text)} a row?" if line else "Is the blank row a part of the board?"
    )
    return [] if _is_kept(text, options) else [line_question(asked, text, "a row")]


def _is_it_one_board(rows: list[list[str]], options: ReadOptions) -> list[Question]:
    """A sheet may have boards side by side, or start each row with the number of its level."""
    first, *others = list(zip(*rows, strict=False)) or [()]
    runs = [list(run) for _, run in groupby(first)]
    is_numbered = all(len(run) > 2 for run in runs) and _counts_up([run[0] for run in runs])
    is_numbered &= "0" not in first  # as the edge of a shape may be
    signs = {"blank column": not all(map(any, others[1:-2])), "first column": is_numbered}
    return [
        Question(
            f"The {name} may divide several boards, which is not read. Is this one board?",
            f"If it is, use --tile '{name}'. If not, put a blank line between the boards instead.",
            (Answer("It is one board", "keep", (name,)),),
        )
        for name, is_there in signs.items()
        if is_there and not _is_kept(name, options)
    ]


def _is_kept(text: str, options: ReadOptions) -> bool:
    return text in options.keep or OURS in options.keep or name_in(text) in options.tile


def _cut_blank_ends(layout: Layout) -> None:
    """Blank cells to the right and below are no part of a board, unless they ring it."""
    rows = layout.rows
    if any(rows[0]) and not any(rows[-1]):
        del rows[max(at for at, row in enumerate(rows, 1) if any(row)) :]
        layout.notes.append("Skipped the blank rows at the end. Write . to keep them.")
    width = max((at for row in rows for at, cell in enumerate(row, 1) if cell), default=0)
    if len(set(map(len, rows))) > 1:
        if all(all(row[:width]) for row in rows):  # else a blank at the end may be a cell
            layout.rows = [row[:width] for row in rows]
    elif len(rows[0]) > width and any(row[0] for row in rows):
        layout.rows = [row[:width] for row in rows]
        layout.notes.append("Skipped the blank cells at the end of each row. Write . to keep them.")


def _cut_labels(layout: Layout, form: _Form) -> None:
    """Labels count up. They are certain around a blank corner, or if they are letters and the
    tiles are not, or the reverse. Others could be tiles, so the user is asked."""
    options, (head, *body) = form.options, layout.rows
    if len(body) < 2 or not all(layout.rows) or _is_kept(LABELS, options):
        return
    left = [row[0] for row in body]
    if len(head) == len(body[-1]) - 1 and _counts_up(left):  # the corner was left out
        head = ["", *head]
    is_framed = _counts_up(left) and _counts_up(head[1:])
    is_half_framed = not head[0] and (_counts_up(left) or _counts_up(head[1:]))  # by a typo?
    top = is_framed or is_half_framed or _counts_up(head)
    side = is_framed or is_half_framed or (not top and _counts_up([head[0], *left]))
    labels = head[side:] * top + [head[0], *left][top:] * side
    has_corner = is_framed and (head[0] in ("", "#") or min(len(head[0]), len(body)) > 2)
    if not has_corner and len(labels) < _FEWEST_LABELS * max(top + side, 1):
        return
    inner = [row[side:] for row in [head, *body][top:]]
    tiles = {cell[0].isalpha() for row in inner for cell in row if cell.strip("0.")}
    are_unlike = not is_half_framed and any(each[0].isalpha() not in tiles for each in labels[1:])
    is_settled = has_corner or are_unlike or LABELS in options.ignore
    if not is_settled and labels[-1] in options.tile:
        return
    is_as_pandas = top != side and form.separator != _SPACES and labels[:4] == list("0123")
    if len(head) == len(body[-1]) and (is_settled or is_as_pandas):
        layout.rows = inner
        layout.skipped = [(max(above - top, 0), line) for above, line in layout.skipped]
        layout.skipped += [(0, " ".join(head))] * top
        layout.notes.append(f"Skipped as labels: {quoted(' '.join(labels))}.")
    if not is_settled:
        question = Question(
            f"{quoted(' '.join(labels))} count up. Are they labels or tiles?",
            f"If they are labels, use --ignore {LABELS}. If not, use --tile {typed(labels[-1])}.",
            (Answer("Labels", "ignore", (LABELS,)), Answer("Tiles", "keep", (LABELS,))),
        )
        is_likely = top and side and min(len(head) - 1, len(body)) >= _FEWEST_LABELS
        (layout.questions if is_likely else layout.doubts).append(question)
