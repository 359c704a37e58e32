"""The layout of a block of text: which of its lines are rows, and which of their cells are labels.

It goes by the form of the lines, and never by whether the tiles pair up. A line is skipped only
if no single typo could have made it out of a row. One that may be a row stays one, and leaves a
*doubt*: a question that is asked if the board then fails its checks.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from statistics import mode

from engine.inputs import InputError
from engine.lianliankan.formats.marks import name_in
from engine.lianliankan.formats.questions import Answer, Question, ReadOptions, typed
from engine.text import listed, quoted

SEPARATORS = ";|│,\t\N{FULLWIDTH SEMICOLON}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}"
"""If a line has several, the first of these is its separator."""
WHITE = " \t\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"
PADDING = SEPARATORS + WHITE
QUOTES = ('""', "''", "“”", "\N{LEFT SINGLE QUOTATION MARK}’")
LABELS = "labels"
"""What `--ignore` calls a first row or column that counts up."""
NUMBERED_TITLE = (
    r"(?i:[-=#/*\[( ]*+(?:(?:level|stage|board|map|puzzle|round|关卡)[ _#]*\d+|第.{1,4}关|sep=)"
    rf"(?: of \d+| *[-–:(].*|[-=*\]) ]*)[{PADDING}]*(?=\n|\Z))"
)
SIZE = re.compile(rf" *#?([1-9]\d*)(?:[.):]|[{PADDING}xX×*]+(\d+)(?: \d+)?)? *")

_SPACES, _CHARACTERS = " ", ""  # in place of a separator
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

    def skip(self, line: str, role: str) -> None:
        self.skipped.append((len(self.rows), line))
        note = f"Skipped as a {role}: {quoted(line.strip(PADDING))}."
        note = "Skipped the comments." if role == "comment" else note
        self.notes.append(note)


class _Form:
    """What the rows of a block look like: their separator, their width and their cells."""

    def __init__(self, lines: Sequence[str], options: ReadOptions) -> None:
        self.options = options
        lines = [line for line in lines if not self._is_surely_a_title(line)] or [""]
        plain = [line for line in lines if not _COMMENT.match(line) and not _RULER.match(line)]
        self.separator = _separator_of(plain or lines)
        cells = [(line, split(line, self.separator)) for line in plain or lines]
        self.width = mode(len(row) for _, row in reversed(cells))  # a tie goes to the last
        rows = [(line, row) for line, row in cells if len(row) == self.width]
        self.rows = dict(rows)
        self._counts = Counter(chain.from_iterable(row for _, row in rows))
        self._singletons = {cell for cell, count in self._counts.items() if count == 1}
        unpadded = (line for line, row in rows if not _is_padded(row))
        self._letters = Counter(chain.from_iterable(map(_letters_in, unpadded)))
        self.is_prose = 2 * sum(map(bool, self._singletons)) > sum(len(row) for _, row in rows)

    def role_of(self, line: str) -> str:
        """Whether a line is a "row", "title", "comment" or "ruler", or else "doubtful"."""
        comment, is_own = _COMMENT.match(line), line in self.rows
        if is_own and self._singletons.isdisjoint(self.rows[line]):
            return "row"
        if self._is_surely_a_title(line):
            return "comment" if comment else "title"
        cells, size = split(line, self.separator), SIZE.fullmatch(line)
        off = abs(len(cells) - self.width)
        if _RULER.match(line):
            return (
                "row" if off <= 1 and "─" not in line and len(max(cells, key=len)) == 1 else "ruler"
            )
        if off <= 1 and (_counts_up(cells) or _counts_up(cells[1:])):
            return "row"  # or labels, which are told by the column under them
        if size and (not size[2] or str(self.width) in size.groups()) and not is_own:
            is_short_row = not self.separator and line.isdecimal() and len(line) > 1
            return "title" if off > 1 and not is_short_row else "doubtful"
        faults, is_unlike = self._faults(line, cells) if _WORD.search(line) else (0, False)
        is_unlike |= (
            not self.separator and not self._counts[" "] and bool(re.match(r"\W+ \w", line))
        )
        if comment and not self.options.explains(comment[1]):
            is_no_row = off > 1 and not self._counts[comment[1]]
            return "comment" if is_unlike or is_no_row or faults > _TYPO else "doubtful"
        if faults > _TYPO and (is_unlike or comment):
            return "comment" if comment else "title"
        return "doubtful" if faults > 1 else "row"

    def _faults(self, line: str, cells: list[str]) -> tuple[int, bool]:
        """How many of a line's cells no row has, are missing or are too many, and whether it is
        unlike the rows: in its sort of letters, or in its width and all its cells."""
        own, is_own, is_padded = Counter(cells), line in self.rows, _is_padded(cells)
        elsewhere = {cell: self._counts[cell] - is_own * own[cell] for cell in own if cell}
        unlabelled = cells if _WORD.search(cells[0]) else cells[1:]
        new = [
            each for each in unlabelled if each.strip("0. ") and own[each] + elsewhere[each] == 1
        ]
        off = abs(len(cells) - self.width)
        if len(cells) == 1 or is_padded:
            new, off = " ".join(new).split(), self.width - 1
        is_counted = is_own and not is_padded
        is_foreign = any(self._letters[sort] <= is_counted for sort in _letters_in(line))
        is_apart = off > 1 and not any(elsewhere.values())
        return len(new) + off if new else 0, (is_foreign and len(self._counts) > 1) or is_apart

    def _is_surely_a_title(self, line: str) -> bool:
        comment, ignored = _COMMENT.match(line), self.options.ignore
        is_ignored = line.strip(PADDING) in ignored or (comment and comment[1] in ignored)
        return bool(is_ignored or _TITLE.match(line))


def layouts_of(block: str, options: ReadOptions, is_alone: bool) -> list[Layout]:
    """The boards in a block. A title divides two. So does a ruler, or a comment if the first
    board has one too, as long as each board is left with several rows.

    Unless it `is_alone`, a block of words that mostly come once is a heading, and has no rows.
    """
    lines, notes = _without_fringes(block, options)
    form = _Form(lines, options)
    roles = list(map(form.role_of, lines))
    is_worded = all(_WORD.search(line) or not line.strip("#=-") for line in lines)
    if form.is_prose and is_worded and (not is_alone or all(map(_COMMENT.match, lines))):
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
        if role == "doubtful" and line not in form.options.keep and line.strip("#. "):
            text = line.strip(PADDING)
            answers = Answer("It is a row", "keep", (line,)), Answer("Skip it", "ignore", (text,))
            advice = f"If it is not, remove it or use --ignore {typed(text)}."
            layout.doubts.append(Question(f"Is the line {quoted(text)} a row?", advice, answers))
    if form.separator == _CHARACTERS:
        _keep_leading_gaps(layout, texts)
    elif texts:
        _cut_blank_ends(layout)
        _cut_labels(layout, form)
    blank = [number for number, row in enumerate(layout.rows, 1) if not any(row)]
    layout.notes += [f"Row {number} has only blank cells, and is an empty row." for number in blank]
    return layout


def _keep_leading_gaps(layout: Layout, texts: Sequence[str]) -> None:
    """In rows of characters, spaces at the start are empty cells if they make the rows equal."""
    indents = {len(text) - len(text.lstrip(WHITE)) for text in texts}
    if len(indents) > 1:
        layout.rows = [_characters(text[min(indents) :]) for text in texts]
        layout.notes.append("The spaces at the ends of the rows were read as empty cells.")
        if len(set(map(len, layout.rows))) > 1:
            raise InputError(
                "Some rows start with spaces, which may or may not be empty cells. "
                "Write . for an empty cell, or take the spaces out."
            )


def _cut_blank_ends(layout: Layout) -> None:
    """Blank cells to the right and below are no part of a board, unless they ring it."""
    rows = layout.rows
    if any(rows[0]) and not any(rows[-1]):
        del rows[max(at for at, row in enumerate(rows, 1) if any(row)) :]
        layout.notes.append("Skipped the blank rows at the end. Write . to keep them.")
    if all(row and row[-1] for row in rows):
        return
    width = max((at for row in rows for at, cell in enumerate(row, 1) if cell), default=0)
    if len(set(map(len, rows))) > 1:
        if all(all(row[:width]) for row in rows):  # else a blank at the end may be a cell
            layout.rows = [row[:width] for row in rows]
    elif len(rows[0]) > width and any(row[0] for row in rows):
        layout.rows = [row[:width] for row in rows]
        layout.notes.append(
            "Skipped the blank cells at the end of every row. Write . to keep them."
        )


def _cut_labels(layout: Layout, form: _Form) -> None:
    """Labels count up. They are certain around a blank corner, or if they are letters and the
    tiles are not, or the reverse. Others could be tiles, so the user is asked."""
    options, (head, *body) = form.options, layout.rows
    if len(body) < 2 or not all(layout.rows) or LABELS in options.keep:
        return
    left = [row[0] for row in body]
    if len(head) == len(body[-1]) - 1 and _counts_up(left):  # the corner was left out
        head = ["", *head]
    is_framed = _counts_up(left) and _counts_up(head[1:])
    is_half_framed = not head[0] and (_counts_up(left) or _counts_up(head[1:]))  # by a typo?
    top = is_framed or is_half_framed or _counts_up(head)
    side = is_framed or is_half_framed or (not top and _counts_up([head[0], *left]))
    labels = head[side:] * top + [head[0], *left][top:] * side
    has_corner = is_framed and (head[0] in ("", "#") or len(head[0]) > 2)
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
