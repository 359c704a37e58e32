import base64
import random
import re
import zlib

import pytest

from engine.codes import from_code, to_code
from engine.inputs import InputError

DATA = random.Random(0).randbytes(300)


@pytest.mark.parametrize("size", range(7))
def test_a_code_is_safe_in_a_url_and_gives_its_bytes_back(size):
    code = to_code(DATA[size:])
    assert re.fullmatch(r"[\w-]+", code, re.ASCII)
    assert from_code(code, len(DATA) - size, "Damaged.") == DATA[size:]


def test_the_padded_standard_alphabet_of_stored_packs_opens():
    code = base64.b64encode(zlib.compress(DATA)).decode()
    assert set("+/=") <= set(code)
    assert from_code(code, 300, "Damaged.") == DATA


def test_a_code_that_is_cut_short_altered_or_too_large_is_refused():
    code = to_code(DATA)
    altered = code[:50] + code[50:60][::-1] + code[60:]
    for bad in [*(code[:end] for end in range(len(code))), altered, "猫", to_code(DATA + b"!")]:
        with pytest.raises(InputError, match="Damaged"):
            from_code(bad, 300, "Damaged.")
