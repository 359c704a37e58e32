import pytest

from pages.shared.storage import Entry, Stored
from pages.shared.undo import UndoStack


def test_a_change_after_an_undo_drops_what_could_be_redone():
    stack = UndoStack(("a",)).then("b", 9).then("c", 9).stepped(-1)
    assert (stack.present, stack.can_undo, stack.can_redo) == ("b", True, True)
    assert stack.stepped(1).stepped(1).present == "c"
    assert stack.amended("x") == UndoStack(("a", "x", "c"), 1)
    assert stack.then("x", 9) == UndoStack(("a", "b", "x"), 2)


def test_a_full_stack_still_goes_back_to_its_first_step():
    assert UndoStack(tuple("abc"), 2).then("d", 2) == UndoStack(tuple("acd"), 2)


def test_the_nearest_steps_are_those_that_fit_on_each_side():
    stack = UndoStack(("a", "bb", "c", "present", "dddd", "e"), 3)
    assert stack.nearest(3, len) == UndoStack(("bb", "c", "present"), 2)


@pytest.mark.parametrize(("at", "read"), [(1, UndoStack(("1", "2"), 1)), (2, None)])
def test_a_stored_stack_is_checked(at, read):
    stored = Stored({"stack": {"steps": [1, 2], "at": at}})
    assert stored.read(Entry("stack", "it", UndoStack[int]), lambda it: it.mapped(str)) == read
