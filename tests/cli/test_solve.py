from pathlib import Path


def test_solve_gives_a_line_for_each_board(run):
    Path("boards").write_text("Two boards\n1 2 1 2\n\n1 2 2 1\n")
    result = run("solve boards - --json", "1 2\n2 1\n")
    assert [row["verdict"] for row in result.rows] == ["solvable", "solvable", "unsolvable"]
    assert result.rows[2]["moves"] == result.rows[2]["best_attempt"] == []
    assert "Two boards" in result.err
    inside = run("solve boards --no-outside --json").rows
    assert [row["verdict"] for row in inside] == ["unsolvable", "solvable"]
