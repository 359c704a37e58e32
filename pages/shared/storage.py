"""What the browser stores of a page's work: named entries, each with a schema and a version.

A page declares its entries in a `storage.py` of its own, with any migrations beside them:

    class StoredWord(Struct):
        letters: str

    WORD = Entry("word", "your word", StoredWord)

    def save(word: str) -> Iterator[Item]:
        yield WORD.item(StoredWord(word))

    def restore(stored: Stored) -> str:
        return stored.read(WORD, lambda entry: entry.letters) or ""

An entry that is damaged, or from a later release, costs that entry alone. It is reported and left
as it is, and what would have replaced it is stored beside it, as `word~`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import msgspec

Schema = TypeVar("Schema")
Value = TypeVar("Value")
Item = tuple[str, Any]
"""An entry's name and its JSON."""

_BESIDE = "~"


class _LaterReleaseError(ValueError):
    pass


@dataclass(frozen=True)
class Entry(Generic[Schema]):
    """One kind of entry. Its version is 1, and one more for each migration.

    Args:
        name: If it ends in a slash there can be many, each under a key, as in `game/KEY`.
        what: What the user would miss, such as "your level".
        schema: A type that msgspec can check. Only a Struct can have more than one version.
        migrations: For each earlier version, its schema and the function that gives the next.
    """

    name: str
    what: str
    schema: type[Schema]
    migrations: Sequence[tuple[type, Callable[[Any], object]]] = ()

    def item(self, value: Schema, key: str = "") -> Item:
        json = msgspec.to_builtins(value, str_keys=True)
        if isinstance(json, dict):
            json = {"version": len(self.migrations) + 1, **json}
        return self.name + key, json

    def decoded(self, json: object) -> Schema:
        """The value in today's schema. Raises `ValueError` if the JSON fits none."""
        version = json.get("version", 1) if isinstance(json, dict) else 1
        schemas = [*(schema for schema, _ in self.migrations), self.schema]
        if not isinstance(version, int) or version < 1:
            raise ValueError("That is no version.")
        if version > len(schemas):
            raise _LaterReleaseError
        value: Any = msgspec.convert(json, schemas[version - 1], str_keys=True)
        for _, migrate in self.migrations[version - 1 :]:
            value = migrate(value)
        latest: Schema = value
        return latest


@dataclass(frozen=True)
class Stored:
    """The entries that this `tab` had last, and those that any tab of the `browser` changed last.

    The `load` of each method makes a page's value of an entry. If it raises `ValueError`, which
    `InputError` is, the entry is damaged. Any other exception is a fault in the page.
    """

    tab: Mapping[str, Any] = field(default_factory=dict)
    browser: Mapping[str, Any] = field(default_factory=dict)
    upright: bool = False  # whether the screen is that of a phone held upright
    faults: dict[str, str] = field(default_factory=dict, init=False)
    """What to tell the user of each entry that could not be read, by its name."""
    _names_read: set[str] = field(default_factory=set, init=False)

    def keys(self, entry: Entry[Any]) -> list[str]:
        """The keys of the entries of this kind."""
        names = [name for name in {**self.tab, **self.browser} if name.startswith(entry.name)]
        return list(dict.fromkeys(name.removeprefix(entry.name).rstrip(_BESIDE) for name in names))

    def read(
        self, entry: Entry[Schema], load: Callable[[Schema], Value], key: str = ""
    ) -> Value | None:
        """The tab's own value, or else the browser's. None if neither has one that can be read."""
        own, shared = self.copies(entry, load, key)
        return shared if own is None else own

    def copies(
        self, entry: Entry[Schema], load: Callable[[Schema], Value], key: str = ""
    ) -> tuple[Value | None, Value | None]:
        """The tab's value and the browser's, for a page that joins the two."""
        name = entry.name + key
        own = self._loaded(entry, load, name, self.tab)
        is_same = self.tab.get(name) == self.browser.get(name)
        shared = own if is_same else self._loaded(entry, load, name, self.browser)
        if name not in self.faults:
            self._names_read.add(name)
            return own, shared
        later = self.copies(entry, load, key + _BESIDE)
        return (own, shared) if later == (None, None) else later

    def _loaded(
        self,
        entry: Entry[Schema],
        load: Callable[[Schema], Value],
        name: str,
        entries: Mapping[str, Any],
    ) -> Value | None:
        try:
            return None if entries.get(name) is None else load(entry.decoded(entries[name]))
        except ValueError as error:
            why = "is from a later release" if type(error) is _LaterReleaseError else "is damaged"
            self.faults[name] = (
                f"What this browser stored of {entry.what} {why}, so it can’t be opened. "
                "It is left as it is."
            )
            return None

    def writer(self, older_keys: Sequence[str]) -> "Writer":
        """Once a page has read what it can. `older_keys` are no entries of the tab's."""
        done = {*self._names_read, *older_keys}
        unread = {name: json for name, json in self.tab.items() if name not in done}
        return Writer(unread, frozenset(self.faults), self._names_read.intersection(older_keys))


@dataclass(frozen=True)
class Writer:
    """Gives the browser its entries, so that those that were not read stay as they are."""

    unread: Mapping[str, Any] = field(default_factory=dict)
    unreadable: Set[str] = frozenset()
    taken_over: Set[str] = frozenset()
    """Keys of earlier releases that were read. They go, or discarded work would come back."""

    def entries(self, items: Iterable[Item]) -> dict[str, Any]:
        entries = dict(self.unread)
        for name, json in items:
            while name in self.unreadable:
                name += _BESIDE
            entries[name] = json
        return entries
