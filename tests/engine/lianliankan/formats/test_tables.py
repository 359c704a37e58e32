import pytest

from engine.inputs import InputError
from engine.lianliankan.formats.tables import Table

COMMAS, SEMICOLONS = Table([], []), Table([], [], decimal=",")


@pytest.mark.parametrize("table", [COMMAS, SEMICOLONS])
def test_a_plain_number_reads_the_same_in_every_table(table):
    cells = ["0.855", "0,855", "85,5 %", "85.5\N{FULLWIDTH PERCENT SIGN}", "8.55E-01"]
    assert {table.number(cell) for cell in cells} == {0.855}
    cells = ["1,021.5", "1.021,5", "1\N{NO-BREAK SPACE}021,5", "1'021.5", "1021.500"]
    assert {table.number(cell) for cell in cells} == {1021.5}
    assert {table.whole(cell) for cell in ["1,200,300", "1.200.300", "1200300.0"]} == {1_200_300}


@pytest.mark.parametrize(
    ("table", "decimal", "thousands"), [(COMMAS, ".", ","), (SEMICOLONS, ",", ".")]
)
def test_one_mark_before_three_digits_goes_by_the_tables_custom(table, decimal, thousands):
    assert (table.whole(f"7{decimal}000"), table.whole(f"7{thousands}000")) == (7, 7000)
    assert table.number(f"1{decimal}250") == 1.25
    with pytest.raises(InputError, match="thousands or decimals"):
        table.number(f"1{thousands}250")


@pytest.mark.parametrize("cell", ["", "%", "inf", "1,2,3", "1.200.5", "about 3", "1e999", "2.5"])
def test_anything_else_is_no_whole_number(cell):
    with pytest.raises(InputError, match="must be a"):
        COMMAS.whole(cell)
