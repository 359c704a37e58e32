"""Files cut short or altered, as every reader must survive them."""

import random
import re

from engine.inputs import InputError

_VALUES = ["null", "true", "-1", "1e999", "NaN", "9" * 30, '""', '"x"', "[]", "[[]]", "{}", ""]


def check_damaged_copies(read, text):
    """Each copy opens or is refused in one line, and some are refused."""
    draw = random.Random(1)
    copies = [text[:end] for end in range(len(text))]
    for word in re.finditer(r'"[^"]*"|\[[^][]*\]|\w+', text):
        copies += [text[: word.start()] + value + text[word.end() :] for value in _VALUES]
    for at in draw.choices(range(len(text)), k=100):
        copies.append(text[:at] + draw.choice('0179-,"[]{}\n é') + text[at + 1 :])
    refusals = []
    for copy in copies:
        try:
            read(copy)
        except InputError as error:
            refusals.append(str(error))
    assert {len(refusal.splitlines()) for refusal in refusals} == {1}
