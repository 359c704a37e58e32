"""The layout of a block of text: which of its lines are rows, and which of their cells are labels.

It goes by the form of the lines, and never by whether the tiles pair up. A line is skipped only
if no single typo could have made it out of a row. One that may be a row stays one, and leaves a
*doubt*: a question that is asked if the board then fails its checks.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, takewhile
from string import ascii_lowercase
from typing import NamedTuple

from engine.inputs import InputError
from engine.lianliankan.formats.marks import ELIDED, name_in
from engine.lianliankan.formats.questions import MAX_ROWS, Answer, Question, ReadOptions, typed
from engine.text import counted, listed, quoted

SEPARATORS = "\t;|│,\N{FULLWIDTH SEMICOLON}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}"
"""If a line has several, the first of these is its separator."""
WHITE = " \t\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"
PADDING = SEPARATORS + WHITE
QUOTES = ('""', "''", "“”", "\N{LEFT SINGLE QUOTATION MARK}’")
LABELS = "labels"
"""What `--ignore` calls a first row or column that counts up."""
WORD = re.compile(r"[^\W\d_]{2}")
NUMBERED_TITLE = re.compile(
    rf"""(?i)[-=#/*\[( ]*+ (?: (?:level|stage|board|map|puzzle|round|关卡)[ _#]*\d+
                           | 第.{{1,4}}关 | sep= )
         (?:[ ]of[ ]\d+ | [ ]*[-–:(].* | [-=*\]) ]*) [{PADDING}]* $""",
    re.VERBOSE | re.MULTILINE,
)

_SPACES, _CHARACTERS = " ", ""  # in place of a separator
_TYPO = 2  # one typo leaves at most so many cells without a twin, or missing, or too many
_FEWEST_LABELS = 3  # two could as well be a row with a typo
_QUOTED = "|".join(f"{left}[^{right}]*{right}" for left, right in map(tuple, QUOTES))
_QUOTE = re.compile(f"[{''.join(QUOTES)}]")
_QUOTED_CELL = re.compile(rf"(?<![^{PADDING}])(?:{_QUOTED})(?![^{PADDING}])")
_SPACED_CELL = re.compile(rf"(?:{_QUOTED})(?!\S)|\S+")
_IN_A_FRAME = re.compile(r" *[|│] *(?:[^\s|│,;]++ *+){3,}[|│] *")  # | 1 2 3 |
_RULER = re.compile(r"[|:+ ]*+[-=]{3}[-=|:+ ]*|[ ─-╿]*─[ ─-╿]*")
_COMMENT = re.compile(r"\s*(#|//)[#/]*(?:\s|$)")
_AFTER_A_ROW = re.compile(rf"(?<=[ \t,;])(?:/[/*] ?[^\s,;]|# [^#]*?{WORD.pattern}).*")
_SIZE = re.compile(rf"#?([1-9]\d*)(?:[.):]|[{PADDING}xX×*]+(\d+)(?: \d+)?)?")
_R_LABEL = re.compile(r"\[(?:,(\d+)|(\d+),)\]")  # R prints a matrix with [,1] and [1,]
_ROW_PREFIX = re.compile(
    r"""[ ]* ( [^\W\d]{0,8} [ ]? \d{1,3} [^\W\d]? | [A-Za-z] ) [ ]*
        (?: [:=] | [|│] (?= [^|│]* [|│]? [ ]* $ ) )  # a bar, if it is no separator
        (?= .*? \S [ ,\t]+ \S )""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"(\D*)(\d{1,3})(\D?)")
_COLUMN_LETTERS = [first + last for first in ("", "a", "b") for last in ascii_lowercase]


Line = tuple[str, str]
"""A line's text and its role: "row", "doubtful" (and so a row), "title", "comment" or "ruler"."""
_ROWS = ("row", "doubtful")


@dataclass
class Layout:
    """The rows of one board, and all that was found beside them."""

    rows: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    doubts: list[Question] = field(default_factory=list)


class _Difference(NamedTuple):
    """How a line differs from the rows."""

    width: int
    """By so many cells it is longer or shorter."""
    foreign: list[str]
    """Its words and letters that look like no tile."""
    faults: int
    """Its cells that no row has, and those that are missing or too many."""
    shares_a_cell: bool


class Form:
    """What the rows of a block look like: their separator, their width and their cells."""

    def __init__(self, lines: Sequence[str], options: ReadOptions) -> None:
        self.options = options
        lines = [line for line in lines if not self._is_surely_a_title(line)]
        plain = [line for line in lines if not _COMMENT.match(line) and not _RULER.fullmatch(line)]
        whole = plain or lines
        bare = list(map(_without_comment, whole))
        texts = whole if bare != whole and self._has_hash_cells(whole, bare) else bare
        self.separator = _separator_of(texts)
        cells = {text: split(text, self.separator) for text in texts}
        widths = Counter(len(cells[text]) for text in reversed(texts))  # a tie goes to the last
        self.width = max(widths, key=widths.__getitem__, default=0)
        self.height = widths[self.width] if plain else 0
        self._cells = {text: row for text, row in cells.items() if len(row) == self.width}
        self._rows = [cells[text] for text in texts if text in self._cells]
        self._counts = Counter(chain.from_iterable(self._rows))
        self._singletons = {cell for cell, count in self._counts.items() if count == 1}

    def cells_of(self, line: str) -> list[str]:
        """A line's cells. A comment after them is left out only if a whole row stands before it."""
        cells = self._cells.get(line) or self._cells.get(_without_comment(line))
        return cells or split(line, self.separator)

    def role_of(self, line: str, rows_below: int, is_own: bool = True) -> str:
        """What a line is, in this block or, unless `is_own`, in the one beside it."""
        comment, cells = _COMMENT.match(line), self.cells_of(line)
        is_counted = is_own and len(cells) == self.width and not comment
        if (
            self.height
            and is_counted
            and line in self._cells
            and self._singletons.isdisjoint(cells)
        ):
            return "row"
        if self._is_surely_a_title(line):
            return "comment" if comment else "title"
        difference = self._difference(cells, is_counted)
        if _RULER.fullmatch(line):
            are_dashes = "─" not in line and all(len(cell) == 1 for cell in cells)
            return "row" if are_dashes and difference.width <= 1 else "ruler"
        if is_own and difference.width <= 1 and (counts_up(cells) or counts_up(cells[1:])):
            return "row"  # or labels, which are told by the column under them
        if comment:
            return self._role_after_mark(line, comment[1], difference)
        is_size, has_word = self._is_size(line, rows_below), WORD.search(line)
        is_apart = not difference.shares_a_cell and (difference.width or _is_padded_title(cells))
        is_prose = difference.foreign or (has_word and is_apart)
        if (is_prose and difference.faults > _TYPO) or (is_size and difference.width > 1):
            return "title"
        return "doubtful" if is_size or (has_word and difference.faults > 1) else "row"

    def _role_after_mark(self, line: str, mark: str, difference: _Difference) -> str:
        """What a line is that starts with # or //, which could also be a cell."""
        if difference.faults > _TYPO and WORD.search(line):
            return "comment"
        if self.options.explains(mark):
            return "row"
        if self.separator == _CHARACTERS:  # where a space would be a cell
            has_words = WORD.search(line) if self._counts[" "] else re.search(r" \w", line)
        else:
            has_words = WORD.search(" ".join(difference.foreign)) if any(self._styles) else None
        is_no_row = difference.width > 1 and not self._counts[mark]
        return "comment" if has_words or is_no_row else "doubtful"

    def _difference(self, cells: list[str], is_counted: bool) -> _Difference:
        """If the line `is_counted` among the rows, it is compared with the others only."""
        is_padded = self.separator != _CHARACTERS and _is_padded_title(cells)
        own, width = Counter(cells), abs(len(cells) - self.width)
        elsewhere = {cell: self._counts[cell] - is_counted * own[cell] for cell in own}
        styles = self._styles - _styles([cells]) if is_counted and not is_padded else self._styles
        foreign = [cell for cell in cells if _style(cell) not in ("", "number", *styles)]
        is_alone = is_padded or len(cells) == 1
        unlabelled = cells if is_alone or cells[:1] == foreign[:1] else cells[1:]
        new = [cell for cell in unlabelled if _style(cell) and own[cell] + elsewhere[cell] == 1]
        faults = len(" ".join(new).split()) + self.width - 1 if is_alone else len(new) + width
        shares_a_cell = any(elsewhere[cell] for cell in cells if cell)
        return _Difference(width, foreign, faults if new else 0, shares_a_cell)

    @cached_property
    def _styles(self) -> Counter[str]:
        return _styles(row for row in self._rows if not _is_padded_title(row))

    def _is_surely_a_title(self, line: str) -> bool:
        comment, ignored = _COMMENT.match(line), self.options.ignore
        is_ignored = line.strip(PADDING) in ignored or (comment and comment[1] in ignored)
        return bool(is_ignored or NUMBERED_TITLE.match(line))

    def _is_size(self, line: str, rows_below: int) -> bool:
        """Whether it is the size of the board below it, or a lone number such as a level's."""
        size = _SIZE.fullmatch(line.strip())
        if size and size[2]:
            return {size[1], size[2]} == {str(rows_below), str(self.width)}
        is_short_row = self.separator == _CHARACTERS and len(line) > 1 and self._styles["number"]
        return bool(size) and not is_short_row

    def _has_hash_cells(self, whole: Sequence[str], bare: Sequence[str]) -> bool:
        """Whether the # in `cat # owl` is a cell: the tiles are words, and the rows are equal."""
        separator = _separator_of(whole)
        rows = [split(line, separator) for line in whole]
        if "#" in self.options.ignore or not any("#" in row for row in rows):
            return False
        has_words = any(WORD.search(line) and not line.isupper() for line in bare)
        are_equal = max(map(len, rows)) - min(map(len, rows)) <= 1
        return are_equal and (has_words or self.options.explains("#"))


form_of = lru_cache(maxsize=4)(Form)  # a block is looked at as a heading first


def layouts_of(texts: Sequence[str], options: ReadOptions) -> list[Layout]:
    """The boards in a block. A title divides two. So does a ruler, or a comment if the first
    board has one too, as long as each board is left with several rows."""
    texts, prefixes = _without_prefixes(texts)
    form = form_of(tuple(texts), options)
    lines = [(text, form.role_of(text, _below(form, texts, at))) for at, text in enumerate(texts)]
    parts = _parts(lines, {"title", "ruler", *{lines[0][1]} & {"comment"}})
    if any(sum(role in _ROWS for _, role in part) < 2 for part in parts):
        parts = _parts(lines, {"title"})
    layouts = [_layout(part, form, prefixes) for part in parts]
    layouts[0].notes += [_labels_note("rows", prefixes)] * bool(prefixes)
    return layouts


def headings_in(texts: Sequence[str], board: Form) -> list[Line]:
    """The lines of a block, if none could be a row of the board beside it. Else none."""
    lines = [(text, board.role_of(text, board.height, is_own=False)) for text in texts]
    is_worded = len(texts) == 1 or any(map(WORD.search, texts))
    return lines if is_worded and not any(role in _ROWS for _, role in lines) else []


def notes_on(skipped: Sequence[Line]) -> list[str]:
    comments = sum(role == "comment" for _, role in skipped)
    others = ((text.strip(PADDING), role) for text, role in skipped if role != "comment")
    notes = [
        f"Skipped as a {role}" + f": {quoted(text)}" * bool(text) + "." for text, role in others
    ]
    return [f"Skipped {counted(comments, 'comment line')}."] * bool(comments) + notes


def split(line: str, separator: str) -> list[str]:
    if separator == _CHARACTERS:
        line = line.strip(PADDING).replace("\u200b", "")
        return _characters(line)
    if separator == _SPACES:
        line = line.strip(PADDING)
        return (
            list(map(_unquoted, _SPACED_CELL.findall(line)))
            if _QUOTE.search(line)
            else line.split()
        )
    if separator in "|│" and line.lstrip().startswith(separator):  # a table with borders
        line = line.strip()[1:].removesuffix(separator)
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [_unquoted(cell.strip()) for cell in cells]


def counts_up(cells: Sequence[str]) -> bool:
    """Whether they go 0 1 2, A B C or V1 V2 V3, or down as the rows of a chessboard do."""
    labels = [name_in(cell).lower() for cell in cells] if len(set(cells)) == len(cells) else []
    if len(labels) < 2 or labels == _COLUMN_LETTERS[: len(labels)]:
        return len(labels) > 1
    matches = [match for label in labels if (match := _NUMBERED.fullmatch(label))]
    if len(matches) < len(labels) or len({match.group(1, 3) for match in matches}) > 1:
        return False
    numbers = [int(match[2]) for match in matches]
    counting = list(range(min(numbers), min(numbers) + len(numbers)))
    return min(numbers) <= 1 and numbers in (counting, counting[::-1])


def _separator_of(lines: Sequence[str]) -> str:
    """The separator that most lines have. Titles come first, so a tie goes to the later one."""
    lines = lines[: 2 * MAX_ROWS]
    found = [_separator_in(line) for line in lines]
    counts = Counter(each for each in reversed(found) if each is not None)
    separator = max(counts, key=lambda each: (counts[each], bool(each)), default=_CHARACTERS)
    unspaced = (line for line, each in zip(lines, found, strict=True) if each == _CHARACTERS)
    is_picture = len(set(map(len, lines))) == 1 and not all(line.istitle() for line in unspaced)
    is_picture &= not any(re.fullmatch(r"\S( \S)+", line) for line in lines)
    return _CHARACTERS if separator == _SPACES and is_picture else separator  # its spaces are gaps


def _separator_in(line: str) -> str | None:
    """None if the line can't tell: `2,,,` could be a row of a sheet, or a padded one of digits."""
    plain = _QUOTED_CELL.sub("name", line) if _QUOTE.search(line) else line
    inner = plain.rstrip(PADDING)
    if _IN_A_FRAME.fullmatch(plain):
        return _SPACES
    for separator in SEPARATORS:
        if separator in inner and not (separator == "\t" and _tabs_only_align(inner)):
            return separator
    if len(inner.split()) > 1 or plain != line:
        return _SPACES
    return _CHARACTERS if len(inner) == len(plain.rstrip(" ")) else None


def _tabs_only_align(line: str) -> bool:
    """Whether tabs follow commas, or stand among numbers or letters that have spaces too."""
    if re.search(r"[,;]\t|\t[,;]", line):
        return True
    has_spaced_cells = any(len(cell.split()) > 1 for cell in line.split("\t"))
    return has_spaced_cells and all(len(word) == 1 or word[1:].isdecimal() for word in line.split())


def _characters(text: str) -> list[str]:
    """What a reader takes for single characters, with their accents, vowel signs and joins."""
    if text.isascii():
        return list(text)
    import regex  # most files never need to load it

    return regex.findall(r"\X", text)


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] + cell[-1] in QUOTES else cell


def _without_comment(line: str) -> str:
    found = _AFTER_A_ROW.search(line) if "#" in line or "/" in line else None
    if not found or any(
        each.start() < found.start() < each.end() for each in _QUOTED_CELL.finditer(line)
    ):
        return line
    return line[: found.start()].rstrip(" \t")


@lru_cache(maxsize=4096)
def _style(cell: str) -> str:
    """A cell's look, such as "number" or "capital letter". Zero and symbols have none."""
    if not any(map(str.isalpha, cell)):
        return "number" if any(map(str.isdigit, cell)) and name_in(cell) != "0" else ""
    case = "capital" if cell.isupper() else "titled" if cell[0].isupper() else "small"
    return f"{case} {'word' if len(cell) > 1 else 'letter'}"


def _styles(rows: Iterable[Sequence[str]]) -> Counter[str]:
    return Counter(_style(cell) for row in rows for cell in row)


def _is_padded_title(cells: Sequence[str]) -> bool:
    """Whether it looks like a title that a spreadsheet has filled up with blank cells."""
    is_alone = len(cells) > 1 and not any(cells[1:])
    return is_alone and bool(WORD.search(cells[0])) and (" " in cells[0] or cells[0].istitle())


def _below(form: Form, texts: Sequence[str], at: int) -> int:
    """How many rows follow a line, if it could be their size."""
    below = texts[at + 1 : at + 1 + MAX_ROWS] if _SIZE.fullmatch(texts[at].strip()) else []
    return len(list(takewhile(lambda text: len(form.cells_of(text)) == form.width, below)))


def _parts(lines: Sequence[Line], dividers: set[str]) -> list[list[Line]]:
    """The lines, cut before each divider that has rows above and below it."""
    last_row = max((at for at, (_, role) in enumerate(lines) if role in _ROWS), default=0)
    parts, has_rows = [list[Line]()], False
    for at, (text, role) in enumerate(lines):
        if role in dividers and has_rows and at < last_row:
            parts.append([])
            has_rows = False
        parts[-1].append((text, role))
        has_rows |= role in _ROWS and bool(text.strip(PADDING))
    return parts


def _layout(part: Sequence[Line], form: Form, prefixes: Sequence[str]) -> Layout:
    layout, texts, skipped, remarks = Layout(), list[str](), list[Line](), list[str]()
    for text, role in part:
        if not text.strip(PADDING) and skipped and not texts and part[-1][0].strip(PADDING):
            role = "blank row under the title"
        if role not in _ROWS:
            skipped.append((text, role))
            layout.skipped.append((len(texts), text))
            continue
        texts.append(text)
        layout.rows.append(form.cells_of(text))
        if (bare := _without_comment(text)) != text and layout.rows[-1] == form.cells_of(bare):
            remarks.append(text[len(bare) :])
        if role == "doubtful" and text not in form.options.keep and text.strip("#. "):
            layout.doubts.append(_line_question(text))
    layout.notes += notes_on(skipped)
    layout.notes += [f"Skipped as comments after the rows: {listed(remarks)}."] * bool(remarks)
    is_elided = len(texts) > 2 and all("..." in row for row in layout.rows)  # as pandas prints
    if is_elided and not form.options.explains("..."):
        raise InputError(ELIDED)
    if form.separator == _CHARACTERS:
        _keep_leading_gaps(layout, texts)
    elif texts:
        _cut_blank_ends(layout)
        _cut_labels(layout, form, len(prefixes))
    blank = [number for number, row in enumerate(layout.rows, 1) if not any(row)]
    layout.notes += [f"Row {number} has only blank cells, and is an empty row." for number in blank]
    return layout


def _line_question(line: str) -> Question:
    text = line.strip(PADDING)
    return Question(
        f"Is the line {quoted(text)} a row of the board?",
        f"If it is not, remove it or use --ignore {typed(text)}.",
        (Answer("It is a row", "keep", (line,)), Answer("Skip it", "ignore", (text,))),
    )


def _keep_leading_gaps(layout: Layout, texts: Sequence[str]) -> None:
    """In rows of characters, spaces at the start are empty cells if they make the rows equal."""
    indents = [len(text) - len(text.lstrip(WHITE)) for text in texts]
    if len(set(indents)) < 2:
        return
    rows = [_characters(text[min(indents) :]) for text in texts]
    if len(set(map(len, rows))) == 1:
        layout.rows = rows
        layout.notes.append("The spaces at the ends of the rows were read as empty cells.")
    elif max(indents) - min(indents) > 1 or len(set(map(len, layout.rows))) > 1:
        raise InputError(
            "Some rows start with spaces, which may or may not be empty cells. "
            "Write . for an empty cell, or take the spaces out."
        )
    else:
        layout.notes.append("A space at the start of a row was skipped. Write . for an empty cell.")


def _cut_blank_ends(layout: Layout) -> None:
    """Blank cells to the right and below are no part of a board, unless they ring it."""
    rows = layout.rows
    if any(rows[0]) and not any(rows[-1]):
        del rows[max(at for at, row in enumerate(rows, 1) if any(row)) :]
        layout.notes.append("Skipped the blank rows at the end. Write . to keep them.")
    if all(row and row[-1] for row in rows):
        return
    width = max((at for row in rows for at, cell in enumerate(row, 1) if cell), default=0)
    widths = set(map(len, rows))
    if len(widths) > 1:
        is_full = all(all(row[:width]) for row in rows)  # else a blank at the end may be a cell
        layout.rows = [row[:width] for row in rows] if is_full else rows
    elif len(rows[0]) > width and any(row[0] for row in rows):
        layout.rows = [row[:width] for row in rows]
        layout.notes.append(
            "Skipped the blank cells at the end of every row. Write . to keep them."
        )


def _without_prefixes(lines: Sequence[str]) -> tuple[Sequence[str], list[str]]:
    """The lines without labels such as `1:`, `row1=` or `A |`, and those labels."""
    lines = [_R_LABEL.sub(r"\1\2", line) if "[" in line else line for line in lines]
    found = {at: prefix for at, line in enumerate(lines) if (prefix := _ROW_PREFIX.match(line))}
    labels = [prefix[1] for prefix in found.values()]
    if 2 * len(found) <= len(lines) or not counts_up(labels):
        return lines, []
    return [
        line[found[at].end() :] if at in found else line for at, line in enumerate(lines)
    ], labels


def _cut_labels(layout: Layout, form: Form, prefixed_rows: int) -> None:
    """Labels count up. They are certain on both sides of a corner that is no cell, or where they
    look unlike the tiles. Others could be tiles, so the user is asked."""
    options, (head, *body) = form.options, layout.rows
    if len(body) < 2 or not all(body) or LABELS in options.keep:
        return
    left = [row[0] for row in body]
    if len(head) == len(body[-1]) - 1 and counts_up(head) and counts_up(left):
        head = ["", *head]  # the corner was left out
    corner, top = head[0], head[1:]
    if not any(map(counts_up, (top, left, head, [corner, *left]))):
        return
    inner = _styles(row[1:] for row in body)

    def are_unlike(labels: Sequence[str], tiles: Counter[str]) -> bool:
        styles = set(map(_style, labels)) - {""}
        return len(labels) >= _FEWEST_LABELS and not any(tiles[style] for style in styles)

    sides, labels = (True, True), top if counts_up(top) else left
    if counts_up(top) and counts_up(left):
        is_word = WORD.search(corner) and not inner[_style(corner)]
        is_certain = is_word or corner in ("", "#") or are_unlike([*top, *left], inner)
    elif counts_up(head):
        sides, labels = (True, False), head
        is_certain = prefixed_rows == len(body) or are_unlike(head, inner + _styles([left]))
    elif counts_up([corner, *left]):
        sides, labels = (False, True), [corner, *left]
        is_certain = are_unlike(labels, inner + _styles([top]))
    elif not corner and counts_up(labels):  # the other side may have a typo
        is_certain = False
    else:
        return
    if not is_certain and labels[-1] in options.tile:
        return
    question = Question(
        f"{quoted(' '.join(labels))} count up. Are they labels or tiles?",
        f"If they are labels, use --ignore {LABELS}. If not, use --tile {typed(labels[-1])}.",
        (Answer("Labels", "ignore", (LABELS,)), Answer("Tiles", "keep", (LABELS,))),
    )
    is_as_pandas = not all(sides) and form.separator != _SPACES and labels[:4] == list("0123")
    is_settled = is_certain or LABELS in options.ignore
    if len(head) == len(body[-1]) and (is_settled or is_as_pandas):
        _skip_labels(layout, [head, *body], *sides)
    if not is_settled:
        is_likely = all(sides) and min(len(top), len(left)) >= _FEWEST_LABELS
        (layout.questions if is_likely else layout.doubts).append(question)


def _skip_labels(layout: Layout, rows: list[list[str]], top: bool, left: bool) -> None:
    if top:
        layout.notes.append(_labels_note("columns", rows[0]))
        layout.skipped = [(max(above - 1, 0), text) for above, text in layout.skipped]
        layout.skipped.append((0, " ".join(rows[0])))
    if left:
        layout.notes.append(_labels_note("rows", [row[0] for row in rows[top:]]))
    layout.rows = [row[left:] for row in rows[top:]]


def _labels_note(side: str, labels: Sequence[str]) -> str:
    return f"Skipped as the labels of the {side}: {quoted(' '.join(labels))}."
