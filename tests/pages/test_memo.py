import pytest

from pages.shared.memo import Memo


def test_it_keeps_only_the_latest_results():
    memo, computed = Memo(2), []
    for key in "abacab":
        assert memo.get(key, "", lambda _, key=key: computed.append(key) or key * 2) == key * 2
    assert computed == ["a", "b", "c", "b"]


def test_dropped_work_leaves_nothing_behind():
    memo = Memo(2)
    with pytest.raises(ZeroDivisionError):
        memo.get("a", "", lambda _: 1 / 0)
    assert memo.get("a", "", lambda _: 5) == 5
