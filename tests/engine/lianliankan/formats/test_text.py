import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.lianliankan.board import Board
from engine.lianliankan.formats.plans import read_size
from engine.lianliankan.formats.puzzle import BadBoard
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.reading import read_board_file, read_boards

SHAPED = [["1", "2", "", "3"], ["3", "12", "12", "1"], ["2", "", "", ""]]
NUMBERS = [[int(name or 0) for name in row] for row in SHAPED]
CLEAN = "1 2 0 3\n3 12 12 1\n2 0 0 0\n"
CSV = "1,2,,3\n3,12,12,1\n2,,,\n"


def names(puzzle):
    return [[puzzle.names.get(kind, "") for kind in row] for row in puzzle.board.tiles.tolist()]


def read_one(data):
    (puzzle,) = read_boards(data)
    return puzzle


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CSV,
        CLEAN.replace("0", "."),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", ", "),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.replace(" ", "\N{FULLWIDTH COMMA}"),
        CLEAN.replace("\n", ";\n"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("\n", "\r"),
        CSV.replace(",", ";"),
        CSV.replace("\n", "\r\r\n"),
        CSV.replace("\n", "\n  \n", 1),
        CSV.replace(",", "\t"),
        CLEAN.replace(" ", ",").replace("\n", ",\n", 2),
        f"\n \n{CSV}\n\n",
        CLEAN.replace(" ", ",\t"),
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.encode("utf-16-be"),
        '"1","2","","3"\n"3","12","12","1"\n"2","","",""',
        "'1' '2' '.' '3'\n'3' '12' '12' '1'\n'2' '.' '.' '.'",
        "1.0,2.0,,3.0\n3.0,12.0,12.0,1.0\n2,,,",
        "01 02 00 03\n03 12 12 01\n02 00 00 00",
        " 1  2\t0  3\n 3 12\t12  1\n 2  0\t0  0",
        f"```csv\n{CSV}```",
        "1 2 0.0 3\n3 0x0C 1.2e+01 1\n2 -0 0e0 0x0",
        "[[1, 2, 0, 3], [3, 12, 12, 1], [2, 0, 0, 0]]",
        '[["1", "2", "", "3"], [3, 12, 12, 1], [2, null, ".", 0]]',
        "[1, 2, 0, 3],\n[3, 12, 12, 1],\n[2, 0, 0, 0]",
        "[[1, 2, , 3], [3, 12, 12, 1], [2, , , 0]]",
        '["1 2 . 3", "3 12 12 1", "2 . . ."]',
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(data):
    puzzle = read_one(data)
    assert names(puzzle) == SHAPED
    assert puzzle.board.tiles[1, 1] == 12
    assert puzzle.notes == ()
    assert puzzle.rules is None


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (CSV.replace("\n", ",,\n"), "blank cells at the end"),
        (CSV + ",,,\n,,,\n", "blank rows at the end"),
        ("| 1 | 2 | | 3 |\n|---|---|---|---|\n| 3 | 12 | 12 | 1 |\n| 2 | | | |", "ruler"),
        (f"# seed 1\n{CLEAN}# the end", "the comments"),
        (f"# seed 1\n\n{CLEAN}", "the comments"),
        (CLEAN.replace("\n", "  # the top row\n", 1), "after the rows: “# the top row”."),
        ("1 2 0 3 // 0\n3 12 12 1 // 1\n2 0 0 0 // 2", "“// 0”, “// 1”, “// 2”"),
        ("1,2,,3 # row 1\n3,12,12,1 /* row 2 */\n2,,,", "“# row 1”, “/* row 2 */”"),
        (f"# 5 6 7 8 9\n{CLEAN}", "the comments"),
        (f"3 4\n\n{CLEAN}", "title: “3 4”"),
        (f"7\n{CLEAN}", "title: “7”"),
        (f"map =\n\n{CLEAN}", "title: “map =”"),
        (f"{CLEAN}END", "title: “END”"),
        (f"{CLEAN}\nThanks for any help", "Thanks"),
        *((CLEAN.replace("0", mark), mark) for mark in ("NA", "nan", "None", "null", "#N/A")),
    ],
)
def test_what_is_skipped_or_reinterpreted_is_named(text, note):
    puzzle = read_one(text)
    assert names(puzzle) == SHAPED
    assert len(puzzle.notes) == 1
    assert note in puzzle.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        pd.DataFrame(NUMBERS).to_csv(),
        pd.DataFrame(NUMBERS).to_csv(index=False),
        "A,1,2,0,3\nB,3,12,12,1\nC,2,0,0,0",
        f"A,B,C,D\n{CSV}",
        pd.DataFrame(NUMBERS).rename_axis("row").to_csv(sep="\t"),
        pd.DataFrame(NUMBERS).to_string(),
        pd.DataFrame(NUMBERS).replace(0, np.nan).to_string(),
        '"","V1","V2","V3","V4"\n"1",1,2,0,3\n"2",3,12,12,1\n"3",2,0,0,0',
        "     [,1] [,2] [,3] [,4]\n[1,]  1 2 0 3\n[2,]  3 12 12 1\n[3,]  2 0 0 0",
        "Level 7\n  A B C D\n3 1 2 . 3\n2 3 12 12 1\n1 2 . . .",
        pd.DataFrame(NUMBERS).to_csv() + ",,,,\n,,,,\n",
        "Row 1: 1 2 . 3\nRow 2: 3 12 12 1\nRow 3: 2 . . .",
        "  +--------\nA | 1 2 . 3\nB | 3 12 12 1\nC | 2 . . .",
        ",列1,列2,列3,列4\n第1行,1,2,,3\n第2行,3,12,12,1\n第3行,2,,,",
        "# 1 2 3 4\nA 1 2 . 3\nB 3 12 12 1\nC 2 . . .",
    ],
)
def test_a_sheet_reads_without_its_labels(text):
    puzzle = read_one(text)
    assert names(puzzle) == SHAPED
    assert any("labels" in note for note in puzzle.notes)


def test_tiles_that_only_look_like_labels_stay():
    assert read_one(". 1 2\n1 3 3\n2 4 4").board.tile_count == 8
    assert read_one(",5,3,4,7\n1,5,3,4,7\n2,1,2,6,6").board.tile_count == 14


def test_spaces_in_a_picture_of_characters_are_gaps():
    assert names(read_one("ABBA\nC  C")) == [list("ABBA"), ["C", "", "", "C"]]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("AB.a\naB.A", ["A", "B", "", "a"]),
        ("1221\n3..3", ["1", "2", "2", "1"]),
        ("#AB#\n#BA#", ["#", "A", "B", "#"]),
        ("# a b\nb a #", ["#", "a", "b"]),
        ("猫狗鱼\n鱼狗猫", ["猫", "狗", "鱼"]),
        ("熊猫\N{IDEOGRAPHIC SPACE}狗\n狗\N{IDEOGRAPHIC SPACE}熊猫", ["熊猫", "狗"]),
        ("👍🏽👍🇯🇵👩‍🚀\n👩‍🚀🇯🇵👍👍🏽", ["👍🏽", "👍", "🇯🇵", "👩‍🚀"]),
        ("❤\ufe0f🍎\n🍎❤", ["❤", "🍎"]),
        ("e\u0301 x\nx é", ["é", "x"]),
        ("red dragon,east\neast,red dragon", ["red dragon", "east"]),
        ('"red dragon" east\neast "red dragon"', ["red dragon", "east"]),
        ('"a,b";c\nc;"a,b"', ["a,b", "c"]),
        ("[H]:=]\n=H:[..", ["[", "H", "]", ":", "=", "]"]),
        ('[["cat", "owl", "owl", "cat"]]', ["cat", "owl", "owl", "cat"]),
        ('"3 dot"\n"."\n"3 dot"', ["3 dot"]),
        ("<b> =1+1\n=1+1 <b>", ["<b>", "=1+1"]),
    ],
)
def test_tiles_may_have_any_names(text, row):
    assert names(read_boards(text, tile=list("#[]:="))[0])[0] == row


@pytest.mark.parametrize("title", ["Level 1", "My first board, take 2", "Board 1 of 3", "第一关"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "body", [CLEAN, CSV, "ABCD\nDCBA\n", "cat dog owl\nowl dog cat\n", "[[1, 2], [2, 1]]"]
)
def test_a_title_is_skipped_and_shown(title, gap, body):
    puzzle = read_one(title + gap + body)
    assert puzzle.board == read_one(body).board
    assert puzzle.notes == (f"Skipped as a title: “{title}”.",)


@pytest.mark.parametrize("title", ["Level 1,,,", "My boards,,,", "sep=,", "3,4"])
def test_a_spreadsheets_heading_is_a_title(title):
    puzzle = read_one(f"{title}\n{CSV}")
    assert names(puzzle) == SHAPED
    assert len(puzzle.notes) == 1


def test_a_last_column_stays_unless_it_is_blank_in_every_row():
    assert names(read_one("a,b,\nb,,a")) == [["a", "b", ""], ["b", "", "a"]]
    assert read_one("1,1,0\n2,2,0").board.cols == 3


def test_a_row_of_blank_cells_is_kept_and_noted():
    puzzle = read_one("a,b\n,\nb,a")
    assert names(puzzle) == [["a", "b"], ["", ""], ["b", "a"]]
    assert "Row 2" in puzzle.notes[0]


def test_blank_lines_separate_boards():
    text = f"{CLEAN}\n\nLevel two\nAB\nBA\n\nLevel three\n\n{CSV}"
    assert [names(puzzle) for puzzle in read_boards(text)] == [
        SHAPED,
        [["A", "B"], ["B", "A"]],
        SHAPED,
    ]


@pytest.mark.parametrize("divider", ["Level {}", "# level {}", "[level{}]", "-" * 9, "3 4", "{}"])
def test_a_line_that_is_no_row_divides_boards(divider):
    puzzles = read_boards("".join(f"{divider.format(number)}\n{CLEAN}" for number in range(1, 80)))
    assert [names(puzzle) for puzzle in puzzles] == [SHAPED] * 79
    assert {len(puzzle.notes) for puzzle in puzzles} == {1}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Easy\nABCD\nDCBA\n" * 2, "Easy"),
        ("EASY\nABCD\nDCBA\n" * 2, "EASY"),
        ("Green forest\ncat dog\ndog cat\n" * 2, "Green forest"),
        ("1,2\n2,1\n,\n1,2\n2,1", "blank row"),
    ],
)
def test_a_divider_that_could_be_a_row_is_asked_about(text, line):
    with pytest.raises(InputError, match=f"--ignore '?{line}"):
        read_boards(text)
    first, second = read_boards(text, ignore=line)
    assert (first.board, first.board.rows) == (second.board, 2)


def test_a_ragged_board_between_titles_hides_no_other():
    entries = read_board_file(f"Level 1\n{CLEAN}Level 2\n1 1 2\n2 3\nLevel 3\n{CLEAN}").entries
    assert [isinstance(entry, BadBoard) for entry in entries] == [False, True, False]


def test_a_comment_between_two_sheets_does_not_join_them():
    assert len(read_boards("1,2\n2,1\n\n# the next, harder\n\n3,4\n4,3")) == 2


def test_a_comment_within_a_board_divides_nothing():
    assert read_one("1 2\n2 1\n# the lower half\n3 4\n4 3").board.rows == 4


@pytest.mark.parametrize("row", ["1 1 2 2", "AABB", "A,A,B,B"])
def test_comments_after_rows_cost_no_row_and_divide_nothing(row):
    puzzle = read_one(f"{row} # top\n{row} # second\n{row}\n{row}")
    assert puzzle.board == Board([[1, 1, 2, 2]] * 4)


def test_a_stone_among_words_starts_no_comment():
    (puzzle,) = read_boards("cat # owl\ndog # owl\ncat # dog", stone="#")
    assert (puzzle.board.cols, puzzle.board.stone_count, puzzle.notes) == (3, 3, ())
    with pytest.raises(InputError, match="“cta” has 1"):
        read_boards("cat dog # owl\nowl # dog cta", stone="#")


def test_words_on_their_own_lines_are_rows_of_characters_unless_they_are_in_quotes():
    assert names(read_one("cat\ndog\ndog\ncat"))[0] == list("cat")
    assert names(read_one('"cat"\n"horse"\n"horse"\n"cat"'))[0] == ["cat"]


@pytest.mark.parametrize("title", ["#1", "1.", "easy", "name: forest", "% a board"])
def test_a_title_may_look_like_the_tiles_if_it_is_clearly_no_row(title):
    puzzle = read_one(f"{title}\ncat dog owl fox bee\nbee fox owl dog cat")
    assert (puzzle.board.rows, len(puzzle.notes)) == (2, 1)


def test_a_setting_above_the_rows_counts_as_a_key_would():
    assert read_one(f"# gravity: down\n{CLEAN}").rules.shift == "down"
    for line, option in ("gravity=2", "--shift"), ("# frozen: 1,2", "--ignore frozen"):
        with pytest.raises(InputError, match=option):
            read_boards(f"{line}\n{CLEAN}")


def test_a_skipped_line_keeps_its_place():
    puzzle = read_one("Level 1\n1 2\n# the lower half\n2 1\n\nThanks for any help")
    assert [(min(above, 2), text[:5]) for above, text in puzzle.skipped] == [
        (0, "Level"),
        (1, "# the"),
        (2, "Thank"),
    ]


def test_a_blank_row_under_a_title_is_no_part_of_the_board():
    puzzle = read_one(f"Level 1,,,\n,,,\n{CSV}")
    assert names(puzzle) == SHAPED


BY_LEVEL = "L1,5,6\nL1,6,5\n" * 2 + "L2,7,8\nL2,8,7\n" * 2
DEALT_FROM_0 = "\n".join(["0 1 2 3 4 5 6", "2 6 0 4 1 5 3"] * 2)


@pytest.mark.parametrize(
    ("text", "option", "answer", "size", "tiles"),
    [
        ("1 2 101 3\n3 101 2 1", "--stone 101", {"stone": 101}, (2, 4), 6),
        ("1 2 101 3\n3 101 2 1", "--tile 101", {"tile": 101}, (2, 4), 8),
        ("1 1 1 1 1 1\n1 2 1 1 2 1\n1 1 1 1 1 1", "--stone 2", {"stone": 2}, (3, 6), 16),
        ("T.A T.EMPTY\nT.EMPTY T.A", "--empty T.EMPTY", {"empty": "T.EMPTY"}, (2, 2), 2),
        ("1f 0f\n0f 1f", "--empty 0f", {"empty": "0f"}, (2, 2), 2),
        (DEALT_FROM_0, "--tile 0", {"tile": 0}, (4, 7), 28),
        (DEALT_FROM_0, "--empty 0", {"empty": 0}, (4, 7), 24),
        (
            CLEAN.replace("\n", "\n\n"),
            "--ignore 'blank lines'",
            {"ignore": "blank lines"},
            (3, 4),
            8,
        ),
        (f"# 7 8 9\n{CLEAN}", "--ignore '# 7 8 9'", {"ignore": "# 7 8 9"}, (3, 4), 8),
        ("Easy\n1 2\n2 1", "--ignore Easy", {"ignore": "Easy"}, (2, 2), 4),
        ("2 3\n1 2 3\n3 2 1", "--ignore '2 3'", {"ignore": "2 3"}, (2, 3), 6),
        (f"1 2 3 4\n{CLEAN}", "--ignore labels", {"ignore": "labels"}, (3, 4), 8),
        ("1,1,2,0,3\n2,3,12,12,1\n3,2,0,0,0", "--ignore labels", {"ignore": "labels"}, (3, 4), 8),
        (". 1 2 3\n1 4 4 .\n2 5 . 5\n3 . 6 6", "--ignore labels", {"ignore": "labels"}, (3, 3), 6),
        (". 1 2 3\n1 4 4 .\n2 5 . 5\n3 . 6 6", "--tile 3", {"tile": 3}, (4, 4), 12),
        ("0,1,2,3\n3,2,1,0\n4,4,5,5", "--tile 3", {"tile": 3}, (3, 4), 10),
        ("ANNA\n1234\n4321", "--ignore ANNA", {"ignore": "ANNA"}, (2, 4), 8),
        ("ANNA\n1234\n4321", "--tile ANNA", {"tile": "ANNA"}, (3, 4), 12),
        ("1,2\n2,1\n,\n3,4\n4,3", "--tile 'blank row'", {"tile": "blank row"}, (5, 2), 8),
        ("1,2,,3,4\n2,1,,4,3", "--tile 'blank column'", {"tile": "blank column"}, (2, 5), 8),
        (BY_LEVEL, "--tile 'first column'", {"tile": "first column"}, (8, 3), 24),
        (BY_LEVEL.replace("L", ""), "--tile 'first column'", {"tile": "first column"}, (8, 3), 24),
        ("cat # owl\ncat # owl", "--stone '#'", {"stone": "#"}, (2, 3), 4),
    ],
)
def test_a_question_names_the_option_that_answers_it(text, option, answer, size, tiles):
    with pytest.raises(InputError, match=option):
        read_boards(text)
    (puzzle,) = read_boards(text, **answer)
    assert (puzzle.board.tiles.shape, puzzle.board.tile_count) == (size, tiles)


@pytest.mark.parametrize(
    "text",
    [
        "1 2 0\n0 2 1",
        "1 2 3 4\n4 3 2 1\n5 5 0 0",
        "A 0 A\nB 0 B",
        "0 1 2 3 4 5 0\n6 1 2 3 4 5 6\n6 1 2 3 4 5 6\n0 1 2 3 4 5 0",
        "A X B\nB X A",
    ],
)
def test_a_plain_board_raises_no_question(text):
    puzzle = read_one(text)
    assert names(puzzle) == [
        [cell.strip("0") for cell in line.split()] for line in text.split("\n")
    ]
    assert puzzle.notes == ()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("1 2 3\n3 2\n1 4 4", "Row 2 has 2 cells, but row 1 has 3"),
        ("1 1 2\n3 4 5 6\n6 5 4 3", "Row 1 has 3 cells"),
        ("cat owl\ndog hen ant\nant hen dog\ncat owl owl", "Row 1 has 2 cells"),
        ("AAB\nCDEF\nFEDC", "Row 1 has 3 cells"),
        ("[[1, 2], [2]]", "Row 2 has 1 cell,"),
        ("a b\nb b\na .", r"“b” has 3 \(row 1 column 2, row 2 column 1, row 2 column 2\)"),
        ("7 . . .\n1 2 2 1", r"“7” has 1 \(row 1 column 1\)"),
        ("cat . .\ndog dog .", "“cat” has 1"),
        ("1 x 1 .\n2 3 3 2", "“x” has 1"),
        ("x,2,,3\n3,4,4,2", r"“x” has 1 \(row 1"),
        ("1 2 3 4\n5 5 6 6", "odd number"),
        (f"{CLEAN}\n1 2\n2 3\n", "Board 2: A kind has an odd"),
        (f"{CLEAN}\n1 2\n2 3\n\n{CLEAN}", "Board 2: A kind has an odd"),
        ("", "no board"),
        ("# only a comment", "no board"),
        ("[]", "no board"),
        ("cat cta\nowl owl\nfox fox", "“cat” has 1"),
        ("cat cta dgo dog\nowl owl ant ant\nfox fox bee bee", "“cat” has 1"),
        (pd.DataFrame(np.ones((3, 24), int)).to_string(max_cols=8), "leaves out cells"),
        ("oops 0 1\n0 0 0\n1 0 0", "“oops” has 1"),
        ("1 2\n3 3\n4 4", "“1” has 1"),
        ("AB\n  BA", "Row 2 has 4 cells"),
        ("[[1, 2], [2, 1]", "line 1 is never closed"),
        ("[[1, 1], 2]", "a list of rows"),
        ("[" * 100_000, "nested too deeply"),
        ('{"rows": []}', "no board"),
        ("x" * 41 + "," + "x" * 41, "limit of 40"),
        ("\x01 \x01", "can't be shown"),
        ('[["\\ud800", "\\ud800"]]', "can't be shown"),
        ("1 1\n" * 61, "limit of 60×60"),
        (("1 " * 61 + "\n") * 2, "limit of 60×60"),
        ("1 1\n" * 1_000_000, "limit of 60×60"),
        ("1," + "x" * 200_000 + "\n1,1", "limit of 60×60"),
        ("1," * 1_000_000, "limit of 60×60"),
        ("11\n\n" * 100_001, "limit of 100,000"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_mistake_is_named(data, message):
    with pytest.raises(InputError, match=message):
        read_boards(data)


def test_the_largest_board_opens():
    assert read_one(("1 " * 60 + "\n") * 60).board.tile_count == 3600


@given(st.text('12a.0 ,;\t|"#[]{}():=-\n', max_size=40))
def test_any_text_gives_boards_or_one_line_of_refusal(text):
    try:
        outcome = "one line" if read_boards(text) else ""
    except InputError as error:
        outcome = str(error)
    assert len(outcome.splitlines()) == 1


@given(
    st.lists(st.sampled_from(["1", "2", "07", "0", ".", "1.0", "101", "9" * 25]), max_size=8),
    st.sampled_from([{}, {"margin": True}, {"stone": ("2",)}, {"tile": ("0",)}]),
    st.data(),
)
def test_numbers_read_the_same_with_any_separator(half, flags, data):
    cells = data.draw(st.permutations(2 * half + ["3"] * data.draw(st.integers(5, 8))))
    width = data.draw(st.integers(2, 4))
    rows = [cells[at : at + width] for at in range(0, len(cells) - width + 1, width)]
    first, *others = (
        read_board_file("\n".join(map(separator.join, rows)), ReadOptions(**flags)).puzzles
        for separator in (";", ",", ", ", "\t")
    )
    assert others == [first] * 3


def test_sizes():
    assert read_size("8x12") == read_size(" 8 × 12 ") == (8, 12)
    for text in ["8", "0x4", "61x2", "-2x2", "9" * 5000 + "x2"]:
        with pytest.raises(InputError):
            read_size(text)


def test_most_of_a_board_is_never_skipped_as_titles():
    with pytest.raises(InputError, match="odd number"):
        read_boards("cat dog\ncow pig\nfox fox")


@pytest.mark.parametrize(
    "text",
    ["1 1\n\n" * 4, '{"board": [[1, 1]]}\n' * 4, "version,board,shift\n" + '1,"[[1,1]]"\n' * 4],
)
def test_reading_reports_progress(text):
    shares = []
    assert len(read_boards(text, progress=shares.append)) == len(shares) == 4
    assert 0 <= shares[0] < shares[-1] <= 1
