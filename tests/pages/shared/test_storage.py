import pytest
from msgspec import Struct

from engine.inputs import check_range
from pages.shared.storage import Entry, Stored


class Minutes(Struct):
    minutes: int


class Seconds(Struct):
    seconds: int


CLOCK = Entry("clock", "your clock", Seconds, [(Minutes, lambda old: Seconds(60 * old.minutes))])
NOTE = Entry("note/", "a note", str)


def seconds(entry):
    check_range("The time", entry.seconds, 0, 1000)
    return entry.seconds


@pytest.mark.parametrize(
    "json", [{"minutes": 2}, {"version": 1, "minutes": 2}, CLOCK.item(Seconds(120))[1]]
)
def test_every_version_opens(json):
    assert Stored(browser={"clock": json}).read(CLOCK, seconds) == 120


def test_a_tab_has_its_own_work_and_the_browsers_where_it_has_none():
    stored = Stored({"note/a": "mine"}, {"note/a": "theirs", "note/b": "new"})
    assert [stored.read(NOTE, str, key) for key in stored.keys(NOTE)] == ["mine", "new"]
    assert stored.copies(NOTE, str, "a") == ("mine", "theirs")


@pytest.mark.parametrize(
    ("json", "why"),
    [
        ("{", "damaged"),
        ({"minutes": "2"}, "damaged"),
        ({"minutes": 200}, "damaged"),
        ({"version": "2"}, "damaged"),
        ({"version": 3, "seconds": 5}, "later release"),
    ],
)
def test_an_unreadable_entry_costs_itself_alone_and_is_never_overwritten(json, why):
    stored = Stored({"clock": json, "note/a": "fine"})
    assert (stored.read(CLOCK, seconds), stored.read(NOTE, str, "a")) == (None, "fine")
    (fault,) = stored.faults.values()
    assert "your clock" in fault
    assert why in fault

    entries = stored.writer([]).entries([CLOCK.item(Seconds(7))])
    assert entries["clock"] == json
    assert "note/a" not in entries
    assert Stored(entries).read(CLOCK, seconds) == 7


def test_a_good_copy_stands_in_for_a_damaged_one():
    assert Stored({"clock": []}, {"clock": {"minutes": 1}}).read(CLOCK, seconds) == 60


def test_an_entry_of_an_unknown_kind_stays():
    assert Stored({"later": 1, "old-key": 2}).writer(["old-key"]).entries([]) == {"later": 1}


def test_a_fault_in_a_page_is_not_taken_for_damage():
    with pytest.raises(AttributeError):
        Stored({"clock": {"minutes": 2}}).read(CLOCK, lambda entry: entry.hours)
