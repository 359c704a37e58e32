"""Files of ours that are cut short, or have a value of the wrong type."""

import re

from engine.inputs import InputError

_WRONG_VALUES = ["true", "1e999", "NaN", "9" * 30, '"x"', "[[]]", "{}"]


def check_damage_is_refused_or_harmless(read, text):
    """`read` gives a list. Each copy is refused in one line, or gives the same list, or the start
    of it if the copy is cut short."""
    whole = read(text)

    def outcome(copy):
        try:
            return read(copy)
        except InputError as error:
            refusal = str(error)
        assert len(refusal.splitlines()) == 1
        return None

    for end in range(text.index("\n") if "\n" in text[:-1] else 0, len(text)):
        opened = outcome(text[:end])
        assert opened is None or opened == whole[: len(opened)], text[:end]
    for word in re.finditer(r'"[^"]*"|\[[^][]*\]|\w+', text):
        for value in _WRONG_VALUES:
            copy = text[: word.start()] + value + text[word.end() :]
            assert outcome(copy) in (None, whole), copy
