import pytest

from engine.inputs import MAX_FILE_BYTES, InputError
from engine.text import decode, numbered

TEXT = "1 1\n猫 猫\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_way_of_saving_reads_the_same(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_a_stray_zero_does_not_make_it_utf_16():
    assert decode(b"1 1\n2\0 2\n3 3\n4 4") == "1 1\n2\0 2\n3 3\n4 4"


def test_other_bytes_are_refused():
    with pytest.raises(InputError, match="--encoding"):
        decode(b"\xff\xd8\xff\xe0")


def test_the_size_limit():
    assert len(decode(b"1" * MAX_FILE_BYTES)) == 64 * 2**20
    with pytest.raises(InputError, match="limit of 64 MB"):
        decode(b"1" * (MAX_FILE_BYTES + 1))


def test_numbers_are_listed_as_in_a_sentence():
    assert numbered("Level", [3]) == "Level 3"
    assert numbered("Level", [14, 15, 22]) == "Levels 14, 15 and 22"
    assert numbered("level", range(1, 21)).endswith("11, 12 and 8 more")
