import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.work import map_in_order, part_of


@pytest.mark.parametrize("workers", [1, 3])
def test_results_come_in_order(workers):
    assert list(map_in_order(str, range(100), workers)) == list(map(str, range(100)))


def test_endless_work_is_taken_a_few_pieces_at_a_time():
    pieces = itertools.count()
    with ThreadPoolExecutor(2) as executor:
        results = map_in_order(abs, pieces, 2, executor)
        assert list(itertools.islice(results, 50)) == list(range(50))
        results.close()
        assert executor.submit(abs, -1).result() == 1  # it is the caller's to shut down
    assert next(pieces) <= 50 + 4 * 2


def test_an_error_in_a_piece_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_in_order(lambda piece: 1 / piece, [2, 1, 0], 2))


def test_parts_add_up_to_the_whole():
    shares = []
    part_of(shares.append, 0, 4)(0.5)
    part_of(shares.append, 3, 4)(1)
    assert shares == [0.125, 1]
